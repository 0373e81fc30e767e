"""What the rulings share that change one side's knowledge, or every side's."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from game.engine.events import Noted
from game.engine.gm import announce
from game.engine.rulings import Ruling, RulingField
from game.engine.state import State

REVEAL, HIDE = "reveal", "hide"
EVERY_SIDE = "every side"


def side_field(state: State[Any]) -> RulingField:
    """Ask for one side, or for every side."""
    return RulingField("side", "For", [EVERY_SIDE, *state.terms.sides], is_optional=True)


def chosen_sides(state: State[Any], ruling: Ruling) -> list[str]:
    """Return the side that the ruling names, or else all of them."""
    return [ruling.side] if ruling.side and ruling.side in state.terms.sides else list(state.terms.sides)


def announce_to(state: State[Any], sides: Collection[str], text: str) -> Noted:
    """Return a ruling's log line, for the GM and these sides only."""
    return replace(announce(text), unnoticed_by=tuple(side for side in state.terms.sides if side not in sides))
