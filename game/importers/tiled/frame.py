"""Where a Tiled map's tiles and pixels fall on our grid."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.board.base import Square
from game.importers.draft import check_size
from game.importers.tiled.layers import Numbers, Sheet
from game.importers.tiled.placement import Placement, divided, scaled
from game.importers.tiled.tilesets import Tile


class Frame(NamedTuple):
    width: int
    height: int
    cell: complex  # the size of a square, in pixels
    origin: complex  # the pixel at our top left corner

    def place(self, sheet: Sheet, pixel: complex = 0) -> complex:
        """From a layer's pixels to squares."""
        return divided(pixel + sheet.offset - self.origin, self.cell)

    def shift(self, sheet: Sheet) -> Square:
        """From a layer's own cells to the nearest of our squares."""
        at = self.place(sheet)
        return round(at.real), round(at.imag)

    def first_cell(self, sheet: Sheet, tile: Tile) -> Placement:
        """Where a tile would be drawn in the layer's cell at 0, 0, in squares."""
        return tile.in_cell().mapped(lambda pixel: self.place(sheet, pixel))

    def holds(self, xs: Numbers, ys: Numbers) -> Any:
        return (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)

    def squares(self, sheet: Sheet, xs: Numbers, ys: Numbers) -> Iterator[Square]:
        """Our squares for those of a layer's cells that are on the map."""
        dx, dy = self.shift(sheet)
        on = self.holds(xs + dx, ys + dy)
        return zip((xs[on] + dx).tolist(), (ys[on] + dy).tolist(), strict=True)

    def square_at(self, at: complex) -> Square | None:
        """None if the point is off the map. One on the map's right or bottom edge is on it."""
        if not (0 <= at.real <= self.width and 0 <= at.imag <= self.height):
            return None
        return min(self.width - 1, math.floor(at.real)), min(self.height - 1, math.floor(at.imag))


def frame_of(data: dict[str, Any], sheets: list[Sheet]) -> Frame:
    cell = complex(data["tilewidth"], data["tileheight"])
    if min(cell.real, cell.imag) < 1:
        raise ValueError("the tiles have no size")
    # The grid follows the lowest layer of tiles, even if that is offset.
    frame = Frame(0, 0, cell, next((sheet.offset for sheet in sheets if sheet.gids), 0))
    xs: list[int] = []
    ys: list[int] = []
    for sheet in (sheet for sheet in sheets if sheet.gids and data.get("infinite")):
        (columns, rows, _), (dx, dy) = sheet.cells(), frame.shift(sheet)
        xs += int(columns.min()) + dx, int(columns.max()) + dx
        ys += int(rows.min()) + dy, int(rows.max()) + dy
    if not xs:
        check_size(data["width"], data["height"])
    xs, ys = xs or [0, data["width"] - 1], ys or [0, data["height"] - 1]
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    check_size(width, height)
    return Frame(width, height, cell, frame.origin + scaled(complex(min(xs), min(ys)), cell))
