"""Painted pictures, trimmed and kept for use again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVarTuple

import numpy as np
import pygame

from game.render.shapes import reordered

_Arguments = TypeVarTuple("_Arguments")


class Sprite(NamedTuple):
    """A picture with its clear border trimmed, and where its corner lies from the point it is centred on."""

    image: pygame.Surface
    x: int
    y: int

    def draw(self, surface: pygame.Surface, centre: tuple[float, float]) -> None:
        surface.blit(self.image, (round(centre[0]) + self.x, round(centre[1]) + self.y))


class SpriteCache:
    """The most recently used sprites. The bound is in pixels, since one dragon outweighs a thousand goblins."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.pixels = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()

    def has(self, paint: Callable[[*_Arguments], pygame.Surface], *arguments: *_Arguments) -> bool:
        return (paint, arguments) in self._sprites

    def get(self, paint: Callable[[*_Arguments], pygame.Surface], *arguments: *_Arguments) -> Sprite:
        key = (paint, arguments)
        if sprite := self._sprites.get(key):
            self._sprites.move_to_end(key)
            return sprite
        image = paint(*arguments)
        used = _used(image)
        trimmed = reordered(image.subsurface(used))
        sprite = self._sprites[key] = Sprite(trimmed, used.x - image.width // 2, used.y - image.height // 2)
        self.pixels += self._cost(sprite)
        while self.pixels > self.limit:
            self.pixels -= self._cost(self._sprites.popitem(last=False)[1])
        return sprite

    @staticmethod
    def _cost(sprite: Sprite) -> int:
        return sprite.image.width * sprite.image.height + 256  # even an empty sprite takes room


def _used(image: pygame.Surface) -> pygame.Rect:
    """As `get_bounding_rect`, in a fraction of the time."""
    if not image.get_masks()[3]:
        return image.get_rect()
    alpha = pygame.surfarray.pixels_alpha(image).T.copy()
    xs, ys = (np.flatnonzero(alpha.max(axis)).tolist() for axis in (0, 1))
    return pygame.Rect(xs[0], ys[0], xs[-1] + 1 - xs[0], ys[-1] + 1 - ys[0]) if xs else pygame.Rect()
