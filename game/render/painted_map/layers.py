"""Layers of scenery: which sketch goes on which square, and drawing them onto a region."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.render.painted_map.region import PerSquare, Region
from game.render.painted_map.sketch import SUN, Sketch
from game.render.shapes import with_fast_channel_order
from game.render.sprites import Sprite

SHADOW = (10, 12, 26, 135)


class SceneryItem(NamedTuple):
    draw: Callable[..., Sketch]
    choices: bytes  # the arguments for `draw`


@lru_cache(maxsize=1024)
def _sketch_of(item: SceneryItem) -> Sketch:
    """Return the vector drawing of an item of scenery."""
    return item.draw(*item.choices)


@lru_cache(maxsize=400)
def _sprite_of(item: SceneryItem, scale: int) -> Sprite:
    """Return the item's picture, placed from its square's corner."""
    sketch = _sketch_of(item)
    left, top, right, bottom = (edge * scale for edge in sketch.bounds())
    x, y = math.floor(left), math.floor(top)
    image = sketch.render(scale, pygame.Rect(x, y, math.ceil(right) - x, math.ceil(bottom) - y))
    return Sprite(with_fast_channel_order(image), x, y)


@lru_cache(maxsize=300)
def _shadow_of(item: SceneryItem, scale: int) -> Sprite | None:
    """Return the item's shadow, placed from its square's corner, or None if it is too short to see."""
    length = _sketch_of(item).height * scale
    if length < 0.5:
        return None
    body = _sprite_of(item, scale)
    blur = max(1, round(length * 0.2))
    dx, dy = -SUN[0] * length, -SUN[1] * length
    width, height = body.image.get_size()
    image = pygame.Surface((width + 2 * blur + math.ceil(dx), height + 2 * blur + math.ceil(dy)), pygame.SRCALPHA, 32)
    # The shadow is smeared out from the item's foot, or thin things would seem to float.
    for share in (0.0, 0.35, 0.7, 1.0):
        image.blit(body.image, (blur + round(dx * share), blur + round(dy * share)))
    alpha = pygame.surfarray.array_alpha(pygame.transform.box_blur(image, blur))
    image.fill(SHADOW)
    pygame.surfarray.pixels_alpha(image)[:] = (alpha.astype(np.uint16) * SHADOW[3]) >> 8
    return Sprite(image, body.x - blur, body.y - blur)


class Layer:
    """Holds at most one item of scenery for each square."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        # 0 is nothing. Otherwise the lowest byte counts into `_kinds` from 1, and each higher byte is a choice.
        self.codes = np.zeros(shape, np.int64)
        self._kinds: list[tuple[Callable[..., Sketch], int]] = []  # each function, and how many choices it takes

    def put(self, where: PerSquare, draw: Callable[..., Sketch], *choices: PerSquare | int) -> None:
        """Give each marked square the sketch that `draw` makes from that square's `choices`, each from 0 to 255."""
        self._kinds.append((draw, len(choices)))
        if where.any():
            codes = np.zeros(np.count_nonzero(where), np.int64)
            for choice in choices:
                codes = (codes + np.broadcast_to(choice, where.shape)[where]) << 8
            self.codes[where] = codes + len(self._kinds)

    def paint_in_stages(self, surface: pygame.Surface, region: Region, shadows: bool = False) -> Iterator[None]:
        """Draw the layer's items, or their shadows, yielding after each kind so that work can be spread over frames."""
        # One square beyond the region is enough, as no sketch or shadow reaches further.
        left, top = max(int(region.columns[1]), 0), max(int(region.rows[1]), 0)
        codes = self.codes[top : max(region.rows[-1], 0), left : max(region.columns[-1], 0)]
        if not codes.any():
            return
        rows, columns = np.nonzero(codes)
        found = codes[rows, columns].tolist()
        make = _shadow_of if shadows else _sprite_of
        sprites = {}
        for code in set(found):
            draw, count = self._kinds[code % 256 - 1]
            sprites[code] = make(SceneryItem(draw, (code >> 8).to_bytes(count)), region.scale)
            yield
        xs = ((columns + left) * region.scale - region.area.left).tolist()
        ys = ((rows + top) * region.scale - region.area.top).tolist()
        surface.fblits(
            [
                (sprite.image, (x + sprite.x, y + sprite.y))
                for code, x, y in zip(found, xs, ys, strict=True)
                if (sprite := sprites[code])
            ]
        )


def draw_with_shadows(layers: Sequence[Layer], surface: pygame.Surface, region: Region) -> Iterator[None]:
    """Draw all the layers' shadows and then their items, so that no shadow falls on an item of the same height."""
    for shadows in (True, False):
        for layer in layers:
            yield from layer.paint_in_stages(surface, region, shadows)
