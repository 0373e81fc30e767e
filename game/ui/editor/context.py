"""What the editor's panels share: the draft, the view of it, and what has been worked out from it."""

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
from game.render.mat import Mat
from game.render.sides import SideStyle, side_styles
from game.ui.editor.drafts.contents import Contents, Entry, ruleset_of, size_of
from game.ui.editor.drafts.draft import Draft
from game.ui.editor.drafts.figures import Stand, sides_of, squares_of, stands
from game.ui.editor.drafts.ground import map_of
from game.ui.editor.drafts.groups import pinned
from game.ui.editor.drafts.recovery import Spare
from game.ui.editor.drafts.review import Review, review
from game.ui.editor.map_preview import MapPreview
from game.ui.screen import Host

_REST = 0.25  # seconds without an edit, after which the slow work starts
_FIRST_SIDES = ("Red", "Blue")


class EditorContext:
    map: Map
    preview: MapPreview
    _shown: Entry  # the table that `map` was read from
    _rested: float

    def __init__(self, host: Host) -> None:
        self.host = host
        self.camera = Camera(pygame.Rect(0, 0, 900, 600), 1, 1)
        self._worker, self._scribe = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._keeping: Future[None] | None = None
        self.take_up(Draft(), Spare())

    def take_up(self, draft: Draft, spare: Spare) -> None:
        self.draft, self._spare, self._noticed = draft, spare, copy(draft)
        self.finish_typing: Callable[[], None] | None = None
        self.chosen: str | None = None  # a figure's name
        self.spare_sides = [] if sides_of(draft.contents) else list(_FIRST_SIDES)  # listed even while unused
        self.review: Review | None = None
        self._reviewed: Contents | None = None
        self._work: Future[tuple[Contents, Mat | None, Review]] | None = None
        self._set_up_easel()
        self._refresh()
        self.side = self.sides[0]

    @property
    def contents(self) -> Contents:
        return self.draft.contents

    @property
    def rules(self) -> Ruleset:
        return ruleset_of(self.contents)

    @property
    def scenario(self) -> Scenario | None:
        """As last reviewed, which may be an edit or two ago."""
        return self.review.scenario if self.review else None

    @property
    def sides(self) -> list[str]:
        sides = list(dict.fromkeys([*self.spare_sides, *sides_of(self.contents)]))
        return sides if len(sides) > 1 else list(dict.fromkeys([*sides, *_FIRST_SIDES]))[:2]

    @property
    def styles(self) -> dict[str, SideStyle]:
        return side_styles(self.sides)

    @property
    def stand(self) -> Stand | None:
        return next((stand for stand in self.stands if stand.name == self.chosen), None)

    def stand_at(self, square: Square) -> Stand | None:
        return next((stand for stand in reversed(self.stands) if stand.base.covers(square)), None)

    def pinned(self, is_touched: Callable[[Stand], bool]) -> Contents:
        """The contents, ready for an edit that touches single figures of a crowd."""
        if any(entry.get("count", 1) > len(squares_of(entry)) for entry in self.contents.get("figures", ())):
            self.reviewed()
        return pinned(self.contents, self.stands, is_touched)

    def keep_typing(self) -> None:
        """Long text that was being typed when its dialog was taken away becomes an edit."""
        if self.finish_typing:
            self.finish_typing()

    def change(self, contents: Contents) -> None:
        self.draft.change(contents)
        self.notice()

    def undo(self) -> None:
        self.draft.undo()
        self.notice()

    def redo(self) -> None:
        self.draft.redo()
        self.notice()

    def notice(self) -> None:
        """The draft has changed, or been saved."""
        if size_of(self.contents) != (self.map.width, self.map.height):
            self._set_up_easel()
        elif self.contents["map"] is not self._shown:
            self._shown, self.map = self.contents["map"], map_of(self.contents)
            self.preview.show(self.map)
            self._needs_mat = True
        self._refresh()
        self.side = self.side if self.side in self.sides else self.sides[0]
        self._noticed = copy(self.draft)
        self._keeping = self._scribe.submit(self._spare.keep, self._noticed)

    def make_safe(self) -> None:
        """Sees the spare copy written, without any edit that broke off half way. Raises FileError."""
        self._scribe.submit(self._spare.keep, self._noticed).result()

    def give_up(self) -> None:
        """The GM has chosen to lose whatever is unsaved."""
        self._scribe.submit(self._spare.discard).result()

    def reviewed(self) -> Review:
        """Of the draft as it is now, without waiting for a rest."""
        if not self.review or self._reviewed is not self.contents:
            self._take_review(self.contents, review(self.contents, self.draft.place))
        assert self.review
        return self.review

    @property
    def is_moving(self) -> bool:
        is_behind = self._needs_mat or self._reviewed is not self.contents
        return is_behind or bool(self._work or self._keeping) or not self.preview.is_settled

    def update(self, seconds: float, *, is_resting: bool) -> None:
        self._rested = self._rested + seconds if is_resting else 0
        if self._keeping and self._keeping.done():
            if error := self._keeping.exception():
                why = error if isinstance(error, FileError) else log_error(error)
                self.host.tell(f"Unsaved work would not survive a crash.\n{why}")
            self._keeping = None
        if self._work and self._work.done():
            work, self._work = self._work, None
            contents, mat, found = work.result()
            if mat and contents["map"] is self._shown:
                self.preview.repaint(mat, self.camera)
                self._needs_mat = False
            if contents is self.contents:
                self._take_review(contents, found)
        if not self._work and self._rested > _REST and (self._needs_mat or self._reviewed is not self.contents):
            self._work = self._worker.submit(_work_out, self.contents, self.draft.place, self._needs_mat)

    def _take_review(self, contents: Contents, found: Review) -> None:
        self.review, self._reviewed = found, contents
        self.stands = stands(contents, found.scenario)

    def _refresh(self) -> None:
        self._rested = 0.0
        self.stands = stands(self.contents, self.scenario)

    def _set_up_easel(self) -> None:
        self._shown, self._needs_mat = self.contents["map"], False
        self.map = map_of(self.contents, self.draft.place.parent)
        self.preview = MapPreview(self.map)
        self.camera = Camera(self.camera.viewport, self.map.width, self.map.height)
        self.review = self._reviewed = None


def _work_out(contents: Contents, place: Path, needs_mat: bool) -> tuple[Contents, Mat | None, Review]:
    return contents, Mat(map_of(contents, place.parent)) if needs_mat else None, review(contents, place)
