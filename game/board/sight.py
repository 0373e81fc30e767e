"""Who can see whom. Sight is always mutual."""

from collections.abc import Collection

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from game.board.base import Base, Square
from game.board.board import Board, Mask, lattice_of, running_count

_PAIRS_KEPT = 200_000
_FIELD_BYTES_KEPT = 2_000_000  # for each position of the doors
_FEWEST_FIELDS_KEPT = 1200  # one for every figure, however large the map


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


def field_of_view(board: Board, bases: Collection[Base]) -> Mask:
    """The squares, as [y, x], that are in sight of any of the bases.

    `in_sight` holds for every one. It also holds for a very few more: those that tcod sees only from the far end.
    """
    size = board.width * board.height
    seen = np.zeros((size + 7) // 8, np.uint8)
    for base in bases:
        seen |= _packed_field(board, base)
    return np.unpackbits(seen, count=size).reshape(board.height, board.width).astype(bool)


class Lookouts:
    """Gives the answer of `in_sight` for any of several bases, at the cost of one field of view each, not each pair."""

    def __init__(self, board: Board, bases: Collection[Base]) -> None:
        self._board, self._bases = board, bases
        self._uneven = [base for base in bases if _is_uneven(board, base)]
        even = set(bases).difference(self._uneven)
        self._seen, stood_on = field_of_view(board, even), np.zeros((board.height, board.width), bool)
        for x, y, width, height in even:
            stood_on[y : y + height, x : x + width] = True
        self._stood_on = np.packbits(stood_on)

    def see(self, place: Base) -> bool:
        board = self._board
        if _is_uneven(board, place):
            return any(in_sight(board, base, place) for base in self._bases)
        return (
            any(self._seen[y, x] for x, y in place.squares())
            or bool((_packed_field(board, place) & self._stood_on).any())  # seen only from the far end
            or any(in_sight(board, base, place) for base in self._uneven)
        )


def _is_uneven(board: Board, base: Base) -> bool:
    """A base across two levels counts as being on one, which a field of view of single squares cannot show."""
    return bool(board.map.heights) and len({board.level(Base(*square)) for square in base.squares()}) > 1


def _packed_field(board: Board, base: Base) -> NDArray[np.uint8]:
    known = board.remembered(_fields_known)
    field = known.pop(base, None)  # in one step, since threads may share a board
    known[base] = field = np.packbits(_seen_from(board, base)) if field is None else field
    while len(known) > max(_FIELD_BYTES_KEPT // len(field), _FEWEST_FIELDS_KEPT):
        del known[next(iter(known))]  # the longest unused
    return field


def _fields_known(board: Board) -> dict[Base, NDArray[np.uint8]]:
    return {}


def _seen_from(board: Board, base: Base) -> Mask:
    seen = np.zeros((board.height, board.width), bool)
    own = board.level(base)
    for level in board.remembered(_levels_used):
        if level >= own:
            closed, _ = board.remembered(_obstacles, level)
            at_level = board.levels <= own if level == own else board.levels == level
            for square in base.squares():
                seen |= _seen_past(closed, square) & at_level
    return seen


def _seen_past(closed: Mask, square: Square) -> Mask:
    """An eighth of the view at a time, each turned the way that `squares_see` turns it."""
    seen = np.zeros((closed.shape[0] // 2, closed.shape[1] // 2), bool)
    for down, across in (1, 1), (1, -1), (-1, 1), (-1, -1):
        x, y = square
        clear = ~closed[2 * y + 1 - down :: down, 2 * x + 1 - across :: across]
        if clear[1, 1]:
            shallow, steep = _lit(clear)[1::2, 1::2], _lit(clear.T).T[1::2, 1::2]
            is_steep = np.arange(len(steep))[:, None] > np.arange(steep.shape[1])
            seen[y::down, x::across] |= np.where(is_steep, steep, shallow)
    return seen


def _sees_across(clear: Mask) -> bool:
    """Whether the top left square sees the bottom right one."""
    return bool(_lit(clear)[-2, -2])


def _lit(clear: Mask) -> Mask:
    return tcod.map.compute_fov(clear, (1, 1), light_walls=False, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)


def _levels_used(board: Board) -> list[int]:
    return [int(level) for level in np.unique(board.levels)]


def _obstacles(board: Board, level: int) -> tuple[Mask, NDArray[np.int32]]:
    closed = board.stops_eyes | lattice_of(board.levels > level)
    return closed, running_count(closed)
