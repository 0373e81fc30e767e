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
    known = board.sight_known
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
    # tcod breaks ties differently to the left and to the right, so it is always shown the same way round:
    # `one` at the top left, and the longer side across.
    down, across = 1 if one[1] <= other[1] else -1, 1 if one[0] <= other[0] else -1
    clear = ~closed[top : bottom + 1, left : right + 1][::down, ::across]
    if bottom - top > right - left:
        clear = clear.T
    # Its rounding also makes a few pairs one-way, so either direction will do.
    return bool(clear[1, 1] and clear[-2, -2] and (_sees_across(clear) or _sees_across(clear[::-1, ::-1])))


def _sees_across(clear: Mask) -> bool:
    """Whether the top left square sees the bottom right one."""
    lit = tcod.map.compute_fov(clear, (1, 1), light_walls=False, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
    return bool(lit[-2, -2])


def _obstacles(board: Board, level: int) -> tuple[Mask, NDArray[np.int32]]:
    closed = board.stops_eyes | lattice_of(board.levels > level)
    return closed, running_count(closed)
