"""The saves that the game makes by itself, and the order of all the saves."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from game.engine.battle import Battle
from game.files.disk import read_text, set_aside
from game.files.errors import FileError
from game.files.folders import files_in, saves_folder
from game.files.names import file_stem
from game.files.saves import SUFFIX, decode, save_battle, save_summary

_PREFIX = "autosave."  # the full stop keeps it apart from any name made from a title
_OWN_NAME = re.compile(re.escape(_PREFIX) + r"[\w-]+\.[0-9a-f]{8}" + re.escape(SUFFIX))  # not a renamed one
FINISHED_KEPT = 100


def autosave(battle: Battle) -> Path:
    """Each scenario has its own, so that a look at another does not cost a battle. Raises FileError."""
    path = _autosave_path(battle)
    save_battle(battle, path)
    if battle.outcome:
        _prune(path)
    return path


def _prune(latest: Path) -> None:
    """Only the oldest finished battles go. One that is unfinished, or that this release cannot open, always stays."""
    others = [path for path in newest_saves() if _OWN_NAME.fullmatch(path.name) and path != latest]
    if len(others) >= FINISHED_KEPT:
        for path in list(filter(_is_finished, others))[FINISHED_KEPT - 1 :]:
            with suppress(FileError, OSError):
                if decode(read_text(path), path).outcome:
                    path.unlink()


def _is_finished(path: Path) -> bool:
    try:
        return save_summary(path).is_over
    except FileError:
        return False


def spare_unreadable_autosave(battle: Battle) -> Path | None:
    """A damaged one, or a newer release's, is set aside before the first is written. Raises FileError."""
    path = _autosave_path(battle)
    try:
        if os.path.isfile(path):  # noqa: PTH113 (is_file can raise)
            decode(read_text(path), path)
    except FileError:
        return set_aside(path)
    return None


def _autosave_path(battle: Battle) -> Path:
    """Titles are not unique, so the name has a digest of all that is in the scenario."""
    digest = hashlib.sha256(msgspec.json.encode(dict(battle.scenario.document), order="sorted")).hexdigest()
    return saves_folder() / f"{_PREFIX}{file_stem(battle.scenario.title)}.{digest[:8]}{SUFFIX}"


def is_autosave(path: Path) -> bool:
    return path.name.startswith(_PREFIX)


def newest_saves() -> list[Path]:
    found = []
    for path in files_in(saves_folder(), f"*{SUFFIX}"):
        with suppress(OSError):
            found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
