"""The parts of a figure's form that rulesets have in common."""

from collections.abc import Mapping
from typing import Any

from game.board.base import LARGEST_BASE
from game.engine.design import Field

HELD = Field("weapons", "Add a weapon", "list", (), names="weapons")
SPARE = Field("spare", "Add a spare", "list", (), names="weapons")
SPELLS = Field("spells", "Add a spell", "list", (), names="spells")
_BASES = tuple(f"{long} x {wide}" for long in range(1, LARGEST_BASE + 1) for wide in range(1, long + 1))
_BY_SIZE = "by its size"


def base_field(size: tuple[int, int]) -> Field:
    """`size` is that of the base it has now."""
    glosses = {_BY_SIZE: f"{size[0]} x {size[1]}"}
    return Field("base", "Base, in squares", "choice", _BY_SIZE, ("", *_BASES), glosses=glosses)


def reach_field(size: tuple[int, int]) -> Field:
    return Field("reach", "Reach, in squares", "number", min(size), low=1, high=LARGEST_BASE)


def characteristic(name: str, usual: int, hint: str, low: int = 1) -> Field:
    """One of the seven of percentile rules."""
    roll = "2D6+6" if name in ("SIZ", "INT") else "3D6"
    return Field(name, name, "number", usual, (), low, 1000, hint, "stats", roll)


def without_blanks(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Without empty lists and tables, or a mount that is none."""
    return {key: value for key, value in entry.items() if value not in ({}, []) and (key != "mount" or value)}
