"""Finds the gaps between the end of a wall and whatever it nearly meets."""

from collections.abc import Sequence
from typing import NamedTuple

from game.importers.segments import Point, Segment, SegmentIndex, closest_point

PERSON_WIDTH = 0.4  # squares: the narrowest gap that a person passes
_NARROW = 0.75  # squares: a gap narrower than this is noticeably widened by becoming a whole square
_SLACK = 1e-6


class Gaps(NamedTuple):
    too_narrow: list[Segment]  # gaps that a person cannot pass
    narrow: list[Segment]  # gaps that a person can pass, but that are well under a square wide
    meetings: list[tuple[Point, Point]]  # an end, and an end of a segment that it touches or nearly does


def find_gaps(segments: Sequence[Segment], index: SegmentIndex) -> Gaps:
    """Find the narrow gaps at the loose ends of walls, grouped by whether a person can pass, and the ends that meet."""
    joints: dict[Point, list[Point]] = {}
    for start, end in segments:
        joints.setdefault(start, []).append(end)
        joints.setdefault(end, []).append(start)
    gaps = Gaps([], [], [])
    for end in (end for end, others in joints.items() if len(others) == 1):
        own = _points_behind_end(end, joints)
        nearest = {other: closest_point(end, other) for other in index.near(end) if own.isdisjoint(other)}
        if met := {other: point for other, point in nearest.items() if abs(point - end) < PERSON_WIDTH - _SLACK}:
            gaps.meetings.extend((end, other[0]) for other in met)
            point = min(met.values(), key=lambda point: abs(point - end))
            if abs(point - end) > _SLACK:
                gaps.too_narrow.append((end, point))
        elif ahead := [point for point in nearest.values() if ((point - end) / (end - joints[end][0])).real > 0]:
            point = min(ahead, key=lambda point: abs(point - end))
            if abs(point - end) < _NARROW:
                gaps.narrow.append((end, point))
    return gaps


def _points_behind_end(end: Point, joints: dict[Point, list[Point]]) -> set[Point]:
    """Return the points of a wall just behind its end, so that a curve is not taken to nearly meet itself."""
    own, at = {end}, joints[end][0]
    while abs(at - end) <= PERSON_WIDTH and at not in own:
        own.add(at)
        at = next((point for point in joints[at] if point not in own), at)
    return own
