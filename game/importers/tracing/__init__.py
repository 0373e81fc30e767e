"""Lays walls, doors and windows at any angle onto the lines of the grid.

`floor` cuts the source's floor into patches, square by square. In `layout`, each square stands for one of its patches,
and two squares are joined only if their patches are, so whatever was sealed stays sealed. That alone would lose doors
and narrow ways, which `portals` and `ways` put back, and small things to walk round, which `obstacles` puts back.
`open_doors` then checks the result against the source with its doors open.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import product

from game.board.base import Square
from game.board.map import Door, DoorState, Note, Wall
from game.importers.draft import Draft, joined
from game.importers.segments import Index, Point, Segment, clipped, crossed, square_of
from game.importers.tracing.floor import Floor
from game.importers.tracing.gaps import find_gaps
from game.importers.tracing.layout import Layout
from game.importers.tracing.obstacles import block_near, fill_outlines, free_standing, is_attached
from game.importers.tracing.open_doors import closed_at_doors
from game.importers.tracing.portals import place_portals
from game.importers.tracing.ways import restore_ways

MOST_SEGMENTS, MOST_LENGTH = 200_000, 600_000


def check_pieces(count: int) -> None:
    if count > MOST_SEGMENTS:
        raise ValueError(f"there are more than the limit of {MOST_SEGMENTS:,} pieces of wall")


def trace(
    draft: Draft,
    walls: Sequence[Segment],
    doors: Mapping[Segment, tuple[DoorState, str]] | None = None,
    windows: Sequence[Segment] = (),
    objects: Collection[Segment] = (),
    is_filled: Callable[[Point], bool] | None = None,
) -> None:
    """Give the draft its walls, doors and windows, and list with its place whatever the grid changed.

    Each door has its state and kind. `objects` are those of the walls that outline furniture, pillars and the like.
    `is_filled` says whether a point lies inside a thick wall, whose outline is among `walls`.
    """
    doors = doors or {}
    check_pieces(len(walls) + len(doors) + len(windows))
    size = len(draft.rows[0]), len(draft.rows)
    kept_walls = _on_map(walls, size)
    kept_doors = {part: how for door, how in doors.items() for part in _on_map([door], size)}
    kept_windows = [window for window in dict.fromkeys(_on_map(windows, size)) if window not in kept_doors]
    portals = [*kept_doors, *kept_windows]
    everything = [*kept_walls, *portals]
    if sum(abs(end - start) for start, end in everything) > MOST_LENGTH:
        raise ValueError(f"the walls are longer than the limit of {MOST_LENGTH:,} squares")
    _tell_walls_off_the_map(draft, walls, size)
    unkept = [sum(portal) / 2 for portal in (*doors, *windows) if not _on_map([portal], size)]
    off_map = [square_of(at) for at in unkept if not _is_within(at, size)]
    draft.tell_at(off_map, "Doors and windows that lie off the map, left out")
    if not everything:
        return

    index = Index(everything)
    gaps = find_gaps(everything, index)
    barriers = [*everything, *gaps.too_narrow]
    solid = {(x, y) for y, row in enumerate(draft.rows) for x, symbol in enumerate(row) if symbol == "#"}
    layout = Layout(Floor(barriers, size, solid, is_filled), barriers)
    too_small = fill_outlines(layout, free_standing(kept_walls, portals, gaps), set(_on_map(objects, size)), portals)
    too_small = [thing for thing in too_small if thing.is_outline or not is_attached(thing, index)]
    door_edges, lost_doors = place_portals(layout, list(kept_doors), index)
    window_edges, lost_windows = place_portals(layout, kept_windows, index)
    widened, closed = restore_ways(layout)
    left_out = [thing.middle for thing in too_small if not block_near(layout, thing)]
    if kept_doors:
        edges = {edge for edge, portal in layout.openings.items() if portal in kept_doors}
        known = {*closed, *map(square_of, lost_doors)}
        closed += set(closed_at_doors(layout, kept_doors, edges, index, gaps.too_narrow, solid, is_filled)) - known

    made_solid, wall_edges = layout.solid() - solid, layout.walls()
    draft.rows = [
        ["#" if (x, y) in made_solid else symbol for x, symbol in enumerate(row)] for y, row in enumerate(draft.rows)
    ]
    draft.walls = joined(edge for edge in wall_edges if made_solid.isdisjoint(edge.sides()))
    leaves = {
        portal: joined(edge for edge in edges if layout.openings[edge] == portal)
        for portal, edges in (door_edges | window_edges).items()
    }
    draft.doors = [Door(leaf, *how) for door, how in kept_doors.items() for leaf in leaves[door]]
    draft.windows = joined(edge for edges in window_edges.values() for edge in edges)

    def squares(points: Iterable[Point]) -> list[Square]:
        return sorted({(min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)) for x, y in map(square_of, points)})

    moved = set(kept_walls).difference(*(thing.segments for thing in too_small))
    draft.tell_at(_moved_walls(moved, wall_edges, size), "Walls moved onto the nearest grid lines")
    draft.tell_at(_displaced(door_edges | window_edges), "Doors and windows moved or resized to fit the grid")
    parts = (leaf for door in kept_doors if len(leaves[door]) > 1 for leaf in leaves[door])
    draft.tell_at(parts, "Parts of a wide or slanting door, which now open separately")
    lost = squares([*lost_doors, *lost_windows, *(at for at in unkept if _is_within(at, size))])
    draft.tell_at(lost, "Doors and windows that the grid has no room for, left out")
    drawn = {edge for segment in everything for edge in crossed(segment)}
    draft.tell_at(
        (edge for edge in wall_edges - drawn if layout.is_plain(edge)), "Gaps too narrow for a person, closed"
    )
    kept_open = (sum(gap) / 2 for gap in gaps.narrow if any(map(layout.is_open, crossed(gap))))
    draft.tell_at([*widened, *squares(kept_open)], "Narrow ways widened to a square")
    draft.tell_at(layout.reassigned - made_solid - set(widened), "Squares given to the room beyond a wall")
    draft.tell_at(closed, "Narrow ways that the grid has no room for, closed")
    draft.tell_at(made_solid, "Squares made solid, for a pillar, an object or a thick wall")
    draft.tell_at(squares(left_out), "Posts, objects and short walls that the grid has no room for, left out")
    draft.pins += [Note(at, "The import left out a door or window here.") for at in lost]
    draft.pins += [Note(at, "The import closed a narrow way here.") for at in sorted(set(closed))]


def _on_map(segments: Iterable[Segment], size: tuple[int, int]) -> list[Segment]:
    parts = (clipped(segment, *size) for segment in segments)
    return [part for part in parts if part and abs(part[1] - part[0]) > 1e-9]


def _tell_walls_off_the_map(draft: Draft, walls: Iterable[Segment], size: tuple[int, int]) -> None:
    """A cropped export may have whole other floors there, so the note gives the area and not each place."""
    if off_map := [wall for wall in walls if wall[0] != wall[1] and not clipped(wall, *size)]:
        xs, ys = zip(*(square_of(end) for wall in off_map for end in wall), strict=True)
        what = "Pieces of wall that lie off the map, left out"
        draft.tell_between(len(off_map), (min(xs), min(ys)), (max(xs), max(ys)), what)


def _moved_walls(walls: Iterable[Segment], wall_edges: set[Wall], size: tuple[int, int]) -> list[Sequence[int]]:
    """The grid lines of the walls that were not on any, and the squares of pieces that were too short to get one."""
    askew = [wall for wall in walls if not _is_on_grid(wall)]
    edges = {edge for wall in askew for edge in crossed(wall)} & wall_edges
    middles = {square_of(sum(wall) / 2) for wall in askew if _is_within(sum(wall) / 2, size)}
    beside = {square for edge in edges for square in edge.sides()}
    alone = [(x, y) for x, y in middles if beside.isdisjoint(product((x - 1, x, x + 1), (y - 1, y, y + 1)))]
    return [*joined(edges), *alone]


def _is_within(point: Point, size: tuple[int, int]) -> bool:
    return 0 <= point.real <= size[0] and 0 <= point.imag <= size[1]


def _is_on_grid(segment: Segment) -> bool:
    start, end = segment
    lines = ((start.real, end.real), (start.imag, end.imag))
    return any(abs(one - round(one)) + abs(other - round(one)) < 0.1 for one, other in lines)


def _displaced(placed: Mapping[Segment, list[Wall]]) -> list[Wall]:
    """The doors and windows on the grid whose ends are not where the source has the end of one."""
    ends: defaultdict[Wall, list[Point]] = defaultdict(list)
    for portal, edges in placed.items():
        for leaf in joined(edges):
            ends[leaf] += portal
    return [
        leaf
        for leaf, its_ends in ends.items()
        if any(all(abs(end - complex(*corner)) > 0.25 for end in its_ends) for corner in (leaf[:2], leaf[2:]))
    ]
