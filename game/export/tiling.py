"""How something larger than a page is cut into sheets. Lengths are in millimetres."""

import math
from typing import NamedTuple

from game.board.base import Base
from game.export.options import PAPERS, Options

MARGIN = 10.0


class Tiling(NamedTuple):
    """Sheets are cut on grid lines, where a join shows least."""

    size: tuple[int, int]  # of the whole, in squares
    page: tuple[float, float]
    across: int  # squares to a sheet
    down: int

    @property
    def columns(self) -> int:
        return math.ceil(self.size[0] / self.across)

    @property
    def rows(self) -> int:
        return math.ceil(self.size[1] / self.down)

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    def places(self) -> list[tuple[int, int]]:
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def squares(self, column: int, row: int) -> Base:
        x, y = column * self.across, row * self.down
        return Base(x, y, min(self.across, self.size[0] - x), min(self.down, self.size[1] - y))


def tiling(size: tuple[int, int], options: Options) -> Tiling:
    """Upright or sideways, whichever takes fewer sheets."""

    def fitting(length: float) -> int:
        return math.floor((length - 2 * MARGIN - options.overlap) / options.square + 1e-9)

    short, long = PAPERS[options.paper]
    ways = (Tiling(size, page, fitting(page[0]), fitting(page[1])) for page in ((short, long), (long, short)))
    return min(ways, key=lambda way: way.sheets)


def label(column: int, row: int) -> str:
    """As in a spreadsheet: A1, B1, ... AA1."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
