"""A side's survivors, kept as a piece of a scenario: it can be pasted into one, and quick skirmish offers them."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.engine.battle import Battle
from game.files.disk import read_text, write_whole
from game.files.documents import from_toml
from game.files.errors import FileError
from game.files.folders import files_in, home
from game.files.names import unused_path
from game.files.toml_text import pair_lines, table_lines

_NOTE = "# Survivors. To use them in a scenario, copy what is below the first line, and set each side and square."


def save_survivors(battle: Battle, side: str) -> Path:
    rules, document = battle.rules, battle.scenario.document
    tables: dict[str, Any] = {"figures": rules.survivors(battle.state, side)}
    for key, stock in rules.borrowed(battle.state).items():
        if key in rules.named_by({}):  # gear goes with them, and house rules stay behind
            # The next scenario will not know this one's own.
            tables[key] = {name: entry for name, entry in document.get(key, {}).items() if entry != stock.get(name)}
    lines = [*pair_lines({"rules": rules.name}), _NOTE, *table_lines(tables)]
    path = unused_path(survivors_folder(), f"{side} {battle.scenario.title}", ".toml")
    write_whole(path, "\n".join([*lines, ""]).encode())
    return path


def kept_survivors() -> dict[Path, dict[str, Any]]:
    """The contents of each file that is still TOML."""
    found = {}
    for path in files_in(survivors_folder(), "*.toml"):
        with suppress(FileError):
            found[path] = from_toml(read_text(path), path)[0]
    return found


def survivors_folder() -> Path:
    return home() / "survivors"
