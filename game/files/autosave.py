"""The saves that the game makes by itself, one for each battle, and the list of all the saves."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from game.disk.errors import FileError
from game.disk.folders import files_in, saves_folder
from game.disk.names import file_stem
from game.engine.battle import Battle
from game.engine.questions import Question
from game.engine.seating import Seating
from game.files.saves import SOURCES, SUFFIX, FileVersion, save_battle

_PREFIX = "autosave."  # the full stop keeps it apart from any name made from a title
_OWN_NAME = re.compile(re.escape(_PREFIX) + r"[\w-]+\.[0-9a-f]{8}" + re.escape(SUFFIX))  # not a renamed one


def autosave(battle: Battle, seating: Seating | None = None) -> Path:
    """Write the battle's own autosave, and return its path. Raises FileError.

    The only file that this replaces is the autosave that the battle was opened from or last wrote, and then only if
    nothing else has changed it since.
    """
    source = SOURCES.get(battle)
    if source and _is_own_autosave(source.path) and source == FileVersion.of(source.path):
        path = source.path
    else:
        path = saves_folder() / f"{_PREFIX}{file_stem(battle.scenario.title)}.{secrets.token_hex(4)}{SUFFIX}"
    save_battle(battle, path, seating=seating)
    SOURCES[battle] = FileVersion.of(path)
    return path


def _is_own_autosave(path: Path) -> bool:
    return bool(_OWN_NAME.fullmatch(path.name)) and path.parent == Path(os.path.realpath(saves_folder()))


class Autosaver:
    """Autosaves a battle that people are playing: before each of their turns, as each round begins, and at the end."""

    def __init__(self, battle: Battle, seating: Seating) -> None:
        self._seating = seating
        self._battle, self._round, self._saved = battle, battle.state.round, self._progress_of(battle)
        self._is_failing, self._was_over = False, bool(battle.outcome)
        self.path: Path | None = None

    def _progress_of(self, battle: Battle) -> object:
        """Return a value that changes whenever the battle moves on or its seating changes."""
        return battle.answered, len(battle.history), list(battle.recent_answers), repr(self._seating)

    def save_if_due(self) -> str:
        """Return a message for the player if autosaving has just begun to fail, and otherwise nothing."""
        battle, question = self._battle, self._battle.question
        computers = self._seating.computers
        is_turn = isinstance(question, Question) and question.about is None and question.side not in computers
        return self.save() if is_turn or not question or battle.state.round != self._round else ""

    def save(self, *, even_if_unchanged: bool = False) -> str:
        """Save now, if anything has happened since the last time. Return a message as `save_if_due` does."""
        battle, was_failing = self._battle, self._is_failing
        if self._progress_of(battle) == self._saved and not even_if_unchanged:
            return ""
        if self._was_over and not battle.outcome:  # the GM has rewound it, and the battle as it ended keeps its file
            SOURCES.pop(battle, None)
        self._round, self._saved, self._was_over = battle.state.round, self._progress_of(battle), bool(battle.outcome)
        try:
            self.path, self._is_failing = autosave(battle, self._seating), False
        except FileError as error:
            self._is_failing = True
            return "" if was_failing else f"This battle will not be autosaved until this is put right.\n{error}"
        return ""


def is_autosave(path: Path) -> bool:
    return path.name.startswith(_PREFIX)


def newest_saves() -> list[Path]:
    found = []
    for path in files_in(saves_folder(), f"*{SUFFIX}"):
        with suppress(OSError):
            found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def delete_save(path: Path) -> None:
    """Delete a save's file. Raises FileError."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError([f"{path}: cannot be deleted: {error.strerror}"]) from error
