"""TOML for files that the game writes from nothing: a heading for each entry, and a line for each of its keys."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from game.schema.reading import printable


def table_lines(tables: Mapping[str, Any]) -> Iterator[str]:
    """Each table is a list of entries, or has them by name."""
    for key, entries in tables.items():
        if isinstance(entries, list):
            headed = [(f"[[{_key(key)}]]", entry) for entry in entries]
        else:
            headed = [(f"[{_key(key)}.{_key(name)}]", entry) for name, entry in entries.items()]
        for heading, entry in headed:
            yield from ("", heading, *pair_lines(entry))


def pair_lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(pair_lines(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(printable(value) if isinstance(value, str) else value, ensure_ascii=False)
