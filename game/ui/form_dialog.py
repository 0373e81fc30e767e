"""A dialog whose rows are text fields and choices. Up, Down and Tab go from row to row."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.ui import theme
from game.ui.canvas import Canvas, Column, Spot, cut_left
from game.ui.dialogs import Dialog
from game.ui.keys import LastPress
from game.ui.option_rows import OptionRow
from game.ui.screen import Host
from game.ui.textbox import TextBox
from game.ui.widgets import Button

_WIDTH, _LABELS, _ROW = 780, 256, 38


class TextRow(NamedTuple):
    """A label and a text field."""

    label: str
    box: TextBox


class FormDialog(Dialog):
    """Enter submits the form. `fault` is shown above the rows, to say why what was submitted will not do."""

    def __init__(self, host: Host, title: str, verb: str, other_buttons: Sequence[Button] = ()) -> None:
        super().__init__(host, title, self._draw_content, [Button("Cancel", None, "Esc"), *other_buttons], _WIDTH)
        self.buttons.append(Button(verb, self.submit, "Enter", is_main=True))
        self.introduction = self.footnote = self.fault = ""
        self._focus = 0

    @abstractmethod
    def rows(self) -> Sequence[TextRow | OptionRow]:
        """Return the rows as they are now. It is called for every frame."""

    @abstractmethod
    def submit(self) -> None:
        """Act on the form and close the dialog, or else call `refuse`."""

    def refuse(self, fault: str) -> None:
        """Keep the dialog open, and say why what was submitted will not do."""
        self.fault, self._scroll.offset = fault, 0

    def on_key(self, key: str) -> None:
        row = self._focused_row
        if key in ("Up", "Down", "Tab"):
            is_back = key == "Up" or (key == "Tab" and LastPress.has_shift)
            self._focus_on((self._focus + (-1 if is_back else 1)) % len(self.rows()))
        elif isinstance(row, OptionRow) and key in ("Left", "Right", "Space"):
            row.step(-1 if key == "Left" else 1)
        elif not (isinstance(row, TextRow) and row.box.on_key(key)):
            super().on_key(key)

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT and isinstance(row := self._focused_row, TextRow):
            row.box.type(event.text)

    @property
    def _focused_row(self) -> TextRow | OptionRow:
        rows = self.rows()
        return rows[min(self._focus, len(rows) - 1)]

    def _focus_on(self, number: int) -> None:
        self._focus = number
        self.scroll_to_row(number)

    def _draw_content(self, column: Column) -> None:
        canvas, rows = column.canvas, self.rows()
        if self.introduction:
            column.paragraph(self.introduction, colour=theme.QUIET)
            column.skip(theme.PAD)
        if self.fault:
            column.marked_paragraph(self.fault, theme.GRAVE)
            column.skip(theme.PAD)
        self.row_places = [column.take(canvas.px(_ROW)) for _ in rows]
        for number, (row, place) in enumerate(zip(rows, self.row_places, strict=True)):
            if canvas.shows(place):
                self._draw_row(canvas, place.copy(), row, number)
        column.skip(theme.PAD)
        column.paragraph(f"{self.footnote} Tab and the arrow keys choose.".strip(), theme.SMALL, theme.QUIET)

    def _draw_row(self, canvas: Canvas, room: pygame.Rect, row: TextRow | OptionRow, number: int) -> None:
        has_focus = number == self._focus
        if has_focus:
            canvas.plate(room, theme.BACKDROP, theme.EDGE)
        room.inflate_ip(-canvas.px(8), -canvas.px(8))
        cut_left(room, canvas.gap)
        canvas.text(
            row.label, cut_left(room, canvas.px(_LABELS)), theme.STRONG, theme.GOLD if has_focus else theme.TEXT
        )
        if isinstance(row, OptionRow):
            row.draw_values_or_stepper(canvas, room)
            return
        canvas.plate(room, theme.BACKDROP, theme.GOLD if has_focus else theme.EDGE)
        row.box.draw(canvas, room.inflate(-2 * canvas.gap, -canvas.gap), has_focus=has_focus)
        if not has_focus:
            canvas.add(Spot(room, row.label, partial(self._focus_on, number)))
