"""A rectangle of the map's pixels, and the arrays that it is painted with.

Every value depends only on where its pixel lies on the map, so regions that are painted apart meet without a seam.
"""

from functools import cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

PerPixel = NDArray[np.floating[Any]]  # a value a pixel, as (rows, columns); a picture has red, green and blue in front
PerSquare = NDArray[Any]  # a value a square, as (rows, columns)

NOISE_SIZE = 256
NOISE_WAVE = 32  # texels to the table's strongest wave


@cache
def _noise_table() -> PerPixel:
    """Return a tile of smooth noise, of about three octaves. Filtered white noise is less boxy than lattice noise."""
    waves = np.hypot(np.fft.fftfreq(NOISE_SIZE)[:, None], np.fft.rfftfreq(NOISE_SIZE)) * NOISE_WAVE
    strength = waves / (0.5 + waves**2.6) * np.exp(-((waves / 7) ** 2))
    white = np.random.default_rng(1).standard_normal((NOISE_SIZE, NOISE_SIZE))
    table = np.fft.irfft2(np.fft.rfft2(white) * strength)
    # The first column comes again at the end, so that every cell has one to its right.
    return np.pad(table / table.std(), ((0, 0), (0, 1)), "wrap").astype(np.float32)


def ramp(values: PerPixel, low: float, high: float) -> PerPixel:
    """Rescale the values so that `low` becomes 0 and `high` becomes 1, and clip them to that range."""
    result = values - low
    result *= 1 / (high - low)
    return np.clip(result, 0, 1, out=result)


def rgb(red: float, green: float, blue: float) -> PerPixel:
    """Return a colour in the shape that combines with a picture's array."""
    return np.array((red, green, blue), np.float32).reshape(3, 1, 1)


def mix(under: PerPixel, over: PerPixel, share: PerPixel) -> PerPixel:
    """Blend from `under`, where `share` is 0, to `over`, where `share` is 1."""
    result = (over - under) * share
    result += under
    return result


def read_pixels(surface: pygame.Surface) -> PerPixel:
    """Return a surface's pixels as a float array of (colour, row, column)."""
    return np.ascontiguousarray(pygame.surfarray.pixels3d(surface).T, np.float32)


def write_pixels(surface: pygame.Surface, picture: PerPixel) -> None:
    """Copy an array of (colour, row, column) onto a surface."""
    pixels = pygame.surfarray.pixels3d(surface).T
    for channel, values in enumerate(np.clip(picture, 0, 255).astype(np.uint8)):
        pixels[channel] = values


def _interpolate(
    table: PerPixel, columns: NDArray[np.intp], across: PerPixel, rows: NDArray[np.intp], down: PerPixel
) -> PerPixel:
    """Sample `table` bilinearly, at the fractions `across` and `down` past the given columns and rows."""
    left = table.take(columns, axis=1)
    lines = left + (table.take(columns + 1, axis=1) - left) * across
    result = np.diff(lines, axis=0).take(rows, axis=0)
    result *= down[:, None]
    result += lines.take(rows, axis=0)
    return result


class Region:
    """An area that is being painted, in pixels from the map's top left corner, at `scale` pixels to a square."""

    MARGIN = 2  # squares beyond the edge that can still affect a pixel

    def __init__(self, area: pygame.Rect, scale: int) -> None:
        self.area, self.scale = area, scale
        self.xs = (np.arange(area.left, area.right) + 0.5) / scale
        self.ys = (np.arange(area.top, area.bottom) + 0.5) / scale
        self.columns = np.arange(area.left // scale - self.MARGIN, area.right // scale + self.MARGIN + 1)
        self.rows = np.arange(area.top // scale - self.MARGIN, area.bottom // scale + self.MARGIN + 1)

    def crop(self, grid: PerSquare) -> PerSquare:
        """Return the values of the squares in and round the region. Off the map, the edge's values repeat."""
        return grid.take(self.rows, axis=0, mode="clip").take(self.columns, axis=1, mode="clip")

    def blurred(self, values: PerSquare, blur: float = 1.0, dx: float = 0.0, dy: float = 0.0) -> PerPixel:
        """Turn values from `crop` into pixels, moved by (dx, dy) and fading over `blur` squares, which is at most 1."""

        def cells(positions: PerPixel, first: int) -> tuple[NDArray[np.intp], PerPixel]:
            """Return the square before each pixel, and how far the pixel has faded towards the next square."""
            cell = np.floor(positions - 0.5)
            share = np.clip((positions - cell - 1) / blur + 0.5, 0, 1)
            return cell.astype(np.intp) - first, share.astype(np.float32)

        return _interpolate(
            values.astype(np.float32), *cells(self.xs - dx, self.columns[0]), *cells(self.ys - dy, self.rows[0])
        )

    def blurred_among(self, values: PerSquare, counted: PerSquare, blur: float = 1.0) -> PerPixel:
        """Turn values from `crop` into blurred pixels, ignoring the squares that are not `counted`."""
        if counted.all():
            return self.blurred(values, blur)
        return self.blurred(values * counted, blur) / np.maximum(self.blurred(counted, blur), 1e-4)

    def unblurred(self, values: PerSquare) -> PerPixel:
        """Turn values from `crop` into pixels, with hard edges."""
        columns = np.floor(self.xs).astype(np.intp) - self.columns[0]
        rows = np.floor(self.ys).astype(np.intp) - self.rows[0]
        return np.asarray(values.astype(np.float32).take(columns, axis=1).take(rows, axis=0))

    def noise(self, size: float, seed: int, stretch: float = 1.0, dx: float = 0.0, dy: float = 0.0) -> PerPixel:
        """Return noise, mostly from -2 to 2, in waves about `size` squares tall and `stretch` times as wide."""
        xs = (self.xs - dx) * (NOISE_WAVE / size / stretch) + seed * 71
        ys = (self.ys - dy) * (NOISE_WAVE / size) + seed * 113
        left, top = np.floor(xs).astype(np.intp), np.floor(ys).astype(np.intp)
        rows = np.arange(top[0], min(top[-1], top[0] + NOISE_SIZE - 1) + 2) % NOISE_SIZE
        table = _noise_table().take(rows, axis=0)
        across, down = (xs - left).astype(np.float32), (ys - top).astype(np.float32)
        return _interpolate(table, left % NOISE_SIZE, across, (top - top[0]) % NOISE_SIZE, down)

    def tiled(self, tile: PerPixel) -> PerPixel:
        """Return the region's part of a texture that repeats from the map's corner."""
        rows = np.arange(self.area.top, self.area.bottom) % tile.shape[0]
        columns = np.arange(self.area.left, self.area.right) % tile.shape[1]
        return np.asarray(tile.take(rows, axis=0).take(columns, axis=1))
