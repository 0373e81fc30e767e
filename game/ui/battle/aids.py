"""What a player may lay over the map to think with: the enemy's threats, and a ruler."""

import pygame

from game.board.base import Square
from game.engine.battle import Battle
from game.render import threats
from game.render.aids import draw_ruler
from game.render.camera import Camera
from game.render.scene import Scene
from game.render.shapes import Point
from game.ui import theme
from game.ui.battle.placing import square_of
from game.ui.canvas import Canvas, cut_left
from game.ui.widgets import floating


class ThreatMap:
    def __init__(self, battle: Battle) -> None:
        self._rules = battle.rules
        self.is_on = False
        self._made: tuple[Scene, str, threats.Threats] | None = None

    def toggle(self) -> None:
        self.is_on = not self.is_on

    def against(self, side: str, scene: Scene) -> threats.Threats:
        if not self._made or self._made[:2] != (scene, side):
            self._made = scene, side, threats.Threats(self._rules.threats(scene.view, side))
        return self._made[2]

    def draw_legend(self, canvas: Canvas, room: pygame.Rect, side: str) -> None:
        heading, size = f"Enemies of {side} can", canvas.px(20)
        kinds = {kind: size + canvas.width_of(kind, theme.LABEL) + canvas.px(16) for kind in reversed(threats.KINDS)}
        lead = canvas.width_of(heading, theme.LABEL) + canvas.pad
        box = pygame.Rect(0, 0, lead + sum(kinds.values()) + canvas.pad, canvas.px(30))
        box.topright = room.right - canvas.gap, room.top + canvas.gap
        floating(canvas, box)
        cut_left(box, canvas.pad)
        canvas.text(heading, cut_left(box, lead), theme.LABEL, theme.QUIET)
        for kind, width in kinds.items():
            entry = cut_left(box, width)
            canvas.stamp(threats.swatch(kind, size), cut_left(entry, size).center)
            cut_left(entry, canvas.px(4))
            canvas.text(kind, entry, theme.LABEL)


class Ruler:
    HELP = "Ruler: point at a square. Click, or press Enter, to measure from there. Esc puts it away."

    def __init__(self) -> None:
        self.start: Square | None = None  # None while it is put away

    def lay(self, point: Point) -> None:
        self.start = square_of(point)

    def put_away(self) -> None:
        self.start = None

    def draw(self, surface: pygame.Surface, camera: Camera, end: Point | None) -> None:
        if self.start:
            draw_ruler(surface, camera, self.start, square_of(end) if end else self.start)
