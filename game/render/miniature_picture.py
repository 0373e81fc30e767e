"""Paints a GM's own picture as a miniature: a counter that is cut to fit inside the rim of its base."""

from functools import lru_cache

import numpy as np
import pygame

from game.disk.pictures import decode_picture

_SHARPEST = 1024  # pixels


@lru_cache(32)
def decoded_picture(data: bytes) -> pygame.Surface | None:
    """Decode a figure's picture. Return None if it is damaged, since a scenario's check reads only its header."""
    try:
        image = decode_picture(data)
    except ValueError:
        return None
    image.thumbnail((_SHARPEST, _SHARPEST))
    return pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA")


def paint_counter(data: bytes, size: tuple[int, int]) -> pygame.Surface:
    """Return the middle of the picture, scaled to fill `size`, with its ends rounded like a base's."""
    image, size = decoded_picture(data), (max(1, size[0]), max(1, size[1]))
    assert image
    fit = min(image.width / size[0], image.height / size[1])
    middle = pygame.Rect(0, 0, max(1, fit * size[0]), max(1, fit * size[1])).move_to(center=image.get_rect().center)
    counter = pygame.transform.smoothscale(image.subsurface(middle.clip(image.get_rect())), size)
    radius = min(size) / 2
    x, y = (np.maximum(np.abs(np.arange(side) + 0.5 - side / 2) - (side / 2 - radius), 0) for side in size)
    alpha = pygame.surfarray.pixels_alpha(counter)
    alpha[:] = alpha * np.clip(radius - np.hypot(x[:, None], y[None, :]), 0, 1)
    return counter
