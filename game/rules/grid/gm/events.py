"""The events that only a ruling brings about. Like the others, their tags and fields are part of the save format."""

import sys
from typing import Any

import msgspec

from game.board.base import Base
from game.engine.events import Event
from game.rules.common.setters import SetsFigure, events_in
from game.rules.grid.model.profile import Profile
from game.rules.grid.model.state import Figure, GridState


class Modified(Event, frozen=True, tag="modified"):
    """The GM sets a figure's modifier to one skill. An amount of 0 removes it."""

    figure: str
    skill: str
    amount: int

    def apply(self, state: GridState) -> None:
        """Set or remove the figure's modifier."""
        figure = state.figures[self.figure]
        modifiers = figure.modifiers | {self.skill: self.amount}
        figure.modifiers = {name: amount for name, amount in modifiers.items() if amount}


class MagicPointsSet(SetsFigure, frozen=True, tag="magic-points-set"):
    magic_points: int


class Joined(Event, frozen=True, tag="joined"):
    """A stock figure that the GM added, as older saves hold it. Rulings now yield `FigureAdded`."""

    changes_sight = True
    figure: str
    side: str
    at: Base
    profile: dict[str, Any]
    worn: tuple[int, ...]
    hide: tuple[int, ...]

    def apply(self, state: GridState) -> None:
        """Add the figure to the state, unhurt and as yet without gear."""
        profile = msgspec.convert(self.profile, Profile)
        newcomer = Figure(
            name=self.figure,
            side=self.side,
            base=self.at,
            profile=profile,
            hit_points=profile.hit_points,
            worn=self.worn,
            hide=self.hide,
            magic_points=profile.magic_points,
        )
        state.admit(newcomer)


GM_EVENTS: tuple[type[Event], ...] = events_in(sys.modules[__name__])
