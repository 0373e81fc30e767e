"""What the editor's tabs share: the draft, the camera, and the map, figures and warnings worked out from it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from pathlib import Path

import pygame

from game.board.base import Square
from game.board.map import Map
from game.disk.errors import FileError
from game.engine.ruleset import Ruleset, Scenario
from game.files.crash_recovery import log_error
from game.render.camera import Camera
from game.render.painted_map import PaintedMap
from game.render.sides import SideStyle, side_styles
from game.ui.editor.drafts.checking import CheckResult, check_contents
from game.ui.editor.drafts.contents import Contents, TomlTable, map_size, ruleset_of
from game.ui.editor.drafts.draft import ScenarioDraft
from game.ui.editor.drafts.figures import PlacedFigure, placed_figures, side_names, squares_of
from game.ui.editor.drafts.groups import pin_groups
from game.ui.editor.drafts.map_edits import read_draft_map
from game.ui.editor.drafts.recovery import DraftRecoveryFile
from game.ui.editor.map_preview import MapPreview
from game.ui.screen import Host

_IDLE_SECONDS = 0.25  # seconds without an edit, after which the slow work starts
_FIRST_SIDES = ("Red", "Blue")


class EditorContext:
    map: Map
    preview: MapPreview
    _shown: TomlTable  # the table that `map` was read from
    _idle_seconds: float

    def __init__(self, host: Host) -> None:
        self.host = host
        self.camera = Camera(pygame.Rect(0, 0, 900, 600), 1, 1)
        self._worker, self._copy_writer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._copy_being_written: Future[None] | None = None
        self.start_editing(ScenarioDraft(), DraftRecoveryFile())

    def start_editing(self, draft: ScenarioDraft, recovery_file: DraftRecoveryFile) -> None:
        """Start editing this draft, with `recovery_file` as its recovery copy."""
        self.draft, self._recovery_file, self._last_whole_draft = draft, recovery_file, copy(draft)
        self.finish_typing: Callable[[], None] | None = None
        self.chosen: str | None = None  # the selected figure's name
        self.offered_sides = [] if side_names(draft.contents) else list(_FIRST_SIDES)  # listed even while unused
        self.last_check: CheckResult | None = None
        self._checked_contents: Contents | None = None
        self._work: Future[tuple[Contents, PaintedMap | None, CheckResult]] | None = None
        self._reset_map_view()
        self._refresh_figures()
        self.side = self.sides[0]

    @property
    def contents(self) -> Contents:
        """Return the keys of the scenario that is being edited."""
        return self.draft.contents

    @property
    def rules(self) -> Ruleset:
        """Return the draft's ruleset."""
        return ruleset_of(self.contents)

    @property
    def scenario(self) -> Scenario | None:
        """Return the scenario as it was last checked, which may be an edit or two ago."""
        return self.last_check.scenario if self.last_check else None

    @property
    def sides(self) -> list[str]:
        """Return the names of the sides that the editor lists, with default ones added to make at least two."""
        sides = list(dict.fromkeys([*self.offered_sides, *side_names(self.contents)]))
        return sides if len(sides) > 1 else list(dict.fromkeys([*sides, *_FIRST_SIDES]))[:2]

    @property
    def styles(self) -> dict[str, SideStyle]:
        """Return each side's colour and style, by its name."""
        return side_styles(self.sides)

    @property
    def selected_figure(self) -> PlacedFigure | None:
        return next((figure for figure in self.placed if figure.name == self.chosen), None)

    def figure_at(self, square: Square) -> PlacedFigure | None:
        return next((figure for figure in reversed(self.placed) if figure.base.covers(square)), None)

    def with_groups_pinned(self, is_touched: Callable[[PlacedFigure], bool]) -> Contents:
        """Return the contents with a square written for each member of any group with an `is_touched` figure."""
        if any(entry.get("count", 1) > len(squares_of(entry)) for entry in self.contents.get("figures", ())):
            self.check_now()
        return pin_groups(self.contents, self.placed, is_touched)

    def commit_typed_text(self) -> None:
        """Submit the text of a briefing or note dialog that is still unfinished, if any, as an edit of the draft."""
        if self.finish_typing:
            self.finish_typing()

    def change(self, contents: Contents) -> None:
        """Replace the draft's contents, as one step that can be undone."""
        self.draft.change(contents)
        self.on_draft_changed()

    def undo(self) -> None:
        self.draft.undo()
        self.on_draft_changed()

    def redo(self) -> None:
        self.draft.redo()
        self.on_draft_changed()

    def on_draft_changed(self) -> None:
        """Bring the map, the figures and the recovery copy up to date after the draft has been changed or saved."""
        if map_size(self.contents) != (self.map.width, self.map.height):
            self._reset_map_view()
        elif self.contents["map"] is not self._shown:
            self._shown, self.map = self.contents["map"], read_draft_map(self.contents)
            self.preview.show(self.map)
            self._needs_mat = True
        self._refresh_figures()
        self.side = self.side if self.side in self.sides else self.sides[0]
        self._last_whole_draft = copy(self.draft)
        self._copy_being_written = self._copy_writer.submit(self._recovery_file.keep, self._last_whole_draft)

    def write_recovery_copy(self) -> None:
        """Write the draft, as of its last completed edit, to the recovery file and wait for that. Raises FileError."""
        self._copy_writer.submit(self._recovery_file.keep, self._last_whole_draft).result()

    def discard_recovery_copy(self) -> None:
        """Delete the recovery copy, since the GM has saved the work or chosen to lose it."""
        self._copy_writer.submit(self._recovery_file.discard).result()

    def check_now(self) -> CheckResult:
        """Check the draft as it is now, without waiting for a pause in the editing, and return the result."""
        if not self.last_check or self._checked_contents is not self.contents:
            self._store_check_result(self.contents, check_contents(self.contents, self.draft.expected_path))
        assert self.last_check
        return self.last_check

    @property
    def is_moving(self) -> bool:
        """Say whether background work or painting is unfinished, so that frames must keep coming."""
        return self._is_out_of_date or bool(self._work or self._copy_being_written) or not self.preview.is_settled

    def update(self, seconds: float, *, is_resting: bool) -> None:
        """Collect finished background work, and start checking and repainting once the editing has paused."""
        self._idle_seconds = self._idle_seconds + seconds if is_resting else 0
        if self._copy_being_written and self._copy_being_written.done():
            if error := self._copy_being_written.exception():
                why = error if isinstance(error, FileError) else log_error(error)
                self.host.tell(f"Unsaved work would not survive a crash.\n{why}")
            self._copy_being_written = None
        if self._work and self._work.done():
            work, self._work = self._work, None
            contents, mat, found = work.result()
            if mat and contents["map"] is self._shown:
                self.preview.repaint(mat, self.camera)
                self._needs_mat = False
            if contents is self.contents:
                self._store_check_result(contents, found)
        if not self._work and self._idle_seconds > _IDLE_SECONDS and self._is_out_of_date:
            path = self.draft.expected_path
            self._work = self._worker.submit(_check_and_paint_map, self.contents, path, self._needs_mat)

    @property
    def _is_out_of_date(self) -> bool:
        """Say whether the painted map or the last check for faults is older than the draft."""
        return self._needs_mat or self._checked_contents is not self.contents

    def _store_check_result(self, contents: Contents, found: CheckResult) -> None:
        self.last_check, self._checked_contents = found, contents
        self.placed = placed_figures(contents, found.scenario)

    def _refresh_figures(self) -> None:
        """Work out again where the draft's figures stand, and restart the wait before the next background check."""
        self._idle_seconds = 0.0
        self.placed = placed_figures(self.contents, self.scenario)

    def _reset_map_view(self) -> None:
        """Make a new map, preview and camera, as is needed for another draft or another size of map."""
        self._shown, self._needs_mat = self.contents["map"], False
        self.map = read_draft_map(self.contents, self.draft.expected_path.parent)
        self.preview = MapPreview(self.map)
        self.camera = Camera(self.camera.viewport, self.map.width, self.map.height)
        self.last_check = self._checked_contents = None


def _check_and_paint_map(
    contents: Contents, place: Path, needs_mat: bool
) -> tuple[Contents, PaintedMap | None, CheckResult]:
    """Return the contents, a new painted map if `needs_mat`, and the check's result. Runs in the background."""
    return (
        contents,
        PaintedMap(read_draft_map(contents, place.parent)) if needs_mat else None,
        check_contents(contents, place),
    )
