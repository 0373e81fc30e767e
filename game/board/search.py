"""Shortest paths by tcod. A small pathfinder is reused, since making one takes longer than a small search does."""

import threading
from functools import lru_cache

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.board.steps import Size, step_indexes

Index = tuple[int, int, int]  # orientation, y, x
UNREACHED = np.iinfo(np.int32).max
_LARGEST_KEPT = 4096  # cells


class _Pathfinder:
    def __init__(self, sizes: tuple[Size, ...], shape: tuple[int, ...]) -> None:
        self.cost = np.zeros(shape, np.int32)
        graph = tcod.path.CustomGraph(shape[1:])
        for step, step_index in step_indexes(sizes).items():
            graph.add_edge(step, cost=self.cost[step_index])
        self.finder = tcod.path.Pathfinder(graph)
        self.distance, self.came_from = self.finder.distance, self.finder.traversal


@lru_cache(maxsize=256)
def _reusable_pathfinder(sizes: tuple[Size, ...], shape: tuple[int, ...], thread: int) -> _Pathfinder:
    """Return the pathfinder that is kept for these sizes, this grid shape and this thread."""
    return _Pathfinder(sizes, shape)


def search(
    sizes: tuple[Size, ...], cost: NDArray[np.int32], *roots: Index
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return each place's distance from the nearest root, and the place before it on that shortest path.

    `cost` gives the cost of arriving, by [kind of step, orientation, y, x].
    """
    is_small = cost[0].size <= _LARGEST_KEPT
    kept = (
        _reusable_pathfinder(sizes, cost.shape, threading.get_ident()) if is_small else _Pathfinder(sizes, cost.shape)
    )
    kept.cost[...] = cost
    kept.distance.fill(UNREACHED)
    for root in roots:
        kept.finder.add_root(root)
    kept.finder.resolve()
    return kept.distance.copy(), kept.came_from.copy()
