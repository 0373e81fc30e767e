"""The saves that the game makes by itself, and the names and order of the player's files."""

import os
import re
from contextlib import suppress
from itertools import count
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


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    paths = (folder / f"{file_stem(title)}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110 (Path.exists can raise)


def newest_saves() -> list[Path]:
    found = []
    with suppress(OSError):
        for path in saves_folder().glob(f"*{SUFFIX}"):
            with suppress(OSError):
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
