"""True scale: how many pixels a square of real size takes, and drawing the map at a scale that is not whole pixels."""

import math
from itertools import pairwise

import pygame

from game.files.settings import Settings
from game.render.camera import Camera

MM_PER_INCH = 25.4
SMALLEST_SQUARE, LARGEST_SQUARE = 6, 600  # pixels: the scales at which the map can be painted


def pixels_per_mm(resolution: tuple[int, int], diagonal_inches: float) -> float:
    """Return how many pixels make a millimetre on a display of this resolution and size."""
    return math.hypot(*resolution) / (diagonal_inches * MM_PER_INCH)


def diagonal_from_ruler(resolution: tuple[int, int], line_pixels: int, line_mm: float) -> float:
    """Return a display's diagonal in inches, from the measured length of a line on it."""
    return math.hypot(*resolution) * line_mm / line_pixels / MM_PER_INCH


def square_pixels(settings: Settings, resolution: tuple[int, int]) -> float | None:
    """Return the pixels to a square at true scale, or None if true scale is off or the map cannot be drawn at it."""
    if not (settings.players_true_scale and settings.players_diagonal):
        return None
    pixels = settings.players_square_mm * pixels_per_mm(resolution, settings.players_diagonal)
    return pixels if SMALLEST_SQUARE <= pixels <= LARGEST_SQUARE else None


def copy_at_exact_scale(
    source: pygame.Surface, camera: Camera, target: pygame.Surface, origin: tuple[int, int], scale: float
) -> None:
    """Copy the map that `camera` drew on `source` to `target`, with its corner at `origin` and squares of `scale`.

    The camera's scale is `scale` rounded up. A row or column of pixels is left out of the middle of some squares,
    which keeps every grid line within a pixel of its true place, and is far quicker and sharper than resampling.
    """
    room = target.get_clip()
    columns = _strips(camera.origin[0], origin[0], range(room.left, room.right), scale)
    rows = _strips(camera.origin[1], origin[1], range(room.top, room.bottom), scale)
    target.blits(
        [
            (source, (x, y), (from_x, from_y, width, height))
            for from_y, y, height in rows
            for from_x, x, width in columns
        ],
        doreturn=False,
    )


def _strips(drawn_origin: int, true_origin: int, wanted: range, scale: float) -> list[tuple[int, int, int]]:
    """Cut one axis into strips that each hold a grid line. Return each one's start as drawn, true start and length."""
    first, last = (round((pixel - true_origin) / scale) for pixel in (wanted.start, wanted.stop))
    drawn_scale = math.ceil(scale)
    before_line = drawn_scale // 2
    lines = [(drawn_origin + n * drawn_scale, true_origin + round(n * scale)) for n in range(first - 1, last + 3)]
    return [
        (drawn - before_line, true - before_line, following - true) for (drawn, true), (_, following) in pairwise(lines)
    ]
