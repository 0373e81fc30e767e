"""The GM's own figures and items (weapons, spells and so on), kept in the data folder as one TOML file each."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from game.board.base import LARGEST_BASE
from game.disk.errors import FileError
from game.disk.names import first_unused, numbered_paths
from game.disk.read_write import write_atomically
from game.engine.ruleset import Ruleset, Scenario
from game.files.library_files import FigureKeys, library_files, library_folder, parse_library_file, without_placement
from game.scenario.item_names import rename_clashing_items
from game.scenario.item_tables import ItemTables, items_used_by, merge_items, with_stock_items
from game.scenario.reader import read_scenario
from game.scenario.roster import LONGEST_NAME
from game.schema.reading import plain

BARE_MAP = {"rows": ["." * LARGEST_BASE] * LARGEST_BASE}  # a map that any one figure fits on
_LONGEST_STEM = 50


@dataclass
class Library:
    figures: dict[str, tuple[FigureKeys, ItemTables]] = field(default_factory=dict)
    tables: ItemTables = field(default_factory=dict)  # every weapon, spell and the like, whether a figure has it or not
    faults: list[str] = field(default_factory=list)


def own_figures(rules: Ruleset, faults: list[str] | None = None) -> dict[str, tuple[FigureKeys, ItemTables]]:
    """Return each library figure's keys and item tables, by its name. Damaged files are named in `faults`."""
    library = read_library(rules)
    if faults is not None:
        faults += library.faults
    return library.figures


def read_library(rules: Ruleset) -> Library:
    """Return the GM's own figures and items for this ruleset. Unreadable files are named in the result's `faults`."""
    library = Library()
    loose: ItemTables = {}
    sources: dict[str, Path] = {}  # by the plain name of the figure
    for path in library_files(rules.name):
        try:
            entry, tables = parse_library_file(path)
            scenario = read_figure_alone(rules, entry or {"name": path.stem}, tables, path)
        except FileError as error:
            library.faults += error.faults
            continue
        if entry is None:
            loose = merge_items(loose, tables)
            continue
        name = next(iter(scenario.start.figures))
        if sources.setdefault(plain(name), path) != path:
            library.faults.append(f'{path}: {sources[plain(name)].name} has a figure called "{name}" too; rename one')
            continue
        if entry.get("picture"):  # a file beside it would not be found from a scenario's folder
            entry["picture"] = scenario.document["figures"][0]["picture"]
        library.figures[name] = entry | {"name": name}, tables
        library.tables = merge_items(library.tables, tables)
    library.tables = merge_items(library.tables, loose)
    # A weapon kept by itself is newer than the copy that was kept with a figure.
    library.figures = {
        name: (entry, merge_items(tables, items_used_by(rules, [entry], loose)))
        for name, (entry, tables) in library.figures.items()
    }
    return library


def read_figure_alone(rules: Ruleset, entry: Mapping[str, Any], tables: Mapping[str, Any], path: Path) -> Scenario:
    """Return a scenario that has only this figure, on a bare map. Raises FileError, naming `path`, if it is faulty."""
    figure = without_placement(entry) | {"side": "Red", "at": [0, 0]}
    return read_scenario(deepcopy({**tables, "rules": rules.name, "map": BARE_MAP, "figures": [figure]}), path)


def custom_items_used_by(rules: Ruleset, entries: Sequence[Mapping[str, Any]], tables: Mapping[str, Any]) -> ItemTables:
    """Return the items of `tables` that these figures name, without those that are the same as the stock."""
    own = items_used_by(rules, entries, tables)
    for key, table in own.items():
        for name, thing in list(table.items()):
            user = next(entry for entry in entries if plain(name) in rules.setup.referenced_items(entry)[key])
            others = {its_name: one for its_name, one in table.items() if its_name != name}
            with suppress(FileError):  # reading a scenario writes out the stock that it uses
                if read_figure_alone(rules, user, own | {key: others}, Path()).document.get(key, {}).get(name) == thing:
                    del table[name]
    return {key: table for key, table in own.items() if table}


def add_figures(
    rules: Ruleset, entries: Iterable[Mapping[str, Any]], tables: Mapping[str, Any]
) -> list[tuple[FigureKeys, ItemTables]]:
    """Add figures to the library, replacing nothing, and return them as it lists them. Raises FileError.

    A figure whose name is taken is numbered, unless the library has this very figure already.
    """
    library, kept = read_library(rules), []
    taken = {plain(str(entry.get("name"))) for _, entry, _ in _readable_files(rules) if entry}
    for given in entries:
        entry, own = rename_clashing_items(
            rules,
            without_placement(given),
            items_used_by(rules, [given], tables),
            with_stock_items(rules, library.tables),
        )
        for name in _numbered_names(entry["name"]):
            figure = entry | {"name": name}
            if plain(name) not in taken:
                _check_and_write_figure(_unused_file(library_folder() / rules.name, name), rules, figure, own)
                taken.add(plain(name))
                library.figures[name], library.tables = (figure, own), merge_items(library.tables, own)
            if library.figures.get(name) == (figure, own):
                kept.append((figure, own))
                break
    return kept


def unused_library_name(rules: Ruleset, name: str) -> str:
    """Return the name, with a number added if a figure in the library already has it."""
    return next(one for one in _numbered_names(name) if not figure_file(rules, one))


def _numbered_names(name: str) -> Iterator[str]:
    """Yield the name, and then the name followed by 2, 3 and so on."""
    yield (name := " ".join(name.split()))
    yield from (f"{name[: LONGEST_NAME - 5].strip()} {number}" for number in count(2))


def save_figure(rules: Ruleset, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Path:
    """Save a figure in the library, replacing any of the same name, and return its file. Raises FileError."""
    path = figure_file(rules, entry["name"]) or _unused_file(library_folder() / rules.name, entry["name"])
    return _check_and_write_figure(path, rules, entry, tables)


def _check_and_write_figure(path: Path, rules: Ruleset, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Path:
    """Write a figure and its items to a library file, and return the path. Raises FileError if the figure is faulty."""
    read_figure_alone(rules, entry, tables, path)
    return _write_toml(path, {"figure": without_placement(entry), **tables})


def save_item(rules: Ruleset, table: str, name: str, entry: Mapping[str, Any]) -> Path:
    """Save a weapon, spell or other item in a library file of its own, and return the file. Raises FileError."""
    path = item_files(rules, table).get(plain(name)) or _unused_file(library_folder() / rules.name, f"{table} {name}")
    read_figure_alone(rules, {"name": name}, {table: {name: dict(entry)}}, path)
    return _write_toml(path, {table: {name: entry}})


def figure_file(rules: Ruleset, name: str) -> Path | None:
    """Return the library file that holds the figure with this name, if there is one."""
    named = ((path, str(entry.get("name"))) for path, entry, _ in _readable_files(rules) if entry)
    return next((path for path, its_name in named if plain(its_name) == plain(name)), None)


def item_files(rules: Ruleset, table: str) -> dict[str, Path]:
    """Return the library files that each hold one item of this table, by the item's plain name."""
    found: dict[str, Path] = {}
    for path, entry, tables in _readable_files(rules):
        if not entry and list(tables) == [table] and len(tables[table]) == 1:
            found.setdefault(plain(*tables[table]), path)
    return found


def figures_with_item(rules: Ruleset, table: str, name: str) -> list[str]:
    """Return the names of the library's figures that have this weapon, spell or other item."""
    figures = read_library(rules).figures
    return [who for who, (entry, _) in figures.items() if plain(name) in rules.setup.referenced_items(entry)[table]]


def deleted_folder(path: Path) -> Path:
    """Return the folder to which this library file is moved when it is deleted."""
    return path.parent / "deleted"


def move_to_deleted(path: Path) -> None:
    """Move a library file to the folder of deleted ones, replacing nothing there. Raises FileError."""
    try:
        deleted_folder(path).mkdir(exist_ok=True)
        path.rename(_unused_file(deleted_folder(path), path.stem))
    except OSError as error:
        raise FileError([f"{path}: {error.strerror or error}"]) from None


def _readable_files(rules: Ruleset) -> Iterator[tuple[Path, FigureKeys | None, ItemTables]]:
    """Yield the path, the figure (or None) and the item tables of each library file that can be parsed."""
    for path in library_files(rules.name):
        with suppress(FileError):
            yield path, *parse_library_file(path)


def _unused_file(folder: Path, name: str) -> Path:
    """Return a path in the folder for a new TOML file that is named after `name`."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:_LONGEST_STEM] or "figure"
    return first_unused(numbered_paths(folder, stem, ".toml"))


def _write_toml(path: Path, document: Mapping[str, Any]) -> Path:
    """Write the document's non-empty tables to a TOML file, and return the path."""
    write_atomically(path, tomlkit.dumps({key: table for key, table in document.items() if table}).encode())
    return path
