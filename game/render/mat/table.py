"""The table that the mat lies on."""

from functools import cache

import numpy as np
import pygame

from game.render.mat.painter import around
from game.render.mat.patch import NOISE_SIZE, NOISE_WAVE, Patch, rgb, write

TILE = 1024, 512
BOARD = 128  # pixels wide
SHADOW = 12  # pixels


@cache
def _wood() -> pygame.Surface:
    # The tile is one square wide, and the noise is sized to come round exactly at its edge.
    patch = Patch(pygame.Rect((0, 0), TILE), TILE[0])
    period = NOISE_WAVE / NOISE_SIZE
    tone = 1 + patch.noise(period / 16, 50, 16) * 0.05 + patch.noise(period / 2, 51, 2) * 0.015
    for board, shade in enumerate((1.0, 0.93, 1.04, 0.96)):
        rows = tone[board * BOARD : (board + 1) * BOARD]
        rows[:] = np.roll(rows, board * 311, axis=1) * shade
        rows[:2] *= 0.6
        rows[2] *= 1.12
    surface = pygame.Surface(TILE, 0, 32)
    write(surface, rgb(40, 29, 22) * tone)
    return surface


def draw_table(surface: pygame.Surface, view: pygame.Rect, mat: pygame.Rect) -> None:
    """Fill what the mat leaves of the view."""
    for strip in around(mat, view):
        for top in range(strip.top - strip.top % TILE[1], strip.bottom, TILE[1]):
            for left in range(strip.left - strip.left % TILE[0], strip.right, TILE[0]):
                part = strip.clip((left, top), TILE)
                surface.blit(_wood(), part, part.move(-left, -top))
    for reach in range(SHADOW, 0, -SHADOW // 4):
        for strip in around(mat, mat.inflate(2 * reach, 2 * reach).move(reach // 3, reach // 2).clip(view)):
            surface.fill((214, 214, 218), strip, pygame.BLEND_RGB_MULT)
