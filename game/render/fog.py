"""Draws fog of war over the ground that a side only remembers or has never seen."""

import math
from functools import cache, lru_cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import Base
from game.render.camera import Camera
from game.render.painted_map.painter import BORDER_WIDTH
from game.render.sides import Colour
from game.render.tiled_overlay import Codes, TilePainter, draw_tiled_overlay
from game.view.ground import UNKNOWN, Ground

DARK_FOG: Colour = (17, 16, 23)
_OPACITY = np.array((0, 138, 255), np.uint16)
_SAMPLES = 4  # to a square


def draw_fog(surface: pygame.Surface, camera: Camera, ground: Ground, colour: Colour = DARK_FOG) -> None:
    """Dim the ground that is only remembered, and cover what has never been seen. Without fog, draw nothing."""
    if ground.sight:
        clip, border = surface.get_clip(), 2 * math.ceil(BORDER_WIDTH * camera.scale)
        surface.set_clip(camera.rect(Base(0, 0, camera.columns, camera.rows)).inflate(border, border).clip(clip))
        draw_tiled_overlay(
            surface, camera, _with_border(ground.sight, ground.map.width), _fog_painter(colour), (-1, -1)
        )
        surface.set_clip(clip)


@lru_cache(2)
def _with_border(sight: bytes, width: int) -> Codes:
    """Return the sight codes as an array with two more squares all round, of which one covers the map's border."""
    return np.pad(np.frombuffer(sight, np.uint8).reshape(-1, width), 2, "edge")


@cache
def _fog_painter(colour: Colour) -> TilePainter:
    """Return the function that paints fog tiles of this colour, always the same one, so that its tiles are reused."""
    return partial(_paint_fog_tile, colour)


def _paint_fog_tile(colour: Colour, codes: Codes, scale: int) -> pygame.Surface:
    """Return one tile of fog with soft edges, for the sight codes of its squares and those round them."""
    size = (codes.shape[1] - 2) * scale, (codes.shape[0] - 2) * scale
    if codes.min() == UNKNOWN:
        plain = pygame.Surface(size, 0, 32)
        plain.fill(colour)
        return plain
    # Samples lie on the grid lines and between them. One on a line takes the clearer side, so that the blur
    # falls mostly on the darker, and a thin wall shows to whoever can see up to it.
    opacity = _OPACITY[codes]
    for _ in range(2):
        before, after = _squares_beside_samples(len(opacity))
        opacity = np.minimum(opacity[before], opacity[after]).T
    for _ in range(2):
        opacity = ((opacity[:-2] + opacity[1:-1] + opacity[2:]) // 3).T
    small = pygame.Surface(opacity.T.shape, pygame.SRCALPHA)
    small.fill(colour)
    pygame.surfarray.pixels_alpha(small)[:] = opacity.T
    return pygame.transform.smoothscale(small, size)


@cache
def _squares_beside_samples(squares: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the square before each sample along a row of fog, and the square after it."""
    samples = np.arange(_SAMPLES - 1, _SAMPLES * (squares - 1) + 2)
    return (samples - 1) // _SAMPLES, samples // _SAMPLES
