"""Straight lines at any angle, measured in squares."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from game.board.base import Square
from game.board.map import Wall

Point = complex  # x + y * 1j
Segment = tuple[Point, Point]

# Walls often run exactly through the centres of squares. Nudged, every centre lies on one side or the other.
CENTRE = complex(0.5 + 1.3e-4, 0.5 + 0.7e-4)
_MARGIN = 0.49  # squares: a wall this far off the map still runs along its border
_MOST_IN_A_SQUARE = 64  # past this a square is a scribble, and searching all of it would take quadratic time


def square_of(point: Point) -> Square:
    return math.floor(point.real), math.floor(point.imag)


def clipped(segment: Segment, width: int, height: int) -> Segment | None:
    """The part within half a square of the map. The ends that are kept stay exactly as they were."""
    start, end = segment
    way, first, last = end - start, 0.0, 1.0
    for at, step, size in ((start.real, way.real, width), (start.imag, way.imag, height)):
        if step:
            enters, leaves = sorted(((-_MARGIN - at) / step, (size + _MARGIN - at) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not -_MARGIN <= at <= size + _MARGIN:
            return None
    if not way or first >= last:
        return None
    return start if first == 0 else start + way * first, end if last == 1 else start + way * last


def crossed(segment: Segment) -> Iterator[Wall]:
    """The edges between those neighbouring squares whose centres it parts."""
    start, end = segment[0] - CENTRE, segment[1] - CENTRE
    for x, y in _over_rows(start.real, start.imag, end.real, end.imag):
        yield Wall(x, y, x, y + 1)
    for y, x in _over_rows(start.imag, start.real, end.imag, end.real):
        yield Wall(x, y, x + 1, y)


def _over_rows(x1: float, y1: float, x2: float, y2: float) -> Iterator[tuple[int, int]]:
    for y in range(math.ceil(min(y1, y2)), math.ceil(max(y1, y2))):
        yield math.ceil(x1 + (x2 - x1) * (y - y1) / (y2 - y1)), y


def closest(point: Point, segment: Segment) -> Point:
    start, end = segment
    return start + (end - start) * min(1, max(0, ((point - start) / (end - start)).real))


def meet(one: Segment, other: Segment) -> bool:
    def parts(line: Segment, ends: Segment) -> bool:
        first, second = (((end - line[0]) / (line[1] - line[0])).imag for end in ends)
        return first * second <= 0 and first != second

    return parts(one, other) and parts(other, one)


def points_along(segment: Segment, step: float) -> list[Point]:
    start, end = segment
    count = max(1, math.ceil(abs(end - start) / step))
    return [start + (end - start) * (n / count) for n in range(count + 1)]


class Index:
    """Finds the segments that pass within 0.75 squares of a point, and some that are farther."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self._by_square: defaultdict[tuple[int, int], list[Segment]] = defaultdict(list)
        for segment in segments:
            for square in set(map(square_of, points_along(segment, 0.5))):
                if len(self._by_square[square]) < _MOST_IN_A_SQUARE:
                    self._by_square[square].append(segment)

    def near(self, point: Point) -> list[Segment]:
        x, y = square_of(point)
        return [one for dx in (-1, 0, 1) for dy in (-1, 0, 1) for one in self._by_square.get((x + dx, y + dy), ())]
