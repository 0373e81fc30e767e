"""The Walls tab: thin walls, doors and windows on the grid's lines, and lights and the GM's notes on its squares."""

import math
from functools import partial

import pygame

from game.board.base import Base, Square
from game.board.map import Wall
from game.board.scale import metres_text
from game.render.overlays import DANGER, GOLD
from game.render.shapes import Point
from game.scenario.maps import DOOR_KIND, DOOR_STATE, LIGHT_RADIUS
from game.ui.canvas import Column
from game.ui.controls import draw_buttons, draw_choice, draw_heading, draw_remark, draw_stepper
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts import map_edits, shapes
from game.ui.editor.map_preview import DOOR, WALL, WINDOW, draw_outline, draw_wall_line
from game.ui.editor.tabs.base import ToolTab
from game.ui.editor.text_dialogs import LongTextDialog
from game.view.words import counted

_TOOLS = {
    "Wall": ("W", "Click an edge, or drag along a grid line. Drag across for all four walls of a room."),
    "Door": ("D", "Click an edge, or drag along it for a wide door. Click a door to change all of it."),
    "Window": ("I", "Click an edge, or drag along it. A window stops feet, but not eyes or arrows."),
    "Erase": ("E", "Click an edge, a light or a note, or drag a box round all that is to go."),
    "Light": ("L", "Click a square to set a light on it, or to take one away."),
    "Note": ("N", "Click a square to write a note that only the GM sees."),
}
_BUILDS: dict[str, map_edits.WallKind] = {"Wall": "walls", "Door": "doors", "Window": "windows", "Erase": "none"}
_COLOURS = {"Wall": WALL, "Door": DOOR, "Window": WINDOW, "Erase": DANGER}
_WIDEST_LIGHT = 60  # metres
_CLICK = 0.5  # squares that the pointer may stray in a click


class WallsTab(ToolTab):
    name, tools = "Walls", _TOOLS

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._state, self._kind, self._radius = DOOR_STATE.default, DOOR_KIND.default, LIGHT_RADIUS.default
        # The keys that a click changes in an existing door, and those that have been chosen since the last click.
        self._changing, self._just_chosen = {"state"}, set[str]()

    def draw_controls(self, column: Column) -> None:
        tools = self.shortcut_buttons()
        draw_buttons(column, *tools[:4])
        draw_heading(column, DOOR_STATE.label)
        draw_choice(column, DOOR_STATE.choices, self._state, partial(self._choose_for_doors, "state"))
        column.skip(4)
        draw_choice(column, DOOR_KIND.choices, self._kind, partial(self._choose_for_doors, "kind"))
        draw_heading(column, "On a square")
        draw_buttons(column, *tools[4:])
        choose = partial(self._set_tool_and_attribute, "Light", "_radius")
        square = self.context.map.square
        radii = range(int(square), _WIDEST_LIGHT + 1, int(square))
        draw_stepper(column, LIGHT_RADIUS.label, self._radius, radii, choose, metres_text(self._radius))
        draw_remark(column, f"That is {counted(int(self._radius // square), 'square')} of {metres_text(square)}.")
        draw_remark(column, "Lights matter on a dim or dark map; the Map tab sets that. Players never see notes.")

    def _set_tool_and_attribute(self, tool: str, name: str, value: object) -> None:
        """Select a tool, and set one of the tab's settings for it, such as a light's radius."""
        self._tool = tool
        setattr(self, name, value)

    def _choose_for_doors(self, key: str, value: str) -> None:
        """Choose the state or the kind that doors get, and select the Door tool."""
        self._set_tool_and_attribute("Door", f"_{key}", value)
        self._just_chosen.add(key)

    def on_release(self, start: Point, end: Point) -> None:
        """Apply the selected tool to what was clicked or dragged over."""
        context, square = self.context, self.nearest_square(end)
        contents = context.contents
        if self._tool == "Light" and self.is_on_map(end):
            light = map_edits.light_or_note_at(contents, "lights", square)
            is_same = light and light.get("radius", LIGHT_RADIUS.default) == self._radius
            keys = {} if is_same else {"radius": self._radius}
            context.change(map_edits.with_light_or_note(contents, "lights", square, **keys))
        elif self._tool == "Note" and self.is_on_map(end):
            self._ask_for_note(square)
        elif self._tool == "Door":
            for line in self._stroke_lines(start, end):
                self._place_door(line)
        elif self._tool in _BUILDS:
            swept = self._dragged_area(start, end)
            for kind in ("lights", "notes") if self._tool == "Erase" else ():
                for mark in contents["map"].get(kind, ()):
                    if swept.covers(mark["at"]):
                        contents = map_edits.with_light_or_note(contents, kind, tuple(mark["at"]))
            if contents is context.contents or math.dist(start, end) >= _CLICK:
                contents = map_edits.build_walls(contents, self._stroke_lines(start, end), _BUILDS[self._tool])
            context.change(contents)

    def _place_door(self, line: Wall) -> None:
        """Put a door on the line, or give the door that is there the state or kind that was chosen last."""
        context, was_there = self.context, bool(map_edits.doors_on(self.context.contents, line))
        new = {"state": self._state, "kind": self._kind if self._kind != DOOR_KIND.default else None}
        self._changing, self._just_chosen = self._just_chosen or self._changing, set()
        context.change(
            map_edits.with_door(context.contents, line, new, {key: new[key] for key in new if key in self._changing})
        )
        if was_there:
            door = map_edits.doors_on(context.contents, line)[0]
            kind, state = (door.get(key.name, key.default) for key in (DOOR_KIND, DOOR_STATE))
            self.host.tell(f"The {kind} door is {state}.")

    def _ask_for_note(self, square: Square) -> None:
        def set_note(text: str) -> None:
            keys = {"text": text} if text else {}
            self.context.change(map_edits.with_light_or_note(self.context.contents, "notes", square, **keys))

        text = map_edits.note_text_at(self.context.contents, square)
        note = "Only the GM sees it. Leave it empty to take it away."
        self.host.ask(LongTextDialog(self.context, f"A note on {list(square)}", note, text, set_note))

    def _nearest_corner(self, point: Point) -> Square:
        size = self.context.map
        return min(max(round(point[0]), 0), size.width), min(max(round(point[1]), 0), size.height)

    def _dragged_area(self, start: Point, end: Point) -> Base:
        """Return the area between the corners where a drag began and ended, or the square under a click."""
        if math.dist(start, end) < _CLICK:
            return Base(*self.nearest_square(end))
        (x1, x2), (y1, y2) = map(sorted, zip(self._nearest_corner(start), self._nearest_corner(end), strict=True))
        return Base(x1, y1, x2 - x1, y2 - y1)

    def _stroke_lines(self, start: Point, end: Point) -> list[Wall]:
        """Return the grid lines that a click or a drag covers with the selected tool."""
        if math.dist(start, end) < _CLICK:
            (x, y), (line_x, line_y) = self.nearest_square(start), self._nearest_corner(start)
            is_upright = abs(start[0] - line_x) < abs(start[1] - line_y)
            edge = Wall(line_x, y, line_x, y + 1) if is_upright else Wall(x, line_y, x + 1, line_y)
            return [edge] if math.dist(start, (x + 0.5, y + 0.5)) < 1.2 else []
        x, y, width, height = self._dragged_area(start, end)
        if self._tool == "Erase":
            across = [Wall(x, at, x + width, at) for at in range(y, y + height + 1) if width]
            return across + [Wall(at, y, at, y + height) for at in range(x, x + width + 1) if height]
        if self._tool != "Wall":
            first_x, first_y = self._nearest_corner(start)
            x, y, width, height = (x, first_y, width, 0) if width >= height else (first_x, y, 0, height)
        return shapes.walls_round_box(x, y, x + width, y + height)

    def draw_on_map(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        """Preview the walls, windows or doors that the tool would change, or the square for a light or a note."""
        camera = self.context.camera
        if not point:
            return
        if self._tool in _BUILDS:
            for wall in self._stroke_lines(start or point, point):
                draw_wall_line(surface, camera, wall, _COLOURS[self._tool])
        elif self.is_on_map(point):
            rect = camera.rect(Base(*self.nearest_square(point)))
            draw_outline(surface, rect, GOLD)
            if self._tool == "Light":
                pygame.draw.rect(surface, GOLD, rect.inflate([self._radius * camera.scale] * 2), 1)
