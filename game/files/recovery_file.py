"""The file in which the editor or the designer keeps a copy of unsaved work, in case of a crash."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from game.disk.errors import FileError
from game.disk.read_write import rename_unreadable, write_atomically

T = TypeVar("T")


class RecoveryFile:
    """A copy of unsaved work. The program that uses it holds a lock, so a second one neither offers nor deletes it."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self._folder = folder
        self._set_path(path)

    def write(self, record: object) -> None:
        """Write the record as JSON, to a new file if another program has taken this one. Raises FileError."""
        if not self.claim():
            self._set_path(None)
            self.claim()
        write_atomically(self.path, json.dumps(record, default=str).encode())

    def recover(self, parse: Callable[[Any], T | None], what: str, faults: list[str] | None) -> T | None:
        """Return what `parse` makes of the file's JSON, or None if another program has the file or it is damaged.

        If `faults` is given, a damaged file is set aside and reported there, as `what`.
        """
        if not self.claim():
            return None
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if found := parse(json.loads(self.path.read_bytes())):
                return found
        if faults is not None:
            path = self.path
            with suppress(FileError):
                path = rename_unreadable(path)
            faults.append(f"{path}: this {what} is damaged; it is kept here, should you want to look inside")
        return None

    def discard(self) -> None:
        """Delete the file, unless another running program is using it."""
        with suppress(OSError):
            if self.path.exists() and self.claim():
                self.path.unlink()
                self._lock.release(force=True)
                Path(self._lock.lock_file).unlink()

    def claim(self) -> bool:
        """Lock the file for this program. Return False if another running program has it."""
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # where a disk has no locks, the copy is still worth keeping
        return True

    def _set_path(self, path: Path | None) -> None:
        """Use the file at `path`, or without one, a new file with a random name."""
        self.path = path or self._folder / f"{secrets.token_hex(6)}.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), thread_local=False, is_singleton=True)
