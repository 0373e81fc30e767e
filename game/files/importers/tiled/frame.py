"""Where a Tiled map's tiles, pixels and objects fall on our grid."""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np

from game.board.base import Square
from game.files.importers.draft import check_size
from game.files.importers.tiled.layers import Gids, Sheet
from game.files.importers.values import point


class Frame(NamedTuple):
    width: int
    height: int
    tile: Square  # in pixels
    origin: complex  # the pixel at our top left corner

    def squares(self, pixels: complex) -> complex:
        return complex(pixels.real / self.tile[0], pixels.imag / self.tile[1])

    def place(self, sheet: Sheet, pixel: complex = 0) -> complex:
        return self.squares(pixel + sheet.offset - self.origin)

    def shift(self, sheet: Sheet) -> Square:
        """From a layer's own squares to ours."""
        at = self.place(sheet)
        return round(at.real), round(at.imag)

    def laid(self, sheet: Sheet) -> Gids:
        """The layer's tile on each of our squares."""
        tiles, (dx, dy) = np.zeros((self.height, self.width), np.uint32), self.shift(sheet)
        for left, top, gids in sheet.chunks:
            rows, columns = np.nonzero(gids)
            xs, ys = columns + left + dx, rows + top + dy
            on = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
            tiles[ys[on], xs[on]] = gids[rows[on], columns[on]]
        return tiles

    def outline(self, sheet: Sheet, thing: dict[str, Any]) -> list[complex]:
        """An object's corners. The first comes again at the end of a closed shape."""
        width, height = thing.get("width", 0), thing.get("height", 0)
        if "polyline" in thing:
            corners = list(map(point, thing["polyline"]))
        elif "polygon" in thing:
            corners = list(map(point, [*thing["polygon"], *thing["polygon"][:1]]))
        elif thing.get("ellipse"):
            rim = (cmath.rect(0.5, math.tau * (n % 24) / 24) + 0.5 + 0.5j for n in range(25))
            corners = [complex(at.real * width, at.imag * height) for at in rim]
        else:
            down = height * (-1j if "gid" in thing else 1j)  # a tile hangs from its bottom left
            corners = [0, width, width + down, down, 0]
        turn = cmath.rect(1, math.radians(thing.get("rotation", 0)))
        return [self.place(sheet, point({"x": 0, "y": 0} | thing) + corner * turn) for corner in corners]


def frame_of(data: dict[str, Any], sheets: list[Sheet]) -> Frame:
    tile = data["tilewidth"], data["tileheight"]
    if min(tile) < 1:
        raise ValueError("the tiles have no size")
    # The grid follows the lowest layer of tiles, even if that is offset.
    frame = Frame(0, 0, tile, next((sheet.offset for sheet in sheets if sheet.chunks), 0))
    xs: list[int] = []
    ys: list[int] = []
    for sheet in sheets if data.get("infinite") else ():
        dx, dy = frame.shift(sheet)
        for left, top, gids in sheet.chunks:
            rows, columns = np.nonzero(gids)
            if len(rows):
                xs += left + dx + int(columns.min()), left + dx + int(columns.max())
                ys += top + dy + int(rows.min()), top + dy + int(rows.max())
    xs, ys = xs or [0, data["width"] - 1], ys or [0, data["height"] - 1]
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    check_size(width, height)
    return Frame(width, height, tile, frame.origin + complex(min(xs) * tile[0], min(ys) * tile[1]))
