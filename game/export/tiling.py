"""Divides something that is larger than a page into sheets. Lengths are in millimetres."""

import math
from typing import NamedTuple

from game.board.base import Base
from game.export.options import PAPERS, Options

MARGIN = 10.0


class Tiling(NamedTuple):
    """A division into sheets. They are cut on grid lines, where a join shows least."""

    size: tuple[int, int]  # of the whole, in squares
    page: tuple[float, float]
    across: int  # squares to a sheet
    down: int

    @property
    def columns(self) -> int:
        """Return the number of sheets across."""
        return math.ceil(self.size[0] / self.across)

    @property
    def rows(self) -> int:
        """Return the number of sheets down."""
        return math.ceil(self.size[1] / self.down)

    @property
    def sheets(self) -> int:
        """Return the number of sheets in all."""
        return self.columns * self.rows

    def places(self) -> list[tuple[int, int]]:
        """Return the column and row of every sheet, row by row."""
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def squares(self, column: int, row: int) -> Base:
        """Return the squares that are printed on one sheet."""
        x, y = column * self.across, row * self.down
        return Base(x, y, min(self.across, self.size[0] - x), min(self.down, self.size[1] - y))


def tiling(size: tuple[int, int], options: Options) -> Tiling:
    """Divide an area of squares into upright or sideways sheets, whichever takes fewer."""

    def squares_in(length: float) -> int:
        """Return how many whole squares fit along a page of this length, inside its margins and overlap."""
        return math.floor((length - 2 * MARGIN - options.overlap) / options.square + 1e-9)

    short, long = PAPERS[options.paper]
    ways = (Tiling(size, page, squares_in(page[0]), squares_in(page[1])) for page in ((short, long), (long, short)))
    return min(ways, key=lambda way: way.sheets)


def label(column: int, row: int) -> str:
    """Return a sheet's name, as in a spreadsheet: A1, B1 and so on to AA1."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
