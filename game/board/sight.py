"""Who can see whom. Sight is always mutual."""

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from game.board.base import Base, Square
from game.board.board import Board, Mask, lattice_of, running_count

_PAIRS_KEPT = 200_000


def in_sight(board: Board, one: Base, other: Base) -> bool:
    """A big base sees, and is seen, from any of its squares."""
    known = board.remembered(_known_pairs)
    seen = known.get((one, other))
    if seen is None:
        if len(known) >= _PAIRS_KEPT:
            known.clear()
        level = max(board.level(one), board.level(other))
        seen = any(squares_see(board, here, there, level) for here in one.squares() for there in other.squares())
        known[one, other] = known[other, one] = seen
    return seen


def squares_see(board: Board, one: Square, other: Square, level: int) -> bool:
    """Ground above `level` is in the way."""
    closed, count = board.remembered(_obstacles, level)
    left, top = 2 * min(one[0], other[0]), 2 * min(one[1], other[1])
    right, bottom = 2 * max(one[0], other[0]) + 2, 2 * max(one[1], other[1]) + 2
    if count.item(bottom, right) - count.item(top + 1, right) == count.item(bottom, left + 1) - count.item(
        top + 1, left + 1
    ):
        return True  # nothing at all stands in the rectangle between them
    clear = ~closed[top : bottom + 1, left : right + 1]
    here, there = ((2 * y + 1 - top, 2 * x + 1 - left) for x, y in (one, other))
    # tcod's symmetric field of view is one-way for a few pairs, so either direction will do.
    return bool(clear[here] and clear[there] and (_lit(clear, here)[there] or _lit(clear, there)[here]))


def _lit(clear: Mask, cell: tuple[int, int]) -> Mask:
    return tcod.map.compute_fov(clear, cell, light_walls=False, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)


def _obstacles(board: Board, level: int) -> tuple[Mask, NDArray[np.int32]]:
    closed = board.stops_eyes | lattice_of(board.levels > level)
    return closed, running_count(closed)


def _known_pairs(board: Board) -> dict[tuple[Base, Base], bool]:
    return {}
