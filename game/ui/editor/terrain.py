"""Painting terrain and heights."""

from functools import partial

import numpy as np
import pygame

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import TERRAIN
from game.render.lettering import Type, outlined
from game.render.overlays import GOLD, IVORY, Shading
from game.render.shapes import Point, stamp
from game.ui.canvas import Column
from game.ui.controls import buttons, heading, stepper, tile, tiles
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts import shapes
from game.ui.editor.drafts.ground import built, painted
from game.ui.editor.map_preview import WALL, draw_box, draw_line, lay_paint, marked_in_view, swatch, tint
from game.ui.editor.panel import ToolPanel
from game.ui.widgets import Button

_TOOLS = {
    "Brush": ("B", "Drag to paint."),
    "Line": ("L", "Drag from one end to the other."),
    "Rectangle": ("R", "Drag from corner to corner."),
    "Room": ("O", "Drag out a room. A solid terrain makes thick walls; any other, a floor inside thin ones."),
    "Fill": ("F", "Click to flood all that joins a square and is like it. Walls hold it in."),
}
_LABELS = {
    ".": "Open",
    "_": "Flags",
    "/": "Stairs",
    ":": "Rough",
    "%": "Thicket",
    "w": "Deep",
    "o": "Cover",
    "#": "Wall",
    "t": "Tree",
    "r": "Rock",
}
_HIGH = Shading(GOLD, 0.2, is_edged=False)
_SMALLEST_NUMBERED = 16  # pixels a square


class TerrainPanel(ToolPanel):
    name, tools = "Terrain", _TOOLS

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._width = 1
        self._symbol, self._level = "t", 1
        self._is_raising = False
        self._trail: list[Square] = []
        self._stroke: list[Base] = []
        self._wet = np.zeros((0, 0), np.uint8)

    def draw(self, column: Column) -> None:
        canvas = column.canvas
        tools = self.keys()
        buttons(column, *tools[:2], tools[4])
        buttons(column, *tools[2:4])
        stepper(column, "Brush width", self._width, range(1, 10), partial(setattr, self, "_width"))
        heading(column, "Terrain")
        for (symbol, terrain), rect in zip(TERRAIN.items(), tiles(column, len(TERRAIN), 4, 66), strict=True):
            cost = f"{terrain.metres} m to enter" if terrain.metres else "solid"
            is_on = symbol == self._symbol and not self._is_raising
            label = _LABELS.get(symbol, terrain.name.capitalize())
            tile(canvas, rect, label, is_on, partial(self._pick, symbol), f"{terrain.name.capitalize()}: {cost}.")
            canvas.stamp(
                swatch(symbol, self.context.map.ground, canvas.px(40)), (rect.centerx, rect.top + canvas.px(25))
            )
        heading(column, "High ground")
        raise_it = Button("Paint heights", partial(self._raise, self._level), is_on=self._is_raising)
        buttons(column, raise_it)
        stepper(column, "Height", self._level, range(10), self._raise, f"{2 * self._level} m")

    def _pick(self, symbol: str) -> None:
        self._symbol, self._is_raising = symbol, False

    def _raise(self, level: int) -> None:
        self._level, self._is_raising = level, True

    @property
    def _is_walling(self) -> bool:
        return self._tool == "Room" and (self._is_raising or bool(TERRAIN[self._symbol].metres))

    def drag(self, start: Point, point: Point) -> None:
        first, here = self.square(start), self.square(point)
        if not self._trail or self._tool != "Brush":
            self._stroke, self._wet = [], np.zeros((self.context.map.height, self.context.map.width), np.uint8)
        area = shapes.between(first, here)
        if self._tool in ("Brush", "Line"):
            since = self._trail[-1] if self._trail and self._tool == "Brush" else first
            fresh = shapes.strokes(shapes.line(since, here), self._width)
        elif self._tool == "Fill":
            fresh = []
        else:
            fresh = [area] if self._tool == "Rectangle" or self._is_walling else shapes.rim(area)
        self._trail.append(here)
        self._stroke += fresh
        for x, y, width, height in fresh:
            self._wet[max(y, 0) : y + height, max(x, 0) : x + width] = ord(self._symbol)

    def release(self, start: Point, end: Point) -> None:
        context, stroke = self.context, self._stroke
        self.cancel()
        if not (self.is_on_map(start) or self.is_on_map(end)) and self.square(start) == self.square(end):
            return
        if self._tool == "Fill":
            stroke = shapes.flood(context.map, self.square(end), by_height=self._is_raising)
        if self._is_raising:
            contents = painted(context.contents, "heights", stroke, str(self._level or "."))
        else:
            contents = painted(context.contents, "rows", stroke, self._symbol)
        if self._is_walling and stroke:
            x, y, width, height = stroke[0]
            contents = built(contents, shapes.fence(x, y, x + width, y + height), "walls")
        context.change(contents)

    def cancel(self) -> bool:
        self._trail, self._stroke = [], []
        return False

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        camera, battlefield = self.context.camera, self.context.map
        if self._is_raising and battlefield.heights and camera.scale >= _SMALLEST_NUMBERED:
            for square in marked_in_view(camera, Board(battlefield).levels):
                number = outlined(str(2 * battlefield.level(square)), Type(camera.scale * 2 // 5 + 3, True), IVORY)
                stamp(surface, number, camera.rect(Base(*square)).center)
        if self._stroke and self._is_raising:
            tint(surface, camera, self._wet, _HIGH)
        elif self._stroke:
            lay_paint(surface, camera, self._wet, battlefield.ground)
        if self._stroke and self._is_walling:
            x, y, width, height = self._stroke[0]
            for wall in shapes.fence(x, y, x + width, y + height):
                draw_line(surface, camera, wall, WALL)
        if point and self.is_on_map(point):
            width = self._width if self._tool in ("Brush", "Line") else 1
            draw_box(surface, camera.rect(shapes.strokes([self.square(point)], width)[0]), GOLD)
