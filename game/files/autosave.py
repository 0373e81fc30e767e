"""The saves that the game makes by itself, and the order of all the saves."""

import re
from contextlib import suppress
from pathlib import Path

from game.engine.battle import Battle
from game.files.folders import saves_folder
from game.files.saves import SUFFIX, save_battle

_PREFIX = "autosave."  # the full stop keeps it apart from any name made from a title


def autosave(battle: Battle) -> Path:
    """Each scenario has its own, so that a look at another does not cost a battle. Raises FileError."""
    path = saves_folder() / f"{_PREFIX}{file_stem(battle.scenario.title)}{SUFFIX}"
    save_battle(battle, path)
    return path


def is_autosave(path: Path) -> bool:
    return path.name.startswith(_PREFIX)


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:40] or "battle"


def newest_saves() -> list[Path]:
    found = []
    with suppress(OSError):
        for path in saves_folder().glob(f"*{SUFFIX}"):
            with suppress(OSError):
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
