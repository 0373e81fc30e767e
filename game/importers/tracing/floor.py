"""Measures finely where a person can stand in the source map.

Each square is 16 x 16 cells, held as the bits of one integer. A cell is free if no wall is near it. A patch is a
connected set of one square's free cells, so a square with a wall across it has a patch on each side.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from game.board.base import Square
from game.importers.segments import CENTRE, Point, Segment, points_along, square_of

_CELLS = 16
_CLEARANCE = 0.155  # squares. With cells of this size, a gap of 0.3 is always closed and one of 0.4 always open
_MOST_HIDING = 64  # at most this many of a square's walls are tested for blocking sight from its centre
_BATCH = 2000

_ALL = (1 << _CELLS**2) - 1
_TOP = (1 << _CELLS) - 1
_LEFT = _ALL // _TOP
_ACROSS, _DOWN = _CELLS - 1, _CELLS * (_CELLS - 1)  # the shifts from one side of a square to the other
_RIGHT = _LEFT << _ACROSS
_STEPS = (np.arange(_CELLS) + 0.5) / _CELLS
_POINTS = (_STEPS[None, :] + 1j * _STEPS[:, None]).ravel()
_FROM_CENTRE = np.argsort(abs(_POINTS - CENTRE), kind="stable")
_SIGHTS = _POINTS[_FROM_CENTRE] - CENTRE
_CENTRE_CELL = 1 << int(_FROM_CENTRE[0])


class Patch(NamedTuple):
    """A connected part of one square's floor, as a bit mask of its cells."""

    square: Square
    cells: int


class Floor:
    def __init__(
        self,
        barriers: Sequence[Segment],
        size: Square,
        solid: Collection[Square],
        is_filled: Callable[[Point], bool] | None,
    ) -> None:
        self.width, self.height = size
        corners = [0j, complex(self.width, 0), complex(*size), complex(0, self.height), 0j]
        self._free: dict[Square, int] = dict.fromkeys(solid, 0)
        self._walls_in: defaultdict[Square, list[Segment]] = defaultdict(list)
        self._patches: dict[Square, list[Patch]] = {}
        self._neighbours: dict[Patch, list[Patch]] = {}
        self._block_cells_near([*barriers, *pairwise(corners)])
        self.near_walls = sorted(self._free.keys() - solid)  # every other square is one whole patch, or solid
        if is_filled:
            for square in self.near_walls:
                # A patch lies wholly inside an outline or wholly outside, so one cell tells.
                parts, corner = _connected_parts(self._free[square]), complex(*square)
                self._free[square] = sum(one for one in parts if not is_filled(corner + _POINTS[one.bit_length() - 1]))

    def is_on_map(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def patches(self, square: Square) -> list[Patch]:
        """Return the separate patches of floor in a square. A solid square, or one off the map, has none."""
        if (found := self._patches.get(square)) is None:
            free = self._free.get(square, _ALL) if self.is_on_map(square) else 0
            found = self._patches[square] = [Patch(square, cells) for cells in _connected_parts(free)]
        return found

    def patch_at(self, point: Point) -> Patch | None:
        """Return the patch of floor at a point, or None if a person could not stand there."""
        square = square_of(point)
        column, row = (min(_CELLS - 1, int(part % 1 * _CELLS)) for part in (point.real, point.imag))
        return next((patch for patch in self.patches(square) if patch.cells >> (row * _CELLS + column) & 1), None)

    def central_patch(self, square: Square) -> Patch | None:
        """Return the patch of floor nearest to the square's centre and in sight of it, or None if there is none."""
        if not (patches := self.patches(square)):
            return None
        for patch in patches:
            if patch.cells & _CENTRE_CELL:
                return patch
        walls = np.array(self._walls_in[square]) - complex(*square) - CENTRE
        starts, ends = walls[:, :1], walls[:, 1:]
        from_start, from_end, across = (
            _cross_products(starts, _SIGHTS),
            _cross_products(ends, _SIGHTS),
            _cross_products(starts, ends),
        )
        is_between = from_start * from_end <= 0
        is_beyond = across * (from_end - from_start + across) <= 0
        seen = _FROM_CENTRE[~(is_between & is_beyond).any(0)].tolist()
        return next((patch for cell in seen for patch in patches if patch.cells >> cell & 1), None)

    def neighbours(self, patch: Patch) -> list[Patch]:
        """Return the patches in the four adjacent squares that a person can walk straight into from this one."""
        if (found := self._neighbours.get(patch)) is None:
            (x, y), cells = patch
            borders = (
                ((x + 1, y), (cells & _RIGHT) >> _ACROSS),
                ((x, y + 1), cells >> _DOWN),
                ((x - 1, y), (cells & _LEFT) << _ACROSS),
                ((x, y - 1), (cells & _TOP) << _DOWN),
            )
            found = [one for at, border in borders if border for one in self.patches(at) if one.cells & border]
            self._neighbours[patch] = found
        return found

    def steps_to_patches(self, start: Patch, steps: int | None = None) -> dict[Patch, int]:
        """Return the steps from `start` to each patch within `steps`, or if that is None, in its whole room."""
        found, waiting = {start: 0}, [start]
        for patch in waiting:
            if found[patch] != steps:
                for other in self.neighbours(patch):
                    if other not in found:
                        found[other] = found[patch] + 1
                        waiting.append(other)
        return found

    def _block_cells_near(self, barriers: Iterable[Segment]) -> None:
        """Mark the cells near the barriers as not free, and record which barriers pass through each square."""
        stretches = np.array([pair for barrier in barriers for pair in pairwise(points_along(barrier, 1))])
        xs, ys = stretches.real, stretches.imag
        left, top = (np.floor(part.min(1) - _CLEARANCE).astype(int) for part in (xs, ys))
        for dx, dy in product(range(3), repeat=2):
            x, y = left + dx, top + dy
            is_near = (x < xs.max(1) + _CLEARANCE) & (y < ys.max(1) + _CLEARANCE)
            is_near &= (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
            x, y, near = x[is_near], y[is_near], stretches[is_near]
            # Walls along the grid lie in their squares in only a few ways, which are each measured once.
            shapes, which = np.unique(near - (x + 1j * y)[:, None], axis=0, return_inverse=True)
            free = list(_free_cells(shapes))
            squares = zip(x.tolist(), y.tolist(), strict=True)
            for square, shape, (start, end) in zip(squares, which.ravel().tolist(), near.tolist(), strict=True):
                self._free[square] = self._free.get(square, _ALL) & free[shape]
                if len(walls := self._walls_in[square]) < _MOST_HIDING:
                    walls.append((start, end))


def _free_cells(stretches: np.ndarray) -> Iterator[int]:
    """Yield, for each short wall measured from a square's corner, the bit mask of the cells clear of it."""
    for first in range(0, len(stretches), _BATCH):
        starts, ends = stretches[first : first + _BATCH, :1], stretches[first : first + _BATCH, 1:]
        lengths = abs(ends - starts)
        turned = (_POINTS - starts) * (lengths / (ends - starts))  # so that the wall runs along the x axis from 0
        past_ends = turned.real - turned.real.clip(0, lengths)
        for row in np.packbits(past_ends**2 + turned.imag**2 >= _CLEARANCE**2, axis=1, bitorder="little"):
            yield int.from_bytes(row.tobytes(), "little")


@lru_cache(maxsize=1 << 16)
def _connected_parts(free: int) -> tuple[int, ...]:
    """Split a bit mask of one square's free cells into a mask for each connected part."""
    parts = []
    while free:
        part, grown = 0, free & -free
        while grown != part:
            part = grown
            grown = free & (part | (part & ~_RIGHT) << 1 | (part & ~_LEFT) >> 1 | part << _CELLS | part >> _CELLS)
        parts.append(part)
        free &= ~part
    return tuple(parts)


def _cross_products(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.asarray((one.conj() * other).imag)
