"""Finds room on a map for a figure that has no square yet."""

from collections.abc import Iterable

from game.board.base import Base, Square
from game.board.board import Board


def nearest_first(squares: Iterable[Square], point: tuple[float, float]) -> list[Square]:
    """Return the squares in order of their distance from a point."""
    return sorted(squares, key=lambda at: ((at[0] - point[0]) ** 2 + (at[1] - point[1]) ** 2, at))


def take_free_place(board: Board, base: Base, corners: Iterable[Square], taken: set[Square]) -> Base | None:
    """Return the base at the first corner where it fits clear of `taken`, and add its squares to `taken`; else None."""
    places = (Base(*at, base.width, base.height) for at in corners if at not in taken)
    place = next((one for one in places if taken.isdisjoint(one.squares()) and board.fits(one)), None)
    taken.update(place.squares() if place else ())
    return place
