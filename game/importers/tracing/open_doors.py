"""Finds the ways that exist only while a door is open, and that the grid lacks.

The rest of the tracer measures the source with its doors shut. A door that crosses a wall, or ends in mid-air, can
narrow a way that is wide enough once it is open.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product

from game.board.base import Square
from game.board.map import Wall
from game.importers.segments import Index, Point, Segment, closest, points_along
from game.importers.tracing.floor import Floor, Patch
from game.importers.tracing.layout import Layout, sides_of

_STEPS = 3  # from a door, within which its ways are followed
_LONGEST_DETOUR = 12  # steps on the grid, between the squares at the ends of such a way
_AROUND = [complex(x, y) for x, y in product((-3, 0, 3), repeat=2)]  # near these lie all the walls within _STEPS


def closed_at_doors(
    layout: Layout,
    doors: Collection[Segment],
    door_edges: Collection[Wall],
    index: Index,
    plugs: Sequence[Segment],
    solid: Collection[Square],
    is_filled: Callable[[Point], bool] | None,
) -> Iterator[Square]:
    """One square for each door that has such a way. `plugs` close the gaps that are too narrow with the doors shut."""
    points = {door: points_along(door, 0.25) for door in doors}
    corners = {
        complex(at.real // 1, at.imag // 1) + way for along in points.values() for at in along for way in _AROUND
    }
    walls = {wall for corner in corners for wall in index.near(corner) if wall not in doors}
    plugs = [plug for plug in plugs if not any(_is_on_a_door(end, doors, index) for end in plug)]
    floor = Floor([*walls, *plugs], (layout.floor.width, layout.floor.height), solid, is_filled)
    for along in points.values():
        for patch in dict.fromkeys(filter(None, map(floor.patch_at, along))):
            if not _are_joined(layout, door_edges, _ends(layout, floor, patch)):
                yield patch.square
                break


def _is_on_a_door(point: Point, doors: Collection[Segment], index: Index) -> bool:
    return any(abs(closest(point, one) - point) < 1e-6 for one in index.near(point) if one in doors)


def _ends(layout: Layout, floor: Floor, start: Patch) -> set[Square]:
    """The first squares of the grid that one comes to, on walking away from a doorway in any direction."""

    def has_its_square(patch: Patch) -> bool:
        chosen = layout.patch(patch.square)
        return bool(chosen and chosen.cells & patch.cells)

    seen, front = {start}, {start}
    for _ in range(_STEPS):
        reached = {other for patch in front for other in floor.neighbours(patch)} - seen
        seen |= reached
        front = {patch for patch in reached if not has_its_square(patch)}
    return {patch.square for patch in seen if has_its_square(patch)}


def _are_joined(layout: Layout, door_edges: Collection[Wall], squares: set[Square]) -> bool:
    """Whether each is a short walk from the first, with every door open."""

    def steps_from(square: Square) -> Iterator[Square]:
        yield from layout.steps_from(square)
        for edge in sides_of(square):
            if edge in door_edges:
                yield from filter(layout.patch, edge.sides())

    front = set(sorted(squares)[:1])
    seen = set(front)
    for _ in range(_LONGEST_DETOUR):
        if squares <= seen:
            break
        front = {to for at in front for to in steps_from(at)} - seen
        seen |= front
    return squares <= seen
