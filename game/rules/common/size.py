"""How much ground a figure of a given SIZ covers."""

from typing import NamedTuple

SHAPES = ("upright", "long")
_BASES = {
    "upright": ((30, (1, 1)), (60, (2, 2)), (90, (3, 3)), (None, (4, 4))),
    "long": ((20, (1, 1)), (40, (2, 1)), (70, (3, 2)), (100, (4, 3)), (None, (5, 4))),
}


class Build(NamedTuple):
    """A figure's shape, the base that it stands on when it is not riding, and how far it reaches."""

    shape: str
    size: tuple[int, int]  # in squares
    reach: int  # in squares


def base_size(siz: int, shape: str) -> tuple[int, int]:
    """Return the usual width and height, in squares, of the base for this SIZ and shape."""
    return next(size for largest, size in _BASES[shape] if largest is None or siz <= largest)
