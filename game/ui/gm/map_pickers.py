"""The columns of the GM's panel that pick something on its map: a square, a room, a rectangle or a door."""

import math
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import pygame

from game.board.base import Base, Square
from game.board.bits import mask_of_bits
from game.board.board import Board
from game.board.rooms import room_around
from game.engine.rulings import RulingField
from game.render.shapes import Point
from game.ui.canvas import Canvas, cut_left
from game.ui.gm.gm_map import GmMap
from game.ui.gm.pickers import ListPicker, Picker
from game.ui.keys import LastPress

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class SquarePicker(Picker):
    share = 2.8

    def __init__(self, label: str, gm_map: GmMap, value: Square, pick: Callable[[Any], None]) -> None:
        super().__init__(label, value, pick)
        self.gm_map: GmMap = gm_map

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        x, y = self.value
        self.gm_map.draw(canvas, room, Base(x, y), f"{x},{y}. Click, or use the arrows.", self._set, self._shaded())

    def on_key(self, key: str) -> bool:
        if key in _ARROWS:
            self._set((self.value[0] + _ARROWS[key][0], self.value[1] + _ARROWS[key][1]))
        return key in _ARROWS

    def _set(self, point: Point) -> None:
        self._pick(self.gm_map.nearest_square(point))

    def _shaded(self) -> Collection[Square]:
        """Return the other squares that the picked one stands for."""
        return ()


class RoomPicker(SquarePicker):
    """Picks a square, and shades the room that it is in."""

    def __init__(self, label: str, gm_map: GmMap, value: Square, pick: Callable[[Any], None]) -> None:
        super().__init__(label, gm_map, value, pick)
        self._board, self._room = Board(gm_map.map), (None, frozenset[Square]())

    def _shaded(self) -> Collection[Square]:
        if self._room[0] != self.value:
            rows, columns = np.nonzero(mask_of_bits(self._board, room_around(self._board, self.value)))
            self._room = self.value, frozenset(zip(columns.tolist(), rows.tolist(), strict=True))
        return self._room[1]


class RectanglePicker(Picker):
    """Picks a rectangle by a drag from corner to corner."""

    share = 2.8

    def __init__(self, label: str, gm_map: GmMap, value: Base, pick: Callable[[Any], None]) -> None:
        super().__init__(label, value, pick)
        self.gm_map: GmMap = gm_map
        self._start, self._end = value.corner, (value.x + value.width - 1, value.y + value.height - 1)

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        x, y, width, height = self.value
        note = f"{width}x{height} at {x},{y}. Drag, or use the arrows with Shift."
        self.gm_map.draw(canvas, room, self.value, note, self._drag_to, self.value.squares())

    def on_key(self, key: str) -> bool:
        """Move the rectangle with an arrow, or with Shift move only its second corner."""
        if key in _ARROWS:
            (dx, dy), nearest = _ARROWS[key], self.gm_map.nearest_square
            if not LastPress.has_shift:
                self._start = nearest((self._start[0] + dx, self._start[1] + dy))
            self._set_end(nearest((self._end[0] + dx, self._end[1] + dy)))
        return key in _ARROWS

    def _drag_to(self, point: Point) -> None:
        square = self.gm_map.nearest_square(point)
        if self.gm_map.is_new_drag:
            self._start = square
        self._set_end(square)

    def _set_end(self, square: Square) -> None:
        self._end = square
        (left, right), (top, bottom) = map(sorted, zip(self._start, square, strict=True))
        self._pick(Base(left, top, right - left + 1, bottom - top + 1))


class DoorPicker(ListPicker):
    """Picks one of the map's doors, from a list or on the map."""

    share = 5.0

    def __init__(self, ruling_field: RulingField, gm_map: GmMap, value: str, pick: Callable[[Any], None]) -> None:
        super().__init__(ruling_field.label, ruling_field.choices, value, pick)
        self.gm_map: GmMap = gm_map
        walls = (door.wall for door in gm_map.map.doors)
        places = (Base(x1, y1, x2 - x1, y2 - y1) for x1, y1, x2, y2 in walls)
        self._places = dict(zip(ruling_field.choices, places, strict=True))

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        super().draw(canvas, cut_left(room, canvas.px(170)))
        cut_left(room, canvas.pad)
        self.gm_map.draw(canvas, room, self._places[self.value], "Click a door.", self._pick_nearest)

    def _pick_nearest(self, point: Point) -> None:
        self._pick(min(self._places, key=lambda door: math.dist(self._places[door].centre, point)))
