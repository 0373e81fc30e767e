"""Fits walls, doors and windows at any angle onto the lines of the grid.

`floor` cuts the source's floor into patches, square by square. In `grid_fit`, each square is assigned one of its
patches, and two squares are joined only if their patches are, so a sealed room stays sealed. That alone would lose
doors, narrow passages and small obstacles, which `portals`, `passages` and `obstacles` put back. `open_doors` then
checks the result against the source with its doors open. A portal is a door or a window.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import product

from game.board.base import Square
from game.board.map import Door, DoorState, Note, Wall
from game.importers.draft import ImportDraft, join_edges
from game.importers.segments import Point, Segment, SegmentIndex, clip_to_map, edges_crossed, square_of
from game.importers.tracing.floor import Floor
from game.importers.tracing.gaps import find_gaps
from game.importers.tracing.grid_fit import GridFit
from game.importers.tracing.obstacles import block_square_under, fill_outlines, free_standing_groups, is_attached
from game.importers.tracing.open_doors import passages_lost_at_doors
from game.importers.tracing.passages import restore_passages
from game.importers.tracing.portals import place_portals

MOST_SEGMENTS, MOST_LENGTH = 200_000, 600_000


def check_wall_count(count: int) -> None:
    """Raise ValueError if this many pieces of wall is past the limit."""
    if count > MOST_SEGMENTS:
        raise ValueError(f"there are more than the limit of {MOST_SEGMENTS:,} pieces of wall")


def fit_walls_to_grid(
    draft: ImportDraft,
    walls: Sequence[Segment],
    doors: Mapping[Segment, tuple[DoorState, str]] | None = None,
    windows: Sequence[Segment] = (),
    objects: Collection[Segment] = (),
    is_filled: Callable[[Point], bool] | None = None,
) -> None:
    """Give the draft its walls, doors and windows, and note each place that had to change to fit the grid.

    Each door has its state and kind. `objects` are those of the walls that outline furniture, pillars and the like.
    `is_filled` says whether a point lies inside a thick wall, whose outline is among `walls`.
    """
    doors = doors or {}
    check_wall_count(len(walls) + len(doors) + len(windows))
    size = len(draft.rows[0]), len(draft.rows)
    kept_walls = _parts_on_map(walls, size)
    kept_doors = {part: how for door, how in doors.items() for part in _parts_on_map([door], size)}
    kept_windows = [window for window in dict.fromkeys(_parts_on_map(windows, size)) if window not in kept_doors]
    portals = [*kept_doors, *kept_windows]
    everything = [*kept_walls, *portals]
    if sum(abs(end - start) for start, end in everything) > MOST_LENGTH:
        raise ValueError(f"the walls are longer than the limit of {MOST_LENGTH:,} squares")
    _note_walls_off_the_map(draft, walls, size)
    unkept = [sum(portal) / 2 for portal in (*doors, *windows) if not _parts_on_map([portal], size)]
    off_map = [square_of(at) for at in unkept if not _is_on_map(at, size)]
    draft.note_places(off_map, "Doors and windows that lie off the map, left out")
    if not everything:
        return

    index = SegmentIndex(everything)
    gaps = find_gaps(everything, index)
    barriers = [*everything, *gaps.too_narrow]
    solid = {(x, y) for y, row in enumerate(draft.rows) for x, symbol in enumerate(row) if symbol == "#"}
    fit = GridFit(Floor(barriers, size, solid, is_filled), barriers)
    too_small = fill_outlines(
        fit, free_standing_groups(kept_walls, portals, gaps), set(_parts_on_map(objects, size)), portals
    )
    too_small = [group for group in too_small if group.is_outline or not is_attached(group, index)]
    door_edges, lost_doors = place_portals(fit, list(kept_doors), index)
    window_edges, lost_windows = place_portals(fit, kept_windows, index)
    widened, closed = restore_passages(fit)
    left_out = [group.middle for group in too_small if not block_square_under(fit, group)]
    if kept_doors:
        edges = {edge for edge, portal in fit.openings.items() if portal in kept_doors}
        known = {*closed, *map(square_of, lost_doors)}
        closed += set(passages_lost_at_doors(fit, kept_doors, edges, index, gaps.too_narrow, solid, is_filled)) - known

    made_solid, wall_edges = fit.solid_squares() - solid, fit.wall_edges()
    draft.rows = [
        ["#" if (x, y) in made_solid else symbol for x, symbol in enumerate(row)] for y, row in enumerate(draft.rows)
    ]
    draft.walls = join_edges(edge for edge in wall_edges if made_solid.isdisjoint(edge.sides()))
    leaves = {
        portal: join_edges(edge for edge in edges if fit.openings[edge] == portal)
        for portal, edges in (door_edges | window_edges).items()
    }
    draft.doors = [Door(leaf, *how) for door, how in kept_doors.items() for leaf in leaves[door]]
    draft.windows = join_edges(edge for edges in window_edges.values() for edge in edges)

    def nearest_squares_on_map(points: Iterable[Point]) -> list[Square]:
        return sorted({(min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)) for x, y in map(square_of, points)})

    moved = set(kept_walls).difference(*(group.segments for group in too_small))
    draft.note_places(_moved_walls(moved, wall_edges, size), "Walls moved onto the nearest grid lines")
    draft.note_places(_moved_portals(door_edges | window_edges), "Doors and windows moved or resized to fit the grid")
    parts = (leaf for door in kept_doors if len(leaves[door]) > 1 for leaf in leaves[door])
    draft.note_places(parts, "Parts of a wide or slanting door, which now open separately")
    lost = nearest_squares_on_map([*lost_doors, *lost_windows, *(at for at in unkept if _is_on_map(at, size))])
    draft.note_places(lost, "Doors and windows that the grid has no room for, left out")
    drawn = {edge for segment in everything for edge in edges_crossed(segment)}
    closed_gaps = [edge for edge in wall_edges - drawn if fit.is_in_unchanged_floor(edge)]
    draft.note_places(closed_gaps, "Gaps too narrow for a person, closed")
    kept_open = (sum(gap) / 2 for gap in gaps.narrow if any(map(fit.is_open, edges_crossed(gap))))
    draft.note_places([*widened, *nearest_squares_on_map(kept_open)], "Narrow ways widened to a square")
    draft.note_places(fit.reassigned - made_solid - set(widened), "Squares given to the room beyond a wall")
    draft.note_places(closed, "Narrow ways that the grid has no room for, closed")
    draft.note_places(made_solid, "Squares made solid, for a pillar, an object or a thick wall")
    draft.note_places(
        nearest_squares_on_map(left_out), "Posts, objects and short walls that the grid has no room for, left out"
    )
    draft.pins += [Note(at, "The import left out a door or window here.") for at in lost]
    draft.pins += [Note(at, "The import closed a narrow way here.") for at in sorted(set(closed))]


def _parts_on_map(segments: Iterable[Segment], size: tuple[int, int]) -> list[Segment]:
    """Return the segments clipped to the map, without those of which nothing is left."""
    parts = (clip_to_map(segment, *size) for segment in segments)
    return [part for part in parts if part and abs(part[1] - part[0]) > 1e-9]


def _note_walls_off_the_map(draft: ImportDraft, walls: Iterable[Segment], size: tuple[int, int]) -> None:
    """Note the area of the walls that lie off the map. A cropped export may have too many there to list."""
    if off_map := [wall for wall in walls if wall[0] != wall[1] and not clip_to_map(wall, *size)]:
        xs, ys = zip(*(square_of(end) for wall in off_map for end in wall), strict=True)
        what = "Pieces of wall that lie off the map, left out"
        draft.note_area(len(off_map), (min(xs), min(ys)), (max(xs), max(ys)), what)


def _moved_walls(walls: Iterable[Segment], wall_edges: set[Wall], size: tuple[int, int]) -> list[Sequence[int]]:
    """Return where walls that were off the grid's lines ended up: on lines, or in a square if too short."""
    askew = [wall for wall in walls if not _is_on_grid_line(wall)]
    edges = {edge for wall in askew for edge in edges_crossed(wall)} & wall_edges
    middles = {square_of(sum(wall) / 2) for wall in askew if _is_on_map(sum(wall) / 2, size)}
    beside = {square for edge in edges for square in edge.sides()}
    alone = [(x, y) for x, y in middles if beside.isdisjoint(product((x - 1, x, x + 1), (y - 1, y, y + 1)))]
    return [*join_edges(edges), *alone]


def _is_on_map(point: Point, size: tuple[int, int]) -> bool:
    return 0 <= point.real <= size[0] and 0 <= point.imag <= size[1]


def _is_on_grid_line(segment: Segment) -> bool:
    start, end = segment
    lines = ((start.real, end.real), (start.imag, end.imag))
    return any(abs(one - round(one)) + abs(other - round(one)) < 0.1 for one, other in lines)


def _moved_portals(placed: Mapping[Segment, list[Wall]]) -> list[Wall]:
    """Return the stretches of grid line holding a door or window whose ends are not where the source has them."""
    ends: defaultdict[Wall, list[Point]] = defaultdict(list)
    for portal, edges in placed.items():
        for leaf in join_edges(edges):
            ends[leaf] += portal
    return [
        leaf
        for leaf, its_ends in ends.items()
        if any(all(abs(end - complex(*corner)) > 0.25 for end in its_ends) for corner in (leaf[:2], leaf[2:]))
    ]
