"""Works out once, for the whole map, what the painter needs to know about each square."""

from collections.abc import Iterable
from functools import cached_property
from typing import get_args

import numpy as np

from game.board.base import Square
from game.board.map import STAIRS, TERRAIN, Map, Surface, Wall
from game.render.painted_map.region import PerSquare
from game.render.tiled_overlay import codes_of

SURFACES: tuple[Surface, ...] = get_args(Surface)
GRASS, EARTH, STONE, SAND, PLANKS, WATER = (
    SURFACES.index(name) for name in ("grass", "earth", "stone", "sand", "planks", "water")
)
NORTH, EAST, SOUTH, WEST = range(4)
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))  # each is clockwise of the side with the same index
SPREAD = 8  # squares that a surface runs on under scenery
BARE = "?"  # a symbol for the painter only: no scenery, on whatever surface lies round it


def shifted(grid: PerSquare, dx: int, dy: int, outside: float | None = None) -> PerSquare:
    """Return for each square the value (dx, dy) away. Off the map that is `outside`, or else the nearest value."""
    rows, columns = np.arange(grid.shape[-2]) + dy, np.arange(grid.shape[-1]) + dx
    result = grid.take(rows, axis=-2, mode="clip").take(columns, axis=-1, mode="clip")
    if outside is not None:
        result[..., (rows < 0) | (rows >= len(rows)), :] = outside
        result[..., (columns < 0) | (columns >= len(columns))] = outside
    return result


def pack_bits(grids: Iterable[PerSquare]) -> PerSquare:
    """Combine up to eight masks into one number a square, with the first as bit 0."""
    return np.asarray(sum(grid.astype(np.uint8) << place for place, grid in enumerate(grids)))


def edge_masks(map: Map, walls: Iterable[Wall]) -> PerSquare:
    """Mark the grid lines that the walls lie on. Mask 0 has those that run east from a corner, and mask 1 south."""
    lines = np.zeros((2, map.height + 1, map.width + 1), bool)
    for wall in walls:
        (left, right), (top, bottom) = sorted((wall.x1, wall.x2)), sorted((wall.y1, wall.y2))
        if left == right:
            lines[1, top:bottom, left : left + 1] = True
        else:
            lines[0, top : top + 1, left:right] = True
    return lines


def character_codes(rows: tuple[str, ...]) -> PerSquare:
    """Return rows of text as an array of their ASCII codes."""
    return np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1)


class TerrainArrays:
    """Arrays with one value for each square, such as its surface, its level, and whether it is solid."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self.symbols = character_codes(map.rows)
        self.solid = self.where("#")
        self.stairs = self.where(STAIRS)
        self.darkening = self.where(":") + self.where("%t") * np.uint8(2)  # of the ground under plants and rubble
        self.levels = (
            character_codes(map.heights).astype(np.int16) - ord("0") if map.heights else self.solid * np.int16(0)
        )
        floor = self.levels[~self.solid]
        self.level_range = (int(floor.min()), int(floor.max())) if floor.size else (0, 0)
        self.thick_wall = self.solid & (np.sum([shifted(self.solid, *step) for step in SIDES + CORNERS], axis=0) >= 5)
        across, down = edge_masks(map, (*map.walls, *map.windows, *(door.wall for door in map.doors)))
        self.fenced = (across[:-1, :-1], down[:-1, 1:], across[1:, :-1], down[:-1, :-1])  # by side
        self.surface = self._surface_of_each_square()
        self.planks = (self.surface == PLANKS) & ~self.solid
        self.boards_run_south, self.bridge = self._find_bridges()
        # Planks are laid on top of something, and under a bridge the river must carry on.
        self.bed = np.where(self.bridge, WATER, self._filled_from_neighbours(self.surface, self.planks))
        deep = self.where("w")
        self.deep = self._filled_from_neighbours(deep.astype(np.int16), (self.bed == WATER) & ~self.where("w~"), 0) == 1
        # Where surfaces meet at a wall or a kerb, the edge between them is straight.
        self.kerbs = pack_bits(shifted(self.bed == WATER, *side) & ~shifted(self.solid, *side) for side in SIDES)
        self.kerbs *= (self.bed == STONE) & ~self.solid & ~self.planks
        self.built = self.solid | np.any(self.fenced, axis=0) | (self.kerbs > 0)
        self.random_numbers = np.random.default_rng(2).integers(0, 5040, (map.height + 1, map.width + 1), np.int32)

    def where(self, symbols: str) -> PerSquare:
        """Return a mask of the squares that have any of these terrain symbols."""
        return np.asarray(np.logical_or.reduce([self.symbols == code for code in symbols.encode("ascii")]))

    def mask_of(self, squares: Iterable[Square]) -> PerSquare:
        """Return a mask of those of the squares that are on the map."""
        return codes_of(self.map.width, self.map.height, [(1, squares)])[1:-1, 1:-1] > 0

    def arrays(self) -> list[PerSquare]:
        """Return the arrays that surfaces, heights and light are painted from. The rest follow from these."""
        return [self.symbols, self.levels, self.thick_wall, self.planks, self.bridge, self.bed, self.deep, self.built]

    def variants(self, count: int) -> PerSquare:
        """Return a fixed random number below `count` for each square, by which to vary its scenery."""
        return np.asarray(self.random_numbers[:-1, :-1] % count)

    @cached_property
    def uphill(self) -> PerSquare:
        """Return the side towards which each square climbs. On flat ground, stairs run along their passage."""

        def rise(dx: int, dy: int) -> PerSquare:
            """Return how much the next three squares in this direction climb. The nearest counts most."""
            total, is_open = np.zeros(self.levels.shape), np.ones_like(self.solid)
            for far in (1, 2, 3):
                is_open &= ~shifted(self.solid, dx * far, dy * far)
                total += is_open * np.clip(shifted(self.levels, dx * far, dy * far) - self.levels, -1, 1) / 3**far
            return total

        rises = [rise(*side) for side in SIDES]
        shut = [shifted(self.solid, *side) | fenced for side, fenced in zip(SIDES, self.fenced, strict=True)]
        scores = [
            rises[side] - rises[side - 2] - 0.001 * shut[side] - 0.002 * shut[side - 2] + 0.0001 * (side == NORTH)
            for side in range(4)
        ]
        return np.asarray(np.argmax(scores, axis=0))

    def _surface_of_each_square(self) -> PerSquare:
        """Return each square's index in SURFACES. Scenery takes the surface that lies round it."""
        surface = np.full(self.solid.shape, SURFACES.index(self.map.ground), np.int16)
        for symbol, terrain in TERRAIN.items():
            if terrain.surface:
                surface[self.where(symbol)] = SURFACES.index(terrain.surface)
        unknown = "".join(symbol for symbol, terrain in TERRAIN.items() if not terrain.surface and symbol != ".")
        return self._filled_from_neighbours(surface, self.where(unknown + BARE), SURFACES.index(self.map.ground))

    def _filled_from_neighbours(self, values: PerSquare, unknown: PerSquare, otherwise: int = EARTH) -> PerSquare:
        """Give each `unknown` square the commonest value near it on its side of any wall, or if none, `otherwise`."""
        known = ~unknown & ~self.solid
        if not (unknown.any() and known.any()):
            return np.where(unknown, otherwise, values)
        kinds = np.flatnonzero(np.bincount(values[known])).astype(values.dtype)
        if len(kinds) == 1 and kinds[0] == otherwise:
            return np.where(unknown, otherwise, values)
        # Things stand on the bank unless water nearly surrounds them.
        weights = np.where(kinds == WATER, 0.45, np.where(kinds == otherwise, 1.05, 1.0)).astype(np.float32)
        sources = ((values == kinds[:, None, None]) & known) * weights[:, None, None]
        votes = np.pad(sources, ((0, 0), (1, 1), (1, 1)))
        height, width = values.shape
        gates = [(unknown & ~self.solid & ~fenced) * np.float32(0.25) for fenced in self.fenced]
        for _ in range(SPREAD):
            votes[:, 1:-1, 1:-1] = sources + sum(
                votes[:, 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] * gate
                for (dx, dy), gate in zip(SIDES, gates, strict=True)
            )
        votes = votes[:, 1:-1, 1:-1]
        return np.where(unknown, np.where(votes.any(axis=0), kinds[votes.argmax(axis=0)], otherwise), values)

    def _find_bridges(self) -> tuple[PerSquare, PerSquare]:
        """Return two masks of planks: those whose boards run south, and those that are over water."""
        water = self.surface == WATER
        wet = [self.planks & shifted(water, *side) & ~self.fenced[index] for index, side in enumerate(SIDES)]
        banks = wet[NORTH].astype(int) + wet[SOUTH] - wet[EAST] - wet[WEST]
        run_south = np.zeros_like(water)
        unseen = {(int(y), int(x)) for y, x in np.argwhere(self.planks)} if banks.any() else set()
        while unseen:
            deck = [unseen.pop()]
            for y, x in deck:
                for square in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                    if square in unseen:
                        unseen.remove(square)
                        deck.append(square)
            squares = tuple(np.array(deck).T)
            run_south[squares] = banks[squares].sum() > 0
        over = np.any(wet, axis=0)
        for _ in range(SPREAD if over.any() else 0):
            along = shifted(over, 0, 1) | shifted(over, 0, -1), shifted(over, 1, 0) | shifted(over, -1, 0)
            over |= self.planks & np.where(run_south, *along)
        return run_south, np.asarray(over)
