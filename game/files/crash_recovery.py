"""After an error that nobody foresaw: the log of it, and the battle that it broke into."""

import platform
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.disk.errors import FileError
from game.disk.folders import data_folder, saves_folder
from game.disk.names import unused_path
from game.disk.read_write import write_atomically
from game.engine.battle import Battle
from game.engine.history import BattleRecord
from game.engine.seating import Seating
from game.files.autosave import newest_saves
from game.files.saves import SUFFIX, decode, encode

_LONGEST_LOG = 200_000  # bytes, past which the oldest go
_MOST_TRIES = 60
_UNOFFERED = ".rescued"  # the full stop keeps it apart from any name made from a title


def log_file() -> Path:
    """Return the path of the file in which unexpected errors are logged."""
    return data_folder() / "errors.log"


def log_error(error: BaseException) -> str:
    """Write an error to the log file, and return a sentence that tells the player where that is."""
    earlier = b""
    with suppress(OSError):
        earlier = log_file().read_bytes()[-_LONGEST_LOG:]
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Python {platform.python_version()} on {platform.system()}"
    entry = f"{heading}\n{''.join(traceback.format_exception(error))}\n"
    try:
        write_atomically(log_file(), earlier + entry.encode(errors="replace"))
    except FileError as fault:
        return f"The error was {type(error).__name__}: {str(error)[:200]}. It could not be logged. {fault}"
    return f"The details, for a bug report, are in {log_file()}"


def rescue(battle: Battle, seating: Seating) -> tuple[Battle, bytes] | None:
    """Return the battle rewound to the last point that saves and loads, with that save's bytes; else None."""
    for record in _earlier_records(battle):
        with suppress(Exception):
            data = encode(Battle.resume(battle.scenario, record), seating=seating)
            return decode(data, saves_folder()), data
    return None


def _earlier_records(battle: Battle) -> Iterator[BattleRecord]:
    """Yield the battle's record, then that record with one answer fewer each time, and then earlier checkpoints."""
    now = battle.record()
    for number in range(len(now.answers), -1, -1):
        yield now._replace(answers=now.answers[:number])
    yield from map(battle.record_at, reversed(range(len(now.checkpoints))[-_MOST_TRIES:]))


def keep_rescued(title: str, data: bytes) -> Path:
    """Write a rescued battle's save, to be offered at the next start, and return its path. Raises FileError."""
    path = unused_path(saves_folder(), title, f"{_UNOFFERED}{SUFFIX}")
    write_atomically(path, data)
    return path


def rescued_save_to_offer() -> Path | None:
    """Return the newest save that was rescued after an error and has not been offered to the player, or None."""
    return next((path for path in newest_saves() if path.stem.endswith(_UNOFFERED)), None)


def mark_as_offered(path: Path) -> Path:
    """Rename a rescued save so that it is not offered again. Return its new path, or the old one if renaming fails."""
    try:
        return path.rename(unused_path(path.parent, path.stem, SUFFIX))
    except OSError:
        return path
