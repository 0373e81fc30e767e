"""A side's survivors, kept as a piece of a scenario: it can be pasted into one, and quick skirmish offers them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.engine.battle import Battle
from game.files.disk import read_text, write_whole
from game.files.documents import from_toml
from game.files.errors import FileError
from game.files.folders import home
from game.files.names import unused_path

_NOTE = "# Survivors. To use them in a scenario, copy what is below the first line, and set each side and square."


def save_survivors(battle: Battle, side: str) -> Path:
    rules, document = battle.rules, battle.scenario.document
    lines = [f"rules = {_value(rules.name)}", _NOTE]
    for entry in rules.survivors(battle.state, side):
        lines += ["", "[[figures]]", *_pairs(entry)]
    for key, stock in rules.borrowed(battle.state).items():
        for name, entry in document.get(key, {}).items():
            if entry != stock.get(name):  # the scenario's own, which the next one will not know
                lines += ["", f"[{key}.{_key(name)}]", *_pairs(entry)]
    path = unused_path(survivors_folder(), f"{side} {battle.scenario.title}", ".toml")
    write_whole(path, "\n".join([*lines, ""]).encode())
    return path


def kept_survivors() -> dict[Path, dict[str, Any]]:
    """The contents of each file that is still TOML."""
    found = {}
    with suppress(OSError):
        for path in sorted(survivors_folder().glob("*.toml")):
            with suppress(FileError):
                found[path] = from_toml(read_text(path), path)[0]
    return found


def survivors_folder() -> Path:
    return home() / "survivors"


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
