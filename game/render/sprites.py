"""Keeps painted pictures, with their transparent borders trimmed, for use again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVarTuple

import numpy as np
import pygame

from game.render.shapes import with_fast_channel_order

_Arguments = TypeVarTuple("_Arguments")


class Sprite(NamedTuple):
    """A picture, and the offset of its top left corner from the point that it is drawn at."""

    image: pygame.Surface
    x: int
    y: int

    def draw(self, surface: pygame.Surface, centre: tuple[float, float]) -> None:
        """Draw the picture at its own offset from `centre`."""
        surface.blit(self.image, (round(centre[0]) + self.x, round(centre[1]) + self.y))


class SpriteCache:
    """Keeps the most recently used sprites, up to a limit in pixels, since their sizes vary greatly."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.pixels = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()

    def has(self, paint: Callable[[*_Arguments], pygame.Surface], *arguments: *_Arguments) -> bool:
        """Say whether the result of `paint(*arguments)` is in the cache."""
        return (paint, arguments) in self._sprites

    def get(self, paint: Callable[[*_Arguments], pygame.Surface], *arguments: *_Arguments) -> Sprite:
        """Return `paint(*arguments)` as a sprite that is drawn by its centre, painting it only if it is not cached."""
        key = (paint, arguments)
        if sprite := self._sprites.get(key):
            self._sprites.move_to_end(key)
            return sprite
        image = paint(*arguments)
        used = _visible_rect(image)
        trimmed = with_fast_channel_order(image.subsurface(used))
        sprite = self._sprites[key] = Sprite(trimmed, used.x - image.width // 2, used.y - image.height // 2)
        self.pixels += self._pixel_count(sprite)
        while self.pixels > self.limit:
            self.pixels -= self._pixel_count(self._sprites.popitem(last=False)[1])
        return sprite

    @staticmethod
    def _pixel_count(sprite: Sprite) -> int:
        return sprite.image.width * sprite.image.height + 256  # even an empty sprite takes room


def _visible_rect(image: pygame.Surface) -> pygame.Rect:
    """Return the part of a picture that is not transparent. This is much faster than `get_bounding_rect`."""
    if not image.get_masks()[3]:
        return image.get_rect()
    alpha = pygame.surfarray.pixels_alpha(image).T.copy()
    xs, ys = (np.flatnonzero(alpha.max(axis)).tolist() for axis in (0, 1))
    return pygame.Rect(xs[0], ys[0], xs[-1] + 1 - xs[0], ys[-1] + 1 - ys[0]) if xs else pygame.Rect()
