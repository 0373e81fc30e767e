"""Holds the grid while it is being fitted to the source map: which patch of floor is assigned to each square."""

from collections.abc import Iterable, Iterator, Sequence

from game.board.base import Square
from game.board.map import Wall
from game.importers.draft import edge_of
from game.importers.segments import DIRECTIONS, Segment, edges_crossed
from game.importers.tracing.floor import Floor, Patch

_LONGEST_DETOUR = 6  # the most steps that it may take to walk round a reassigned square


class GridFit:
    """The grid so far. An edge is open if the patches on its two sides touch and no wall parts the squares' centres."""

    def __init__(self, floor: Floor, barriers: Iterable[Segment]) -> None:
        self.floor = floor
        self.crossed = {edge for barrier in barriers for edge in edges_crossed(barrier) if self.has_edge(edge)}
        self.openings: dict[Wall, Segment] = {}  # the edges of doors and windows
        self.fixed: set[Square] = set()  # squares that a door, a passage or a pillar depends on
        self._chosen = {square: floor.central_patch(square) for square in floor.near_walls}
        self.reassigned: set[Square] = set()

    def has_edge(self, edge: Wall) -> bool:
        """Say whether the edge lies on the map or along its border."""
        return min(edge.x1, edge.y1) >= 0 and edge.x2 <= self.floor.width and edge.y2 <= self.floor.height

    def patch(self, square: Square) -> Patch | None:
        """Return the patch of the source's floor that is assigned to the square, or None if solid or off the map."""
        if square in self._chosen:
            return self._chosen[square]
        patches = self.floor.patches(square)
        return patches[0] if patches else None

    def assign(self, square: Square, patch: Patch | None) -> None:
        """Assign a patch of floor to the square, or with None make it solid, and fix it against later changes."""
        self._chosen[square] = patch
        self.reassigned.add(square)
        self.fixed.add(square)

    def assign_all(self, patches: Sequence[Patch]) -> Patch | None:
        """Assign each patch to its square and return None, or undo all and return one whose square is needed."""
        before: list[tuple[Square, Patch | None]] = []
        for patch in patches:
            if self.patch(patch.square) == patch:
                continue
            if not self.can_spare(patch.square):
                for square, old in before:
                    self._chosen[square] = old
                    self.reassigned.discard(square)
                    self.fixed.discard(square)
                return patch
            before.append((patch.square, self.patch(patch.square)))
            self.assign(patch.square, patch)
        return None

    def can_spare(self, square: Square) -> bool:
        """Say whether the square may be reassigned: it is not fixed, and figures could easily walk round it."""
        if square in self.fixed:
            return False
        around = list(self.steps_from(square))
        return len(around) < 2 or all(self.can_reach(around[0], one, _LONGEST_DETOUR, square) for one in around[1:])

    def is_open(self, edge: Wall) -> bool:
        """Say whether a figure can step across this edge, with every door shut."""
        return self.can_step(*edge.sides())

    def can_step(self, one: Square, other: Square) -> bool:
        """Say whether a figure can step between two adjacent squares, with every door shut."""
        patch = self.patch(one)
        return (
            patch is not None and self.patch(other) in self.floor.neighbours(patch) and not self.is_barred(one, other)
        )

    def steps_from(self, square: Square) -> Iterator[Square]:
        """Yield the adjacent squares that a figure can step to, with every door shut."""
        if patch := self.patch(square):
            for other in self.floor.neighbours(patch):
                if self.patch(other.square) == other and not self.is_barred(square, other.square):
                    yield other.square

    def can_reach(self, start: Square, goal: Square, steps: int, avoided: Square | None = None) -> bool:
        """Say whether the goal is within so many steps, with every door shut and without entering `avoided`."""
        if self.can_step(start, goal):
            return True
        seen, front = {start, avoided}, {start}
        for left in range(steps - 1, -1, -1):
            front = {to for at in front for to in self.steps_from(at) if _manhattan_distance(to, goal) <= left} - seen
            if goal in front:
                return True
            seen |= front
        return False

    def reachable_from(self, start: Square) -> set[Square]:
        """Return the squares that can be reached from the start, with every door shut."""
        found, front = {start}, {start}
        while front:
            front = {to for at in front for to in self.steps_from(at)} - found
            found |= front
        return found

    def solid_squares(self) -> set[Square]:
        return {square for square, patch in self._chosen.items() if not patch}

    def wall_edges(self) -> set[Wall]:
        """Return the edges that need a wall, leaving out those of doors and windows."""
        closed = set(self.crossed)
        for square in self._chosen:
            if self.patch(square):
                for dx, dy in DIRECTIONS:
                    other = square[0] + dx, square[1] + dy
                    if other < square and other in self._chosen:
                        continue  # that edge is judged from its other side
                    if self.can_step(square, other):
                        closed.discard(edge_between(square, other))
                    elif self.patch(other):
                        closed.add(edge_between(square, other))
        return closed - self.openings.keys()

    def is_in_unchanged_floor(self, edge: Wall) -> bool:
        """Say whether the squares on both sides of the edge are floor, and neither has been reassigned."""
        return all(self.patch(square) and square not in self.reassigned for square in edge.sides())

    def is_barred(self, one: Square, other: Square) -> bool:
        """Say whether a door, a window or one of the source's walls lies between two adjacent squares."""
        x, y = max(one, other)  # as in `edge_between`, but a plain tuple is much quicker to make than a Wall
        edge = (x, y, x, y + 1) if one[1] == other[1] else (x, y, x + 1, y)
        if edge in self.openings:
            return True
        return edge in self.crossed and one not in self.reassigned and other not in self.reassigned


def edge_between(one: Square, other: Square) -> Wall:
    x, y = max(one, other)
    return Wall(x, y, x, y + 1) if one[1] == other[1] else Wall(x, y, x + 1, y)


def edges_of(square: Square) -> list[Wall]:
    return [edge_of(square, *way) for way in DIRECTIONS]


def _manhattan_distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
