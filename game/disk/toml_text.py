"""Writes the TOML of new files, with a heading for each entry and a line for each of its keys."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from game.schema.reading import printable


def table_lines(tables: Mapping[str, Any]) -> Iterator[str]:
    """Yield lines of TOML: a [[key]] section for each entry of a list, and [key.name] for each entry of a mapping.

    A mapping whose entries are not all tables, such as [bodies], is written as one section.
    """
    for key, entries in tables.items():
        if isinstance(entries, list):
            headed = [(f"[[{_toml_key(key)}]]", entry) for entry in entries]
        elif not all(isinstance(entry, Mapping) for entry in entries.values()):
            headed = [(f"[{_toml_key(key)}]", entries)]
        else:
            headed = [(f"[{_toml_key(key)}.{_toml_key(name)}]", entry) for name, entry in entries.items()]
        for heading, entry in headed:
            yield from ("", heading, *pair_lines(entry))


def pair_lines(table: Mapping[str, Any]) -> list[str]:
    """Return a `key = value` line of TOML for each item."""
    return [f"{_toml_key(key)} = {_toml_value(value)}" for key, value in table.items()]


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml_value(key)


def _toml_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(pair_lines(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml_value, value))}]"
    return json.dumps(printable(value) if isinstance(value, str) else value, ensure_ascii=False)
