"""Dialogs with a text field or a list, which are pygame_gui's. It is slow to load, so import this only when needed."""

import json
import os
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UISelectionList, UITextEntryLine

from game.engine.dice import Roll
from game.files.bundled import ASSETS
from game.files.saves import SUFFIX
from game.render.lettering import font_file, printable
from game.render.shapes import paint
from game.ui import theme
from game.ui.canvas import Canvas, Column
from game.ui.dialogs import Dialog
from game.ui.screen import Host
from game.ui.widgets import Button

_COLOURS = ("BACKDROP", "PANEL", "RAISED", "LIT", "EDGE", "TEXT", "QUIET", "GOLD")
_SETTLING = 0.6  # seconds after any input in which pygame_gui may still be changing its picture
_MOST_FILES = 2000
_PARENT = "../"


def _lenient(method: Callable[..., Any]) -> Callable[..., Any]:
    def letter(font: GUIFontPygame, text: str, *more: Any, **named: Any) -> Any:
        try:
            return method(font, printable(text), *more, **named)
        except pygame.error:
            return method(font, " ", *more, **named)

    return letter


# SDL refuses text with no width, such as a lone accent, and pygame_gui lets any piece of a field's text reach it.
for _name in "get_rect", "render_premul", "render_premul_to":
    setattr(GUIFontPygame, _name, _lenient(getattr(GUIFontPygame, _name)))


class Form(Dialog):
    """A dialog whose fields fill `height` beneath a note. Enter submits it."""

    def __init__(self, host: Host, title: str, note: str, verb: str, size: tuple[int, int]) -> None:
        super().__init__(host, title, self._lay_out, [Button("Cancel", None, "Esc")], size[0])
        self.buttons.append(Button(verb, self.submit, "Enter", is_main=True))
        self._note, self._height = note, size[1]
        self._manager: pygame_gui.UIManager | None = None
        self._room = pygame.Rect()
        self._restless = _SETTLING

    @abstractmethod
    def build(self, manager: pygame_gui.UIManager, room: pygame.Rect, canvas: Canvas) -> None:
        """Make the fields. This is done again when the window changes size."""

    @abstractmethod
    def submit(self) -> None: ...

    @property
    def is_moving(self) -> bool:
        return self._restless > 0

    def update(self, seconds: float) -> None:
        self._restless -= seconds
        if self._manager:
            self._manager.update(seconds)

    def on_event(self, event: pygame.Event) -> None:
        self._restless = _SETTLING
        if self._manager:
            self._manager.process_events(event)

    def _lay_out(self, column: Column) -> None:
        canvas = column.canvas
        column.paragraph(self._note, colour=theme.QUIET)
        column.skip(theme.PAD)
        room = column.take(canvas.px(self._height))
        if not canvas.shows(room):
            return
        if not self._manager or room != self._room:
            self._manager, self._room = _themed_manager(canvas), room
            self.build(self._manager, room.copy(), canvas)
            self._manager.update(0)
        self._manager.draw_ui(canvas.surface)


class FileDialog(Form):
    def __init__(self, host: Host, folder: Path) -> None:
        note = "Choose a scenario or a saved battle, or type its path. A file can also be dropped on the window."
        super().__init__(host, "Open a file", note, "Open", (720, 360))
        self._path = self._folder = folder
        self._entries: dict[str, Path] = {}

    def build(self, manager: pygame_gui.UIManager, room: pygame.Rect, canvas: Canvas) -> None:
        row = canvas.px(theme.BUTTON)
        self._field = UITextEntryLine(room.move_to(height=row), manager)
        below = pygame.Rect(room.left, room.top + row + canvas.gap, room.width, room.height - row - canvas.gap)
        self._list = UISelectionList(below, [], manager, allow_double_clicks=True)
        self._enter(self._folder)

    def on_event(self, event: pygame.Event) -> None:
        super().on_event(event)
        if event.type == pygame_gui.UI_SELECTION_LIST_NEW_SELECTION and event.text in self._entries:
            self._point_at(self._entries[event.text])
        elif event.type == pygame_gui.UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION and event.text in self._entries:
            self._point_at(self._entries[event.text])
            self.submit()

    def submit(self) -> None:
        typed = self._field.get_text().strip()
        path = self._path if typed == _shown(self._path) else self._folder / os.path.expanduser(typed)  # noqa: PTH111
        if _is_folder(path):
            self._enter(path.resolve())
        else:
            self.host.open(path)

    def _enter(self, folder: Path) -> None:
        self._folder = folder
        self._entries = {_PARENT: folder.parent} if folder != folder.parent else {}
        self._entries |= {printable(path.name) + "/" * _is_folder(path): path for path in _worth_listing(folder)}
        self._list.set_item_list(list(self._entries))
        self._point_at(folder)

    def _point_at(self, path: Path) -> None:
        self._path = path
        self._field.ui_manager.set_focus_set(self._field)
        self._field.set_text(_shown(path))
        self._field.edit_position = len(_shown(path))


class RollDialog(Form):
    """For a battle without a seed, whose players roll real dice."""

    def __init__(self, host: Host, roll: Roll, note: str, typed: str, give: Callable[[int], None]) -> None:
        super().__init__(host, "A roll", note, "Done", (420, theme.BUTTON))
        self._roll, self._typed, self._give = roll, typed, give

    def build(self, manager: pygame_gui.UIManager, room: pygame.Rect, canvas: Canvas) -> None:
        self._field = UITextEntryLine(room, manager)
        self._field.set_allowed_characters(list("0123456789"))
        self._field.set_text_length_limit(6)
        self._field.ui_manager.set_focus_set(self._field)
        self._field.set_text(self._typed)
        self._field.edit_position = len(self._typed)

    def on_event(self, event: pygame.Event) -> None:
        super().on_event(event)
        if self._manager:
            self._typed = self._field.get_text()

    def submit(self) -> None:
        roll, total = self._roll, int(self._typed or 0)
        if self._typed == "00" and (roll.dice, roll.sides) == (1, 100):  # as percentile dice show it
            total = 100
        if roll.allows(total):
            self.host.dismiss(self)
            self._give(total)
        else:
            self.host.tell(f"{roll.dice}D{roll.sides} cannot come to {total}.")


def _shown(path: Path) -> str:
    return printable(str(path / "_")[:-1] if _is_folder(path) else str(path))


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def _worth_listing(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    wanted = (path for path in paths if path.suffix.lower() in (".toml", SUFFIX) or _is_folder(path))
    return sorted(wanted, key=lambda path: (not _is_folder(path), path.name.casefold()))[:_MOST_FILES]


def _themed_manager(canvas: Canvas) -> pygame_gui.UIManager:
    text = Template((ASSETS / "theme" / "fields.json").read_text(encoding="utf-8")).substitute(
        {name: paint(getattr(theme, name)) for name in _COLOURS},
        font=json.dumps(str(font_file(bold=False))),
        size=canvas.type(theme.BODY).size,
        radius=canvas.px(theme.RADIUS),
        row=canvas.px(26),
        gap=canvas.gap,
        pad=canvas.pad,
    )
    return pygame_gui.UIManager(canvas.rect.size, json.loads(text), enable_live_theme_updates=False)
