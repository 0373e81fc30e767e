"""The map that the generator draws on."""

import math
import random
from collections import deque
from collections.abc import Iterable
from typing import Any

from game.board.base import Base, Square
from game.board.map import TERRAIN

_SOLID = frozenset(symbol for symbol, terrain in TERRAIN.items() if terrain.is_solid)
_SMALLEST_POCKET = 4  # squares; anything less is filled in rather than dug out to


class MapCanvas:
    """A map that is being generated. It lies with its long side across."""

    def __init__(self, width: int, height: int, dice: random.Random) -> None:
        self.width, self.height, self.dice = width, height, dice
        self.squares = Base(0, 0, width, height).squares()
        self.ground = "grass"
        self.walls: list[list[int]] = []
        self.windows: list[list[int]] = []
        self.doors: list[tuple[list[int], str]] = []
        self._symbols = dict.fromkeys(self.squares, ".")

    def __contains__(self, at: Square) -> bool:
        return at in self._symbols

    def __getitem__(self, at: Square) -> str:
        return self._symbols[at]

    def __setitem__(self, at: Square, symbol: str) -> None:
        if at in self._symbols:
            self._symbols[at] = symbol

    def paint(self, squares: Iterable[Square], symbol: str) -> None:
        """Set these squares to a terrain symbol, ignoring any that are off the map."""
        for at in squares:
            self[at] = symbol

    def disc(self, centre: tuple[float, float], radius: float) -> list[Square]:
        """Return the squares within a radius of a point."""
        box = Base(round(centre[0]), round(centre[1])).grown(math.ceil(radius) + 1)
        return [at for at in box.squares() if at in self and math.dist(at, centre) <= radius]

    def noise(self, grain: int) -> dict[Square, float]:
        """Give each square a value in smooth patches about `grain` squares across. A tenth of them are above 0.9."""
        posts = [[self.dice.random() for _ in range(self.width // grain + 2)] for _ in range(self.height // grain + 2)]

        def level(at: Square) -> float:
            """Return the value at a square, blended from the four random posts round it."""
            (x, across), (y, down) = divmod(at[0], grain), divmod(at[1], grain)
            upper, lower = (row[x] * (grain - across) + row[x + 1] * across for row in posts[y : y + 2])
            return upper * (grain - down) + lower * down

        return {at: rank / len(self.squares) for rank, at in enumerate(sorted(self.squares, key=level))}

    def meander(self) -> list[int]:
        """Return a winding path across the map, as a row for each column, never more than one from the last."""
        phase, length, swing = self.dice.uniform(0, math.tau), self.dice.uniform(4.5, 7), min(self.height / 5, 4)
        return [round((self.height - 1) / 2 + swing * math.sin(x / length + phase) - 0.25) for x in range(self.width)]

    def join_up(self) -> None:
        """Dig a passage from each cut-off area to the largest, or fill the area in if tiny. Thin walls are ignored."""
        left = {at for at in self.squares if self[at] not in _SOLID}
        parts = []
        for at in self.squares:
            if at in left:
                left.remove(at)
                parts.append(part := [at])
                for here in part:
                    part += (found := [near for near in self._neighbours(here) if near in left])
                    left.difference_update(found)
        parts.sort(key=len, reverse=True)
        main = set(parts[0]) if parts else set()
        for part in parts[1:]:
            if len(part) < _SMALLEST_POCKET:
                self.paint(part, next((self[at] for at in self._neighbours(part[0]) if self[at] in _SOLID), "r"))
        for part in parts[1:]:
            if len(part) >= _SMALLEST_POCKET:
                way = self._shortest_path(part, main)
                self.paint([at for at in way if self[at] in _SOLID], ".")
                main.update(part, way)

    def table(self, *, turned: bool) -> dict[str, Any]:
        """Return the map as a scenario's [map] table, with x and y swapped if it is `turned`."""

        def swapped_if_turned(ends: list[int]) -> list[int]:
            return [ends[1], ends[0], ends[3], ends[2]] if turned else ends

        rows = ["".join(self[x, y] for x in range(self.width)) for y in range(self.height)]
        rows = ["".join(column) for column in zip(*rows, strict=True)] if turned else rows
        table = {
            "rows": "\n".join([*rows, ""]),
            "ground": self.ground,
            "walls": [swapped_if_turned(wall) for wall in self.walls],
            "windows": [swapped_if_turned(window) for window in self.windows],
            "doors": [{"at": swapped_if_turned(at), "state": state} for at, state in self.doors],
        }
        return {key: value for key, value in table.items() if value}

    def _neighbours(self, at: Square) -> list[Square]:
        x, y = at
        return [near for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if near in self._symbols]

    def _shortest_path(self, start: list[Square], goal: set[Square]) -> list[Square]:
        """Return the squares of a shortest path between two groups of squares, through any terrain."""
        came_from: dict[Square, Square | None] = dict.fromkeys(start)
        queue = deque(start)
        while (at := queue.popleft()) not in goal:
            for near in self._neighbours(at):
                if near not in came_from:
                    came_from[near] = at
                    queue.append(near)
        way = [at]
        while before := came_from[way[-1]]:
            way.append(before)
        return way
