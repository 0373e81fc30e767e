"""Fits pillars, furniture and other free-standing things to the grid."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from game.board.base import Square
from game.importers.segments import (
    CENTRE,
    Point,
    Segment,
    SegmentIndex,
    bounds,
    distance_to,
    edges_crossed,
    segments_cross,
    square_of,
)
from game.importers.tracing.gaps import PERSON_WIDTH, Gaps
from game.importers.tracing.grid_fit import GridFit

_LARGEST_OBJECT = 3  # squares across: a larger outline may be a room
_LARGEST_PILLAR = 0.99  # the same, for an outline that the source calls a wall


class WallGroup(NamedTuple):
    segments: list[Segment]
    corner: Point  # the top left of its bounding box
    size: Point

    @property
    def middle(self) -> Point:
        return self.corner + self.size / 2

    @property
    def is_thick(self) -> bool:
        """Say whether the group of walls is thick enough to hide a person from any side."""
        return min(self.size.real, self.size.imag) > PERSON_WIDTH - 1e-6

    @property
    def is_outline(self) -> bool:
        """Say whether the group's walls form closed loops, with no loose end."""
        return all(count % 2 == 0 for count in Counter(end for segment in self.segments for end in segment).values())


def free_standing_groups(walls: Sequence[Segment], portals: Sequence[Segment], gaps: Gaps) -> list[WallGroup]:
    """Return the groups of walls that are joined to one another, and to no door or window."""
    parents: dict[Point, Point] = {}

    def group_root(point: Point) -> Point:
        """Return the representative of the point's group, as in union-find."""
        while (parent := parents.get(point, point)) != point:
            parents[point] = parents.get(parent, parent)
            point = parent
        return point

    for one, other in (*walls, *portals, *gaps.meetings):
        parents[group_root(one)] = group_root(other)
    groups: defaultdict[Point, list[Segment]] = defaultdict(list)
    for wall in dict.fromkeys(walls):
        groups[group_root(wall[0])].append(wall)
    with_portals = {group_root(portal[0]) for portal in portals}
    return [_make_wall_group(segments) for key, segments in groups.items() if key not in with_portals]


def fill_outlines(
    fit: GridFit, groups: Iterable[WallGroup], objects: Container[Segment], portals: Iterable[Segment]
) -> list[WallGroup]:
    """Make solid the squares inside each pillar or object, unless at a door or window. Return the too small groups."""
    at_portals = {square for portal in portals for edge in edges_crossed(portal) for square in edge.sides()}
    too_small = []
    for group in groups:
        edges = {edge for segment in group.segments for edge in edges_crossed(segment)}
        largest = _LARGEST_OBJECT if group.segments[0] in objects else _LARGEST_PILLAR
        is_object = max(group.size.real, group.size.imag) <= largest and group.is_outline
        if inside := _squares_inside(group) if is_object else []:
            for square in filter(fit.floor.is_on_map, inside if at_portals.isdisjoint(inside) else ()):
                fit.assign(square, None)
        elif len(edges) <= (1 if is_object and group.is_thick else 0) and fit.floor.is_on_map(square_of(group.middle)):
            too_small.append(group)
    return too_small


def is_attached(group: WallGroup, index: SegmentIndex) -> bool:
    """Say whether the group crosses or touches some other wall, as a door's jamb does."""
    own = set(group.segments)
    others = [one for one in index.near(group.middle) if one not in own]
    return any(
        segments_cross(one, other) or distance_to(end, one) < 0.1 for one in own for other in others for end in other
    )


def block_square_under(fit: GridFit, group: WallGroup) -> bool:
    """Make solid a square under a small pillar, unless it is thin or that closes a passage. Say whether it did."""
    if not group.is_thick:
        return False
    squares = sorted(_squares_under(group), key=lambda square: round(abs(complex(*square) + CENTRE - group.middle), 2))
    for square in squares:
        # A pillar by a wall overlaps squares on the wall's far side too.
        if fit.patch(square) and fit.can_spare(square) and _is_in_room_of(fit, square, group):
            fit.assign(square, None)
            return True
    return False


def _is_in_room_of(fit: GridFit, square: Square, group: WallGroup) -> bool:
    """Say whether the square's assigned floor is in the same room as the group of walls, and not beyond a wall."""
    reach = max(group.size.real, group.size.imag) / 2 + PERSON_WIDTH / 2
    beside = (fit.floor.patch_at(group.middle + way * reach) for way in (1, 1j, -1, -1j))
    return any(fit.patch(square) in fit.floor.steps_to_patches(patch, 3) for patch in beside if patch)


def _make_wall_group(segments: list[Segment]) -> WallGroup:
    first, last = bounds([end for segment in segments for end in segment])
    return WallGroup(segments, first, last - first)


def _squares_under(group: WallGroup) -> list[Square]:
    """Return the squares that the group's bounding box overlaps."""
    (left, top), far = square_of(group.corner), group.corner + group.size
    return list(product(range(left, math.ceil(far.real)), range(top, math.ceil(far.imag))))


def _squares_inside(group: WallGroup) -> list[Square]:
    """Return the squares whose centres lie inside the group's outline."""
    upright = [edge for segment in group.segments for edge in edges_crossed(segment) if edge.x1 == edge.x2]
    return [(x, y) for x, y in _squares_under(group) if sum(edge.y1 == y and edge.x1 <= x for edge in upright) % 2]
