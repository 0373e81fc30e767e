"""The export dialog."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any

import pygame

from game.disk.errors import FileError
from game.disk.overwriting import export_refusal
from game.disk.typed_paths import typed_path
from game.engine.ruleset import Scenario
from game.export import job
from game.export.options import ENDINGS, PAPERS, PARTS, ExportError, Kind, Options, Work, kind_of
from game.render.text import printable
from game.ui import theme
from game.ui.canvas import Canvas, Column, cut_left
from game.ui.dialogs import Dialog, message, show_faults
from game.ui.input_dialogs import InputDialog
from game.ui.screen import Host
from game.ui.textbox import TextBox
from game.ui.widgets import Button, choice_buttons, draw_buttons_across, draw_meter
from game.view.words import capital

_FORMATS: dict[Kind, tuple[str, str, str]] = {
    "pdf": ("PDF to print", ".pdf", "The map at true scale, with a roster, paper figures and area templates."),
    "png": ("PNG picture", ".png", "One picture of the whole map."),
    "uvtt": ("Universal VTT", ".dd2vtt", "The picture with its walls, doors and lights, for a virtual tabletop."),
}
_LABEL_WIDTH = 110
_SLICE = 0.025  # seconds of painting between two frames


def open_export(host: Host, scenario: Scenario, path: Path | None) -> None:
    """Show the export dialog. It suggests a file beside `path`, which is the scenario's own file if it has one."""
    host.ask(ExportDialog(host, scenario, path))


class ExportDialog(InputDialog):
    def __init__(self, host: Host, scenario: Scenario, path: Path | None) -> None:
        self._file, self._size = TextBox(), TextBox(letters="0123456789.,", longest=6)
        super().__init__(host, "Export", "", "Export", (660, theme.BUTTON), self._file)
        self._scenario, self._options = scenario, Options()
        self._kind: Kind = "pdf"
        self._folder = path.absolute().parent if path else Path.cwd()
        self._refusal = cache(partial(export_refusal, document=scenario.document, source=path))  # asked each frame
        stem = path.stem if path else "map"
        stem += "-export" * bool(self._refusal(self._folder / f"{stem}.png"))
        self._file.set_text(printable(f"{stem}.pdf"))
        self._file.select(0, len(self._file.text))  # so that a path that is typed or pasted takes its place
        self._reset_size_field()

    def draw_fields(self, canvas: Canvas, room: pygame.Rect) -> None:
        self.draw_field(canvas, cut_left(room, canvas.px(_LABEL_WIDTH)), self._size)
        cut_left(room, canvas.gap)
        self.draw_field(canvas, room, self._file)

    def on_key(self, key: str) -> None:
        if key == "Tab":
            self.field = self._size if self.field is self._file else self._file
            self.field.select(0, len(self.field.text))
        else:
            super().on_key(key)

    def on_event(self, event: pygame.Event) -> None:
        super().on_event(event)
        kind = ENDINGS.get(typed_path(self._file.text, Path()).suffix.lower(), self._kind)
        if kind != self._kind:
            self._set_format(kind)

    def submit(self) -> None:
        """Start the export, after asking if it would replace a file."""
        try:
            path, options = self._checked_path_and_options()
        except ExportError as error:
            self.host.tell(_as_sentence(error))
            return
        start = partial(
            self.host.ask, _ProgressDialog(self, job.export(self._scenario, self._scenario.start, path, options), path)
        )
        if os.path.lexists(path):
            buttons = [Button("Keep it", None, "Esc"), Button("Replace", start, "R", is_main=True)]
            message(self.host, "Replace the file?", f"{path} exists already.", buttons)
        else:
            start()

    def _checked_path_and_options(self) -> tuple[Path, Options]:
        """Return the file and the options that have been chosen. Raises ExportError if they will not do."""
        if not self._file.text.strip():
            raise ExportError("type a name for the file")
        path, options = typed_path(self._file.text, self._folder), self._options
        kind = kind_of(path if path.suffix else (path := Path(f"{path}{_FORMATS[self._kind][1]}")))
        if refusal := self._refusal(path):
            raise ExportError(refusal)
        if size := self._size.text.replace(",", "."):
            try:
                options = replace(options, square=float(size)) if kind == "pdf" else replace(options, pixels=int(size))
            except ValueError:
                raise ExportError(f"{size} is not a {'number' if kind == 'pdf' else 'whole number'}") from None
        options.check(kind, self._scenario.start.board.map)
        return path, options

    def _reset_size_field(self) -> None:
        options, map = self._options, self._scenario.start.board.map
        self._size.set_text(f"{options.square if self._kind == 'pdf' else options.scale(self._kind, map):g}")

    def _set_format(self, kind: Kind) -> None:
        """Change the format, and with it the file's ending and, if its unit changes, the size of a square."""
        name = self._file.text.strip().strip('"')
        if ENDINGS.get(ending := typed_path(name, Path()).suffix.lower()) != kind:
            was_selected = self._file.selection == (0, len(self._file.text))
            self._file.set_text((name[: -len(ending)] if ending in ENDINGS else name) + _FORMATS[kind][1])
            if was_selected:
                self._file.select(0, len(self._file.text))
        has_new_unit = "pdf" in (kind, self._kind) and kind != self._kind  # millimetres are no use as pixels
        self._kind = kind
        if has_new_unit or not self._size.text:
            self._reset_size_field()

    def _set_options(self, **choice: Any) -> None:
        self._options = replace(self._options, **choice)

    def _draw_content(self, column: Column) -> None:
        canvas, options, kind = column.canvas, self._options, self._kind
        formats = choice_buttons({row[0]: one for one, row in _FORMATS.items()}, kind, self._set_format)
        draw_buttons_across(canvas, column.take(canvas.px(theme.BUTTON)), formats)
        column.skip()
        column.paragraph(_FORMATS[kind][2], colour=theme.QUIET)
        column.skip(theme.PAD)
        self._draw_option(column, "View", "for_gm", {"Players'": False, "GM's, with secrets": True}, options.for_gm)
        if (start := self._scenario.start).hidden_info:
            sides = {"What all know": ""} | {side: side for side in start.terms.sides}
            self._draw_option(column, "Players' side", "side", sides, options.side, not options.for_gm)
        if start.terms.fog:
            fog = {"Hides what is unseen": True, "Off: the whole map": False}
            self._draw_option(column, "Fog of war", "fog", fog, options.fog, not options.for_gm)
        figures = {"On the map": True, "Left off": False}
        self._draw_option(column, "Figures", "figures", figures, options.shows_figures(kind))
        # The rows for a PDF are only greyed, so that no button moves from under the pointer.
        self._draw_option(column, "Paper", "paper", {name: name for name in PAPERS}, options.paper, kind == "pdf")
        toggles = []
        for part in PARTS:
            flipped = tuple(one for one in PARTS if (one in options.parts) != (one == part))
            flip = partial(self._set_options, parts=flipped) if kind == "pdf" else None
            toggles.append(Button(part.capitalize(), flip, is_on=bool(flip) and part in options.parts))
        _draw_labelled_buttons(column, "Pages", toggles)
        column.skip()
        labels = column.line(theme.SMALL)
        unit = "Square, in mm" if kind == "pdf" else "Pixels a square"
        canvas.text(unit, cut_left(labels, canvas.px(_LABEL_WIDTH) + canvas.gap), theme.SMALL, theme.QUIET)
        canvas.text(f"File, in {self._folder}", labels, theme.SMALL, theme.QUIET)
        column.skip(-theme.PAD + 2)
        super()._draw_content(column)
        column.skip()
        try:
            result = job.describe_size(kind, self._scenario.start.board.map, self._checked_path_and_options()[1])
            canvas.text(_as_sentence(result), column.line(), colour=theme.GOOD)
        except ExportError as error:
            canvas.text(_as_sentence(error), column.line(), colour=theme.BAD)

    def _draw_option(
        self, column: Column, label: str, key: str, values: Mapping[str, object], now: object, applies: bool = True
    ) -> None:
        """Draw a row of buttons that sets one export option. They are greyed unless the option `applies`."""
        choose = (lambda value: self._set_options(**{key: value})) if applies else None
        _draw_labelled_buttons(column, label, choice_buttons(values, now, choose))


class _ProgressDialog(Dialog):
    """Runs an export between frames. A thread would not do, since the painters share caches with the window."""

    def __init__(self, form: ExportDialog, work: Work[list[str]], path: Path) -> None:
        super().__init__(form.host, "Exporting", self._draw_content, [Button("Cancel", None, "Esc")])
        self._form, self._work, self._path, self._done = form, work, path, 0.0

    @property
    def is_moving(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        """Do a slice of the export, and report the result once it has finished."""
        # Never less than the last frame took to draw, or a slow window would starve the work.
        until = perf_counter() + min(max(_SLICE, seconds / 2), 2 * _SLICE)
        try:
            while perf_counter() < until:
                self._done = next(self._work)
        except StopIteration as end:
            self.host.dismiss(self)
            self.host.dismiss(self._form)
            if end.value:
                message(self.host, f"Exported {self._path.name}", "\n".join(end.value))
            else:
                self.host.tell(f"Exported {self._path}")
        except (ExportError, FileError) as error:
            self.host.dismiss(self)
            faults = error if isinstance(error, FileError) else FileError([_as_sentence(error)])
            show_faults(self.host, "Nothing was exported", faults)

    def _draw_content(self, column: Column) -> None:
        column.pair(self._path.name, f"{self._done:.0%}")
        column.skip()
        draw_meter(column.canvas, column.take(column.canvas.px(8)), self._done, theme.GOLD)


def _draw_labelled_buttons(column: Column, label: str, buttons: list[Button]) -> None:
    canvas = column.canvas
    row = column.take(canvas.px(theme.BUTTON))
    canvas.text(label, cut_left(row, canvas.px(_LABEL_WIDTH) + canvas.gap), colour=theme.QUIET)
    width = (row.width + canvas.gap) / len(buttons)
    for number, button in enumerate(buttons):
        button.draw(canvas, pygame.Rect(row.x + number * width, row.y, width - canvas.gap, row.height))
    column.skip()


def _as_sentence(what: object) -> str:
    """Return a message or an error as text with a capital letter and a full stop."""
    return f"{capital(str(what))}."
