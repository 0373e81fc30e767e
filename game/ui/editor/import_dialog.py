"""The dialog that shows what an import will give, before anything is written."""

import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.board.scale import Metres
from game.disk.errors import FileError
from game.importers import Imported, import_file
from game.scenario.maps import SIZES_BY_LABEL, SQUARE
from game.ui import theme
from game.ui.canvas import Column
from game.ui.controls import TIMES, draw_choice, draw_heading, draw_remark, draw_toggle
from game.ui.dialogs import Dialog, show_faults
from game.ui.editor.drafts.contents import map_size, normalise
from game.ui.screen import Host
from game.ui.widgets import Button
from game.view.words import counted

_MOST_NAMED = 20


class ImportDialog(Dialog):
    def __init__(self, host: Host, path: Path, keep: Callable[[Path, Imported], object]) -> None:
        """Read the file to import. Raises FileError."""
        self._path, self._goes_outside = path, False
        self._blocking: list[str] | None = None  # the layers that block the way; None keeps the guess
        self._store_import(import_file(path))
        go = Button("Import", lambda: keep(path, self._imported), "Enter", is_main=True)
        super().__init__(host, f"Import {path.name}", self._draw_content, [Button("Cancel", None, "Esc"), go], 640)

    def _store_import(self, imported: Imported) -> None:
        """Keep the result of reading the file, and sum it up in one line."""
        contents = normalise(tomllib.loads(imported.text))
        width, height = map_size(contents)
        lists = {"wall": contents["map"].get("walls"), "door": contents["map"].get("doors")}
        lists["figure"] = contents.get("figures")
        parts = [imported.kind, f"{width} {TIMES} {height} squares"]
        parts += [counted(len(things), name) for name, things in lists.items() if things]
        self._imported, self._summary = imported, "  ·  ".join(filter(None, parts))

    def _draw_content(self, column: Column) -> None:
        column.paragraph(self._summary, theme.STRONG)
        draw_heading(column, SQUARE.label)
        draw_choice(column, SIZES_BY_LABEL, self._imported.square, self._set_square_size)
        column.skip()
        if self._imported.outside:
            draw_heading(column, "This map uses pictures from outside its folder")
            for name in self._imported.outside[:_MOST_NAMED]:
                draw_remark(column, name)
            label = f"Use {counted(len(self._imported.outside), 'picture')} from outside the folder"
            draw_toggle(column, label, self._goes_outside, partial(self._read_again, self._blocking))
            column.skip()
        if self._imported.layers:
            draw_heading(column, "Which layers block the way?")
        for layer in self._imported.layers:
            draw_toggle(column, layer.name, layer.blocks, partial(self._set_layer_blocks, layer.name))
        if self._imported.notes:
            draw_heading(column, "Approximated or left out")
        for note in self._imported.notes:
            column.paragraph(note)
            column.skip(4)
        column.skip()
        draw_remark(column, "It becomes a new scenario in your own folder. No file is replaced.")

    def _set_layer_blocks(self, name: str, blocks: bool) -> None:
        layers = [one.name for one in self._imported.layers if (blocks if one.name == name else one.blocks)]
        self._read_again(layers, self._goes_outside)

    def _set_square_size(self, metres: Metres) -> None:
        self._read_again(self._blocking, self._goes_outside, metres)

    def _read_again(self, blocking: list[str] | None, outside: bool, square: Metres | None = None) -> None:
        """Import the file again with these blocking layers, use of outside pictures and, if given, size of square."""
        try:
            self._store_import(
                import_file(self._path, blocking, outside=outside, square=square or self._imported.square)
            )
            self._blocking, self._goes_outside = blocking, outside
        except FileError as error:
            show_faults(self.host, f"{self._path.name} cannot be imported", error)
