"""Draws a map's own picture in place of the painted ground: whole, or under fog in the pieces that have been seen."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import itemgetter

import numpy as np
import pygame
from PIL import Image

from game.board.map import Map, Picture
from game.disk.pictures import decode_picture
from game.render.painted_map.fog_edge import known_squares, squares_to_copy
from game.render.painted_map.region import PerPixel, PerSquare, Region, mix, rgb
from game.render.painted_map.terrain import TerrainArrays
from game.render.sprites import SpriteCache
from game.view.ground import Ground

MOST_KEPT = 80_000_000  # pixels; a larger picture is halved
ROCK, SHALLOWS, DEEP = rgb(20, 18, 20), rgb(98, 156, 154), rgb(32, 80, 112)

_scaled_pieces = SpriteCache(8_000_000)


def picture_on(ground: Ground) -> "WholePicture | PiecedPicture | None":
    """Return what draws the ground's picture, or None if it has none or the file is damaged."""
    if ground.picture_pieces:
        return PiecedPicture(ground)
    picture = ground.map.picture
    return WholePicture(ground.map, picture) if picture and _mipmaps(picture.data) else None


class WholePicture:
    def __init__(self, map: Map, picture: Picture) -> None:
        self._picture, self._mipmaps = picture, _mipmaps(picture.data)
        xs, ys = np.arange(map.width) + 0.5 - picture.x, np.arange(map.height)[:, None] + 0.5 - picture.y
        self.squares: PerSquare = (xs >= 0) & (xs < picture.squares) & (ys >= 0) & (ys < picture.squares_tall)
        self.fingerprints = np.full(self.squares.shape, hash(picture))  # these differ wherever two pictures do

    def hides(self, area: pygame.Rect, scale: int) -> bool:
        """Say whether the picture covers all of the area, with nothing showing through."""
        return self._mipmaps[0].mode == "RGB" and self._rect(scale).contains(area)

    def paint_in_stages(self, surface: pygame.Surface, area: pygame.Rect, scale: int) -> Iterator[None]:
        """Draw the part of the picture that lies in the area, and then yield once."""
        self._draw(surface, area, scale)
        yield

    def draw_rough(self, surface: pygame.Surface) -> None:
        """Draw the picture at one pixel a square."""
        self._draw(surface, surface.get_rect(), 1)

    def _draw(self, surface: pygame.Surface, area: pygame.Rect, scale: int) -> None:
        """Draw the part of the picture that lies in the area, which is in pixels from the map's corner."""
        place = self._rect(scale)
        if not (part := place.clip(area)):
            return
        halvings = int(math.log2(max(1, self._mipmaps[0].width / place.width)))
        image = self._mipmaps[min(halvings, len(self._mipmaps) - 1)]
        left, right = ((x - place.left) * image.width / place.width for x in (part.left, part.right))
        top, bottom = ((y - place.top) * image.height / place.height for y in (part.top, part.bottom))
        # Crop first: resizing a picture with transparency converts the whole of it.
        x, y = max(0, int(left) - 3), max(0, int(top) - 3)
        cut = image.crop((x, y, min(image.width, int(right) + 4), min(image.height, int(bottom) + 4)))
        resized = cut.resize(part.size, Image.Resampling.BILINEAR, (left - x, top - y, right - x, bottom - y))
        surface.blit(_surface_of(resized), part.move(-area.left, -area.top))

    def _rect(self, scale: int) -> pygame.Rect:
        """Return where the picture lies, in pixels from the map's corner."""
        picture = self._picture
        sides = (picture.x, picture.y, picture.squares, picture.squares_tall)
        return pygame.Rect([round(side * scale) for side in sides])


class PiecedPicture:
    """Each piece is scaled by itself, since grid lines hide the joins. An unseen square takes a neighbour's colour."""

    def __init__(self, ground: Ground) -> None:
        # zip(*pieces) would make thousands of iterators, and so set off a long garbage collection.
        places, files, colours, are_opaque = (list(map(itemgetter(n), ground.picture_pieces)) for n in range(4))
        columns, rows = np.fromiter(chain.from_iterable(places), int).reshape(-1, 2).T
        unseen = ~known_squares(ground)
        self._files = dict(zip(places, files, strict=True))
        self.squares, self._opaque = unseen.copy(), unseen.copy()
        self.squares[rows, columns], self._opaque[rows, columns] = True, are_opaque
        rgba = np.zeros((*unseen.shape, 4), np.uint8)
        rgba[rows, columns, :3] = np.frombuffer(bytes(chain.from_iterable(colours)), np.uint8).reshape(-1, 3)
        rgba = rgba.reshape(-1, 4)[squares_to_copy(ground)]
        rgba[..., 3] = 255 * self._opaque
        self._colours = pygame.image.frombytes(rgba.tobytes(), unseen.T.shape, "RGBA")
        self.fingerprints = rgba.view(np.uint32)[..., 0].astype(np.int64)
        self.fingerprints[rows, columns] = list(map(hash, files))

    def hides(self, area: pygame.Rect, scale: int) -> bool:
        """Say whether the picture covers all of the area, with nothing showing through."""
        x, y, width, height = self._squares_under(area, scale)
        return bool(self._opaque[y : y + height, x : x + width].all())

    def paint_in_stages(self, surface: pygame.Surface, area: pygame.Rect, scale: int) -> Iterator[None]:
        """Draw the pieces of the picture that lie in the area, yielding after each."""
        squares = self._squares_under(area, scale)
        if squares:
            flat = pygame.transform.scale_by(self._colours.subsurface(squares), scale)
            surface.blit(flat, (squares.x * scale - area.left, squares.y * scale - area.top))
        for y in range(squares.top, squares.bottom):
            for x in range(squares.left, squares.right):
                if data := self._files.get((x, y)):
                    middle = x * scale + scale // 2 - area.left, y * scale + scale // 2 - area.top
                    _scaled_pieces.get(_scale_piece, data, scale).draw(surface, middle)
                    yield

    def draw_rough(self, surface: pygame.Surface) -> None:
        """Draw the picture at one pixel a square."""
        surface.blit(self._colours)

    def _squares_under(self, area: pygame.Rect, scale: int) -> pygame.Rect:
        """Return the map's squares that an area of pixels overlaps."""
        x, y = area.left // scale, area.top // scale
        right, bottom = math.ceil(area.right / scale), math.ceil(area.bottom / scale)
        return self._colours.get_rect().clip(x, y, right - x, bottom - y)


def tint_terrain(picture: PerPixel, terrain: TerrainArrays, pictured: PerSquare, region: Region) -> PerPixel:
    """Tint the water and solid squares that lie on the map's picture, so that its own rivers and walls still show."""
    is_pictured, symbols = region.crop(pictured), region.crop(terrain.symbols)
    for symbol, colour in ("~", SHALLOWS), ("w", DEEP):
        if (water := is_pictured & (symbols == ord(symbol))).any():
            picture = mix(picture, colour, region.blurred(water, 0.3) * 0.45)
    if (solid := is_pictured & region.crop(terrain.solid)).any():
        rim = region.blurred(solid, 0.25) < 0.98
        picture = mix(picture, ROCK, region.unblurred(solid) * (rim * np.float32(0.45) + 0.3))
    return picture


@lru_cache(maxsize=2)  # the editor makes a new painter after every stroke
def _mipmaps(data: bytes) -> list[Image.Image]:
    """Return the decoded picture and then copies of it, each half as wide as the last. A damaged file gives none."""
    try:
        image = decode_picture(data)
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


def _scale_piece(data: bytes, scale: int) -> pygame.Surface:
    """Decode a piece of the picture, and resize it to one square."""
    return _surface_of(decode_picture(data).resize((scale, scale), Image.Resampling.BILINEAR))


def _surface_of(image: Image.Image) -> pygame.Surface:
    """Convert a Pillow image to a pygame surface."""
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA" if image.mode == "RGBA" else "RGB")
