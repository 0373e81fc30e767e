"""Layers of scenery: which sketch goes on which square, and stamping them onto a patch."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.render.mat.patch import Grid, Patch
from game.render.mat.sketch import SUN, Sketch
from game.render.shapes import reordered

SHADOW = (10, 12, 26, 135)
MOST_CHOICES = 256  # each argument of a piece is less than this


class Piece(NamedTuple):
    draw: Callable[..., Sketch]
    choices: tuple[int, ...]


class Sprite(NamedTuple):
    image: pygame.Surface
    x: int  # pixels from its square's corner
    y: int


@lru_cache(maxsize=1024)
def _sketch(piece: Piece) -> Sketch:
    return piece.draw(*piece.choices)


@lru_cache(maxsize=400)
def _body(piece: Piece, scale: int) -> Sprite:
    sketch = _sketch(piece)
    left, top, right, bottom = (edge * scale for edge in sketch.bounds())
    x, y = math.floor(left), math.floor(top)
    image = sketch.render(scale, pygame.Rect(x, y, math.ceil(right) - x, math.ceil(bottom) - y))
    return Sprite(reordered(image), x, y)


@lru_cache(maxsize=300)
def _shadow(piece: Piece, scale: int) -> Sprite | None:
    length = _sketch(piece).height * scale
    if length < 0.5:
        return None
    body = _body(piece, scale)
    blur = max(1, round(length * 0.2))
    dx, dy = -SUN[0] * length, -SUN[1] * length
    width, height = body.image.get_size()
    image = pygame.Surface((width + 2 * blur + math.ceil(dx), height + 2 * blur + math.ceil(dy)), pygame.SRCALPHA, 32)
    # Drawn out from the foot, or thin things would seem to float.
    for share in (0.0, 0.35, 0.7, 1.0):
        image.blit(body.image, (blur + round(dx * share), blur + round(dy * share)))
    alpha = pygame.surfarray.array_alpha(pygame.transform.box_blur(image, blur))
    image.fill(SHADOW)
    pygame.surfarray.pixels_alpha(image)[:] = (alpha.astype(np.uint16) * SHADOW[3]) >> 8
    return Sprite(image, body.x - blur, body.y - blur)


class Layer:
    """At most one piece to a square."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._codes = np.zeros(shape, np.int16)  # 0 for nothing, or one more than the piece's place in the list
        self._pieces: list[Piece] = []

    def put(self, where: Grid, draw: Callable[..., Sketch], *choices: Grid | int) -> None:
        """Give each marked square the sketch that `draw` makes from that square's `choices`."""
        keys = np.zeros(np.count_nonzero(where), np.int64)
        for choice in choices:
            keys = keys * MOST_CHOICES + np.broadcast_to(choice, where.shape)[where]
        kinds, codes = np.unique(keys, return_inverse=True)
        self._codes[where] = codes + len(self._pieces) + 1
        self._pieces += [Piece(draw, tuple(int(kind).to_bytes(len(choices)))) for kind in kinds]

    def stages(self, surface: pygame.Surface, patch: Patch, shadows: bool = False) -> Iterator[None]:
        """Stamps the layer. It pauses after each piece, since at a new scale each has to be drawn."""
        if not self._pieces:
            return
        # One square beyond the patch is enough, as no sketch or shadow reaches further.
        left, top = max(int(patch.columns[1]), 0), max(int(patch.rows[1]), 0)
        codes = self._codes[top : max(patch.rows[-1], 0), left : max(patch.columns[-1], 0)]
        rows, columns = np.nonzero(codes)
        found = codes[rows, columns].tolist()
        make = _shadow if shadows else _body
        sprites = {}
        for code in set(found):
            sprites[code] = make(self._pieces[code - 1], patch.scale)
            yield
        xs = ((columns + left) * patch.scale - patch.area.left).tolist()
        ys = ((rows + top) * patch.scale - patch.area.top).tolist()
        surface.fblits(
            [
                (sprite.image, (x + sprite.x, y + sprite.y))
                for code, x, y in zip(found, xs, ys, strict=True)
                if (sprite := sprites[code])
            ]
        )


def stamp_all(layers: Sequence[Layer], surface: pygame.Surface, patch: Patch) -> Iterator[None]:
    """All the shadows go down first, so that none falls on a neighbour of the same height."""
    for shadows in (True, False):
        for layer in layers:
            yield from layer.stages(surface, patch, shadows)
