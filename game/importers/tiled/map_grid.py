"""Maps a Tiled map's cells and pixels onto our grid of squares."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.board.base import Square
from game.importers.draft import check_map_size
from game.importers.tiled.layers import Layer, Numbers
from game.importers.tiled.placement import Placement, divide_xy, multiply_xy
from game.importers.tiled.tilesets import Tile


class MapGrid(NamedTuple):
    width: int
    height: int
    cell: complex  # the size of a square, in pixels
    origin: complex  # the pixel at our top left corner

    def pixel_to_squares(self, layer: Layer, pixel: complex = 0) -> complex:
        """Convert a position in a layer's pixels to one on our grid, in squares."""
        return divide_xy(pixel + layer.offset - self.origin, self.cell)

    def cell_offset(self, layer: Layer) -> Square:
        """Return what to add to a layer's cell coordinates to get the nearest of our squares."""
        at = self.pixel_to_squares(layer)
        return round(at.real), round(at.imag)

    def place_in_first_cell(self, layer: Layer, tile: Tile) -> Placement:
        """Return where the tile would be drawn, in squares, if it were in the layer's cell at 0, 0."""
        return tile.place_in_cell().transformed(lambda pixel: self.pixel_to_squares(layer, pixel))

    def contains(self, xs: Numbers, ys: Numbers) -> Any:
        """Return a mask of which of the squares (xs, ys) are on the map."""
        return (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)

    def squares_of_cells(self, layer: Layer, xs: Numbers, ys: Numbers) -> Iterator[Square]:
        """Return our squares for those of the layer's cells (xs, ys) that are on the map."""
        dx, dy = self.cell_offset(layer)
        on = self.contains(xs + dx, ys + dy)
        return zip((xs[on] + dx).tolist(), (ys[on] + dy).tolist(), strict=True)

    def square_at(self, at: complex) -> Square | None:
        """Return the square at a point, or None if it is off the map. The right and bottom edges count as on it."""
        if not (0 <= at.real <= self.width and 0 <= at.imag <= self.height):
            return None
        return min(self.width - 1, math.floor(at.real)), min(self.height - 1, math.floor(at.imag))


def fit_grid(data: dict[str, Any], layers: list[Layer]) -> MapGrid:
    """Work out the size and origin of our grid. An infinite map is cut to the tiles that it uses."""
    cell = complex(data["tilewidth"], data["tileheight"])
    if min(cell.real, cell.imag) < 1:
        raise ValueError("the tiles have no size")
    # The grid follows the lowest layer of tiles, even if that is offset.
    grid = MapGrid(0, 0, cell, next((layer.offset for layer in layers if layer.gids), 0))
    xs: list[int] = []
    ys: list[int] = []
    for layer in (layer for layer in layers if layer.gids and data.get("infinite")):
        (columns, rows, _), (dx, dy) = layer.cells(), grid.cell_offset(layer)
        xs += int(columns.min()) + dx, int(columns.max()) + dx
        ys += int(rows.min()) + dy, int(rows.max()) + dy
    if not xs:
        check_map_size(data["width"], data["height"])
    xs, ys = xs or [0, data["width"] - 1], ys or [0, data["height"] - 1]
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    check_map_size(width, height)
    return MapGrid(width, height, cell, grid.origin + multiply_xy(complex(min(xs), min(ys)), cell))
