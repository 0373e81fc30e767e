"""The dialog for choosing a file, from a folder's list or by typing its path."""

import os
import time
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import pygame

from game.disk.typed_paths import typed_path
from game.ui import theme
from game.ui.canvas import Canvas, Spot, cut_top
from game.ui.input_dialogs import InputDialog
from game.ui.screen import Host
from game.ui.textbox import TextBox
from game.ui.widgets import Scroll

_MOST_FILES = 2000
_PARENT = "../"
_DOUBLE_CLICK = 0.5  # seconds
_ROW = 26


class FileDialog(InputDialog):
    """Asks for a file. `start` is a folder, or a file whose name is suggested. `endings` limits what is listed."""

    def __init__(
        self,
        host: Host,
        title: str,
        note: str,
        verb: str,
        start: Path,
        give: Callable[[Path], object],
        endings: Collection[str] = (),
        stays_open: bool = False,  # until `give` shows another screen, so that a mistyped path can be put right
    ) -> None:
        super().__init__(host, title, note, verb, (720, 380), TextBox())
        self._give, self._endings, self._stays_open = give, endings, stays_open
        self._name = "" if os.path.isdir(start) else start.name  # noqa: PTH112 (Path.is_dir can raise)
        self._clicked = "", 0.0
        self._rows: tuple[int, int] = (1, 1)  # the heights of a row and of the list, as last drawn
        self._enter_folder(start.absolute().parent if self._name else start.absolute())

    def submit(self) -> None:
        """Go into the folder that has been typed, or pass the typed file to `give` and close unless `stays_open`."""
        typed = self.field.text
        if not typed.strip():
            return
        path = self._entries.get(typed) or typed_path(typed, self._folder)
        if os.path.isdir(path):  # noqa: PTH112
            self._enter_folder(path.resolve())
            return
        if not self._stays_open:
            self.host.dismiss(self)
        self._give(path)

    def on_key(self, key: str) -> None:
        if key not in ("Up", "Down") or not self._entries:
            super().on_key(key)
            return
        names, (row, height) = list(self._entries), self._rows
        now = names.index(self.field.text) if self.field.text in names else -1
        number = min(max(now + (1 if key == "Down" else -1), 0), len(names) - 1)
        self._suggest_name(names[number])
        self._list.reveal(pygame.Rect(0, number * row - self._list.offset, 1, row), pygame.Rect(0, 0, 1, height))

    def draw_fields(self, canvas: Canvas, room: pygame.Rect) -> None:
        self.draw_field(canvas, cut_top(room, canvas.px(theme.BUTTON)), self.field)
        canvas.text(f"In {self._folder}", cut_top(room, canvas.px(_ROW)), theme.SMALL, theme.QUIET)
        canvas.plate(room, theme.BACKDROP, theme.EDGE)
        room = room.inflate(-2 * canvas.pad, -canvas.pad)
        self._rows = canvas.px(_ROW), room.height
        with self._list.column(canvas, room, theme.BACKDROP) as column:
            for name in self._entries:
                row = column.take(canvas.px(_ROW))
                if name == self.field.text or canvas.is_pointed_at(row):
                    canvas.plate(row, theme.LIT if name == self.field.text else theme.RAISED)
                canvas.add(Spot(row, name, partial(self._on_name_clicked, name)))
                canvas.text(name, row.inflate(-2 * canvas.gap, 0))

    def _enter_folder(self, folder: Path) -> None:
        self._folder, self._list = folder, Scroll()
        self._entries = {_PARENT: folder.parent} if folder != folder.parent else {}
        self._entries |= {name + "/" * (not is_file): folder / name for is_file, name in self._list_folder(folder)}
        self._suggest_name(self._name)

    def _list_folder(self, folder: Path) -> list[tuple[bool, str]]:
        """Return (is a file, name) for the folder's visible subfolders, and then for its files with a wanted ending."""
        try:
            found = [(not os.path.isdir(path), path) for path in folder.iterdir()]  # noqa: PTH112
        except OSError:
            return []
        listed = [
            (is_file, path.name)
            for is_file, path in found
            if path.name[0] != "." and not (is_file and self._endings and path.suffix.lower() not in self._endings)
        ]
        return sorted(listed, key=lambda one: (one[0], one[1].casefold()))[:_MOST_FILES]

    def _suggest_name(self, name: str) -> None:
        """Put a name in the field, all selected, so that a typed or pasted path replaces it."""
        self.field.set_text(name)
        self.field.select(0, len(name))

    def _on_name_clicked(self, name: str) -> None:
        """Put the name in the field, and submit it if this is a double click."""
        self._suggest_name(name)
        (last, when), self._clicked = self._clicked, (name, time.monotonic())
        if last == name and time.monotonic() - when < _DOUBLE_CLICK:
            self._clicked = "", 0.0
            self.submit()
