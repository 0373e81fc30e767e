"""Opening, importing, saving and leaving, without ever losing work or replacing a file unasked."""

import os
from functools import partial
from pathlib import Path

from game.files.drafts.draft import Draft
from game.files.drafts.recovery import Spare
from game.files.errors import FileError
from game.files.folders import scenarios_folder
from game.files.importers import Imported
from game.files.names import unused_path
from game.ui.canvas import Action
from game.ui.dialogs import message, show_faults
from game.ui.editor.bench import Bench
from game.ui.editor.importing import ImportDialog
from game.ui.mishaps import offer_draft
from game.ui.widgets import Button


class Filing:
    def __init__(self, bench: Bench, on_taken_up: Action) -> None:
        self._bench, self._host, self._on_taken_up = bench, bench.host, on_taken_up
        self._has_begun = False

    def begin(self, path: Path | None) -> None:
        """The first time, work that a crash left behind is offered back."""
        carry_on: Action = partial(self.open, path) if path else lambda: None
        if self._has_begun:
            carry_on()
        else:
            self._has_begun = True
            offer_draft(self._host, self.take_up, carry_on)

    def new(self) -> None:
        self.leave(lambda: self.take_up(Draft(), Spare()))

    def browse(self) -> None:
        from game.ui.editor.asking import Chooser

        note = (
            "A scenario, or a map to import: Universal VTT, Tiled, One Page Dungeon, donjon, a picture, or creatures "
            "from the Mythras Encounter Generator. A file can also be dropped on the window."
        )
        path = self._bench.draft.path
        self._host.ask(
            Chooser(self._host, "Open or import", note, "Open", path.parent if path else Path.cwd(), self.open)
        )

    def open(self, path: Path) -> None:
        try:
            if path.suffix.lower() == ".toml":
                self.leave(partial(self.take_up, Draft.open(path), Spare()))
            else:
                self._host.ask(ImportDialog(self._host, path, self._keep_import))
        except FileError as error:
            show_faults(self._host, f"{path.name} cannot be opened", error)

    def _keep_import(self, source: Path, imported: Imported) -> None:
        def write() -> None:
            try:
                path = imported.write(unused_path(scenarios_folder(), source.stem, ".toml"))[0]
                self.take_up(Draft.open(path), Spare())
            except FileError as error:
                show_faults(self._host, f"{source.name} cannot be imported", error)
                self._bench.notice()
            else:
                self._host.tell(f"Imported as {path.name}, among your scenarios")

        self.leave(write)

    def take_up(self, draft: Draft, spare: Spare) -> None:
        self._has_begun = True
        self._bench.take_up(draft, spare)
        self._on_taken_up()

    def save(self, then: Action | None = None) -> None:
        if path := self._bench.draft.path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Action | None = None) -> None:
        from game.ui.editor.asking import Chooser

        def give(typed: Path) -> None:
            path = typed if typed.suffix.lower() == ".toml" else typed.with_name(f"{typed.name}.toml")
            if path == self._bench.draft.path or not os.path.lexists(path):
                self._write(path, then)
                return
            buttons = [Button("Replace it", partial(self._write, path, then), "R")]
            buttons.append(Button("Choose another name", partial(self.save_as, then), "Enter", is_main=True))
            message(self._host, "Replace this file?", f"There is already a file called {path.name}.", buttons)

        note = "Those in your own scenarios folder are listed in the menu."
        self._host.ask(Chooser(self._host, "Save the scenario", note, "Save", self._bench.draft.suggested_path(), give))

    def _write(self, path: Path, then: Action | None) -> None:
        try:
            self._bench.draft.save(path)
        except FileError as error:
            show_faults(self._host, "The scenario could not be saved", error)
            return
        self._bench.notice()
        self._host.tell(f"Saved as {path.name}")
        if then:
            then()

    def export(self) -> None:
        from game.ui.exporting import open_export

        found = self._bench.reviewed()
        if found.scenario:
            open_export(self._host, found.scenario, self._bench.draft.suggested_path())
        else:
            show_faults(self._host, "It cannot be exported yet", FileError([one.text for one in found.concerns]))

    def leave(self, then: Action) -> None:
        def go() -> None:
            self._bench.give_up()
            then()

        if not self._bench.draft.is_unsaved:
            go()
            return
        buttons = [
            Button("Stay", None, "Esc"),
            Button("Discard", go, "D"),
            Button("Save", partial(self.save, go), "Enter", is_main=True),
        ]
        message(self._host, "Save your changes?", f"{self._bench.draft.title} has changes that are not saved.", buttons)
