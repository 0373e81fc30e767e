"""Finds and parses the library's files. It knows no rules, so it does not check the figures in them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.disk.documents import from_toml
from game.disk.errors import FileError
from game.disk.folders import data_folder
from game.disk.read_write import read_text
from game.scenario.keys import PLACEMENT, TURNED
from game.schema.reading import Fault, Table, plain

FigureKeys = dict[str, Any]  # a figure's keys
SCENARIO_ONLY_KEYS = (*PLACEMENT, TURNED.name)  # the keys of a figure that the library does not keep


def library_folder() -> Path:
    """Return the folder of the library, which holds the figures and items that the GM has made or imported."""
    return data_folder() / "library"


def library_files(ruleset: str) -> list[Path]:
    """Return the files that the library has for the ruleset of this name."""
    try:
        return sorted((library_folder() / ruleset).glob("*.toml"))
    except OSError:
        return []


def parse_library_file(path: Path) -> tuple[FigureKeys | None, dict[str, dict[str, Any]]]:
    """Return the file's figure, if it has one, and its item tables. Raises FileError."""
    document = _normalise_keys(from_toml(read_text(path), path)[0], path)
    if stray := [key for key, value in document.items() if not isinstance(value, dict)]:
        raise FileError([f'{path}: "{stray[0]}" should be under a heading such as [figure]'])
    entry = document.pop("figure", None)
    return entry and without_placement(_normalise_keys(entry, path)), document


def _normalise_keys(table: Mapping[str, Any], path: Path) -> dict[str, Any]:
    """Return the table with its keys in snake case. Raises FileError if two spell the same key."""
    keys = Table(table, faults := list[Fault]())
    if faults:
        raise FileError([f"{path}: {fault.place}: {fault.cause}" for fault in faults])
    return snake_case_keys(keys)


def snake_case_keys(table: Table) -> dict[str, Any]:
    """Return the table's contents with each key in lower case, and with underscores for spaces."""
    return {key.replace(" ", "_"): value for key, value in table.data.items()}


def without_placement(entry: Mapping[str, Any]) -> FigureKeys:
    """Return a figure's keys without those that belong to one scenario, such as its side and square."""
    return {key: value for key, value in entry.items() if plain(key) not in SCENARIO_ONLY_KEYS}
