"""The file in which the editor or the designer keeps a copy of unsaved work."""

import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from game.disk.read_write import write_whole


class SpareFile:
    """The program that is using it holds a lock, so that a second window neither offers it nor deletes it."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self._folder = folder
        self._use(path)

    def write(self, data: bytes) -> None:
        """Raises FileError."""
        if not self.claim():
            self._use(None)
            self.claim()
        write_whole(self.path, data)

    def discard(self) -> None:
        with suppress(OSError):
            if self.path.exists() and self.claim():
                self.path.unlink()
                self._lock.release(force=True)
                Path(self._lock.lock_file).unlink()

    def claim(self) -> bool:
        """False if another running program has it."""
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # where a disk has no locks, the copy is still worth keeping
        return True

    def _use(self, path: Path | None) -> None:
        self.path = path or self._folder / f"{secrets.token_hex(6)}.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), thread_local=False, is_singleton=True)
