"""The keyboard's place on the map. It stands in for the pointer until the mouse moves again."""

import pygame

from game.board.base import Base
from game.render.ruler_and_cursor import draw_cursor
from game.render.scene import Scene, is_down
from game.render.shapes import Point
from game.ui.battle.map_view import PAN_KEYS, MapView
from game.ui.battle.placing import square_of

_FIRST_REPEAT, _REPEAT = 0.32, 0.07  # seconds


class Cursor:
    def __init__(self, map_view: MapView) -> None:
        self._map_view = map_view
        self.point: Point | None = None
        self.home: Point = (0.5, 0.5)  # where it sets out from
        self._held: int | None = None
        self._until_repeat = 0.0

    @property
    def is_moving(self) -> bool:
        return self._held is not None

    def press(self, key: int) -> None:
        self._held, self._until_repeat = key, _FIRST_REPEAT
        self._move_one_square(key)

    def release(self, key: int) -> None:
        if key == self._held:
            self._held = None

    def update(self, seconds: float) -> None:
        self._until_repeat -= seconds
        if self._held is not None and self._until_repeat <= 0:
            self._until_repeat = _REPEAT
            self._move_one_square(self._held)

    def set_home(self, home: Point) -> None:
        """Set the point that the cursor starts from, and move it there if it is showing."""
        self.home, self.point = home, self.point and home

    def jump_to_figure(self, scene: Scene, actor: str | None, by: int) -> None:
        """Move to the next or previous standing figure: enemies before friends, and the nearest first."""
        own = scene.miniatures[actor].side if actor in scene.miniatures else None
        standing = [mini for mini in scene.miniatures.values() if not is_down(mini)]
        home = Base(*square_of(self.home))
        standing.sort(key=lambda mini: (mini.name != actor, mini.side == own, mini.base.distance(home), mini.name))
        points = [_point_on(scene, mini.name) for mini in standing]
        if points:
            now = points.index(self.point) if self.point in points else 0
            self._move_to(points[(now + by) % len(points)])

    def draw(self, surface: pygame.Surface, scene: Scene) -> None:
        if self.point:
            name = next(iter(scene.figures_at(self.point)), None)
            is_rider = name is not None and scene.miniatures[name].mount is not None
            base = scene.miniatures[name].base if name and is_rider else Base(*square_of(self.point))
            draw_cursor(surface, self._map_view.camera, base)

    def _move_one_square(self, key: int) -> None:
        (x, y), (dx, dy), camera = square_of(self.point or self.home), PAN_KEYS[key], self._map_view.camera
        self._move_to((min(max(x - dx, 0), camera.columns - 1) + 0.5, min(max(y - dy, 0), camera.rows - 1) + 0.5))

    def _move_to(self, point: Point) -> None:
        self.point = point
        self._map_view.follow(pygame.FRect(square_of(point), (1, 1)))


def _point_on(scene: Scene, name: str) -> Point:
    """Return a point at which the pointer means this figure. The middle of a mount means its rider."""
    place = scene.places[name]
    return place.center if name in scene.figures_at(place.center)[:1] else (place.x + 0.1, place.y + 0.1)
