"""The events of spells."""

from collections.abc import Iterable
from typing import Any

from game.board.base import Square
from game.engine.events import Event
from game.engine.state import State
from game.rules.common.setters import SetsFigure
from game.rules.grid.model.events.combat import sees_all
from game.rules.grid.model.state import (
    Casting,
    Enchantment,
    GridState,
)


class CastingChanged(SetsFigure, frozen=True, tag="chanted"):
    """A figure begins or goes on with a spell, or stops if `casting` is None."""

    casting: Casting | None

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        """Say whether the side can see both the caster and the spell's target."""
        return sees_all(state, side, self.figure, self.casting.spell.target if self.casting else None)


class Cast(Event, frozen=True, tag="cast"):
    figure: str
    spell: str
    magnitude: int
    target: str | None = None
    squares: tuple[Square, ...] = ()
    applied: tuple[str, ...] = ()

    def rules(self) -> Iterable[str]:
        """Return the names of the rules that apply to the casting."""
        return self.applied


class MagicSpent(SetsFigure, frozen=True, tag="magic-spent"):
    sets = {"magic_points": "left"}
    points: int
    left: int


class SpellsChanged(Event, frozen=True, tag="enchanted"):
    """The lasting spells on a figure change, or those on the ground if there is no figure."""

    figure: str | None
    now: tuple[Enchantment, ...]

    def apply(self, state: GridState) -> None:
        """Replace the lasting spells on the figure or on the ground."""
        if self.figure:
            state.figures[self.figure].enchantments = self.now
        else:
            state.enchanted_ground = self.now

    def is_seen_by(self, side: str, state: Any) -> bool:
        """Say whether the side can see where the spells are and who cast them."""
        is_in_view = self.figure or all(state.knows_of(side, one) for one in self.now)
        return bool(is_in_view) and sees_all(state, side, self.figure, *(one.caster for one in self.now))
