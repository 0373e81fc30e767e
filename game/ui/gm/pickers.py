"""The columns of the GM's panel: what they all share, and those that pick from a list or set a number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

import pygame

from game.engine.rulings import Group, RulingField, RulingKind
from game.ui import theme
from game.ui.canvas import Canvas, Spot, cut_left, cut_top
from game.ui.gm.gm_map import GmMap
from game.ui.widgets import Button, Scroll

ROW = 26
_LEAPS = {"Up": -1, "Down": 1, "PgUp": -10, "PgDn": 10, "Home": -100_000, "End": 100_000}


class Picker(ABC):
    """Shows `value`, and hands a new one to `pick`."""

    share = 1.0  # of the panel's width, beside the others
    gm_map: GmMap | None = None  # if it shows the map
    height: int | None = None  # all that it needs, if it need not have a whole column
    takes_enter = False  # while it has the focus
    has_focus = False  # the panel keeps this up to date

    def __init__(self, label: str, value: Any, pick: Callable[[Any], None]) -> None:
        self.label, self.value, self._pick = label, value, pick

    @abstractmethod
    def draw(self, canvas: Canvas, room: pygame.Rect) -> None: ...

    @abstractmethod
    def on_key(self, key: str) -> bool:
        """Act on a key, and say whether it was one of this picker's."""

    def on_text(self, typed: str) -> None:  # noqa: B027
        """Take typed characters, if this picker has a text field."""


class ListPicker(Picker):
    def __init__(self, label: str, choices: Sequence[str], value: str | None, pick: Callable[[Any], None]) -> None:
        super().__init__(label, value, pick)
        self.choices, self._scroll = choices, Scroll()
        self.height = ROW * max(len(choices), 1)
        self._revealed: str | None = None

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        room = room.move_to(width=room.width - canvas.gap)
        if not self.choices:
            canvas.text("There are none.", cut_top(room, canvas.px(ROW)), colour=theme.QUIET)
        elif self.value != self._revealed and self.value in self.choices:
            with self._scroll.column(canvas, room) as column:  # it must know its length before it can scroll
                column.take(len(self.choices) * canvas.px(ROW))
            top = room.top - self._scroll.offset + self.choices.index(self.value) * canvas.px(ROW)
            self._scroll.reveal(pygame.Rect(room.left, top, 1, canvas.px(ROW)).inflate(0, canvas.px(2 * ROW)), room)
            canvas.fill(room.move_to(width=room.width + canvas.px(10)), theme.PANEL)
            self._revealed = self.value
        with self._scroll.column(canvas, room) as column:
            for choice in self.choices:
                if canvas.shows(row := column.take(canvas.px(ROW))):
                    self._draw_row(canvas, row, choice)

    def _draw_row(self, canvas: Canvas, row: pygame.Rect, choice: str) -> None:
        is_picked = choice == self.value
        if is_picked or canvas.is_pointed_at(row):
            canvas.plate(row, theme.LIT if is_picked else theme.RAISED, theme.GOLD if is_picked else None)
        canvas.add(Spot(row, choice, partial(self._pick, choice)))
        words = choice[:1].upper() + choice[1:] if choice.islower() else choice
        canvas.text(words, row.inflate(-2 * canvas.px(8), 0), theme.STRONG if is_picked else theme.BODY)

    def on_key(self, key: str) -> bool:
        """Move through the list, and say whether the key did. A letter goes to the next choice starting with it."""
        choices = self.choices
        here = choices.index(self.value) if self.value in choices else 0
        if key in _LEAPS and choices:
            self._pick(choices[min(max(here + _LEAPS[key], 0), len(choices) - 1)])
            return True
        onward = (*choices[here + 1 :], *choices[: here + 1]) if len(key) == 1 else ()
        if found := next((choice for choice in onward if choice.upper().startswith(key)), None):
            self._pick(found)
        return bool(found)


class NumberPicker(Picker):
    def __init__(self, ruling_field: RulingField, value: int, pick: Callable[[Any], None]) -> None:
        super().__init__(ruling_field.label, value, pick)
        self.ruling_field, self._typed = ruling_field, ""
        self.height = 52 + 2 * (theme.GAP + theme.BUTTON) + ROW

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        low, high = self.ruling_field.low, self.ruling_field.high
        room = room.move_to(width=min(room.width, canvas.px(200)))
        field = cut_top(room, canvas.px(52))
        canvas.plate(field, theme.BACKDROP, theme.EDGE)
        canvas.text("-" if self._typed == "-" else str(self.value), field, theme.TITLE, align="center")
        canvas.add(Spot(field, wheel=lambda notches: self._add(round(notches))))
        for size in (1, 10) if high - low > 20 else (1,):
            cut_top(room, canvas.gap)
            row = cut_top(room, canvas.px(theme.BUTTON))
            less = cut_left(row, (row.width - canvas.gap) // 2)
            cut_left(row, canvas.gap)
            Button(f"-{size}", partial(self._add, -size) if self.value > low else None).draw(canvas, less)
            Button(f"+{size}", partial(self._add, size) if self.value < high else None).draw(canvas, row)
        canvas.text(f"From {low} to {high}", cut_top(room, canvas.px(ROW)), theme.SMALL, theme.QUIET, "center")

    def on_key(self, key: str) -> bool:
        if key in _LEAPS:
            self._add(-_LEAPS[key])
        elif key in ("-", "Backspace") or (len(key) == 1 and key in "0123456789"):
            self._typed = "-" if key == "-" else self._typed[:-1] if key == "Backspace" else self._typed[:4] + key
            self._set(int(self._typed) if self._typed.strip("-") else 0)
        else:
            return False
        return True

    def _add(self, by: int) -> None:
        self._typed = ""
        self._set(self.value + by)

    def _set(self, value: int) -> None:
        """Pick this number, or the nearest one in range."""
        self._pick(min(max(value, self.ruling_field.low), self.ruling_field.high))


class KindPicker(ListPicker):
    """Picks the kind of ruling, from two columns with a heading over each group."""

    def __init__(self, kinds: Sequence[RulingKind], value: str, pick: Callable[[Any], None]) -> None:
        self._groups = {group: [kind.label for kind in kinds if kind.group == group] for group in get_args(Group)}
        super().__init__("Ruling", [label for labels in self._groups.values() for label in labels], value, pick)
        groups = [group for group, labels in self._groups.items() if labels]
        splits = ((groups[:number], groups[number:]) for number in range(len(groups)))
        self._halves = min(splits, key=lambda halves: max(map(self._rows_in, halves)))
        self.height = ROW * max(map(self._rows_in, self._halves))

    def _rows_in(self, groups: Sequence[str]) -> int:
        """Count the rows that these groups take, with their headings."""
        return sum(1 + len(self._groups[group]) for group in groups)

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        with self._scroll.column(canvas, room) as column:
            both = column.take(canvas.px(ROW) * max(map(self._rows_in, self._halves)))
            for groups, half in zip(self._halves, (cut_left(both, both.width * 11 // 20), both), strict=True):
                for group in groups:
                    heading = cut_top(half, canvas.px(ROW)).move(canvas.px(8), canvas.px(3))
                    canvas.text(group.upper(), heading, theme.LABEL, theme.FAINT)
                    for label in self._groups[group]:
                        self._draw_row(canvas, cut_top(half, canvas.px(ROW)), label)
