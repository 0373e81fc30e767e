"""Draws a map that is being edited. New strokes are drawn roughly over the old mat until a new mat is ready."""

from copy import copy
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import Base
from game.board.board import Board
from game.board.map import TERRAIN, Map, Surface, Wall
from game.render import shapes
from game.render.camera import Camera
from game.render.overlays import Shading, shade
from game.render.painted_map import PaintedMap
from game.render.painted_map.painter import Painter
from game.render.sides import Colour

WALL: Colour = (214, 206, 190)
DOOR: Colour = (206, 134, 62)
WINDOW: Colour = (150, 210, 240)
_SWATCH = 48
_MOST_TILES = 1200  # beyond this many squares, new terrain is drawn in plain colours
_CLEAR = (255, 0, 255)


class MapPreview:
    def __init__(self, battlefield: Map) -> None:
        self._mat = PaintedMap(battlefield)
        self._next_mat: PaintedMap | None = None
        self._nowhere = pygame.Surface((1, 1), 0, 32)
        self.show(battlefield)

    @property
    def is_settled(self) -> bool:
        """Say whether the map's image is fully painted, with no new one on the way."""
        return self._mat.is_settled and not self._next_mat

    @property
    def mat(self) -> PaintedMap:
        """Return the painted image of the map that is being shown."""
        return self._mat

    def show(self, battlefield: Map) -> None:
        """Show an edited map of the same size, by noting which terrain and walls differ from the painted image."""
        old, self._map, self._next_mat = self._mat.map, battlefield, None
        now = Board(battlefield).symbols
        self._changed_terrain = np.where(now != Board(old).symbols, now, 0)
        before = {*old.walls, *old.windows, *old.doors}
        self._lines = [(wall, WALL) for wall in battlefield.walls if wall not in before]
        self._lines += [(wall, WINDOW) for wall in battlefield.windows if wall not in before]
        self._lines += [(door.wall, DOOR) for door in battlefield.doors if door not in before]

    def repaint(self, mat: PaintedMap, camera: Camera) -> None:
        """Start painting `mat`, a new image of the map, a little each frame. It replaces the old one when finished."""
        blind = copy(camera)
        blind.viewport = pygame.Rect()
        # A mat paints all that its first frame shows at once, so let that frame show nothing.
        mat.draw(self._nowhere, blind)
        self._next_mat = mat

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """Draw the painted map with any newer edits over it, and paint a little more of its replacement."""
        if self._next_mat:
            self._next_mat.draw(self._nowhere, camera)
            if self._next_mat.is_settled:
                self._mat = self._next_mat
                self.show(self._map)
        self._mat.draw(surface, camera)
        draw_terrain_swatches(surface, camera, self._changed_terrain, self._map.ground)
        for wall, colour in self._lines:
            draw_wall_line(surface, camera, wall, colour)


def visible_area(camera: Camera) -> Base:
    """Return the area of the map that the camera shows."""
    (left, top), (right, bottom) = camera.to_map(camera.viewport.topleft), camera.to_map(camera.viewport.bottomright)
    x, y = max(int(left), 0), max(int(top), 0)
    return Base(x, y, max(0, min(int(right) + 1, camera.columns) - x), max(0, min(int(bottom) + 1, camera.rows) - y))


def visible_squares_of(camera: Camera, mask: NDArray[Any]) -> list[tuple[int, int]]:
    """Return the squares that the camera shows and that are not 0 in the mask."""
    x, y, width, height = visible_area(camera)
    down, across = np.nonzero(mask[y : y + height, x : x + width])
    return list(zip((across + x).tolist(), (down + y).tolist(), strict=True))


def shade_mask(surface: pygame.Surface, camera: Camera, mask: NDArray[Any], shading: Shading) -> None:
    """Shade the squares that are set in the mask, without the pattern if there are too many to draw one by one."""
    x, y, width, height = view = visible_area(camera)
    part = mask[y : y + height, x : x + width]
    if np.count_nonzero(part) <= _MOST_TILES:
        shade(surface, camera, visible_squares_of(camera, mask), shading)
        return
    image = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    image.fill(shading.colour)
    pygame.surfarray.pixels_alpha(image)[:] = (part.T > 0) * round(255 * max(shading.opacity, 0.3))
    surface.blit(pygame.transform.scale_by(image, camera.scale), camera.rect(view))


def draw_terrain_swatches(surface: pygame.Surface, camera: Camera, symbols: NDArray[Any], ground: Surface) -> None:
    """Draw terrain roughly over the map. `symbols` has a terrain's character code for each square, or 0 for none."""
    x, y, width, height = view = visible_area(camera)
    part = symbols[y : y + height, x : x + width]
    if np.count_nonzero(part) > _MOST_TILES:
        image = pygame.surfarray.make_surface(_average_colours(ground)[part.T])
        image.set_colorkey(_CLEAR)
        surface.blit(pygame.transform.scale_by(image, camera.scale), camera.rect(view))
        return
    scale, (left, top) = camera.scale, camera.origin
    surface.fblits(
        [
            (swatch(chr(symbols.item(down, across)), ground, scale), (left + across * scale, top + down * scale))
            for across, down in visible_squares_of(camera, symbols)
        ]
    )


def draw_wall_line(surface: pygame.Surface, camera: Camera, wall: Wall, colour: Colour) -> None:
    rect, width = camera.rect(Base(wall.x1, wall.y1, wall.x2 - wall.x1, wall.y2 - wall.y1)), 2 + camera.scale // 8
    for ink, across in (shapes.INK, width + 2), (colour, width):
        surface.fill(ink, rect.inflate(across, across).clip(surface.get_clip()))


def draw_walls(surface: pygame.Surface, camera: Camera, battlefield: Map, x: int = 0, y: int = 0) -> None:
    """Draw a map's walls, windows and doors as coloured lines, moved by x and y squares."""
    doors = [door.wall for door in battlefield.doors]
    for walls, colour in (battlefield.walls, WALL), (battlefield.windows, WINDOW), (doors, DOOR):
        for wall in walls:
            draw_wall_line(surface, camera, Wall(wall.x1 + x, wall.y1 + y, wall.x2 + x, wall.y2 + y), colour)


def draw_outline(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    pygame.draw.rect(surface, shapes.INK, rect.inflate(4, 4), 4)
    pygame.draw.rect(surface, colour, rect.inflate(2, 2), 2)


@lru_cache(256)
def swatch(symbol: str, ground: Surface, size: int) -> pygame.Surface:
    """Return an image of one square of a terrain, `size` pixels wide, as it is painted on the map."""
    at = list(TERRAIN).index(symbol)
    return pygame.transform.smoothscale(_swatch_sheet(ground).subsurface(_swatch_rect(at)), (size, size))


def _swatch_rect(at: int) -> pygame.Rect:
    """Return where the terrain with this index is on the sheet of swatches."""
    return pygame.Rect((3 * at + 1) * _SWATCH, _SWATCH, _SWATCH, _SWATCH)


@cache
def _swatch_sheet(ground: Surface) -> pygame.Surface:
    """Return one image with a painted sample of every terrain."""
    edge = "".join("..." if symbol in "otr/" else symbol * 3 for symbol in TERRAIN)
    middle = "".join(f".{symbol}." if symbol in "otr" else symbol * 3 for symbol in TERRAIN)
    painter = Painter(Map((edge.replace("#", "."), middle, edge.replace("#", ".")), ground=ground))
    return painter.paint(painter.map_rect(_SWATCH), _SWATCH)


@cache
def _average_colours(ground: Surface) -> NDArray[np.uint8]:
    """Return each terrain's average colour, in an array that is indexed by its character code."""
    colours = np.full((128, 3), _CLEAR, np.uint8)
    for at, symbol in enumerate(TERRAIN):
        colours[ord(symbol)] = pygame.transform.average_color(_swatch_sheet(ground), _swatch_rect(at))[:3]
    return colours
