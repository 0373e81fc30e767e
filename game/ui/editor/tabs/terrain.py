"""The Terrain tab, which paints terrain and heights."""

from functools import partial

import numpy as np
import pygame

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import TERRAIN
from game.board.scale import metres_text
from game.render.overlays import GOLD, IVORY, Shading
from game.render.shapes import Point, draw_centred
from game.render.text import TextStyle, outlined_text_image
from game.ui.canvas import Column
from game.ui.controls import draw_buttons, draw_heading, draw_stepper, draw_tile, take_tile_grid
from game.ui.editor import map_preview
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts import shapes
from game.ui.editor.drafts.map_edits import build_walls, paint_areas
from game.ui.editor.tabs.base import ToolTab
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


class TerrainTab(ToolTab):
    name, tools = "Terrain", _TOOLS

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._width = 1
        self._symbol, self._level = "t", 1
        self._is_painting_heights = False
        self._trail: list[Square] = []
        self._stroke: list[Base] = []
        self._stroke_preview = np.zeros((0, 0), np.uint8)

    def draw_controls(self, column: Column) -> None:
        canvas = column.canvas
        tools = self.shortcut_buttons()
        draw_buttons(column, *tools[:2], tools[4])
        draw_buttons(column, *tools[2:4])
        draw_stepper(column, "Brush width", self._width, range(1, 10), partial(setattr, self, "_width"))
        draw_heading(column, "Terrain")
        for (symbol, terrain), rect in zip(TERRAIN.items(), take_tile_grid(column, len(TERRAIN), 4, 66), strict=True):
            cost = "solid" if terrain.is_solid else f"{metres_text(terrain.cost * self.context.map.square)} to enter"
            is_on = symbol == self._symbol and not self._is_painting_heights
            label = _LABELS.get(symbol, terrain.name.capitalize())
            hint = f"{terrain.name.capitalize()}: {cost}."
            draw_tile(canvas, rect, label, is_on, partial(self._choose_terrain, symbol), hint)
            swatch = map_preview.swatch(symbol, self.context.map.ground, canvas.px(40))
            canvas.stamp(swatch, (rect.centerx, rect.top + canvas.px(25)))
        draw_heading(column, "High ground")
        raise_it = Button("Paint heights", partial(self._choose_height, self._level), is_on=self._is_painting_heights)
        draw_buttons(column, raise_it)
        draw_stepper(column, "Height", self._level, range(10), self._choose_height, f"{2 * self._level} m")

    def _choose_terrain(self, symbol: str) -> None:
        self._symbol, self._is_painting_heights = symbol, False

    def _choose_height(self, level: int) -> None:
        self._level, self._is_painting_heights = level, True

    @property
    def _builds_thin_walls(self) -> bool:
        """Say whether a drag draws a room with thin walls round a painted floor, not walls of solid squares."""
        return self._tool == "Room" and (self._is_painting_heights or not TERRAIN[self._symbol].is_solid)

    def on_drag(self, start: Point, point: Point) -> None:
        """Work out the squares that the stroke covers so far."""
        first, here = self.nearest_square(start), self.nearest_square(point)
        if not self._trail or self._tool != "Brush":
            self._stroke = []
            self._stroke_preview = np.zeros((self.context.map.height, self.context.map.width), np.uint8)
        area = shapes.box_between(first, here)
        if self._tool in ("Brush", "Line"):
            since = self._trail[-1] if self._trail and self._tool == "Brush" else first
            fresh = shapes.brush_areas(shapes.squares_on_line(since, here), self._width)
        elif self._tool == "Fill":
            fresh = []
        else:
            fresh = [area] if self._tool == "Rectangle" or self._builds_thin_walls else shapes.border_strips(area)
        self._trail.append(here)
        self._stroke += fresh
        for x, y, width, height in fresh:
            self._stroke_preview[max(y, 0) : y + height, max(x, 0) : x + width] = ord(self._symbol)

    def on_release(self, start: Point, end: Point) -> None:
        """Paint the finished stroke onto the map, as one edit."""
        context, stroke = self.context, self._stroke
        self.cancel_action()
        if not (self.is_on_map(start) or self.is_on_map(end)) and self.dragged_box(start, end)[2:] == (1, 1):
            return
        if self._tool == "Fill":
            stroke = shapes.flood_fill(context.map, self.nearest_square(end), by_height=self._is_painting_heights)
        if self._is_painting_heights:
            contents = paint_areas(context.contents, "heights", stroke, str(self._level or "."))
        else:
            contents = paint_areas(context.contents, "rows", stroke, self._symbol)
        if self._builds_thin_walls and stroke:
            x, y, width, height = stroke[0]
            contents = build_walls(contents, shapes.walls_round_box(x, y, x + width, y + height), "walls")
        context.change(contents)

    def cancel_action(self) -> bool:
        self._trail, self._stroke = [], []
        return False

    def draw_on_map(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        """Preview the squares that are being painted and the brush, and number the heights while painting those."""
        camera, battlefield = self.context.camera, self.context.map
        if self._is_painting_heights and battlefield.heights and camera.scale >= _SMALLEST_NUMBERED:
            for square in map_preview.visible_squares_of(camera, Board(battlefield).levels):
                number = outlined_text_image(
                    str(2 * battlefield.level(square)), TextStyle(camera.scale * 2 // 5 + 3, True), IVORY
                )
                draw_centred(surface, number, camera.rect(Base(*square)).center)
        if self._stroke and self._is_painting_heights:
            map_preview.shade_mask(surface, camera, self._stroke_preview, _HIGH)
        elif self._stroke:
            map_preview.draw_terrain_swatches(surface, camera, self._stroke_preview, battlefield.ground)
        if self._stroke and self._builds_thin_walls:
            x, y, width, height = self._stroke[0]
            for wall in shapes.walls_round_box(x, y, x + width, y + height):
                map_preview.draw_wall_line(surface, camera, wall, map_preview.WALL)
        if point and self.is_on_map(point):
            width = self._width if self._tool in ("Brush", "Line") else 1
            map_preview.draw_outline(
                surface, camera.rect(shapes.brush_areas([self.nearest_square(point)], width)[0]), GOLD
            )
