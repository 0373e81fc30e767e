"""Turns the shapes that block in a Tiled map into solid squares, thin walls and doors."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from PIL import Image, ImageDraw

from game.board.base import Square
from game.board.board import Mask
from game.importers.draft import ImportDraft, edge_of, join_edges
from game.importers.segments import (
    DIRECTIONS,
    Point,
    Segment,
    SegmentIndex,
    bounds,
    clip_to_map,
    distance_to,
    points_along,
    square_of,
)
from game.importers.tiled.layers import Layer, Numbers
from game.importers.tiled.map_grid import MapGrid
from game.importers.tiled.placement import Shape
from game.importers.tiled.tilesets import Box
from game.importers.tracing import check_wall_count, fit_walls_to_grid

_SNAP = 0.1  # squares: a rectangle whose corners are this close to the grid's is whole squares
_NEARLY = 0.31  # squares from the centre: two shapes that reach this far leave no room for a person between them
_MASK_SCALE = 16  # pixels per square in the mask of the shapes' insides
_FARTHEST = 10_000  # squares: Pillow cannot draw with much larger coordinates
_MOST_FILLED = 2_000_000_000  # squares, with overlaps
_JAMB = 0.3  # squares: a wall this close to the end of a door is its jamb
_NO_OFFSET = np.zeros(1, np.int64)


class Obstacles:
    """Collects solid squares, other shapes and doors, all measured in squares."""

    def __init__(self, grid: MapGrid) -> None:
        self._grid = grid
        self.solid: Mask = np.zeros((grid.height, grid.width), bool)
        self._shapes: list[Shape] = []
        self._doors: list[Shape] = []
        self._corners = self._filled = 0

    def add(self, shape: Shape, xs: Numbers = _NO_OFFSET, ys: Numbers = _NO_OFFSET) -> None:
        """Add a copy of a blocking shape at each offset (xs, ys), as solid squares if it covers whole ones."""
        if is_whole_squares(shape):
            self.fill(squares_under(shape.corners), xs, ys)
        else:
            self._shapes += self._copies_near_map(shape, xs, ys)

    def add_door(self, shape: Shape, xs: Numbers = _NO_OFFSET, ys: Numbers = _NO_OFFSET) -> None:
        """Add a copy of a door's shape at each offset (xs, ys)."""
        self._doors += self._copies_near_map(shape, xs, ys)

    def fill(self, box: Box, xs: Numbers = _NO_OFFSET, ys: Numbers = _NO_OFFSET) -> None:
        """Make solid the squares in a copy of the box at each offset (xs, ys)."""
        left, top, right, bottom = box
        if (right - left, bottom - top) == (1, 1):
            on = self._grid.contains(xs + left, ys + top)
            self.solid[ys[on] + top, xs[on] + left] = True
            return
        self._count_filled(len(xs) * min(right - left, self._grid.width) * min(bottom - top, self._grid.height))
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            self.solid[max(0, y + top) : max(0, y + bottom), max(0, x + left) : max(0, x + right)] = True

    def fill_cells(self, layer: Layer) -> None:
        """Make solid every square in which the layer has a tile."""
        (xs, ys, _), (dx, dy) = layer.cells(), self._grid.cell_offset(layer)
        self.fill((dx, dy, dx + 1, dy + 1), xs, ys)

    def write_to_draft(self, draft: ImportDraft) -> None:
        """Give the draft the solid squares, and fit the other shapes to its grid as walls and doors."""
        lines = list(dict.fromkeys(line for shape in self._shapes for line in _outline_segments(shape)))
        inside = self._mask_of_closed_shapes()
        if inside:
            self.solid |= np.asarray(inside.reduce(_MASK_SCALE)) == 255
        draft.rows = np.where(self.solid, "#", ".").tolist()
        if not lines and not self._doors:
            return

        def is_filled(at: Point) -> bool:
            """Say whether a point lies inside one of the closed shapes."""
            return bool(inside and inside.getpixel(square_of(at * _MASK_SCALE)))

        # The faces of solid squares count as walls, so that a gap beside one is measured like any other.
        lines += self._solid_edges_near([*lines, *(line for door in self._doors for line in _outline_segments(door))])
        index = SegmentIndex(lines)
        doors = [self._door_line(door, index) for door in self._doors]
        fit_walls_to_grid(draft, lines, dict.fromkeys(doors, ("shut", "wooden")), is_filled=is_filled)
        draft.note_places(
            (door.wall for door in draft.doors), "Tiles and objects named as doors, made shut wooden doors"
        )
        edges = (edge for wall in draft.walls for edge in wall.edges())
        draft.walls = join_edges(edge for edge in edges if not any(map(self._is_solid, edge.sides())))

    def _copies_near_map(self, shape: Shape, xs: Numbers, ys: Numbers) -> Iterator[Shape]:
        """Yield a copy of the shape at each offset (xs, ys) that puts it on or beside the map."""
        first, last = bounds(shape.corners)
        near = (xs + last.real > -1) & (xs + first.real < self._grid.width + 1)
        near &= (ys + last.imag > -1) & (ys + first.imag < self._grid.height + 1)
        self._corners += len(shape.corners) * int(near.sum())
        check_wall_count(self._corners)
        for move in (xs[near] + 1j * ys[near]).tolist():
            yield Shape([_round_and_clamp(corner + move) for corner in shape.corners], shape.is_closed)

    def _count_filled(self, squares: float) -> None:
        """Add to the count of squares filled, and raise ValueError if that passes the limit on work."""
        self._filled += math.ceil(squares)
        if self._filled > _MOST_FILLED:
            raise ValueError("the shapes and tiles overlap past the limit of what can be measured")

    def _mask_of_closed_shapes(self) -> Image.Image | None:
        """Return a fine-grained mask of the insides of the closed shapes, or None if there are none."""
        if not (closed := [shape.corners for shape in self._shapes if shape.is_closed and len(shape.corners) > 2]):
            return None
        for first, last in map(bounds, closed):
            width, height = min((last - first).real, self._grid.width), min((last - first).imag, self._grid.height)
            self._count_filled(width * height * _MASK_SCALE)
        image = Image.new("L", (self._grid.width * _MASK_SCALE, self._grid.height * _MASK_SCALE))
        draw = ImageDraw.Draw(image)
        for corners in closed:
            draw.polygon([square_of(corner * _MASK_SCALE) for corner in corners], 255)
        return image

    def _is_solid(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < self._grid.width and 0 <= y < self._grid.height and bool(self.solid[y, x])

    def _solid_edges_near(self, lines: list[Segment]) -> list[Segment]:
        """Return the edges between solid and open squares that lie within a square of any of these lines."""
        parts = filter(None, (clip_to_map(line, self._grid.width, self._grid.height) for line in lines))
        passed = {square_of(at) for part in parts for at in points_along(part, 1)}
        near = {(x + dx, y + dy) for x, y in passed for dx, dy in product((-1, 0, 1), repeat=2)}
        edges = [
            edge_of(square, dx, dy)
            for square in sorted(near)
            if self._is_solid(square)
            for dx, dy in DIRECTIONS
            if not self._is_solid((square[0] + dx, square[1] + dy))
        ]
        return [(complex(*edge[:2]), complex(*edge[2:])) for edge in edges]

    def _door_line(self, door: Shape, walls: SegmentIndex) -> Segment:
        """Return the line through a door's shape from one jamb to the other, or else along its length."""

        def is_near_wall(end: Point) -> bool:
            return any(distance_to(end, wall) < _JAMB for wall in walls.near(end))

        if not door.is_closed:
            return door.corners[0], door.corners[-1]
        middles = [(one + other) / 2 for one, other in pairwise([*door.corners, door.corners[0]])]
        lines = (middles[0], middles[2]), (middles[1], middles[3])
        return max(lines, key=lambda line: (sum(map(is_near_wall, line)), abs(line[1] - line[0])))


def could_be_door(shape: Shape) -> bool:
    """Say whether the shape is a straight line, or a rectangle that is not much thicker than a square."""
    if not shape.is_closed:
        return len(set(shape.corners)) == len(shape.corners) == 2
    return len(shape.corners) == 4 and min(abs(end - start) for start, end in pairwise(shape.corners)) < 1.5


def squares_under(corners: list[Point]) -> Box:
    """Return the box of squares whose centres lie in the bounding box of these points."""
    first, last = bounds(corners)
    left, top, right, bottom = (math.floor(side + 0.5) for side in (first.real, first.imag, last.real, last.imag))
    return left, top, right, bottom


def is_whole_squares(shape: Shape) -> bool:
    """Say whether the shape is an upright rectangle whose corners are on the grid's corners, or very nearly."""
    if not shape.is_closed or len(shape.corners) != 4:
        return False
    left, top, right, bottom = squares_under(shape.corners)
    nearest = [complex(*square_of(corner + 0.5 + 0.5j)) for corner in shape.corners]
    misses = (corner - at for corner, at in zip(shape.corners, nearest, strict=True))
    is_upright = all(one.real == other.real or one.imag == other.imag for one, other in pairwise(nearest))
    is_box = len(set(nearest)) == 4 and set(nearest) == {complex(*at) for at in product((left, right), (top, bottom))}
    return is_box and is_upright and all(max(abs(miss.real), abs(miss.imag)) <= _SNAP for miss in misses)


def nearly_fills_square(shape: Shape) -> bool:
    """Say whether the shape stays within one square and keeps close to that square's sides all the way round."""
    first, last = bounds(shape.corners)
    centre = complex(*square_of((first + last) / 2)) + 0.5 + 0.5j
    reaches = (centre - first).real, (centre - first).imag, (last - centre).real, (last - centre).imag
    if not shape.is_closed or not all(_NEARLY <= reach <= 0.5 + _SNAP for reach in reaches):
        return False
    lines = _outline_segments(shape)
    if any(distance_to(centre, line) < _NEARLY for line in lines):
        return False
    return abs(sum(cmath.phase((end - centre) / (start - centre)) for start, end in lines)) > math.pi  # encloses it


def _round_and_clamp(at: Point) -> Point:
    """Round a point, so that corners which meet are equal, and pull it in if it is absurdly far away."""
    x, y = (round(min(_FARTHEST, max(-_FARTHEST, part)), 6) for part in (at.real, at.imag))
    return complex(x, y)


def _outline_segments(shape: Shape) -> list[Segment]:
    corners = [*shape.corners, shape.corners[0]] if shape.is_closed else shape.corners
    return [(start, end) for start, end in pairwise(corners) if start != end]
