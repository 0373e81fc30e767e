"""Recovery copies of the editor's unsaved work, which are offered back after a crash."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.disk.folders import drafts_folder
from game.files.recovery_file import RecoveryFile
from game.ui.editor.drafts.draft import ScenarioDraft, is_editable


class DraftRecoveryFile(RecoveryFile):
    """One draft's recovery copy. It is JSON, since that is quick enough to write between two strokes."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__(drafts_folder(), path)

    def keep(self, draft: ScenarioDraft) -> None:
        """Write the draft to this file, or delete the file if nothing is unsaved. Raises FileError."""
        if not draft.is_unsaved:
            self.discard()
            return
        record = {"original": draft.original, "path": draft.path, "on_disk": draft.on_disk, "contents": draft.contents}
        self.write(record)


def latest_unsaved_draft(
    faults: list[str] | None = None, declined: Collection[Path] = ()
) -> tuple[ScenarioDraft, DraftRecoveryFile] | None:
    """Return the latest draft that was neither saved nor discarded. Damaged ones are set aside and put in `faults`."""
    with suppress(OSError):
        for path in sorted(drafts_folder().glob("*.json"), key=lambda path: -path.lstat().st_mtime):
            if path not in declined and (
                draft := (file := DraftRecoveryFile(path)).recover(_as_draft, "recovery copy", faults)
            ):
                return draft, file
    return None


def _as_draft(record: Any) -> ScenarioDraft | None:
    """Return the draft that a recovery file's record holds, or None if the editor could not work on it."""
    draft = ScenarioDraft(record["original"], record["path"] and Path(record["path"]), record.get("on_disk"))
    draft.change(record["contents"])
    return draft if is_editable(draft.contents) else None
