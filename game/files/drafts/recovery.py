"""Spare copies of unsaved work, which outlive a crash."""

import json
import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from game.files.disk import set_aside, write_whole
from game.files.drafts.draft import Draft, is_workable
from game.files.errors import FileError
from game.files.folders import drafts_folder


class Spare:
    """One draft's spare copy. It is JSON, since that is quick enough to write between two strokes.

    The program that is using it holds a lock, so that a second editor neither offers it nor deletes it.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._use(path)

    def keep(self, draft: Draft) -> None:
        """Raises FileError."""
        if not draft.is_unsaved:
            self.discard()
            return
        if not self.claim():
            self._use(None)
            self.claim()
        record = {"original": draft.original, "path": draft.path, "on_disk": draft.on_disk, "contents": draft.contents}
        write_whole(self.path, json.dumps(record, default=str).encode())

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
        self.path = path or drafts_folder() / f"{secrets.token_hex(6)}.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), thread_local=False, is_singleton=True)


def left_behind(faults: list[str] | None = None, declined: Collection[Path] = ()) -> tuple[Draft, Spare] | None:
    """The latest work that was neither saved nor given up. A damaged copy is set aside, and named in `faults`."""
    with suppress(OSError):
        for path in sorted(drafts_folder().glob("*.json"), key=lambda path: -path.lstat().st_mtime):
            if path in declined or not (spare := Spare(path)).claim():
                continue
            if draft := _recovered(path):
                return draft, spare
            if faults is not None:
                with suppress(FileError):
                    path = set_aside(path)
                faults.append(f"{path}: this spare copy is damaged; it is kept here, should you want to look inside")
    return None


def _recovered(path: Path) -> Draft | None:
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        record = json.loads(path.read_bytes())
        draft = Draft(record["original"], record["path"] and Path(record["path"]), record.get("on_disk"))
        draft.change(record["contents"])
        if is_workable(draft.contents):
            return draft
    return None
