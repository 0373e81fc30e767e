"""The map in the GM's panel, to zoom, pan and point at."""

from collections.abc import Callable

import pygame

from game.board.base import Base
from game.render.camera import Camera
from game.render.painted_map import PaintedMap
from game.render.scene import Scene
from game.render.shapes import INK, Point
from game.ui import theme
from game.ui.canvas import Canvas, Spot, cut_bottom
from game.view.position import Position


class GmMap:
    def __init__(self, position: Position) -> None:
        self.map, self._scene, self._mat = position.ground.map, Scene(position), PaintedMap(position.ground.map)
        self.camera = Camera(pygame.Rect(0, 0, 1, 1), self.map.width, self.map.height)
        self._marked: Base | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the map has been painted in full."""
        return self._mat.is_settled

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and any(event.buttons[1:]) and self.camera.viewport.collidepoint(event.pos):
            self.camera.pan(*event.rel)

    def draw(self, canvas: Canvas, room: pygame.Rect, mark: Base, note: str, pick: Callable[[Point], None]) -> None:
        """Draw the map with a ring round `mark`, which the view follows. A click hands its point to `pick`."""
        camera = self.camera
        camera.density = canvas.density
        note = f"{note} The wheel zooms; right-drag pans."
        canvas.text(note, cut_bottom(room, canvas.px(26)), theme.SMALL, theme.QUIET, "center")
        if camera.viewport != room:
            camera.viewport, self._marked = room, None
            camera.fit()
        if mark != self._marked and not room.collidepoint(camera.rect(mark).center):
            camera.centre_on(*mark.centre)
        self._marked = mark
        ring = camera.rect(mark).inflate([canvas.px(4 if mark.width and mark.height else 12)] * 2)
        with canvas.clipped(room):
            self._scene.draw_ground(canvas.surface, camera, self._mat)
            self._scene.draw_figures(canvas.surface, camera, self._scene.starting_headings, {})
            pygame.draw.rect(canvas.surface, INK, ring.inflate(2, 2), canvas.px(2) + 2)
            pygame.draw.rect(canvas.surface, theme.GOLD, ring, canvas.px(2))
        about = canvas.pointer or room.center
        canvas.add(
            Spot(
                room,
                "map",
                wheel=lambda notches: camera.zoom(2 * round(notches), about),
                drag=lambda pixel: pick(camera.to_map(pixel)) if room.collidepoint(pixel) else None,
            )
        )
