"""Geometry for straight lines at any angle, measured in squares."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from game.board.base import Square
from game.board.map import Wall

Point = complex  # x + y * 1j
Segment = tuple[Point, Point]

DIRECTIONS = (1, 0), (0, 1), (-1, 0), (0, -1)
# Walls often run exactly through the centres of squares. Each centre is nudged, so that it lies to one side.
CENTRE = complex(0.5 + 1.3e-4, 0.5 + 0.7e-4)
_MARGIN = 0.49  # squares: a wall this far off the map still runs along its border
_MOST_IN_A_SQUARE = 64  # segments that are indexed; searching more would take quadratic time


def square_of(point: Point) -> Square:
    """Return the square that the point lies in."""
    return math.floor(point.real), math.floor(point.imag)


def clip_to_map(segment: Segment, width: int, height: int) -> Segment | None:
    """Return the part of the segment within half a square of the map, or None. Ends that are kept do not move."""
    start, end = segment
    direction, first, last = end - start, 0.0, 1.0
    for at, step, size in ((start.real, direction.real, width), (start.imag, direction.imag, height)):
        if step:
            enters, leaves = sorted(((-_MARGIN - at) / step, (size + _MARGIN - at) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not -_MARGIN <= at <= size + _MARGIN:
            return None
    if not direction or first >= last:
        return None
    return start if first == 0 else start + direction * first, end if last == 1 else start + direction * last


def edges_crossed(segment: Segment) -> Iterator[Wall]:
    """Yield the edge between each two neighbouring squares whose centres the segment separates."""
    start, end = segment[0] - CENTRE, segment[1] - CENTRE
    for x, y in _row_crossings(start.real, start.imag, end.real, end.imag):
        yield Wall(x, y, x, y + 1)
    for y, x in _row_crossings(start.imag, start.real, end.imag, end.real):
        yield Wall(x, y, x + 1, y)


def _row_crossings(x1: float, y1: float, x2: float, y2: float) -> Iterator[tuple[int, int]]:
    """Yield (x, y) for each whole y that the line passes, with its x there rounded up."""
    for y in range(math.ceil(min(y1, y2)), math.ceil(max(y1, y2))):
        yield math.ceil(x1 + (x2 - x1) * (y - y1) / (y2 - y1)), y


def closest_point(point: Point, segment: Segment) -> Point:
    """Return the point on the segment that is closest to `point`."""
    start, end = segment
    return start + (end - start) * min(1, max(0, ((point - start) / (end - start)).real))


def distance_to(point: Point, segment: Segment) -> float:
    return abs(closest_point(point, segment) - point)


def bounds(points: Collection[Point]) -> tuple[Point, Point]:
    """Return the top left and bottom right corners of the box around the points."""
    xs, ys = [at.real for at in points], [at.imag for at in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def segments_cross(one: Segment, other: Segment) -> bool:
    def separates(line: Segment, ends: Segment) -> bool:
        """Say whether the two ends lie on opposite sides of the line, or just one lies on it."""
        first, second = (((end - line[0]) / (line[1] - line[0])).imag for end in ends)
        return first * second <= 0 and first != second

    return separates(one, other) and separates(other, one)


def points_along(segment: Segment, step: float) -> list[Point]:
    """Return evenly spaced points from one end of the segment to the other, at most `step` apart."""
    start, end = segment
    count = max(1, math.ceil(abs(end - start) / step))
    return [start + (end - start) * (n / count) for n in range(count + 1)]


class SegmentIndex:
    """Stores segments by the squares that they pass through, to find those near a point quickly."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self._by_square: defaultdict[tuple[int, int], list[Segment]] = defaultdict(list)
        for segment in segments:
            for square in set(map(square_of, points_along(segment, 0.5))):
                if len(self._by_square[square]) < _MOST_IN_A_SQUARE:
                    self._by_square[square].append(segment)

    def near(self, point: Point) -> list[Segment]:
        """Return every segment that passes within 0.75 squares of the point, and some that are farther."""
        x, y = square_of(point)
        return [one for dx in (-1, 0, 1) for dy in (-1, 0, 1) for one in self._by_square.get((x + dx, y + dy), ())]
