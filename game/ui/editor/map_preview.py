"""Shows a map that keeps changing. Fresh strokes lie on the old mat as wet paint until a new one is ready."""

from copy import copy
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import Base
from game.board.board import Board
from game.board.map import TERRAIN, DoorState, Map, Surface, Wall
from game.render import shapes
from game.render.camera import Camera
from game.render.mat import Mat
from game.render.mat.painter import Painter
from game.render.overlays import Shading, shade
from game.render.sides import Colour

WALL: Colour = (214, 206, 190)
DOOR: Colour = (206, 134, 62)
WINDOW: Colour = (150, 210, 240)
_SWATCH = 48
_MOST_TILES = 1200  # beyond this, wet paint is plain colour
_CLEAR = (255, 0, 255)


class MapPreview:
    def __init__(self, battlefield: Map) -> None:
        self._mat = Mat(battlefield)
        self._coming: Mat | None = None
        self._nowhere = pygame.Surface((1, 1), 0, 32)
        self.show(battlefield)

    @property
    def is_settled(self) -> bool:
        return self._mat.is_settled and not self._coming

    @property
    def mat(self) -> Mat:
        return self._mat

    def show(self, battlefield: Map) -> None:
        """It must be as large as the one before."""
        old, self._map, self._coming = self._mat.map, battlefield, None
        now = Board(battlefield).symbols
        self._wet = np.where(now != Board(old).symbols, now, 0)
        before = {*old.walls, *old.windows, *old.doors}
        self._lines = [(wall, WALL) for wall in battlefield.walls if wall not in before]
        self._lines += [(wall, WINDOW) for wall in battlefield.windows if wall not in before]
        self._lines += [(door.wall, DOOR) for door in battlefield.doors if door not in before]

    def repaint(self, mat: Mat, camera: Camera) -> None:
        """The mat takes over once it has been painted, a little each frame."""
        blind = copy(camera)
        blind.viewport = pygame.Rect()
        mat.draw(self._nowhere, blind, _doors(mat))  # a mat's first frame is painted whole, so that one shows nothing
        self._coming = mat

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        if self._coming:
            self._coming.draw(self._nowhere, camera, _doors(self._coming))
            if self._coming.is_settled:
                self._mat = self._coming
                self.show(self._map)
        self._mat.draw(surface, camera, _doors(self._mat))
        lay_paint(surface, camera, self._wet, self._map.ground)
        for wall, colour in self._lines:
            draw_line(surface, camera, wall, colour)


def _doors(mat: Mat) -> list[DoorState]:
    return [door.starts for door in mat.map.doors]


def in_view(camera: Camera) -> Base:
    (left, top), (right, bottom) = camera.to_map(camera.viewport.topleft), camera.to_map(camera.viewport.bottomright)
    x, y = max(int(left), 0), max(int(top), 0)
    return Base(x, y, max(0, min(int(right) + 1, camera.columns) - x), max(0, min(int(bottom) + 1, camera.rows) - y))


def marked_in_view(camera: Camera, mask: NDArray[Any]) -> list[tuple[int, int]]:
    x, y, width, height = in_view(camera)
    down, across = np.nonzero(mask[y : y + height, x : x + width])
    return list(zip((across + x).tolist(), (down + y).tolist(), strict=True))


def tint(surface: pygame.Surface, camera: Camera, mask: NDArray[Any], shading: Shading) -> None:
    """Shades the marked squares, without the pattern if there are too many to draw one by one."""
    x, y, width, height = view = in_view(camera)
    part = mask[y : y + height, x : x + width]
    if np.count_nonzero(part) <= _MOST_TILES:
        shade(surface, camera, marked_in_view(camera, mask), shading)
        return
    image = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    image.fill(shading.colour)
    pygame.surfarray.pixels_alpha(image)[:] = (part.T > 0) * round(255 * max(shading.opacity, 0.3))
    surface.blit(pygame.transform.scale_by(image, camera.scale), camera.rect(view))


def lay_paint(surface: pygame.Surface, camera: Camera, symbols: NDArray[Any], ground: Surface) -> None:
    """`symbols` has a terrain's character code for each square, or 0."""
    x, y, width, height = view = in_view(camera)
    part = symbols[y : y + height, x : x + width]
    if np.count_nonzero(part) > _MOST_TILES:
        image = pygame.surfarray.make_surface(_colours(ground)[part.T])
        image.set_colorkey(_CLEAR)
        surface.blit(pygame.transform.scale_by(image, camera.scale), camera.rect(view))
        return
    scale, (left, top) = camera.scale, camera.origin
    surface.fblits(
        [
            (swatch(chr(symbols.item(down, across)), ground, scale), (left + across * scale, top + down * scale))
            for across, down in marked_in_view(camera, symbols)
        ]
    )


def draw_line(surface: pygame.Surface, camera: Camera, wall: Wall, colour: Colour) -> None:
    rect, width = camera.rect(Base(wall.x1, wall.y1, wall.x2 - wall.x1, wall.y2 - wall.y1)), 2 + camera.scale // 8
    for ink, across in (shapes.INK, width + 2), (colour, width):
        surface.fill(ink, rect.inflate(across, across).clip(surface.get_clip()))


def draw_box(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    pygame.draw.rect(surface, shapes.INK, rect.inflate(4, 4), 4)
    pygame.draw.rect(surface, colour, rect.inflate(2, 2), 2)


@lru_cache(256)
def swatch(symbol: str, ground: Surface, size: int) -> pygame.Surface:
    """One square of a terrain, as the mat paints it."""
    at = list(TERRAIN).index(symbol)
    return pygame.transform.smoothscale(_sampler(ground).subsurface(_sample(at)), (size, size))


def _sample(at: int) -> pygame.Rect:
    return pygame.Rect((3 * at + 1) * _SWATCH, _SWATCH, _SWATCH, _SWATCH)


@cache
def _sampler(ground: Surface) -> pygame.Surface:
    edge = "".join("..." if symbol in "otr/" else symbol * 3 for symbol in TERRAIN)
    middle = "".join(f".{symbol}." if symbol in "otr" else symbol * 3 for symbol in TERRAIN)
    painter = Painter(Map((edge.replace("#", "."), middle, edge.replace("#", ".")), ground=ground))
    return painter.paint(painter.field(_SWATCH), _SWATCH)


@cache
def _colours(ground: Surface) -> NDArray[np.uint8]:
    colours = np.full((128, 3), _CLEAR, np.uint8)
    for at, symbol in enumerate(TERRAIN):
        colours[ord(symbol)] = pygame.transform.average_color(_sampler(ground), _sample(at))[:3]
    return colours
