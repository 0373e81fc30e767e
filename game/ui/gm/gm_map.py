"""The map in the GM's panel, to zoom, pan and point at."""

from collections.abc import Callable, Collection

import pygame

from game.board.base import Base, Square
from game.render import overlays
from game.render.camera import Camera
from game.render.painted_map import PaintedMap
from game.render.scene import Scene
from game.render.shapes import INK, Point
from game.ui import theme
from game.ui.canvas import Canvas, Pixel, Spot, cut_bottom
from game.ui.gm.marks import draw_gm_marks
from game.view.position import Position

_PICKED = overlays.Shading(theme.GOLD, 0.3)


class GmMap:
    def __init__(self, position: Position) -> None:
        self.map, self._scene, self._mat = position.ground.map, Scene(position), PaintedMap(position.ground.map)
        self.camera = Camera(pygame.Rect(0, 0, 1, 1), self.map.width, self.map.height)
        self._marked: Base | None = None
        self.is_new_drag = False  # the point that is being picked is where the mouse button went down

    @property
    def is_settled(self) -> bool:
        """Whether the map has been painted in full."""
        return self._mat.is_settled

    def nearest_square(self, point: Point) -> Square:
        """Return the square at a map position, or the nearest one on the map."""
        return min(max(int(point[0]), 0), self.map.width - 1), min(max(int(point[1]), 0), self.map.height - 1)

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and any(event.buttons[1:]) and self.camera.viewport.collidepoint(event.pos):
            self.camera.pan(*event.rel)

    def draw(
        self,
        canvas: Canvas,
        room: pygame.Rect,
        mark: Base,
        note: str,
        pick: Callable[[Point], None],
        shaded: Collection[Square] = (),
    ) -> None:
        """Draw the map with a ring round `mark`, which the view follows. A click or a drag hands points to `pick`."""
        camera = self.camera
        camera.density = canvas.density
        for line in "The wheel zooms; right-drag pans.", note:
            canvas.text(line, cut_bottom(room, canvas.px(18)), theme.SMALL, theme.QUIET, "center")
        cut_bottom(room, canvas.gap)
        if camera.viewport != room:
            camera.viewport, self._marked = room, None
            camera.fit()
        if mark != self._marked and not room.collidepoint(camera.rect(mark).center):
            camera.centre_on(*mark.centre)
        self._marked = mark
        ring = camera.rect(mark).inflate([canvas.px(4 if mark.width and mark.height else 12)] * 2)
        with canvas.clipped(room):
            self._scene.draw_ground(canvas.surface, camera, self._mat)
            overlays.shade(canvas.surface, camera, shaded, _PICKED)
            self._scene.draw_figures(canvas.surface, camera, self._scene.starting_headings, {})
            pygame.draw.rect(canvas.surface, INK, ring.inflate(2, 2), canvas.px(2) + 2)
            pygame.draw.rect(canvas.surface, theme.GOLD, ring, canvas.px(2))

        def drag_to(pixel: Pixel) -> None:
            if room.collidepoint(pixel):
                pick(camera.to_map(pixel))
                self.is_new_drag = False

        about = canvas.pointer or room.center
        canvas.add(
            Spot(
                room,
                "map",
                lambda: setattr(self, "is_new_drag", True),
                wheel=lambda notches: camera.zoom(2 * round(notches), about),
                drag=drag_to,
            )
        )
        draw_gm_marks(canvas, camera, self._scene)
