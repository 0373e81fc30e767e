"""Putting the designer's figure into the library, without replacing another unasked."""

from collections.abc import Callable
from functools import partial

from game.disk.errors import FileError
from game.files.library import figure_file, read_library, save_figure, unused_library_name
from game.files.library_files import FigureKeys, without_placement
from game.scenario.item_names import rename_clashing_items
from game.scenario.item_tables import ItemTables, with_stock_items
from game.schema.reading import plain
from game.ui.designer.figure_design import FigureDesign
from game.ui.dialogs import message
from game.ui.screen import Host
from game.ui.widgets import Button


def save_to_library(
    host: Host,
    design: FigureDesign,
    saved_as: str,
    then: Callable[[FigureKeys, ItemTables], None],
    on_failure: Callable[[FileError], None],
) -> None:
    """Save the figure, asking first if another has its name, and then call `then` with it as the library has it.

    `saved_as` is the name under which this same design was last saved.
    """
    rules, library = design.rules, read_library(design.rules)
    name = " ".join(design.entry["name"].split())
    entry, tables = rename_clashing_items(
        rules,
        without_placement(design.entry_with_picture_embedded()),
        design.items_needed,
        with_stock_items(rules, library.tables),
    )

    def write(name: str) -> None:
        """Save the figure under this name and call `then`, or call `on_failure` if it cannot be saved."""
        try:
            save_figure(rules, entry | {"name": name}, tables)
        except FileError as error:
            on_failure(error)
        else:
            then(entry | {"name": name}, tables)

    is_unchanged = library.figures.get(name) == (entry | {"name": name}, tables)
    if is_unchanged or plain(name) == plain(saved_as) or not figure_file(rules, name):
        write(name)
        return
    other_name = unused_library_name(rules, name)
    buttons = [
        Button("Cancel", None, "Esc"),
        Button("Replace", partial(write, name), "R"),
        Button("Keep both", partial(write, other_name), "Enter", is_main=True),
    ]
    text = f"Your library already has a figure called {name}. If you keep both, this one will be called {other_name}."
    message(host, "Replace it?", text, buttons)
