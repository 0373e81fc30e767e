"""Gives each door and window edges of the grid that join the same two rooms as it does in the source."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from game.board.base import Square
from game.board.map import Wall
from game.importers.draft import joined
from game.importers.segments import Index, Point, Segment, closest, crossed, meet, points_along, square_of
from game.importers.tracing.floor import Patch
from game.importers.tracing.layout import Layout, sides_of

_STEPS_FROM_DOORWAY = 3  # within which a patch counts as being on that side of the doorway
_PROBES = (0.2, 0.27, 0.35, 0.45)  # squares from a portal, at which its floor is looked for
_OVERLAID = 0.1  # squares: a wall this close along a portal is the wall that the portal is set in
_SINGLE = 1.5  # squares: a narrower portal is never made into two
_SHARED = 0.5  # squares: a portal this close to another's edge, between the same rooms, is part of it
_FARTHEST = 1.6  # squares that a portal may be moved


class _Doorway(NamedTuple):
    """A point of a portal, and the floor on its two sides. A side that is off the map has none."""

    at: Point
    sides: tuple[dict[Patch, int], dict[Patch, int]]


def place_portals(
    layout: Layout, portals: Sequence[Segment], index: Index
) -> tuple[dict[Segment, list[Wall]], list[Point]]:
    """The edges of each of these doors, or each of these windows; and the places where there was no room for one.

    The leaves of a narrow double door have the same edge.
    """
    doorways = {portal: list(_doorways(layout, portal, index)) for portal in portals}
    placed = {portal: _take_crossed(layout, portal, doorways[portal]) for portal in portals}
    lost = [sum(portal) / 2 for portal in portals if not doorways[portal]]
    for portal, edges in placed.items():
        for doorway in doorways[portal]:
            if any(abs(_middle(edge) - doorway.at) < _FARTHEST and _joins(layout, edge, doorway) for edge in edges):
                continue
            shared = [
                edge
                for edge in _edges_near(layout, doorway.at)
                if layout.openings.get(edge) in placed and _joins(layout, edge, doorway)
                if abs(_middle(edge) - doorway.at) < _SHARED or _are_leaves(portal, layout.openings[edge])
            ]
            if edge := min(shared, default=None) or _take_nearest(layout, portal, doorway):
                edges.append(edge)
            elif not any(_joins(layout, edge, doorway) for edge in edges):
                lost.append(doorway.at)
    return placed, lost


def _are_leaves(one: Segment, other: Segment) -> bool:
    """Whether they are the two halves of one door that is too narrow to become two."""
    apart = min(abs(end - other_end) for end in one for other_end in other)
    return apart < _OVERLAID and abs(one[1] - one[0]) + abs(other[1] - other[0]) < _SINGLE


def _doorways(layout: Layout, portal: Segment, index: Index) -> Iterator[_Doorway]:
    floor, way = layout.floor, portal[1] - portal[0]
    across = way / abs(way) * 1j
    for one, other in pairwise(points_along(portal, 0.5) if abs(way) > 1 else portal):
        at = (one + other) / 2
        if not (-0.5 <= at.real <= floor.width + 0.5 and -0.5 <= at.imag <= floor.height + 0.5):
            continue
        walls = [wall for wall in index.near(at) if not _runs_along(wall, at, way)]
        sides = []
        for outward in across, -across:
            probes = [at + outward * far for far in _PROBES]
            seen = (point for point in probes if not any(meet((at, point), wall) for wall in walls))
            if patch := next(filter(None, map(floor.patch_at, seen)), None):
                sides.append(floor.around(patch, _STEPS_FROM_DOORWAY))
            elif not floor.holds(square_of(probes[-1])):
                sides.append({})
        if len(sides) == 2:
            yield _Doorway(at, (sides[0], sides[1]))


def _runs_along(wall: Segment, at: Point, way: Point) -> bool:
    turn = (wall[1] - wall[0]) / way
    return abs(closest(at, wall) - at) <= _OVERLAID and abs(turn.imag) < abs(turn.real) / 2


def _take_crossed(layout: Layout, portal: Segment, doorways: Sequence[_Doorway]) -> list[Wall]:
    """The edges between the centres that the portal parts."""
    edges = [
        edge
        for edge in crossed(portal)
        if layout.holds(edge) and edge not in layout.openings
        if any(abs(_middle(edge) - doorway.at) < 1 and _joins(layout, edge, doorway) for doorway in doorways)
    ]
    for edge in edges:
        about = (layout.openings.get(near) for near in _edges_near(layout, _middle(edge)))
        if any(other and _are_leaves(portal, other) for other in about):
            return []
    if edges and abs(portal[1] - portal[0]) < _SINGLE:
        middle = sum(portal) / 2
        edges = min(joined(edges), key=lambda leaf: _misfit(leaf, portal, middle)).edges()
    for edge in edges:
        _take(layout, edge, portal)
    return edges


def _take_nearest(layout: Layout, portal: Segment, doorway: _Doorway) -> Wall | None:
    """The edge that fits best. A square beside it may be given over to the room on that side."""
    choices = []
    for edge in _edges_near(layout, doorway.at):
        if edge in layout.openings:
            continue
        for sides in doorway.sides, doorway.sides[::-1]:
            options = (_stand_ins(layout, square, side) for square, side in zip(edge.sides(), sides, strict=True))
            for pair in product(*options):
                patches = [patch for patch in pair if patch]
                changes = sum(layout.patch(patch.square) != patch for patch in patches)
                cost = _misfit(edge, portal, doorway.at) + 2 * changes + 0.75 * layout.is_open(edge)
                choices.append((cost, edge, patches))
    for _, edge, patches in sorted(choices):
        if not layout.assign_all(patches):
            _take(layout, edge, portal)
            return edge
    return None


def _stand_ins(layout: Layout, square: Square, side: dict[Patch, int]) -> list[Patch | None]:
    """The patches for which the square could stand, to be on that side of a doorway."""
    if not layout.floor.holds(square):
        return [] if side else [None]
    return [patch for patch in layout.floor.patches(square) if patch in side]


def _joins(layout: Layout, edge: Wall, doorway: _Doorway) -> bool:
    def is_on(square: Square, side: dict[Patch, int]) -> bool:
        return layout.patch(square) in side if layout.floor.holds(square) else not side

    return any(all(map(is_on, edge.sides(), sides)) for sides in (doorway.sides, doorway.sides[::-1]))


def _take(layout: Layout, edge: Wall, portal: Segment) -> None:
    layout.openings[edge] = portal
    layout.fixed.update(edge.sides())


def _edges_near(layout: Layout, point: Point) -> set[Wall]:
    x, y = square_of(point)
    edges = {edge for dx, dy in product((-1, 0, 1), repeat=2) for edge in sides_of((x + dx, y + dy))}
    return {edge for edge in edges if layout.holds(edge) and abs(_middle(edge) - point) < _FARTHEST}


def _misfit(edge: Wall, portal: Segment, at: Point) -> float:
    way = portal[1] - portal[0]
    askew = abs(way.real if edge.x1 == edge.x2 else way.imag) / abs(way)
    return abs(_middle(edge) - at) + askew


def _middle(edge: Wall) -> Point:
    return complex(edge.x1 + edge.x2, edge.y1 + edge.y2) / 2
