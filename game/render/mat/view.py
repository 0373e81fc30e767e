"""The mat on screen."""

from collections.abc import Sequence

import pygame

from game.board.map import DoorState, Map
from game.render.camera import Camera

COLOURS = {"#": "#3a3632", "t": "#24451f", "r": "#77736c", "~": "#5f9a9a", "w": "#28566e", "=": "#94703f"}


def thumbnail(map: Map, size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.Surface((map.width, map.height))
    for y, row in enumerate(map.rows):
        for x, symbol in enumerate(row):
            picture.set_at((x, y), COLOURS.get(symbol, "#6d8544"))
    return pygame.transform.scale(picture, size)


class Mat:
    def __init__(self, map: Map) -> None:
        self.map = map
        self.is_settled = True
        self._picture = thumbnail(map, (map.width, map.height))

    def draw(self, surface: pygame.Surface, camera: Camera, doors: Sequence[DoorState]) -> None:
        clip = surface.get_clip()
        surface.set_clip(camera.viewport)
        surface.fill("#201812")
        for y in range(self.map.height):
            for x in range(self.map.width):
                surface.fill(self._picture.get_at((x, y)), (camera.to_screen(x, y), (camera.scale - 1,) * 2))
        shut = [door.wall for door, state in zip(self.map.doors, doors, strict=True) if state not in ("open", "broken")]
        for x1, y1, x2, y2 in (*self.map.walls, *shut):
            pygame.draw.line(surface, "#3a3632", camera.to_screen(x1, y1), camera.to_screen(x2, y2), 5)
        surface.set_clip(clip)
