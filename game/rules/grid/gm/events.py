"""The events that only a ruling brings about. Like the others, their tags and fields are part of the save format."""

from typing import Any

import msgspec

from game.board.base import Base
from game.engine.events import Event
from game.rules.grid.model.profile import Profile
from game.rules.grid.model.state import Figure, GridState


class Modified(Event, frozen=True, tag="modified"):
    """The GM's modifier to a skill."""

    figure: str
    skill: str
    amount: int

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        modifiers = figure.modifiers | {self.skill: self.amount}
        figure.modifiers = {name: amount for name, amount in modifiers.items() if amount}


class Joined(Event, frozen=True, tag="joined"):
    """A figure that the scenario lacks. Its whole profile is written out, so a change to the stock cannot alter it."""

    changes_sight = True
    figure: str
    side: str
    at: Base
    profile: dict[str, Any]
    worn: tuple[int, ...]
    hide: tuple[int, ...]

    def apply(self, state: GridState) -> None:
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


GM_EVENTS: tuple[type[Event], ...] = (Modified, Joined)
