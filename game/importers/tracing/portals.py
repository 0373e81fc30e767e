"""Puts each portal (a door or a window) on edges of the grid that join the same two rooms as it does in the source."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from game.board.base import Square
from game.board.map import Wall
from game.importers.draft import join_edges
from game.importers.segments import (
    Point,
    Segment,
    SegmentIndex,
    distance_to,
    edges_crossed,
    points_along,
    segments_cross,
    square_of,
)
from game.importers.tracing.floor import Patch
from game.importers.tracing.grid_fit import GridFit, edges_of

_STEPS_FROM_DOORWAY = 3  # a patch this near to one side of a doorway counts as being on that side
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
    fit: GridFit, portals: Sequence[Segment], index: SegmentIndex
) -> tuple[dict[Segment, list[Wall]], list[Point]]:
    """Put doors or windows on the grid. Return the edges of each, and the points where there was no room for one.

    The leaves of a narrow double door share one edge.
    """
    doorways = {portal: list(_sample_doorways(fit, portal, index)) for portal in portals}
    placed = {portal: _place_on_crossed_edges(fit, portal, doorways[portal]) for portal in portals}
    lost = [sum(portal) / 2 for portal in portals if not doorways[portal]]
    for portal, edges in placed.items():
        for doorway in doorways[portal]:
            if any(
                abs(_midpoint(edge) - doorway.at) < _FARTHEST and _joins_rooms(fit, edge, doorway) for edge in edges
            ):
                continue
            shared = [
                edge
                for edge in _edges_near(fit, doorway.at)
                if fit.openings.get(edge) in placed and _joins_rooms(fit, edge, doorway)
                if abs(_midpoint(edge) - doorway.at) < _SHARED or _are_halves_of_narrow_door(portal, fit.openings[edge])
            ]
            if edge := min(shared, default=None) or _place_on_nearest_edge(fit, portal, doorway):
                edges.append(edge)
            elif not any(_joins_rooms(fit, edge, doorway) for edge in edges):
                lost.append(doorway.at)
    return placed, lost


def _are_halves_of_narrow_door(one: Segment, other: Segment) -> bool:
    apart = min(abs(end - other_end) for end in one for other_end in other)
    return apart < _OVERLAID and abs(one[1] - one[0]) + abs(other[1] - other[0]) < _SINGLE


def _sample_doorways(fit: GridFit, portal: Segment, index: SegmentIndex) -> Iterator[_Doorway]:
    """Yield points along a door or window that have floor on both sides, each with the floor that it joins."""
    floor, direction = fit.floor, portal[1] - portal[0]
    across = direction / abs(direction) * 1j
    for one, other in pairwise(points_along(portal, 0.5) if abs(direction) > 1 else portal):
        at = (one + other) / 2
        if not (-0.5 <= at.real <= floor.width + 0.5 and -0.5 <= at.imag <= floor.height + 0.5):
            continue
        walls = [wall for wall in index.near(at) if not _runs_along(wall, at, direction)]
        sides = []
        for outward in across, -across:
            probes = [at + outward * far for far in _PROBES]
            seen = (point for point in probes if not any(segments_cross((at, point), wall) for wall in walls))
            if patch := next(filter(None, map(floor.patch_at, seen)), None):
                sides.append(floor.steps_to_patches(patch, _STEPS_FROM_DOORWAY))
            elif not floor.is_on_map(square_of(probes[-1])):
                sides.append({})
        if len(sides) == 2:
            yield _Doorway(at, (sides[0], sides[1]))


def _runs_along(wall: Segment, at: Point, direction: Point) -> bool:
    """Say whether the wall passes through the point `at` in roughly the direction `direction`."""
    turn = (wall[1] - wall[0]) / direction
    return distance_to(at, wall) <= _OVERLAID and abs(turn.imag) < abs(turn.real) / 2


def _place_on_crossed_edges(fit: GridFit, portal: Segment, doorways: Sequence[_Doorway]) -> list[Wall]:
    """Put a door or window on the free edges that it crosses and that join the right rooms, and return those edges."""
    edges = [
        edge
        for edge in edges_crossed(portal)
        if fit.has_edge(edge) and edge not in fit.openings
        if any(abs(_midpoint(edge) - doorway.at) < 1 and _joins_rooms(fit, edge, doorway) for doorway in doorways)
    ]
    for edge in edges:
        about = (fit.openings.get(near) for near in _edges_near(fit, _midpoint(edge)))
        if any(other and _are_halves_of_narrow_door(portal, other) for other in about):
            return []
    if edges and abs(portal[1] - portal[0]) < _SINGLE:
        middle = sum(portal) / 2
        edges = min(join_edges(edges), key=lambda leaf: _misfit(leaf, portal, middle)).edges()
    for edge in edges:
        _assign_edge(fit, edge, portal)
    return edges


def _place_on_nearest_edge(fit: GridFit, portal: Segment, doorway: _Doorway) -> Wall | None:
    """Put a door or window on the nearby edge that fits best, reassigning squares if need be. Return it, or None."""
    choices = []
    for edge in _edges_near(fit, doorway.at):
        if edge in fit.openings:
            continue
        for sides in doorway.sides, doorway.sides[::-1]:
            options = (_patches_on_side(fit, square, side) for square, side in zip(edge.sides(), sides, strict=True))
            for pair in product(*options):
                patches = [patch for patch in pair if patch]
                changes = sum(fit.patch(patch.square) != patch for patch in patches)
                cost = _misfit(edge, portal, doorway.at) + 2 * changes + 0.75 * fit.is_open(edge)
                choices.append((cost, edge, patches))
    for _, edge, patches in sorted(choices):
        if not fit.assign_all(patches):
            _assign_edge(fit, edge, portal)
            return edge
    return None


def _patches_on_side(fit: GridFit, square: Square, side: dict[Patch, int]) -> list[Patch | None]:
    """Return the square's patches of floor that are on `side` of a doorway; [None] if both are off the map."""
    if not fit.floor.is_on_map(square):
        return [] if side else [None]
    return [patch for patch in fit.floor.patches(square) if patch in side]


def _joins_rooms(fit: GridFit, edge: Wall, doorway: _Doorway) -> bool:
    """Say whether the edge's two squares lie on the two sides of the doorway."""

    def is_on_side(square: Square, side: dict[Patch, int]) -> bool:
        return fit.patch(square) in side if fit.floor.is_on_map(square) else not side

    return any(all(map(is_on_side, edge.sides(), sides)) for sides in (doorway.sides, doorway.sides[::-1]))


def _assign_edge(fit: GridFit, edge: Wall, portal: Segment) -> None:
    """Make the edge part of this door or window, and fix the edge's two squares against later changes."""
    fit.openings[edge] = portal
    fit.fixed.update(edge.sides())


def _edges_near(fit: GridFit, point: Point) -> set[Wall]:
    x, y = square_of(point)
    edges = {edge for dx, dy in product((-1, 0, 1), repeat=2) for edge in edges_of((x + dx, y + dy))}
    return {edge for edge in edges if fit.has_edge(edge) and abs(_midpoint(edge) - point) < _FARTHEST}


def _misfit(edge: Wall, portal: Segment, at: Point) -> float:
    """Score how badly an edge fits a door or window at a point, by distance and angle. Lower is better."""
    direction = portal[1] - portal[0]
    askew = abs(direction.real if edge.x1 == edge.x2 else direction.imag) / abs(direction)
    return abs(_midpoint(edge) - at) + askew


def _midpoint(edge: Wall) -> Point:
    return complex(edge.x1 + edge.x2, edge.y1 + edge.y2) / 2
