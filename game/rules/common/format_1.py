"""How format 1 saves worked out a figure's base. These numbers are frozen: they must not follow later rules."""

from game.board.base import Base
from game.engine.reading import Table
from game.engine.state import Piece
from game.rules.common.muster import Build

_BASES = {
    "upright": ((30, (1, 1)), (60, (2, 2)), (90, (3, 3)), (1000, (4, 4))),
    "long": ((20, (1, 1)), (40, (2, 1)), (70, (3, 2)), (100, (4, 3)), (1000, (5, 4))),
}


def rounded_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def build_in_format_1(entry: Table, today: Build, siz: int) -> Build:
    size = today.size if "base" in entry else next(size for most, size in _BASES[today.shape] if siz <= most)
    return Build(today.shape, size, today.reach if "reach" in entry else min(size))


def base_in_format_1(entry: Table, figure: Piece, build: Build) -> Base:
    return Base(*figure.base.corner, *(build.size[::-1] if entry.flag("turned") else build.size))
