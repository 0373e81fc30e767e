"""A scenario's contents as plain data. Edits make new tables and share the rest, so undo only has to keep the old."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.board.base import Square
from game.disk.errors import FileError
from game.engine.ruleset import Ruleset
from game.rules import RULESETS
from game.scenario import keys as scenario_keys
from game.scenario.keys import SHELVED
from game.scenario.maps import LIGHT_RADIUS
from game.scenario.reader import DEFAULT_RULES, parse_document
from game.scenario.rulesets import load_ruleset
from game.schema.reading import as_flag, as_whole, plain

Contents = Mapping[str, Any]
TomlTable = Mapping[str, Any]

# The tables that the editor itself works on. Any other top-level table holds items of the ruleset.
_OWN_TABLES = ("map", "options", "picture", "sides", "figures", "mount", "doors", "lights", "notes")
_LISTS = ("sides", "figures", "doors", "lights", "notes")
ZONES = tuple(key.name for key in scenario_keys.ZONES)
NUMBERS = tuple(key.name for key in scenario_keys.NUMBERS)
_WHOLE = ("at", "walls", "windows", LIGHT_RADIUS.name, *ZONES, *NUMBERS)  # whole numbers, or lists of them
_FLAGS = tuple(key.name for key in scenario_keys.FLAGS)
_FARTHEST = 100_000


def parse_contents(text: str) -> Contents:
    """Parse a scenario's text into normalised contents. Raises ValueError; the scenario reader gives a better cause."""
    try:
        return normalise(parse_document(text, Path())[0])
    except FileError as error:
        raise ValueError(error) from None


def normalise(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return the table with one spelling for each key that the editor works on, and one form for its value."""
    tidy = {}
    for written, value in table.items():
        key = plain(written).replace(" ", "_")
        value = _normalise_value(key, value)
        if key in ("rows", "heights") and isinstance(value, str | list):
            lines = value.split("\n") if isinstance(value, str) else map(str, value)
            value = "\n".join(row.lower() for line in lines if (row := line.strip()))
        elif key in ("walls", "windows") and isinstance(value, list) and value and isinstance(value[0], int):
            value = [value]
        elif key == "picture" and isinstance(value, str) and "rows" in map(plain, table):
            value = {"file": value}
        elif key in _OWN_TABLES and isinstance(value, dict):
            value = normalise(value)
        elif key in _OWN_TABLES and isinstance(value, list):
            value = [normalise(one) if isinstance(one, dict) else one for one in value]
        tidy[key] = value
    return tidy


def _normalise_value(key: str, value: Any) -> Any:
    """Convert a value as the reader does: "3" to 3, "no" to false, one table to a list. A faulty one is unchanged."""
    with suppress(ValueError):
        if key in _WHOLE and isinstance(value, list):
            return [one if type(one) is int else _normalise_value(key, one) for one in value]
        if key in _WHOLE:
            return as_whole(value, -_FARTHEST, _FARTHEST)
        if key in _FLAGS:
            return as_flag(value)
        if key in ("x", "y", "squares") and isinstance(value, str):
            return float(value)
    return [value] if key in _LISTS and isinstance(value, dict) else value


def with_keys(table: Mapping[str, Any], **keys: Any) -> dict[str, Any]:
    """Return a copy of the table with these keys set. A key that is given None or an empty value is removed."""
    gone = {key for key, value in keys.items() if value is None or value in ("", [], {})}
    return {key: value for key, value in {**table, **keys}.items() if key not in gone}


def with_map_keys(contents: Contents, **keys: Any) -> Contents:
    """Return the contents with these keys of [map] set, or removed if they are given None or an empty value."""
    return {**contents, "map": with_keys(contents["map"], **keys)}


def ruleset_name(contents: Contents) -> str:
    return plain(str(contents.get("rules", DEFAULT_RULES)))


def ruleset_of(contents: Contents) -> Ruleset:
    return load_ruleset(ruleset_name(contents))


def item_tables(contents: Contents) -> dict[str, Any]:
    """Return the top-level tables in which the scenario defines its own weapons, spells and other items."""
    return {
        key: one for key, one in contents.items() if isinstance(one, Mapping) and key not in (*_OWN_TABLES, SHELVED)
    }


def shelved_keys(table: TomlTable) -> dict[str, dict[str, Any]]:
    """Return the keys that a scenario or a figure set aside when the ruleset was changed, by their ruleset's name."""
    shelved = table[SHELVED] if isinstance(table.get(SHELVED), Mapping) else {}
    return {rules: keys for rules, keys in shelved.items() if rules in RULESETS and isinstance(keys, dict)}


def map_size(contents: Contents) -> Square:
    rows: str = contents["map"]["rows"]
    return len(rows.partition("\n")[0]), rows.count("\n") + 1


def blank_scenario(width: int = 24, height: int = 16) -> Contents:
    return {"title": "New battle", "map": {"rows": "\n".join(["." * width] * height)}}
