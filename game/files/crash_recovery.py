"""After an error that nobody foresaw: the log of it, and the battle that it broke into."""

import platform
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.disk.errors import FileError
from game.disk.folders import home, saves_folder
from game.disk.names import unused_path
from game.disk.read_write import write_whole
from game.engine.battle import Battle
from game.engine.history import BattleRecord
from game.files.autosave import newest_saves
from game.files.saves import SUFFIX, decode, encode

_LONGEST_LOG = 200_000  # bytes, past which the oldest go
_MOST_TRIES = 60
_UNOFFERED = ".rescued"  # the full stop keeps it apart from any name made from a title


def log_file() -> Path:
    return home() / "errors.log"


def log_error(error: BaseException) -> str:
    """Gives a sentence that tells the player where the details went."""
    earlier = b""
    with suppress(OSError):
        earlier = log_file().read_bytes()[-_LONGEST_LOG:]
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Python {platform.python_version()} on {platform.system()}"
    entry = f"{heading}\n{''.join(traceback.format_exception(error))}\n"
    try:
        write_whole(log_file(), earlier + entry.encode(errors="replace"))
    except FileError as fault:
        return f"The error was {type(error).__name__}: {str(error)[:200]}. It could not be logged. {fault}"
    return f"The details, for a bug report, are in {log_file()}"


def rescue(battle: Battle) -> tuple[Battle, bytes] | None:
    """The battle at the last moment from which it can go on, and a save of that which is known to open."""
    for moment in _moments(battle):
        with suppress(Exception):
            again = Battle.resume(battle.scenario, moment)
            again.seats, again.orders = battle.seats, battle.orders
            data = encode(again)
            return decode(data, saves_folder()), data
    return None


def _moments(battle: Battle) -> Iterator[BattleRecord]:
    """The latest first. The last answer may be the very one that leads to the error."""
    now = battle.progress()
    for number in range(len(now.answers), -1, -1):
        yield now._replace(answers=now.answers[:number])
    for mark, (length, position) in reversed(list(enumerate(now.marks))[-_MOST_TRIES:]):
        yield now._replace(history=now.history[:length], answers=(), position=position, marks=now.marks[:mark])


def keep_rescued(title: str, data: bytes) -> Path:
    """It is offered at the next start, unless it is `filed` first. Raises FileError."""
    path = unused_path(saves_folder(), title, f"{_UNOFFERED}{SUFFIX}")
    write_whole(path, data)
    return path


def unoffered() -> Path | None:
    return next((path for path in newest_saves() if path.stem.endswith(_UNOFFERED)), None)


def filed(path: Path) -> Path:
    """It becomes a save like any other."""
    try:
        return path.rename(unused_path(path.parent, path.stem, SUFFIX))
    except OSError:
        return path
