"""A map's own picture, in place of the painted ground."""

import math
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image

from game.board.map import Map, Picture
from game.disk.pictures import decode
from game.render.mat.patch import Field, Grid, Patch, mix, rgb
from game.render.mat.survey import Survey

MOST_KEPT = 80_000_000  # pixels; a larger picture is halved
ROCK, SHALLOWS, DEEP = rgb(20, 18, 20), rgb(98, 156, 154), rgb(32, 80, 112)


@lru_cache(maxsize=2)  # the editor makes a new mat after every stroke
def _pyramid(data: bytes) -> list[Image.Image]:
    """The picture, then each half the size of the last. Empty if it is damaged."""
    try:
        image = decode(data)
    except ValueError:
        return []
    if image.width * image.height > MOST_KEPT:
        image = image.reduce(2)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    levels = [image]
    while min(levels[-1].size) >= 32:
        levels.append(levels[-1].reduce(2))
    return levels


class Backdrop:
    def __init__(self, picture: Picture, levels: list[Image.Image]) -> None:
        self._picture, self._levels = picture, levels

    @classmethod
    def of(cls, map: Map) -> "Backdrop | None":
        levels = _pyramid(map.picture.data) if map.picture else []
        return cls(map.picture, levels) if map.picture and levels else None

    def squares(self, map: Map) -> Grid:
        """Those whose centres it lies under."""
        picture = self._picture
        xs, ys = np.arange(map.width) + 0.5 - picture.x, np.arange(map.height)[:, None] + 0.5 - picture.y
        return np.asarray((xs >= 0) & (xs < picture.squares) & (ys >= 0) & (ys < picture.squares_tall))

    def hides(self, area: pygame.Rect, scale: int) -> bool:
        """Whether nothing beneath it would show."""
        return self._levels[0].mode == "RGB" and self._place(scale).contains(area)

    def draw(self, surface: pygame.Surface, area: pygame.Rect, scale: int) -> None:
        place = self._place(scale)
        if not (part := place.clip(area)):
            return
        halvings = int(math.log2(max(1, self._levels[0].width / place.width)))
        image = self._levels[min(halvings, len(self._levels) - 1)]
        left, right = ((x - place.left) * image.width / place.width for x in (part.left, part.right))
        top, bottom = ((y - place.top) * image.height / place.height for y in (part.top, part.bottom))
        # Cut first: resizing a picture with transparency converts the whole of it.
        x, y = max(0, int(left) - 3), max(0, int(top) - 3)
        cut = image.crop((x, y, min(image.width, int(right) + 4), min(image.height, int(bottom) + 4)))
        piece = cut.resize(part.size, Image.Resampling.BILINEAR, (left - x, top - y, right - x, bottom - y))
        pixels = pygame.image.frombytes(piece.tobytes(), part.size, "RGBA" if piece.mode == "RGBA" else "RGB")
        surface.blit(pixels, part.move(-area.left, -area.top))

    def _place(self, scale: int) -> pygame.Rect:
        picture = self._picture
        sides = (picture.x, picture.y, picture.squares, picture.squares_tall)
        return pygame.Rect([round(side * scale) for side in sides])


class Washes:
    """Solid squares and water are tinted and not painted, so that the picture's own walls and rivers show."""

    def __init__(self, survey: Survey, pictured: Grid) -> None:
        self._solid = survey.solid & pictured
        self._waters = ((survey.where("~") & pictured, SHALLOWS), (survey.where("w") & pictured, DEEP))

    def over(self, picture: Field, patch: Patch) -> Field:
        for squares, colour in self._waters:
            if (near := patch.near(squares)).any():
                picture = mix(picture, colour, patch.spread(near, 0.3) * 0.45)
        if (near := patch.near(self._solid)).any():
            rim = patch.spread(near, 0.25) < 0.98
            picture = mix(picture, ROCK, patch.squares(near) * (rim * np.float32(0.45) + 0.3))
        return picture
