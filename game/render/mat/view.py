"""The mat on screen."""

import math
from collections.abc import Sequence

import pygame

from game.board.map import DoorState, Map
from game.render.budget import Budget
from game.render.camera import Camera
from game.render.mat.chunks import SIZE, Chunks, Key
from game.render.mat.painter import Painter
from game.render.mat.table import draw_table

# Seconds of painting a frame, after which the rest waits for the next.
WHILE_PANNING, AT_REST = 0.0015, 0.007
ZOOM_PAUSE = 7  # frames without painting after a zoom, since another notch of the wheel would waste it
DOOR_REACH = 2  # squares that a door, its piers and their shadows can touch


class Mat:
    """Draws a map. The first frame is complete; after a zoom or a long pan it sharpens over a few frames."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self._painter = Painter(map)
        self._chunks = Chunks(self._painter)
        self._sharp_scale = 0  # the last at which the whole view was painted
        self._is_settled = False
        self.budget = Budget()  # renewed by each `draw`, and shared with the figures that are drawn after it
        self._last_view = pygame.Rect(), 0
        self._frames_to_wait = 0

    @property
    def is_settled(self) -> bool:
        """False while drawing again would give a sharper picture."""
        return self._is_settled and not self.budget.has_put_off

    def draw(self, surface: pygame.Surface, camera: Camera, doors: Sequence[DoorState]) -> None:
        """Fill the camera's viewport. `doors` has a state for each of the map's doors, in order."""
        chunks, origin = self._chunks, camera.origin
        view = camera.viewport.move(-origin[0], -origin[1])
        keys = chunks.covering(view, camera.scale)
        self._hang_doors(doors, keys)
        self._paint(keys, view, camera.scale)
        self._is_settled = all(key in chunks for key in keys)
        if self._is_settled:
            self._sharp_scale = camera.scale

        clip = surface.get_clip()
        surface.set_clip(clip.clip(camera.viewport))
        draw_table(surface, surface.get_clip(), self._painter.extent(camera.scale).move(origin))
        surface.fblits(
            [(chunks.picture(key, self._sharp_scale), chunks.area(key).move(origin).topleft) for key in keys]
        )
        surface.set_clip(clip)
        chunks.trim(keys)

    def _hang_doors(self, states: Sequence[DoorState], in_view: list[Key]) -> None:
        """Doors are part of the painting, so that they share its light. One that moves is repainted at once."""
        before = self._painter.doors
        if tuple(states) == before:
            return
        self._painter.hang_doors(states)
        sharp = [key for key in in_view if key in self._chunks]
        for door, old, new in zip(self.map.doors, before, states, strict=True):
            if old != new:
                x1, y1, x2, y2 = door.wall
                line = pygame.Rect(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1))
                self._chunks.forget(line.inflate(2 * DOOR_REACH, 2 * DOOR_REACH))
        for key in sharp:
            if key not in self._chunks:
                self._chunks.paint(key)

    def _paint(self, in_view: list[Key], view: pygame.Rect, scale: int) -> None:
        chunks, (last, last_scale) = self._chunks, self._last_view
        self._frames_to_wait = ZOOM_PAUSE if scale != last_scale else max(0, self._frames_to_wait - 1)
        self._last_view = view, scale
        figures_are_waiting = self.budget.has_put_off
        if not self._sharp_scale:
            self._frames_to_wait = 0
            self.budget.renew(math.inf)
        elif self._frames_to_wait:
            self.budget.renew(0)
        elif view != last:
            self.budget.renew(WHILE_PANNING)
            # Get ahead of the pan.
            way = pygame.Vector2().move_towards(20 * (pygame.Vector2(view.center) - last.center), SIZE)
            in_view = chunks.covering(view.union(view.move(way)), scale)
        else:
            self.budget.renew(AT_REST)
        if not figures_are_waiting:
            missing = [key for key in in_view if key not in chunks]
            missing.sort(key=lambda key: (not view.colliderect(area := chunks.area(key)), _gap(area, view)))
            chunks.work_on(missing, self.budget)


def _gap(one: pygame.Rect, other: pygame.Rect) -> float:
    return math.dist(one.center, other.center)


def thumbnail(map: Map, size: tuple[int, int]) -> pygame.Surface:
    """A picture of exactly `size`: the whole map with its doors as they start, centred on the table."""
    fit = min(size[0] / map.width, size[1] / map.height)
    painter, scale = Painter(map), math.ceil(fit)
    # With under two pixels to a square, scenery would only be speckle.
    picture = painter.paint(painter.field(scale), scale) if fit >= 2 else painter.rough()
    result = pygame.Surface(size, 0, 32)
    place = pygame.Rect(0, 0, max(1, round(map.width * fit)), max(1, round(map.height * fit)))
    place.center = result.get_rect().center
    draw_table(result, result.get_rect(), place)
    result.blit(pygame.transform.smoothscale(picture, place.size), place)
    return result
