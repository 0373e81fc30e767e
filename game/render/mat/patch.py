"""A rectangle of the mat's pixels, and the fields that are painted with.

Every field depends only on where a pixel lies on the map, so patches painted apart meet without a seam.
"""

from functools import cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]  # a value a pixel, as (rows, columns); a picture has red, green and blue in front
Grid = NDArray[Any]  # a value a square, as (rows, columns)

NOISE_SIZE = 256
NOISE_WAVE = 32  # texels to the table's strongest wave


@cache
def _noise_table() -> Field:
    """Three octaves or so that tile. Filtered white noise has none of the boxiness of lattice noise."""
    waves = np.hypot(np.fft.fftfreq(NOISE_SIZE)[:, None], np.fft.rfftfreq(NOISE_SIZE)) * NOISE_WAVE
    strength = waves / (0.5 + waves**2.6) * np.exp(-((waves / 7) ** 2))
    white = np.random.default_rng(1).standard_normal((NOISE_SIZE, NOISE_SIZE))
    table = np.fft.irfft2(np.fft.rfft2(white) * strength)
    # The first column comes again at the end, so that every cell has one to its right.
    return np.pad(table / table.std(), ((0, 0), (0, 1)), "wrap").astype(np.float32)


def ramp(field: Field, low: float, high: float) -> Field:
    """0 at `low`, rising to 1 at `high`."""
    result = field - low
    result *= 1 / (high - low)
    return np.clip(result, 0, 1, out=result)


def rgb(red: float, green: float, blue: float) -> Field:
    return np.array((red, green, blue), np.float32).reshape(3, 1, 1)


def mix(under: Field, over: Field, share: Field) -> Field:
    result = (over - under) * share
    result += under
    return result


def read(surface: pygame.Surface) -> Field:
    return np.ascontiguousarray(pygame.surfarray.pixels3d(surface).T, np.float32)


def write(surface: pygame.Surface, picture: Field) -> None:
    pixels = pygame.surfarray.pixels3d(surface).T
    for channel, values in enumerate(np.clip(picture, 0, 255).astype(np.uint8)):
        pixels[channel] = values


def _between(table: Field, columns: NDArray[np.intp], across: Field, rows: NDArray[np.intp], down: Field) -> Field:
    """Interpolate between each given cell and the next, one axis at a time."""
    left = table.take(columns, axis=1)
    lines = left + (table.take(columns + 1, axis=1) - left) * across
    result = np.diff(lines, axis=0).take(rows, axis=0)
    result *= down[:, None]
    result += lines.take(rows, axis=0)
    return result


class Patch:
    MARGIN = 2  # squares beyond the edge that can still affect a pixel

    def __init__(self, area: pygame.Rect, scale: int) -> None:
        """`area` is in pixels from the map's top left corner."""
        self.area, self.scale = area, scale
        self.xs = (np.arange(area.left, area.right) + 0.5) / scale
        self.ys = (np.arange(area.top, area.bottom) + 0.5) / scale
        self.columns = np.arange(area.left // scale - self.MARGIN, area.right // scale + self.MARGIN + 1)
        self.rows = np.arange(area.top // scale - self.MARGIN, area.bottom // scale + self.MARGIN + 1)

    def near(self, grid: Grid) -> Grid:
        """The squares in and about the patch. The map's edge carries on outwards."""
        return grid.take(self.rows, axis=0, mode="clip").take(self.columns, axis=1, mode="clip")

    def spread(self, near: Grid, blur: float = 1.0, dx: float = 0.0, dy: float = 0.0) -> Field:
        """The squares from `near` as pixels, moved by (dx, dy) and fading over `blur` squares, at most 1."""

        def cells(positions: Field, first: int) -> tuple[NDArray[np.intp], Field]:
            cell = np.floor(positions - 0.5)
            share = np.clip((positions - cell - 1) / blur + 0.5, 0, 1)
            return cell.astype(np.intp) - first, share.astype(np.float32)

        return _between(
            near.astype(np.float32), *cells(self.xs - dx, self.columns[0]), *cells(self.ys - dy, self.rows[0])
        )

    def among(self, near: Grid, counted: Grid, blur: float = 1.0) -> Field:
        """As `spread`, but squares that are not `counted` have no say."""
        if counted.all():
            return self.spread(near, blur)
        return self.spread(near * counted, blur) / np.maximum(self.spread(counted, blur), 1e-4)

    def squares(self, near: Grid) -> Field:
        """The squares from `near` as pixels, with hard edges."""
        columns = np.floor(self.xs).astype(np.intp) - self.columns[0]
        rows = np.floor(self.ys).astype(np.intp) - self.rows[0]
        return np.asarray(near.astype(np.float32).take(columns, axis=1).take(rows, axis=0))

    def noise(self, size: float, seed: int, stretch: float = 1.0, dx: float = 0.0, dy: float = 0.0) -> Field:
        """Mostly within -2 to 2, in waves about `size` squares tall and `stretch` times as wide."""
        xs = (self.xs - dx) * (NOISE_WAVE / size / stretch) + seed * 71
        ys = (self.ys - dy) * (NOISE_WAVE / size) + seed * 113
        left, top = np.floor(xs).astype(np.intp), np.floor(ys).astype(np.intp)
        rows = np.arange(top[0], min(top[-1], top[0] + NOISE_SIZE - 1) + 2) % NOISE_SIZE
        table = _noise_table().take(rows, axis=0)
        across, down = (xs - left).astype(np.float32), (ys - top).astype(np.float32)
        return _between(table, left % NOISE_SIZE, across, (top - top[0]) % NOISE_SIZE, down)

    def tiled(self, tile: Field) -> Field:
        """A texture repeated from the map's corner."""
        rows = np.arange(self.area.top, self.area.bottom) % tile.shape[0]
        columns = np.arange(self.area.left, self.area.right) % tile.shape[1]
        return np.asarray(tile.take(rows, axis=0).take(columns, axis=1))
