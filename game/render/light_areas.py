"""Draws the ground under a spell of light or of darkness: pale with stars, or smoky with crescents."""

from functools import lru_cache

import numpy as np
import pygame

from game.board.base import Square
from game.engine.display import LightArea
from game.render.camera import Camera
from game.render.shapes import icon
from game.render.tiled_overlay import Codes, TilePainter, codes_of, draw_tiled_overlay

_STAR = '<path d="M0-9Q1-1 9 0Q1 1 0 9Q-1 1-9 0Q-1-1 0-9Z" fill="#fffbe6" stroke="#8a6a20" stroke-width=".7"/>'
_CRESCENT = '<path d="M2-8A8.2 8.2 0 1 0 8 3.5A6.8 6.8 0 0 1 2-8Z" fill="#a892dc" opacity=".75"/>'
_SAMPLES = 4  # to a square


def draw_light_area(surface: pygame.Surface, camera: Camera, patch: LightArea) -> None:
    """Draw an area of magical light or darkness."""
    if patch.squares:
        corner, codes = _corner_and_codes(patch.squares)
        draw_tiled_overlay(surface, camera, codes, _DARKNESS if patch.kind == "dark" else _LIGHT, corner)


@lru_cache(32)
def _corner_and_codes(squares: tuple[Square, ...]) -> tuple[Square, Codes]:
    """Return an area's top left square, and codes that are 1 inside it and 2 where a star or crescent goes."""
    xs, ys = zip(*squares, strict=True)
    left, top = min(xs), min(ys)
    moved = [(x - left, y - top) for x, y in squares]
    marked = [(x, y) for x, y in moved if (x + y) % 2 == 0]
    return (left, top), codes_of(max(xs) - left + 1, max(ys) - top + 1, ((1, moved), (2, marked)))


def _make_tile_painter(colour: tuple[int, int, int], opacity: int, emblem: str) -> TilePainter:
    """Return a function that paints a tile of light or darkness in this colour, with this SVG emblem."""

    def paint(codes: Codes, scale: int) -> pygame.Surface:
        """Return one tile of the area, which fades out towards its edge."""
        # A sample on the patch's edge is clear, so the glow fades out inside the squares that it covers.
        inside = (codes > 0).repeat(_SAMPLES, 0).repeat(_SAMPLES, 1)[_SAMPLES - 1 : 1 - _SAMPLES, _SAMPLES - 1 :]
        inside = inside[:, : 1 - _SAMPLES]
        cover = inside[1:, 1:] & inside[:-1, 1:] & inside[1:, :-1] & inside[:-1, :-1]
        small = pygame.Surface(cover.T.shape, pygame.SRCALPHA)
        small.fill(colour)
        pygame.surfarray.pixels_alpha(small)[:] = opacity * cover.T
        tile = pygame.transform.smoothscale(small, ((codes.shape[1] - 2) * scale, (codes.shape[0] - 2) * scale))
        image = icon(emblem, 3 + scale // 3)
        inset = (scale - image.width) // 2
        tile.fblits([(image, (x, y)) for y, x in (np.argwhere(codes[1:-1, 1:-1] == 2) * scale + inset).tolist()])
        return tile

    return paint


_LIGHT = _make_tile_painter((255, 240, 180), 104, _STAR)
_DARKNESS = _make_tile_painter((16, 6, 34), 190, _CRESCENT)
