"""Spare copies of unsaved work, which outlive a crash."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from game.files.disk import write_whole
from game.files.drafts.draft import Draft
from game.files.folders import home


class Spare:
    """One draft's spare copy. It is JSON, since that is quick enough to write between two strokes."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or home() / "drafts" / f"{secrets.token_hex(6)}.json"

    def keep(self, draft: Draft) -> None:
        """Raises FileError."""
        if not draft.is_unsaved:
            self.discard()
            return
        record = {"original": draft.original, "path": draft.path, "contents": draft.contents}
        write_whole(self._path, json.dumps(record, default=str).encode())

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def left_behind() -> tuple[Draft, Spare] | None:
    """The latest work that was neither saved nor given up."""
    with suppress(OSError):
        for path in sorted((home() / "drafts").glob("*.json"), key=lambda path: -path.stat().st_mtime):
            with suppress(OSError, ValueError, LookupError, TypeError):
                record = json.loads(path.read_bytes())
                draft = Draft(record["original"], record["path"] and Path(record["path"]))
                draft.change(record["contents"])
                if draft.contents["map"]["rows"]:
                    return draft, Spare(path)
    return None
