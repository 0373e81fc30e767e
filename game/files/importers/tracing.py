"""Lays walls, doors and windows at any angle onto the lines of the grid.

An edge is closed when a wall passes between the centres on its two sides, so whatever was shut in stays shut in.
That alone would also close narrow doorways and diagonal passages, which are then opened again.
"""

import math
from collections.abc import Iterable, Sequence

from game.board.base import Square
from game.board.map import Door, Wall
from game.files.importers.draft import Draft, joined
from game.files.importers.segments import CENTRE, Index, Point, Segment, clipped, closest, crossed, points_along

CRACK = 0.2  # squares: a narrower gap is a slip of the author's hand
ARCHWAY = 0.4, 1.5  # the widths of gap that are meant as a way through, but might miss the grid
MOST_SEGMENTS, MOST_LENGTH = 200_000, 600_000


def check_pieces(count: int) -> None:
    if count > MOST_SEGMENTS:
        raise ValueError(f"there are more than the limit of {MOST_SEGMENTS:,} pieces of wall")


def trace(
    draft: Draft,
    walls: Sequence[Segment],
    doors: Sequence[Segment] = (),
    windows: Sequence[Segment] = (),
    ajar: Iterable[Segment] = (),
) -> None:
    """Give the draft its walls, doors and windows, and notes on what became of them. `ajar` are the open doors."""
    check_pieces(len(walls) + len(doors) + len(windows))
    grid = _Grid(len(draft.rows[0]), len(draft.rows))
    kept_walls, kept_doors, kept_windows = grid.clip(walls), grid.clip(doors), grid.clip(windows)
    everything = [*kept_walls, *kept_doors, *kept_windows]
    if sum(abs(end - start) for start, end in everything) > MOST_LENGTH:
        raise ValueError(f"the walls are longer than the limit of {MOST_LENGTH:,} squares")
    index = Index(everything)
    patches, loose_ends = _cracks(everything, index)
    grid.walls = {edge for wall in (*kept_walls, *patches) for edge in grid.edges(wall)}
    hung = [grid.cut(door) for door in kept_doors]
    glazed = [grid.cut(window) for window in kept_windows]
    opened = sum(map(grid.clear, _archways(loose_ends)))
    widened = grid.widen_diagonals(index)

    draft.walls = joined(grid.walls)
    open_doors = set(grid.clip(ajar))
    draft.doors = [
        Door(leaf, "open" if door in open_doors else "shut")
        for door, edges in zip(kept_doors, hung, strict=True)
        for leaf in joined(edges)
    ]
    draft.windows = joined(edge for edges in glazed for edge in edges)
    off_map = sum(start != end for start, end in (*walls, *doors, *windows)) - len(everything)
    draft.tell(off_map, "Walls and doors that lie off the map, left out")
    draft.tell(sum(not _is_on_grid(one) for one in everything), "Walls and doors moved onto the nearest grid lines")
    draft.tell(sum(not edges for edges in (*hung, *glazed)), "Doors and windows with no grid line free, left out")
    draft.tell(opened + widened, "Narrow ways widened to a square")


class _Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.walls: set[Wall] = set()
        self.openings: set[Wall] = set()  # doors and windows

    def clip(self, segments: Iterable[Segment]) -> list[Segment]:
        parts = (clipped(segment, self.width, self.height) for segment in segments)
        return [part for part in parts if part and abs(part[1] - part[0]) > 1e-9]

    def holds(self, edge: Wall) -> bool:
        return min(edge.x1, edge.y1) >= 0 and edge.x2 <= self.width and edge.y2 <= self.height

    def edges(self, segment: Segment) -> list[Wall]:
        return [edge for edge in crossed(segment) if self.holds(edge)]

    def cut(self, opening: Segment) -> list[Wall]:
        """The edges that a door or window takes. It takes a wall's only if it would otherwise have none."""
        own = self.edges(opening)
        free = [edge for edge in own if edge not in self.openings]
        edges = [edge for edge in free if edge not in self.walls] or free
        if not own and not any(crossed(opening)):
            edges = self._nearest(opening)
        self.walls.difference_update(edges)
        self.openings.update(edges)
        return edges

    def clear(self, gap: Segment) -> bool:
        """Open a way through a gap in a wall, if the grid has closed it."""
        own = self.edges(gap)
        if any(edge not in self.walls for edge in own):
            return False
        edges = [edge for edge in own[:1] or self._nearest(gap) if edge in self.walls]
        self.walls.difference_update(edges)
        return bool(edges)

    def _nearest(self, opening: Segment) -> list[Wall]:
        """For one too short to part two centres: an edge of the wall that it is set in, or else the closest."""
        middle, way = (opening[0] + opening[1]) / 2, opening[1] - opening[0]
        x, y = math.floor(middle.real), math.floor(middle.imag)
        about = [edge for dx in (-1, 0, 1) for dy in (-1, 0, 1) for edge in _sides((x + dx, y + dy))]

        def distance(edge: Wall) -> float:
            return abs(complex(edge.x1 + edge.x2, edge.y1 + edge.y2) / 2 - middle)

        def misfit(edge: Wall) -> float:
            askew = abs(way.real if edge.x1 == edge.x2 else way.imag) / abs(way)
            return distance(edge) + askew + 0.75 * (edge not in self.walls)

        near = [edge for edge in about if self.holds(edge) and edge not in self.openings and distance(edge) < 0.9]
        return sorted(near, key=misfit)[:1]

    def widen_diagonals(self, index: Index) -> int:
        """Nobody steps between two corners, so where squares meet only there, a third is walled in with them."""
        count = 0
        for x, y in sorted({corner for edge in self.walls for corner in (edge[:2], edge[2:])}):
            if not (0 < x < self.width and 0 < y < self.height):
                continue
            falling, rising = ((x - 1, y - 1), (x, y)), ((x - 1, y), (x, y - 1))
            for (one, other), thirds in ((falling, rising), (rising, falling)):
                if any(self._is_open(one, third) and self._is_open(third, other) for third in thirds):
                    continue
                way = complex(*one) + CENTRE, complex(*other) + CENTRE
                if all(_is_clear(at, index) for at in points_along(way, CRACK)):
                    count += any(self._annex(third, one, other) for third in thirds)
        return count

    def _annex(self, square: Square, one: Square, other: Square) -> bool:
        (x, y), inner = square, {_between(square, one), _between(square, other)}
        behind = [(2 * x - at[0], 2 * y - at[1]) for at in (one, other)]
        corner = behind[0][0] + behind[1][0] - x, behind[0][1] + behind[1][1] - y
        is_a_way = all(self._is_open(square, at) for at in behind)
        if self.openings.intersection(_sides(square)) or not inner <= self.walls:
            return False
        if is_a_way and not all(self._is_open(corner, at) for at in behind):
            return False  # taking it would cut the passage that it belongs to
        self.walls.update(_sides(square))
        self.walls -= inner
        return True

    def _is_open(self, one: Square, other: Square) -> bool:
        edge = _between(one, other)
        return edge not in self.walls and edge not in self.openings


def _sides(square: Square) -> list[Wall]:
    x, y = square
    return [Wall(x, y, x + 1, y), Wall(x, y, x, y + 1), Wall(x + 1, y, x + 1, y + 1), Wall(x, y + 1, x + 1, y + 1)]


def _between(one: Square, other: Square) -> Wall:
    x, y = max(one, other)
    return Wall(x, y, x, y + 1) if one[1] == other[1] else Wall(x, y, x + 1, y)


def _is_clear(point: Point, index: Index) -> bool:
    return all(abs(closest(point, segment) - point) > CRACK * 0.75 for segment in index.near(point))


def _is_on_grid(segment: Segment) -> bool:
    start, end = segment
    lines = ((start.real, end.real), (start.imag, end.imag))
    return any(abs(one - round(one)) + abs(other - round(one)) < 0.1 for one, other in lines)


def _cracks(segments: Sequence[Segment], index: Index) -> tuple[list[Segment], list[Segment]]:
    """Patches from each end that nearly meets something; and the ends that do not, as (behind it, the end)."""
    joints: dict[Point, list[Point]] = {}
    for start, end in segments:
        joints.setdefault(start, []).append(end)
        joints.setdefault(end, []).append(start)
    patches, loose = [], []
    for end in (end for end, others in joints.items() if len(others) == 1):
        own = _own_stretch(end, joints)
        points = {closest(end, other) for other in index.near(end) if not own.intersection(other)}
        if close := [point for point in points if abs(point - end) <= CRACK]:
            patches += [(end, point) for point in close]
        else:
            loose.append((joints[end][0], end))
    return patches, loose


def _own_stretch(end: Point, joints: dict[Point, list[Point]]) -> set[Point]:
    """The points just behind an end. A curve's short pieces are close to it, but are not something that it meets."""
    own, at = {end}, joints[end][0]
    while abs(at - end) <= CRACK and at not in own:
        own.add(at)
        at = next((point for point in joints[at] if point not in own), at)
    return own


def _archways(loose_ends: Sequence[Segment]) -> list[Segment]:
    """The gaps between ends of wall that point at each other."""
    index, gaps = Index((end, end + (end - behind) / abs(end - behind)) for behind, end in loose_ends), {}
    for behind, end in loose_ends:
        for other, ahead in index.near(end):
            gap = other - end
            if ARCHWAY[0] <= abs(gap) <= ARCHWAY[1] and _is_along(gap, end - behind) and _is_along(gap, other - ahead):
                gaps[frozenset((end, other))] = end, other
    return list(gaps.values())


def _is_along(one: Point, other: Point) -> bool:
    turn = one / other
    return turn.real > abs(turn.imag)
