"""tcod's pathfinder, kept from one search to the next: making one takes longer than a small search does."""

import threading
from functools import lru_cache

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.board.steps import Size, ways_to_step

Index = tuple[int, int, int]  # lie, y, x
UNREACHED = np.iinfo(np.int32).max
_LARGEST_KEPT = 4096  # cells


class _Search:
    def __init__(self, sizes: tuple[Size, ...], shape: tuple[int, ...]) -> None:
        self.cost = np.zeros(shape, np.int32)
        graph = tcod.path.CustomGraph(shape[1:])
        for step, way in ways_to_step(sizes).items():
            graph.add_edge(step, cost=self.cost[way])
        self.finder = tcod.path.Pathfinder(graph)
        self.distance, self.came_from = self.finder.distance, self.finder.traversal


@lru_cache(maxsize=256)
def _kept(sizes: tuple[Size, ...], shape: tuple[int, ...], thread: int) -> _Search:
    return _Search(sizes, shape)


def search(
    sizes: tuple[Size, ...], cost: NDArray[np.int32], *roots: Index
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """From the cost of each [way of stepping, lie, y, x]: the distance to each place, and the place before it."""
    is_small = cost[0].size <= _LARGEST_KEPT
    kept = _kept(sizes, cost.shape, threading.get_ident()) if is_small else _Search(sizes, cost.shape)
    kept.cost[...] = cost
    kept.distance.fill(UNREACHED)
    for root in roots:
        kept.finder.add_root(root)
    kept.finder.resolve()
    return kept.distance.copy(), kept.came_from.copy()
