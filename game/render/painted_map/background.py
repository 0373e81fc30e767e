"""Draws the wooden tabletop round the map."""

from functools import cache

import numpy as np
import pygame

from game.render.painted_map.painter import rects_around
from game.render.painted_map.region import NOISE_SIZE, NOISE_WAVE, Region, rgb, write_pixels

TILE = 1024, 512
BOARD = 128  # pixels wide
SHADOW = 12  # pixels


@cache
def _wood_texture() -> pygame.Surface:
    """Return a tile of dark boards that repeats without a seam."""
    # The tile is one square wide, and the noise is sized to come round exactly at its edge.
    region = Region(pygame.Rect((0, 0), TILE), TILE[0])
    period = NOISE_WAVE / NOISE_SIZE
    tone = 1 + region.noise(period / 16, 50, 16) * 0.05 + region.noise(period / 2, 51, 2) * 0.015
    for board, shade in enumerate((1.0, 0.93, 1.04, 0.96)):
        rows = tone[board * BOARD : (board + 1) * BOARD]
        rows[:] = np.roll(rows, board * 311, axis=1) * shade
        rows[:2] *= 0.6
        rows[2] *= 1.12
    surface = pygame.Surface(TILE, 0, 32)
    write_pixels(surface, rgb(40, 29, 22) * tone)
    return surface


def draw_background(surface: pygame.Surface, view: pygame.Rect, map_rect: pygame.Rect) -> None:
    """Fill the part of the view that is outside the map with wood, and draw the map's shadow on it."""
    for strip in rects_around(map_rect, view):
        for top in range(strip.top - strip.top % TILE[1], strip.bottom, TILE[1]):
            for left in range(strip.left - strip.left % TILE[0], strip.right, TILE[0]):
                part = strip.clip((left, top), TILE)
                surface.blit(_wood_texture(), part, part.move(-left, -top))
    for reach in range(SHADOW, 0, -SHADOW // 4):
        for strip in rects_around(
            map_rect, map_rect.inflate(2 * reach, 2 * reach).move(reach // 3, reach // 2).clip(view)
        ):
            surface.fill((214, 214, 218), strip, pygame.BLEND_RGB_MULT)
