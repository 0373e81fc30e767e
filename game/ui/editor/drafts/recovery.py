"""Spare copies of unsaved work, which outlive a crash."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from game.disk.errors import FileError
from game.disk.folders import drafts_folder
from game.disk.read_write import set_aside
from game.files.spare_file import SpareFile
from game.ui.editor.drafts.draft import Draft, is_workable


class Spare(SpareFile):
    """One draft's spare copy. It is JSON, since that is quick enough to write between two strokes."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__(drafts_folder(), path)

    def keep(self, draft: Draft) -> None:
        """Raises FileError."""
        if not draft.is_unsaved:
            self.discard()
            return
        record = {"original": draft.original, "path": draft.path, "on_disk": draft.on_disk, "contents": draft.contents}
        self.write(json.dumps(record, default=str).encode())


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
