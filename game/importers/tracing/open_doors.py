"""Finds the passages that exist in the source only while a door is open, and that the grid lacks.

The other modules measure the source with its doors shut. A door that crosses a wall, or ends in mid-air, can narrow a
passage that is wide enough once the door is open.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product

from game.board.base import Square
from game.board.map import Wall
from game.importers.segments import Point, Segment, SegmentIndex, distance_to, points_along
from game.importers.tracing.floor import Floor, Patch
from game.importers.tracing.grid_fit import GridFit, edges_of

_STEPS = 3  # how far from a door its passages are followed
_LONGEST_DETOUR = 12  # steps on the grid, between the squares at the ends of such a passage
_AROUND = [complex(x, y) for x, y in product((-3, 0, 3), repeat=2)]  # offsets that find every wall within _STEPS


def passages_lost_at_doors(
    fit: GridFit,
    doors: Collection[Segment],
    door_edges: Collection[Wall],
    index: SegmentIndex,
    plugs: Sequence[Segment],
    solid: Collection[Square],
    is_filled: Callable[[Point], bool] | None,
) -> Iterator[Square]:
    """Yield a square for each door that opens a passage in the source but not on the grid.

    `plugs` are the lines that close the gaps that are too narrow while the doors are shut.
    """
    points = {door: points_along(door, 0.25) for door in doors}
    corners = {
        complex(at.real // 1, at.imag // 1) + way for along in points.values() for at in along for way in _AROUND
    }
    walls = {wall for corner in corners for wall in index.near(corner) if wall not in doors}
    plugs = [plug for plug in plugs if not any(_is_on_a_door(end, doors, index) for end in plug)]
    floor = Floor([*walls, *plugs], (fit.floor.width, fit.floor.height), solid, is_filled)
    for along in points.values():
        for patch in dict.fromkeys(filter(None, map(floor.patch_at, along))):
            if not _are_a_short_walk_apart(fit, door_edges, _squares_around_doorway(fit, floor, patch)):
                yield patch.square
                break


def _is_on_a_door(point: Point, doors: Collection[Segment], index: SegmentIndex) -> bool:
    return any(distance_to(point, one) < 1e-6 for one in index.near(point) if one in doors)


def _squares_around_doorway(fit: GridFit, floor: Floor, start: Patch) -> set[Square]:
    """Return the first squares of the grid that a person comes to on walking away from a doorway in any direction."""

    def is_assigned(patch: Patch) -> bool:
        """Say whether the patch overlaps the one that is assigned to its square on the grid."""
        chosen = fit.patch(patch.square)
        return bool(chosen and chosen.cells & patch.cells)

    seen, front = {start}, {start}
    for _ in range(_STEPS):
        reached = {other for patch in front for other in floor.neighbours(patch)} - seen
        seen |= reached
        front = {patch for patch in reached if not is_assigned(patch)}
    return {patch.square for patch in seen if is_assigned(patch)}


def _are_a_short_walk_apart(fit: GridFit, door_edges: Collection[Wall], squares: set[Square]) -> bool:
    """Say whether all these squares are a short walk from the first, with every door open."""

    def steps_from(square: Square) -> Iterator[Square]:
        """Yield the squares that are one step away, with every door open."""
        yield from fit.steps_from(square)
        for edge in edges_of(square):
            if edge in door_edges:
                yield from filter(fit.patch, edge.sides())

    front = set(sorted(squares)[:1])
    seen = set(front)
    for _ in range(_LONGEST_DETOUR):
        if squares <= seen:
            break
        front = {to for at in front for to in steps_from(at)} - seen
        seen |= front
    return squares <= seen
