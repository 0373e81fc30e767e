"""The records that only a GM's seat is sent."""

from typing import NamedTuple

from msgspec import Struct

from game.board.base import Base
from game.board.map import Note


class Reinforcement(NamedTuple):
    """A figure that is waiting to arrive."""

    name: str
    side: str
    base: Base
    round: int


class GmMarks(Struct, frozen=True):
    """What the GM's map marks besides the position itself."""

    notes: tuple[Note, ...]
    secret_doors: dict[int, tuple[str, ...]]  # by the door's number, the sides that take it for a wall
    hidden_figures: tuple[str, ...]
    reinforcements: tuple[Reinforcement, ...]


class FigureText(Struct, frozen=True):
    """Pasted text, made ready for a ruling that adds figures."""

    toml: str
    notes: tuple[str, ...] = ()  # what was approximated or left out of another game's creatures
