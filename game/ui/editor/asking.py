"""The editor's dialogs that take typing. pygame_gui is slow to load, so import this only when needed."""

import json
import os
from collections.abc import Callable
from pathlib import Path

import pygame
import pygame_gui
from pygame_gui.elements import UITextEntryBox, UITextEntryLine

from game.files.errors import FileError
from game.render.lettering import font_file, printable
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.forms import FileDialog, Form
from game.ui.screen import Host
from game.ui.widgets import Button

_MOST_FILES = 2000


class TextDialog(Form):
    """`give` may raise ValueError or FileError, with the reason why the text will not do."""

    def __init__(
        self, host: Host, title: str, note: str, text: str, give: Callable[[str], object], *, is_long: bool = False
    ) -> None:
        super().__init__(host, title, note, "Done", (680, 260) if is_long else (520, theme.BUTTON))
        self._text, self._give, self._is_long = text, give, is_long
        self._field: UITextEntryLine | UITextEntryBox | None = None
        if is_long:
            self.buttons[-1] = Button("Done", self.submit, "Ctrl+S", is_main=True)

    def build(self, manager: pygame_gui.UIManager, room: pygame.Rect, canvas: Canvas) -> None:
        text = self._field.get_text() if self._field else self._text
        if self._is_long:
            font = {"name": "body", "size": str(canvas.type(theme.BODY).size), "regular_path": str(font_file(False))}
            manager.get_theme().update_theming(json.dumps({"text_entry_box": {"font": font}}))
            self._field = UITextEntryBox(room, text, manager)
        else:
            self._field = UITextEntryLine(room, manager, initial_text=text)
        manager.set_focus_set(self._field)
        self._field.edit_position = len(text)
        if not self._is_long:
            self._field.select_range = [0, len(text)]

    def submit(self) -> None:
        assert self._field
        try:
            self._give(self._field.get_text().strip())
        except (ValueError, FileError) as error:
            self.host.tell(str(error).partition("\n")[0])
        else:
            self.host.dismiss(self)


class Chooser(FileDialog):
    """Lists every file, since an import is known by its content."""

    def __init__(
        self, host: Host, title: str, note: str, verb: str, start: Path, give: Callable[[Path], object]
    ) -> None:
        is_named = not os.path.isdir(start)  # noqa: PTH112 (Path.is_dir can raise)
        super().__init__(host, start.parent if is_named else start)
        self.title, self._note, self._give = title, note, give
        self._name = start if is_named else None
        self.buttons[-1] = Button(verb, self.submit, "Enter", is_main=True)

    def submit(self) -> None:
        path = self._folder / os.path.expanduser(self._field.get_text().strip())  # noqa: PTH111 (Path's can raise)
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path.resolve())
        else:
            self.host.dismiss(self)
            self._give(path)

    def _enter(self, folder: Path) -> None:
        self._folder = folder
        try:
            found = [(not one.is_dir(), one.name) for one in os.scandir(folder) if not one.name.startswith(".")]
        except OSError:
            found = []
        self._entries = {"../": folder.parent} if folder != folder.parent else {}
        for is_file, name in sorted(found, key=lambda one: (one[0], one[1].casefold()))[:_MOST_FILES]:
            self._entries[printable(name) + "/" * (not is_file)] = folder / name
        self._list.set_item_list(list(self._entries))
        self._point_at(folder / self._name.name if self._name else folder)
        if self._name:
            end = len(self._field.get_text()) - len(self._name.suffix)
            self._field.select_range, self._field.edit_position = [end - len(self._name.stem), end], end
