"""Selecting a part of the map, to copy, turn, mirror or clear it."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from game.board.base import Base
from game.board.map import Wall
from game.disk.errors import FileError
from game.render.overlays import GOLD, IVORY, draw_ring
from game.render.shapes import Point
from game.ui.canvas import Column
from game.ui.controls import buttons, heading, remark
from game.ui.dialogs import show_faults
from game.ui.editor.context import EditorContext
from game.ui.editor.converting import ask_about_rules
from game.ui.editor.drafts import clips, shapes
from game.ui.editor.drafts.contents import Contents, size_of
from game.ui.editor.drafts.draft import Draft
from game.ui.editor.drafts.figures import stands
from game.ui.editor.drafts.ground import grid_of, map_of
from game.ui.editor.drafts.groups import names_gone
from game.ui.editor.drafts.pictures import copy_pictures, with_pictures_renamed
from game.ui.editor.map_preview import DOOR, WALL, WINDOW, draw_box, draw_line, lay_paint
from game.ui.editor.panel import Panel
from game.ui.editor.removing import ask_first, change_and_tell, resize
from game.ui.widgets import Button


class SelectionPanel(Panel):
    name = "Select"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._marked: Base | None = None
        self._clip: Contents | None = None
        self._folder = context.draft.place.parent  # where the clip's pictures are
        self._cut_from: Draft | None = None  # until it is pasted
        self._is_pasting = False

    @property
    def _area(self) -> Base | None:
        """An undo may have shrunk the map from under it."""
        area, size = self._marked, self.context.map
        return area if area and (area.x + area.width - 1, area.y + area.height - 1) in size else None

    @property
    def hint(self) -> str:
        if self._is_pasting:
            return "Click to set the copy down. R turns it, M mirrors it, and Esc puts it away."
        return "Drag a box round part of the map."

    def keys(self) -> list[Button]:
        area, can_turn = self._area, self._area or self._is_pasting
        return [
            Button("Copy", self._copy if area else None, "Ctrl+C"),
            Button("Cut", self._cut if area else None, "Ctrl+X"),
            Button("Paste", self._paste if self._clip else None, "Ctrl+V", is_on=self._is_pasting),
            Button("Clear", self._clear if area else None, "Delete"),
            Button("Rotate", partial(self._turn, clips.rotated) if can_turn else None, "R"),
            Button("Mirror", partial(self._turn, clips.mirrored) if can_turn else None, "M"),
            Button("All", self._select_all, "Ctrl+A"),
            Button("Crop the map", self._crop if area else None),
        ]

    def draw(self, column: Column) -> None:
        all_of, area = self.keys(), self._area
        heading(column, f"{area.width} \N{MULTIPLICATION SIGN} {area.height} squares" if area else "Nothing selected")
        for first in range(0, len(all_of), 2):
            buttons(column, *all_of[first : first + 2])
        column.skip()
        remark(column, "A selection takes its terrain, heights, walls, doors, lights, notes and figures with it.")
        remark(column, "To move something, cut it and paste it. A copy can be pasted into another scenario.")

    def drag(self, start: Point, point: Point) -> None:
        if not self._is_pasting:
            self._marked = shapes.between(self.square(start), self.square(point))

    def release(self, start: Point, end: Point) -> None:
        if not (self._is_pasting and self._clip):
            return
        context, clip, place = self.context, self._clip, self._landing(self._clip, end)
        self._is_pasting = False
        try:
            clip = with_pictures_renamed(clip, copy_pictures(clip, self._folder, context.draft.place.parent))
        except FileError as error:
            show_faults(self.host, "A figure's picture cannot be copied", error)
            return

        def go(converted: Contents) -> None:
            self._set_down("Pasting here", self._pinned(place), converted, place, self._cut_from is context.draft)

        title, rules = f"Paste these figures under the {context.rules.name} rules?", context.rules.name
        if clip.get("figures"):
            ask_about_rules(self.host, title, "Paste", clip, rules, go)
        else:
            go(clip)

    def _set_down(self, doing: str, contents: Contents, clip: Contents, place: Base, is_moved: bool) -> None:
        def done() -> None:
            self._marked, self._cut_from = place, None
            if place.width > self.context.map.width or place.height > self.context.map.height:
                self.host.tell("The copy is larger than the map, so part of it is left off.")

        gone = names_gone(contents, clips.cleared(contents, place))
        is_moved = is_moved and len(names_gone(clip, contents)) == len(names_gone(clip, {}))  # the cut was not undone
        ask_first(self.context, doing, clips.pasted(contents, clip, *place.corner, is_moved=is_moved), gone, done)

    def _pinned(self, *areas: Base) -> Contents:
        return self.context.pinned(lambda stand: any(clips.lies_in(area, stand.base) for area in areas))

    def cancel(self) -> bool:
        was_busy = self._is_pasting or self._area is not None
        self._is_pasting, self._marked = False, None
        return was_busy

    def _select_all(self) -> None:
        self._marked = Base(0, 0, *size_of(self.context.contents))

    def _copy(self) -> None:
        assert self._area
        self._clip = clips.copied(self._pinned(self._area), self._area)
        self._folder, self._cut_from = self.context.draft.place.parent, None

    def _cut(self) -> None:
        self._copy()
        self._clear("Cutting")
        self._cut_from = self.context.draft

    def _clear(self, doing: str = "Clearing") -> None:
        context, area, camera = self.context, self._area, self.context.camera
        assert area
        contents = clips.cleared(self._pinned(area), area)
        gone = names_gone(context.contents, contents)
        if all(camera.viewport.colliderect(camera.rect(stand.base)) for stand in context.stands if stand.name in gone):
            change_and_tell(context, contents, gone)
        else:
            ask_first(context, doing, contents, gone)

    def _crop(self) -> None:
        assert self._area
        resize(self.context, "Cropping the map", self._area, self.cancel)

    def _paste(self) -> None:
        self._is_pasting, self._marked = True, None

    def _turn(self, turn: Callable[[Contents], Contents]) -> None:
        if self._is_pasting and self._clip:
            self._clip = turn(self._clip)
        elif area := self._area:
            clip = turn(clips.copied(self._pinned(area), area))
            place = self._landing(clip, area.centre)
            if place.width > self.context.map.width or place.height > self.context.map.height:
                self.host.tell("Turned, it would not fit on the map. Make the map larger first.")
                return
            place = area if place[2:] == area[2:] else place
            self._set_down("Rotating this", clips.cleared(self._pinned(area, place), area), clip, place, True)

    def _landing(self, clip: Contents, point: Point) -> Base:
        """Centred on the point, but on the map if it fits."""
        (width, height), (x, y), size = size_of(clip), self.square(point), self.context.map
        x, y = min(x - width // 2, size.width - width), min(y - height // 2, size.height - height)
        return Base(max(x, 0), max(y, 0), width, height)

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        camera, size = self.context.camera, self.context.map
        if self._area:
            draw_box(surface, camera.rect(self._area), GOLD)
        if not (self._is_pasting and self._clip and point):
            return
        x, y, width, height = place = self._landing(self._clip, point)
        wet, part = np.zeros((size.height, size.width), np.uint8), map_of(self._clip)
        wet[y : y + height, x : x + width] = grid_of(self._clip, "rows")[: size.height, : size.width]
        lay_paint(surface, camera, wet, size.ground)
        for walls, colour in (part.walls, WALL), (part.windows, WINDOW), ([door.wall for door in part.doors], DOOR):
            for wall in walls:
                draw_line(surface, camera, Wall(wall.x1 + x, wall.y1 + y, wall.x2 + x, wall.y2 + y), colour)
        for stand in stands(self._clip):
            draw_ring(surface, camera, camera.rect(stand.base.shifted(x, y)), IVORY)
        draw_box(surface, camera.rect(place), GOLD)
