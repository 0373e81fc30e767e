"""Fog of war, drawn over the ground that a side only remembers or has never seen."""

import math
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import Base
from game.render.camera import Camera
from game.render.explored import UNKNOWN, Explored
from game.render.mat.painter import BINDING_WIDTH
from game.render.sheets import Codes, lay

_MURK = (17, 16, 23)
_OPACITY = np.array((0, 138, 255), np.uint16)
_SAMPLES = 4  # to a square


class Fog(Explored):
    """One side's fog. Keep one for each side; with fog off, and once the battle is over, it draws nothing.

    fog = Fog(battle.scenario.start, side)
    fog.follow(battle.history, shown)   # before each frame: it costs nothing if nothing has happened
    fog.draw(surface, camera)           # over the ground and the marks on it, and under the figures
    """

    def draw(self, surface: pygame.Surface, camera: Camera, *others: "Fog") -> None:
        """With other sides' fogs, only what all of them see is clear, and only what all of them know is dim."""
        if self._is_down:
            codes = self._shown()
            for other in others:
                codes = np.maximum(codes, other._shown())
            clip, binding = surface.get_clip(), 2 * math.ceil(BINDING_WIDTH * camera.scale)
            surface.set_clip(camera.rect(Base(0, 0, camera.columns, camera.rows)).inflate(binding, binding).clip(clip))
            lay(surface, camera, codes, _paint, (-1, -1))
            surface.set_clip(clip)


def _paint(codes: Codes, scale: int) -> pygame.Surface:
    size = (codes.shape[1] - 2) * scale, (codes.shape[0] - 2) * scale
    if codes.min() == UNKNOWN:
        plain = pygame.Surface(size, 0, 32)
        plain.fill(_MURK)
        return plain
    # Samples lie on the grid lines and between them. One on a line takes the clearer side, so that the blur
    # falls mostly on the darker, and a thin wall shows to whoever can see up to it.
    opacity = _OPACITY[codes]
    for _ in range(2):
        before, after = _sides(len(opacity))
        opacity = np.minimum(opacity[before], opacity[after]).T
    for _ in range(2):
        opacity = ((opacity[:-2] + opacity[1:-1] + opacity[2:]) // 3).T
    small = pygame.Surface(opacity.T.shape, pygame.SRCALPHA)
    small.fill(_MURK)
    pygame.surfarray.pixels_alpha(small)[:] = opacity.T
    return pygame.transform.smoothscale(small, size)


@cache
def _sides(squares: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The square before each sample and the square after it, from one sample outside the border to another."""
    samples = np.arange(_SAMPLES - 1, _SAMPLES * (squares - 1) + 2)
    return (samples - 1) // _SAMPLES, samples // _SAMPLES
