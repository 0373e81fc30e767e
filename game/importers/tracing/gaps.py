"""The gaps between the end of a wall and whatever it nearly meets."""

from collections.abc import Sequence
from typing import NamedTuple

from game.importers.segments import Index, Point, Segment, closest

PERSON = 0.4  # squares: the narrowest gap that a person passes
_NARROW = 0.75  # squares: a gap narrower than this is noticeably widened by becoming a whole square
_SLACK = 1e-6


class Gaps(NamedTuple):
    too_narrow: list[Segment]  # for a person
    narrow: list[Segment]
    meetings: list[tuple[Point, Point]]  # an end, and an end of a segment that it touches or nearly does


def find_gaps(segments: Sequence[Segment], index: Index) -> Gaps:
    joints: dict[Point, list[Point]] = {}
    for start, end in segments:
        joints.setdefault(start, []).append(end)
        joints.setdefault(end, []).append(start)
    gaps = Gaps([], [], [])
    for end in (end for end, others in joints.items() if len(others) == 1):
        own = _own_stretch(end, joints)
        nearest = {other: closest(end, other) for other in index.near(end) if own.isdisjoint(other)}
        if met := {other: point for other, point in nearest.items() if abs(point - end) < PERSON - _SLACK}:
            gaps.meetings.extend((end, other[0]) for other in met)
            point = min(met.values(), key=lambda point: abs(point - end))
            if abs(point - end) > _SLACK:
                gaps.too_narrow.append((end, point))
        elif ahead := [point for point in nearest.values() if ((point - end) / (end - joints[end][0])).real > 0]:
            point = min(ahead, key=lambda point: abs(point - end))
            if abs(point - end) < _NARROW:
                gaps.narrow.append((end, point))
    return gaps


def _own_stretch(end: Point, joints: dict[Point, list[Point]]) -> set[Point]:
    """The points just behind an end. A curve's short pieces are close to it, but are not something that it meets."""
    own, at = {end}, joints[end][0]
    while abs(at - end) <= PERSON and at not in own:
        own.add(at)
        at = next((point for point in joints[at] if point not in own), at)
    return own
