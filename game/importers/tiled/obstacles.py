"""Turns the shapes that block in a Tiled map into solid squares, thin walls and doors."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from PIL import Image, ImageDraw

from game.board.base import Square
from game.board.board import Mask
from game.importers.draft import Draft, joined, side_of
from game.importers.segments import Index, Point, Segment, clipped, closest, points_along, square_of
from game.importers.tiled.frame import Frame
from game.importers.tiled.layers import Numbers, Sheet
from game.importers.tiled.placement import Shape, bounds
from game.importers.tracing import check_pieces, trace

Box = tuple[int, int, int, int]  # left, top, right and bottom, in squares
_SNAP = 0.1  # squares: a rectangle whose corners are this close to the grid's is whole squares
_NEARLY = 0.31  # squares from the centre: two shapes that reach this far leave no room for a person between them
_FINE = 16  # pixels a square, at which the insides of the other shapes are measured
_FARTHEST = 10_000  # squares: drawing takes only small numbers
_MOST_FILLED = 2_000_000_000  # squares, with overlaps
_JAMB = 0.3  # squares from the end of a door, within which a wall holds it
_ONCE = np.zeros(1, np.int64)


class Obstacles:
    """All measures are in squares."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self.solid: Mask = np.zeros((frame.height, frame.width), bool)
        self._shapes: list[Shape] = []
        self._doors: list[Shape] = []
        self._corners = self._filled = 0

    def add(self, shape: Shape, xs: Numbers = _ONCE, ys: Numbers = _ONCE) -> None:
        """A copy of the shape is moved by each x and y."""
        if is_whole_squares(shape):
            self.fill(squares_under(shape.corners), xs, ys)
        else:
            self._shapes += self._copies(shape, xs, ys)

    def add_door(self, shape: Shape, xs: Numbers = _ONCE, ys: Numbers = _ONCE) -> None:
        self._doors += self._copies(shape, xs, ys)

    def fill(self, box: Box, xs: Numbers = _ONCE, ys: Numbers = _ONCE) -> None:
        left, top, right, bottom = box
        if (right - left, bottom - top) == (1, 1):
            on = self._frame.holds(xs + left, ys + top)
            self.solid[ys[on] + top, xs[on] + left] = True
            return
        self._count_filled(len(xs) * min(right - left, self._frame.width) * min(bottom - top, self._frame.height))
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            self.solid[max(0, y + top) : max(0, y + bottom), max(0, x + left) : max(0, x + right)] = True

    def fill_cells(self, sheet: Sheet) -> None:
        """Those in which the layer has a tile."""
        (xs, ys, _), (dx, dy) = sheet.cells(), self._frame.shift(sheet)
        self.fill((dx, dy, dx + 1, dy + 1), xs, ys)

    def lay_on(self, draft: Draft) -> None:
        lines = list(dict.fromkeys(line for shape in self._shapes for line in _lines(shape)))
        inside = self._insides()
        if inside:
            self.solid |= np.asarray(inside.reduce(_FINE)) == 255
        draft.rows = np.where(self.solid, "#", ".").tolist()
        if not lines and not self._doors:
            return

        def is_filled(at: Point) -> bool:
            return bool(inside and inside.getpixel(square_of(at * _FINE)))

        # The faces of solid squares count as walls, so that a gap beside one is measured like any other.
        lines += self._faces_near([*lines, *(line for door in self._doors for line in _lines(door))])
        index = Index(lines)
        doors = [self._across(door, index) for door in self._doors]
        trace(draft, lines, dict.fromkeys(doors, ("shut", "wooden")), is_filled=is_filled)
        draft.tell_at((door.wall for door in draft.doors), "Tiles and objects named as doors, made shut wooden doors")
        edges = (edge for wall in draft.walls for edge in wall.edges())
        draft.walls = joined(edge for edge in edges if not any(map(self._is_solid, edge.sides())))

    def _copies(self, shape: Shape, xs: Numbers, ys: Numbers) -> Iterator[Shape]:
        """Those that are on the map or beside it, cut short where they reach absurdly far."""
        first, last = bounds(shape.corners)
        near = (xs + last.real > -1) & (xs + first.real < self._frame.width + 1)
        near &= (ys + last.imag > -1) & (ys + first.imag < self._frame.height + 1)
        self._corners += len(shape.corners) * int(near.sum())
        check_pieces(self._corners)
        for move in (xs[near] + 1j * ys[near]).tolist():
            yield Shape([_tidied(corner + move) for corner in shape.corners], shape.is_closed)

    def _count_filled(self, squares: float) -> None:
        self._filled += math.ceil(squares)
        if self._filled > _MOST_FILLED:
            raise ValueError("the shapes and tiles overlap past the limit of what can be measured")

    def _insides(self) -> Image.Image | None:
        if not (closed := [shape.corners for shape in self._shapes if shape.is_closed and len(shape.corners) > 2]):
            return None
        for first, last in map(bounds, closed):
            width, height = min((last - first).real, self._frame.width), min((last - first).imag, self._frame.height)
            self._count_filled(width * height * _FINE)
        image = Image.new("L", (self._frame.width * _FINE, self._frame.height * _FINE))
        draw = ImageDraw.Draw(image)
        for corners in closed:
            draw.polygon([square_of(corner * _FINE) for corner in corners], 255)
        return image

    def _is_solid(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < self._frame.width and 0 <= y < self._frame.height and bool(self.solid[y, x])

    def _faces_near(self, lines: list[Segment]) -> list[Segment]:
        """The edges between solid and open squares, within a square of any of these lines."""
        parts = filter(None, (clipped(line, self._frame.width, self._frame.height) for line in lines))
        passed = {square_of(at) for part in parts for at in points_along(part, 1)}
        near = {(x + dx, y + dy) for x, y in passed for dx, dy in product((-1, 0, 1), repeat=2)}
        edges = [
            side_of(square, dx, dy)
            for square in sorted(near)
            if self._is_solid(square)
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
            if not self._is_solid((square[0] + dx, square[1] + dy))
        ]
        return [(complex(*edge[:2]), complex(*edge[2:])) for edge in edges]

    def _across(self, door: Shape, walls: Index) -> Segment:
        """The line through a door's shape from one jamb to the other, or else along its length."""

        def is_held(end: Point) -> bool:
            return any(abs(closest(end, wall) - end) < _JAMB for wall in walls.near(end))

        if not door.is_closed:
            return door.corners[0], door.corners[-1]
        middles = [(one + other) / 2 for one, other in pairwise([*door.corners, door.corners[0]])]
        lines = (middles[0], middles[2]), (middles[1], middles[3])
        return max(lines, key=lambda line: (sum(map(is_held, line)), abs(line[1] - line[0])))


def could_be_door(shape: Shape) -> bool:
    """Whether it is a straight line, or a rectangle that is not much thicker than a square."""
    if not shape.is_closed:
        return len(set(shape.corners)) == len(shape.corners) == 2
    return len(shape.corners) == 4 and min(abs(end - start) for start, end in pairwise(shape.corners)) < 1.5


def squares_under(corners: list[Point]) -> Box:
    """Those whose centres are in the box around these points."""
    first, last = bounds(corners)
    left, top, right, bottom = (math.floor(side + 0.5) for side in (first.real, first.imag, last.real, last.imag))
    return left, top, right, bottom


def is_whole_squares(shape: Shape) -> bool:
    if not shape.is_closed or len(shape.corners) != 4:
        return False
    left, top, right, bottom = squares_under(shape.corners)
    nearest = [complex(*square_of(corner + 0.5 + 0.5j)) for corner in shape.corners]
    misses = (corner - at for corner, at in zip(shape.corners, nearest, strict=True))
    is_upright = all(one.real == other.real or one.imag == other.imag for one, other in pairwise(nearest))
    is_box = len(set(nearest)) == 4 and set(nearest) == {complex(*at) for at in product((left, right), (top, bottom))}
    return is_box and is_upright and all(max(abs(miss.real), abs(miss.imag)) <= _SNAP for miss in misses)


def nearly_fills_square(shape: Shape) -> bool:
    """Whether it stays within one square and keeps close to that square's sides all the way round."""
    first, last = bounds(shape.corners)
    centre = complex(*square_of((first + last) / 2)) + 0.5 + 0.5j
    reaches = (centre - first).real, (centre - first).imag, (last - centre).real, (last - centre).imag
    if not shape.is_closed or not all(_NEARLY <= reach <= 0.5 + _SNAP for reach in reaches):
        return False
    lines = _lines(shape)
    if any(abs(closest(centre, line) - centre) < _NEARLY for line in lines):
        return False
    return abs(sum(cmath.phase((end - centre) / (start - centre)) for start, end in lines)) > math.pi  # goes round it


def _tidied(at: Point) -> Point:
    """So that corners which meet are equal, after all the sums that placed them."""
    x, y = (round(min(_FARTHEST, max(-_FARTHEST, part)), 6) for part in (at.real, at.imag))
    return complex(x, y)


def _lines(shape: Shape) -> list[Segment]:
    corners = [*shape.corners, shape.corners[0]] if shape.is_closed else shape.corners
    return [(start, end) for start, end in pairwise(corners) if start != end]
