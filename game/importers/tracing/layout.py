"""The grid while it is being fitted to the source: which patch of floor each square stands for."""

from collections.abc import Iterable, Iterator, Sequence

from game.board.base import Square
from game.board.map import Wall
from game.importers.draft import side_of
from game.importers.segments import Segment, crossed
from game.importers.tracing.floor import Floor, Patch

_WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)
_LONGEST_DETOUR = 6  # steps, round a square that is given to something else


class Layout:
    """An edge is open if the patches on its two sides touch, and no wall passes between the squares' centres."""

    def __init__(self, floor: Floor, barriers: Iterable[Segment]) -> None:
        self.floor = floor
        self.crossed = {edge for barrier in barriers for edge in crossed(barrier) if self.holds(edge)}
        self.openings: dict[Wall, Segment] = {}  # the edges of doors and windows
        self.fixed: set[Square] = set()  # those that a door, a way or a pillar depends on
        self._chosen = {square: floor.central_patch(square) for square in floor.near_walls}
        self.reassigned: set[Square] = set()

    def holds(self, edge: Wall) -> bool:
        return min(edge.x1, edge.y1) >= 0 and edge.x2 <= self.floor.width and edge.y2 <= self.floor.height

    def patch(self, square: Square) -> Patch | None:
        """None if the square is solid, or off the map."""
        if square in self._chosen:
            return self._chosen[square]
        patches = self.floor.patches(square)
        return patches[0] if patches else None

    def assign(self, square: Square, patch: Patch | None) -> None:
        """Make the square stand for another patch, or with None make it solid."""
        self._chosen[square] = patch
        self.reassigned.add(square)
        self.fixed.add(square)

    def assign_all(self, patches: Sequence[Patch]) -> Patch | None:
        """Give each patch its square. If one square cannot be spared, nothing changes and that patch is returned."""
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
        """Whether those who now pass through the square could easily go round it."""
        if square in self.fixed:
            return False
        around = list(self.steps_from(square))
        return len(around) < 2 or all(self.leads(around[0], one, _LONGEST_DETOUR, square) for one in around[1:])

    def is_open(self, edge: Wall) -> bool:
        return self.is_a_step(*edge.sides())

    def is_a_step(self, one: Square, other: Square) -> bool:
        patch = self.patch(one)
        return (
            patch is not None and self.patch(other) in self.floor.neighbours(patch) and not self.is_barred(one, other)
        )

    def steps_from(self, square: Square) -> Iterator[Square]:
        if patch := self.patch(square):
            for other in self.floor.neighbours(patch):
                if self.patch(other.square) == other and not self.is_barred(square, other.square):
                    yield other.square

    def leads(self, start: Square, goal: Square, steps: int, avoided: Square | None = None) -> bool:
        """Whether it takes no more than so many steps, with every door shut."""
        if self.is_a_step(start, goal):
            return True
        seen, front = {start, avoided}, {start}
        for left in range(steps - 1, -1, -1):
            front = {to for at in front for to in self.steps_from(at) if _apart(to, goal) <= left} - seen
            if goal in front:
                return True
            seen |= front
        return False

    def walk(self, start: Square) -> set[Square]:
        """The squares that can be reached with every door shut."""
        found, front = {start}, {start}
        while front:
            front = {to for at in front for to in self.steps_from(at)} - found
            found |= front
        return found

    def solid(self) -> set[Square]:
        return {square for square, patch in self._chosen.items() if not patch}

    def walls(self) -> set[Wall]:
        closed = set(self.crossed)
        for square in self._chosen:
            if self.patch(square):
                for dx, dy in _WAYS:
                    other = square[0] + dx, square[1] + dy
                    if other < square and other in self._chosen:
                        continue  # that edge is judged from its other side
                    if self.is_a_step(square, other):
                        closed.discard(between(square, other))
                    elif self.patch(other):
                        closed.add(between(square, other))
        return closed - self.openings.keys()

    def is_plain(self, edge: Wall) -> bool:
        """Whether it lies between two squares of floor that still stand for what is at their centres."""
        return all(self.patch(square) and square not in self.reassigned for square in edge.sides())

    def is_barred(self, one: Square, other: Square) -> bool:
        x, y = max(one, other)  # as in `between`, but a plain tuple is much quicker to make than a Wall
        edge = (x, y, x, y + 1) if one[1] == other[1] else (x, y, x + 1, y)
        if edge in self.openings:
            return True
        return edge in self.crossed and one not in self.reassigned and other not in self.reassigned


def between(one: Square, other: Square) -> Wall:
    x, y = max(one, other)
    return Wall(x, y, x, y + 1) if one[1] == other[1] else Wall(x, y, x + 1, y)


def sides_of(square: Square) -> list[Wall]:
    return [side_of(square, *way) for way in _WAYS]


def _apart(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
