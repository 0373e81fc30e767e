"""Thin walls, doors and windows along the grid's lines; lights and the GM's notes on its squares."""

import math
from functools import partial

import pygame

from game.board.base import Base, Square
from game.board.map import Wall
from game.render.overlays import DANGER, GOLD
from game.render.shapes import Point
from game.scenario.maps import DOOR_KIND, DOOR_STATE, LIGHT_RADIUS
from game.ui.canvas import Column
from game.ui.controls import buttons, choice, heading, remark, stepper
from game.ui.editor.asking import ProseDialog
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts import shapes
from game.ui.editor.drafts.ground import Partition, built, doors_on, mark_at, marked, note_at, with_door
from game.ui.editor.map_preview import DOOR, WALL, WINDOW, draw_box, draw_line
from game.ui.editor.panel import ToolPanel

_TOOLS = {
    "Wall": ("W", "Click an edge, or drag along a grid line. Drag across for all four walls of a room."),
    "Door": ("D", "Click an edge, or drag along it for a wide door. Click a door to change all of it."),
    "Window": ("I", "Click an edge, or drag along it. A window stops feet, but not eyes or arrows."),
    "Erase": ("E", "Click an edge, a light or a note, or drag a box round all that is to go."),
    "Light": ("L", "Click a square to set a light on it, or to take one away."),
    "Note": ("N", "Click a square to write a note that only the GM sees."),
}
_BUILDS: dict[str, Partition] = {"Wall": "walls", "Door": "doors", "Window": "windows", "Erase": "none"}
_COLOURS = {"Wall": WALL, "Door": DOOR, "Window": WINDOW, "Erase": DANGER}
_CLICK = 0.5  # squares that the pointer may stray in a click


class WallsPanel(ToolPanel):
    name, tools = "Walls", _TOOLS

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._state, self._kind, self._radius = DOOR_STATE.default, DOOR_KIND.default, LIGHT_RADIUS.default
        self._changing, self._just_chosen = {"state"}, set[str]()  # keys of a door

    def draw(self, column: Column) -> None:
        tools = self.keys()
        buttons(column, *tools[:4])
        heading(column, DOOR_STATE.label)
        choice(column, DOOR_STATE.choices, self._state, partial(self._choose_for_doors, "state"))
        column.skip(4)
        choice(column, DOOR_KIND.choices, self._kind, partial(self._choose_for_doors, "kind"))
        heading(column, "On a square")
        buttons(column, *tools[4:])
        choose = partial(self._set, "Light", "_radius")
        stepper(column, LIGHT_RADIUS.label, self._radius, range(2, 61, 2), choose, f"{self._radius} m")
        remark(column, "Lights matter on a dim or dark map; the Map tab sets that. Players never see notes.")

    def _set(self, tool: str, name: str, value: object) -> None:
        self._tool = tool
        setattr(self, name, value)

    def _choose_for_doors(self, key: str, value: str) -> None:
        self._set("Door", f"_{key}", value)
        self._just_chosen.add(key)

    def release(self, start: Point, end: Point) -> None:
        context, square = self.context, self.square(end)
        contents = context.contents
        if self._tool == "Light" and self.is_on_map(end):
            light = mark_at(contents, "lights", square)
            is_same = light and light.get("radius", LIGHT_RADIUS.default) == self._radius
            context.change(marked(contents, "lights", square, **({} if is_same else {"radius": self._radius})))
        elif self._tool == "Note" and self.is_on_map(end):
            self._ask_for_note(square)
        elif self._tool == "Door":
            for line in self._lines(start, end):
                self._hang_door(line)
        elif self._tool in _BUILDS:
            swept = self._swept(start, end)
            for kind in ("lights", "notes") if self._tool == "Erase" else ():
                for mark in contents["map"].get(kind, ()):
                    if swept.covers(mark["at"]):
                        contents = marked(contents, kind, tuple(mark["at"]))
            if contents is context.contents or math.dist(start, end) >= _CLICK:
                contents = built(contents, self._lines(start, end), _BUILDS[self._tool])
            context.change(contents)

    def _hang_door(self, line: Wall) -> None:
        """A door that is there already takes only what was last chosen, so that locking an iron one leaves it iron."""
        context, was_there = self.context, bool(doors_on(self.context.contents, line))
        new = {"state": self._state, "kind": self._kind if self._kind != DOOR_KIND.default else None}
        self._changing, self._just_chosen = self._just_chosen or self._changing, set()
        context.change(with_door(context.contents, line, new, {key: new[key] for key in new if key in self._changing}))
        if was_there:
            door = doors_on(context.contents, line)[0]
            kind, state = (door.get(key.name, key.default) for key in (DOOR_KIND, DOOR_STATE))
            self.host.tell(f"The {kind} door is {state}.")

    def _ask_for_note(self, square: Square) -> None:
        def give(text: str) -> None:
            self.context.change(marked(self.context.contents, "notes", square, **({"text": text} if text else {})))

        text = note_at(self.context.contents, square)
        note = "Only the GM sees it. Leave it empty to take it away."
        self.host.ask(ProseDialog(self.context, f"A note on {list(square)}", note, text, give))

    def _corner(self, point: Point) -> Square:
        size = self.context.map
        return min(max(round(point[0]), 0), size.width), min(max(round(point[1]), 0), size.height)

    def _swept(self, start: Point, end: Point) -> Base:
        if math.dist(start, end) < _CLICK:
            return Base(*self.square(end))
        (x1, x2), (y1, y2) = map(sorted, zip(self._corner(start), self._corner(end), strict=True))
        return Base(x1, y1, x2 - x1, y2 - y1)

    def _lines(self, start: Point, end: Point) -> list[Wall]:
        if math.dist(start, end) < _CLICK:
            (x, y), (line_x, line_y) = self.square(start), self._corner(start)
            is_upright = abs(start[0] - line_x) < abs(start[1] - line_y)
            edge = Wall(line_x, y, line_x, y + 1) if is_upright else Wall(x, line_y, x + 1, line_y)
            return [edge] if math.dist(start, (x + 0.5, y + 0.5)) < 1.2 else []
        x, y, width, height = self._swept(start, end)
        if self._tool == "Erase":
            across = [Wall(x, at, x + width, at) for at in range(y, y + height + 1) if width]
            return across + [Wall(at, y, at, y + height) for at in range(x, x + width + 1) if height]
        if self._tool != "Wall":
            first_x, first_y = self._corner(start)
            x, y, width, height = (x, first_y, width, 0) if width >= height else (first_x, y, 0, height)
        return shapes.fence(x, y, x + width, y + height)

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        camera = self.context.camera
        if not point:
            return
        if self._tool in _BUILDS:
            for wall in self._lines(start or point, point):
                draw_line(surface, camera, wall, _COLOURS[self._tool])
        elif self.is_on_map(point):
            rect = camera.rect(Base(*self.square(point)))
            draw_box(surface, rect, GOLD)
            if self._tool == "Light":
                pygame.draw.rect(surface, GOLD, rect.inflate([self._radius * camera.scale] * 2), 1)
