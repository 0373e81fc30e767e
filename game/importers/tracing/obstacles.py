"""Pillars, furniture and other things that stand free of the walls."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from game.board.base import Square
from game.importers.segments import CENTRE, Index, Point, Segment, closest, crossed, meet, square_of
from game.importers.tracing.gaps import PERSON, Gaps
from game.importers.tracing.layout import Layout

_LARGEST_OBJECT = 3  # squares across: a larger outline may be a room
_LARGEST_PILLAR = 0.99  # the same, for an outline that the source calls a wall


class Thing(NamedTuple):
    segments: list[Segment]
    corner: Point  # of the box around it
    size: Point

    @property
    def middle(self) -> Point:
        return self.corner + self.size / 2

    @property
    def is_thick(self) -> bool:
        """Enough to hide a person from any side."""
        return min(self.size.real, self.size.imag) > PERSON - 1e-6

    @property
    def is_outline(self) -> bool:
        return all(count % 2 == 0 for count in Counter(end for segment in self.segments for end in segment).values())


def free_standing(walls: Sequence[Segment], portals: Sequence[Segment], gaps: Gaps) -> list[Thing]:
    """The groups of walls that are joined to one another, and to no door or window."""
    parents: dict[Point, Point] = {}

    def root(point: Point) -> Point:
        while (parent := parents.get(point, point)) != point:
            parents[point] = parents.get(parent, parent)
            point = parent
        return point

    for one, other in (*walls, *portals, *gaps.meetings):
        parents[root(one)] = root(other)
    groups: defaultdict[Point, list[Segment]] = defaultdict(list)
    for wall in dict.fromkeys(walls):
        groups[root(wall[0])].append(wall)
    with_portals = {root(portal[0]) for portal in portals}
    return [_thing(segments) for key, segments in groups.items() if key not in with_portals]


def fill_outlines(
    layout: Layout, things: Iterable[Thing], objects: Container[Segment], portals: Iterable[Segment]
) -> list[Thing]:
    """Make solid the squares whose centres lie in a pillar or object. Returns the things that the grid would miss."""
    at_portals = {square for portal in portals for edge in crossed(portal) for square in edge.sides()}
    too_small = []
    for thing in things:
        edges = {edge for segment in thing.segments for edge in crossed(segment)}
        largest = _LARGEST_OBJECT if thing.segments[0] in objects else _LARGEST_PILLAR
        is_object = max(thing.size.real, thing.size.imag) <= largest and thing.is_outline
        if inside := _squares_inside(thing) if is_object else []:
            for square in filter(layout.floor.holds, inside if at_portals.isdisjoint(inside) else ()):
                layout.assign(square, None)
        elif len(edges) <= (1 if is_object and thing.is_thick else 0) and layout.floor.holds(square_of(thing.middle)):
            too_small.append(thing)
    return too_small


def is_attached(thing: Thing, index: Index) -> bool:
    """Whether it crosses or touches some other wall, as a door's jamb does."""
    own = set(thing.segments)
    others = [one for one in index.near(thing.middle) if one not in own]
    return any(
        meet(one, other) or abs(closest(end, one) - end) < 0.1 for one in own for other in others for end in other
    )


def block_near(layout: Layout, thing: Thing) -> bool:
    """Make solid a square that a pillar overlaps, unless the pillar is a mere post or that would close a way."""
    if not thing.is_thick:
        return False
    squares = sorted(_squares_under(thing), key=lambda square: round(abs(complex(*square) + CENTRE - thing.middle), 2))
    for square in squares:
        # A pillar by a wall overlaps squares on the wall's far side too.
        if layout.patch(square) and layout.can_spare(square) and _is_in_room_of(layout, square, thing):
            layout.assign(square, None)
            return True
    return False


def _is_in_room_of(layout: Layout, square: Square, thing: Thing) -> bool:
    reach = max(thing.size.real, thing.size.imag) / 2 + PERSON / 2
    beside = (layout.floor.patch_at(thing.middle + way * reach) for way in (1, 1j, -1, -1j))
    return any(layout.patch(square) in layout.floor.around(patch, 3) for patch in beside if patch)


def _thing(segments: list[Segment]) -> Thing:
    xs, ys = zip(*((end.real, end.imag) for segment in segments for end in segment), strict=True)
    return Thing(segments, complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys)))


def _squares_under(thing: Thing) -> list[Square]:
    (left, top), far = square_of(thing.corner), thing.corner + thing.size
    return list(product(range(left, math.ceil(far.real)), range(top, math.ceil(far.imag))))


def _squares_inside(thing: Thing) -> list[Square]:
    """Those with an odd number of the outline's crossings to their left."""
    upright = [edge for segment in thing.segments for edge in crossed(segment) if edge.x1 == edge.x2]
    return [(x, y) for x, y in _squares_under(thing) if sum(edge.y1 == y and edge.x1 <= x for edge in upright) % 2]
