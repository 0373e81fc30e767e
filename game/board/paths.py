"""The cheapest routes from one place, among other figures."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.board.base import METRES_PER_SQUARE, Base
from game.board.board import Board
from game.board.map import DIFFICULT, OPEN
from game.board.steps import ON_FOOT, Going, Step, lies, newly_covered, step_metres, step_table, ways_to_step

# Among routes of equal length, prefer the one that keeps out of reach, then the one with fewest diagonals.
_METRE, _SHUNNED, _DIAGONAL = 1 << 16, 1 << 7, 1
_FARTHEST = np.iinfo(np.int32).max // _METRE - 1  # tcod gives what it cannot reach the greatest distance


class Crowd(NamedTuple):
    """The other figures, as a mover meets them."""

    blocking: Sequence[Base] = ()  # not to be entered
    taken: Sequence[Base] = ()  # may be crossed, but not stopped on
    rough: Sequence[Base] = ()  # difficult ground
    shunned: Sequence[Base] = ()  # avoided where that costs nothing

    def allows_stop(self, base: Base) -> bool:
        return all(map(base.distance, self.blocking)) and all(map(base.distance, self.taken))


NOBODY = Crowd()


def step_among(board: Board, start: Base, end: Base, crowd: Crowd, going: Going = ON_FOOT) -> int | None:
    """The cost of one step, or None if it cannot be taken."""
    metres = step_metres(board, start, end, going)
    if metres is None or not all(map(end.distance, crowd.blocking)):
        return None
    if metres != OPEN or going.flies:
        return metres
    if any(
        end.covers(square) and not start.covers(square)
        for rough in crowd.rough
        if not end.distance(rough)
        for square in rough.squares()
    ):
        return DIFFICULT
    return metres


def spreading(board: Board, start: Base) -> Iterator[Base]:
    """`start`, then every place that can be got to from it, the fewest steps first."""
    met, waiting = {start}, deque([start])
    while waiting:
        here = waiting.popleft()
        yield here
        for step in sorted(here.steps(), key=lambda to: abs(to.x - here.x) + abs(to.y - here.y)):
            if step not in met and step_metres(board, here, step, Going(swims=True, climbs=True)):
                met.add(step)
                waiting.append(step)


class Routes:
    """Everywhere that a base can get to for `allowance` metres, staying inside `within` if that is given."""

    def __init__(
        self,
        board: Board,
        start: Base,
        allowance: int,
        crowd: Crowd = NOBODY,
        going: Going = ON_FOOT,
        within: Base | None = None,
    ) -> None:
        self.start, self.allowance, self._crowd = start, min(allowance, _FARTHEST), crowd
        self._sizes = lies(start.width, start.height)
        # Only the window that the allowance can reach is searched. A pivot may shift the corner by several squares.
        radius = allowance // METRES_PER_SQUARE * max(1, abs(start.width - start.height))
        window = within or Base(start.x, start.y).grown(radius)
        self._left, self._top = max(window.x, 0), max(window.y, 0)
        table = step_table(board, self._sizes, going)
        metres = table[:, :, self._top : window.y + window.height, self._left : window.x + window.width].copy()
        if within:
            self._confine(metres, within)
        self._finder = self._search(metres, going)
        self._metres = self._finder.distance // _METRE

    def metres_to(self, end: Base) -> int | None:
        index = self._index(end)
        if index is None:
            return None
        metres: int = self._metres.item(index)
        return metres if metres <= self.allowance else None

    def path_to(self, end: Base) -> list[Base]:
        """The steps to a place that `metres_to` reaches, without the start."""
        index = self._index(end)
        assert index is not None
        # tcod's own `path_to` takes a path through every cell of the window for a loop, and raises.
        came_from, path = self._finder.traversal, []
        while (before := tuple(came_from[index].tolist())) != index:
            path.append(self._base(*index))
            index = before
        return path[::-1]

    @cached_property
    def stops(self) -> dict[Base, int]:
        """Every other place where the move can end, with its cost."""
        reached = self._metres <= self.allowance
        for lie, place in self._overlapping(self._crowd.taken):
            reached[lie][place] = False
        stops = {
            self._base(*index): metres
            for index, metres in zip(np.argwhere(reached).tolist(), self._metres[reached].tolist(), strict=True)
        }
        stops.pop(self.start, None)
        return stops

    def _confine(self, metres: NDArray[np.uint8], within: Base) -> None:
        """The window holds the top left square; this keeps the rest of the base inside too."""
        for lie, (width, height) in enumerate(self._sizes):
            rows, columns = self._slices(Base(within.x, within.y, within.width - width + 1, within.height - height + 1))
            metres[:, lie, rows.stop :] = metres[:, lie, :, columns.stop :] = 0

    def _search(self, metres: NDArray[np.uint8], going: Going) -> tcod.path.Pathfinder:
        ways = ways_to_step(self._sizes)
        for rough in () if going.flies else self._crowd.rough:
            self._roughen(metres, ways, rough)
        for lie, place in self._overlapping(self._crowd.blocking):
            metres[:, lie, place[0], place[1]] = 0
        shunned = np.zeros(metres.shape[1:], np.int32)
        for lie, place in self._overlapping(self._crowd.shunned):
            shunned[lie][place] = _SHUNNED
        diagonals = np.array([_DIAGONAL * bool(step.dx and step.dy) for step in ways], np.int32)
        cost = (metres.astype(np.int32) * _METRE + shunned + diagonals[:, None, None, None]) * (metres > 0)
        graph = tcod.path.CustomGraph(cost.shape[1:])
        for step, way in ways.items():
            graph.add_edge(step, cost=cost[way])
        finder = tcod.path.Pathfinder(graph)
        root = self._index(self.start, cost.shape[1:])
        assert root is not None
        finder.add_root(root)
        finder.resolve()
        return finder

    def _roughen(self, metres: NDArray[np.uint8], ways: dict[Step, int], rough: Base) -> None:
        for step, way in ways.items():
            for lie in range(len(self._sizes)):
                for dx, dy in newly_covered(self._sizes, step, lie):
                    arriving = metres[way, lie][self._slices(rough.shifted(-dx, -dy))]
                    arriving[arriving == OPEN] = DIFFICULT

    def _overlapping(self, others: Sequence[Base]) -> list[tuple[int, tuple[slice, slice]]]:
        """For each lie, the places where the mover would overlap one of `others`."""
        return [
            (lie, self._slices(Base(x - width + 1, y - height + 1, across + width - 1, down + height - 1)))
            for lie, (width, height) in enumerate(self._sizes)
            for x, y, across, down in others
        ]

    def _slices(self, area: Base) -> tuple[slice, slice]:
        x, y = area.x - self._left, area.y - self._top
        return slice(max(y, 0), max(y + area.height, 0)), slice(max(x, 0), max(x + area.width, 0))

    def _index(self, base: Base, shape: tuple[Any, ...] = ()) -> tuple[int, int, int] | None:
        _, rows, columns = shape or self._metres.shape
        x, y = base.x - self._left, base.y - self._top
        if base[2:] not in self._sizes or not (0 <= x < columns and 0 <= y < rows):
            return None
        return self._sizes.index(base[2:]), y, x

    def _base(self, lie: int, y: int, x: int) -> Base:
        return Base(x + self._left, y + self._top, *self._sizes[lie])
