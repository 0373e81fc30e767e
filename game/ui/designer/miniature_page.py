"""Choosing how a figure looks: one of the painted bodies, or a picture of the GM's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.disk.errors import FileError
from game.disk.typed_paths import typed_path
from game.engine.display import Look
from game.render.miniature import figure_arts, portrait
from game.render.sides import SideStyle
from game.render.text import printable
from game.schema.keys import Key
from game.ui import theme
from game.ui.canvas import Column, Spot, cut_bottom, cut_left
from game.ui.designer.chooser import Chooser, Row
from game.ui.designer.figure_design import embedded_picture
from game.ui.designer.form import CONTROL, FormView, choice_label, split_into_cells
from game.ui.dialogs import show_faults
from game.ui.screen import Host
from game.ui.widgets import Button

PICTURE = Key("picture", "", "text")
_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
_MOST_FILES = 2000


def draw_miniature_choices(column: Column, host: Host, form: FormView, field: Key, style: SideStyle) -> None:
    """Draw the painted miniatures to choose from, below the buttons for the GM's own picture."""
    canvas, arts, has_picture = column.canvas, sorted(figure_arts()), form.explicit_value(PICTURE) is not None
    across = max(1, column.width // canvas.px(100))

    def choose(art: str) -> None:
        form.change(PICTURE, None)
        form.change(field, art)

    _draw_picture_buttons(column, host, form, has_picture)
    column.skip(8)
    for start in range(0, len(arts), across):
        for art, cell in zip(arts[start:], split_into_cells(canvas, column.take(canvas.px(84)), across), strict=False):
            is_chosen = not has_picture and choice_label(art) == choice_label(str(form.value(field)))
            if is_chosen or canvas.is_pointed_at(cell):
                canvas.plate(cell, theme.LIT if is_chosen else theme.RAISED, theme.GOLD if is_chosen else None)
            canvas.add(Spot(cell, choice_label(art), partial(choose, art)))
            form.add_tab_stop(canvas, cell.copy(), art, partial(choose, art))
            canvas.text(choice_label(art), cut_bottom(cell, canvas.px(22)), theme.SMALL, theme.QUIET, "center")
            if canvas.shows(cell):
                canvas.stamp(portrait(Look(art), style, canvas.px(58)), (cell.centerx, cell.centery + canvas.px(2)))
        column.skip(4)


def _draw_picture_buttons(column: Column, host: Host, form: FormView, has_picture: bool) -> None:
    canvas = column.canvas
    row = column.take(canvas.px(CONTROL))
    browse = partial(_choose_picture, host, Path.cwd(), partial(use_picture, host, form))
    buttons = [Button("Choose a picture", browse, is_on=has_picture)]
    buttons += [Button("Remove it", partial(form.change, PICTURE, None))] * has_picture
    for button in buttons:
        form.draw_button(canvas, cut_left(row, button.width(canvas) + canvas.pad), button)
        cut_left(row, canvas.gap)
    cut_left(row, canvas.gap)
    canvas.text("Your own PNG, JPEG or WebP. Its middle is cut to fit the base.", row, theme.SMALL, theme.QUIET)


def use_picture(host: Host, form: FormView, path: Path) -> None:
    """Make this file the figure's picture, or show why it cannot be."""
    try:
        form.change(PICTURE, embedded_picture(path))
    except FileError as error:
        show_faults(host, "This picture cannot be used", error)


def _choose_picture(host: Host, folder: Path, use: Callable[[Path], None]) -> None:
    """Open a list of the folder's pictures and folders, and call `use` with the picture that is picked."""

    def row(path: Path, label: str) -> Row:
        """Return a list row that opens `path` if it is a folder, and otherwise uses it as the picture."""
        if path.is_dir():
            return Row(printable(label), partial(_choose_picture, host, path.resolve(), use), heading="Folders")
        return Row(printable(label), partial(use, path), heading="Pictures")

    def rows_for_typed_path(text: str) -> list[Row]:
        """Return a row for the typed text if it is the path of a file or folder that exists, or else no rows."""
        try:
            path = typed_path(text, folder)
            return [row(path, str(path))] if set(text) & set("/\\~:") and path.exists() else []
        except (OSError, ValueError):
            return []

    try:
        paths = sorted((path for path in folder.iterdir() if path.name[0] != "."), key=lambda p: p.name.casefold())
        rows = [row(path, path.name) for path in paths if path.suffix.lower() in _ENDINGS or path.is_dir()]
    except OSError:
        rows = []
    rows = sorted([row(folder.parent, "Up one folder"), *rows], key=lambda one: one.heading == "Folders")
    host.ask(Chooser(host, f"Pictures in {printable(str(folder))}", rows[:_MOST_FILES], typed=rows_for_typed_path))
