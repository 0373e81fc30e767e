"""Opening, importing, saving and leaving, without ever losing work or replacing a file unasked."""

import os
from functools import partial
from pathlib import Path

from game.disk.errors import FileError
from game.disk.folders import scenarios_folder
from game.disk.names import unused_path
from game.disk.overwriting import is_same_file
from game.importers import Imported
from game.ui.canvas import Action
from game.ui.crash_recovery import offer_draft
from game.ui.dialogs import Dialog, message, show_faults
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts.draft import Draft
from game.ui.editor.drafts.recovery import Spare
from game.ui.editor.importing import ImportDialog
from game.ui.file_dialog import FileDialog
from game.ui.widgets import Button


class Filing:
    def __init__(self, context: EditorContext, on_taken_up: Action) -> None:
        self._bench, self._host, self._on_taken_up = context, context.host, on_taken_up
        self._has_begun = False

    def begin(self, path: Path | None) -> None:
        """The first time, work that a crash left behind is offered back."""
        self._bench.keep_typing()
        carry_on: Action = partial(self.open, path) if path else lambda: None
        if self._has_begun:
            carry_on()
        else:
            self._has_begun = True
            offer_draft(self._host, self.take_up, carry_on)

    def new(self) -> None:
        self.leave(lambda: self.take_up(Draft(), Spare()))

    def browse(self) -> None:
        note = (
            "A scenario, or a map to import: Universal VTT, Tiled, One Page Dungeon, donjon, a picture, or creatures "
            "from the Mythras Encounter Generator. A file can also be dropped on the window."
        )
        path = self._bench.draft.path
        self._host.ask(
            FileDialog(self._host, "Open or import", note, "Open", path.parent if path else Path.cwd(), self.open)
        )

    def open(self, path: Path) -> None:
        try:
            if path.suffix.lower() == ".toml":
                Draft.open(path)  # so that nobody is asked to give up their work for a file that will not open
                self.leave(partial(self._take_up_file, path))
            else:
                self._host.ask(ImportDialog(self._host, path, self._keep_import))
        except FileError as error:
            show_faults(self._host, f"{path.name} cannot be opened", error)

    def _take_up_file(self, path: Path) -> None:
        """It is read only now, since the answer to "Save your changes?" may have been to save this very file."""
        try:
            self.take_up(Draft.open(path), Spare())
        except FileError as error:
            show_faults(self._host, f"{path.name} cannot be opened", error)
            self._bench.notice()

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
        draft = self._bench.draft
        if not draft.path:
            self.save_as(then)
        elif change := draft.outside_change():
            self._ask_about(draft.path, change == "gone", then)
        else:
            self._write(draft.path, then)

    def _ask_about(self, path: Path, is_gone: bool, then: Action | None) -> None:
        write = partial(self._write, path, then)
        if is_gone:
            title = f"{path.name} is no longer there"
            text = f"It has been deleted, renamed or moved out of {path.parent} since you opened or saved it."
            ways = [Button("Write it again", write, "W")]
        else:
            title = f"{path.name} has been changed outside this editor"
            text = (
                "Replacing the file erases those changes. Loading it shows them in place of your own, which Undo "
                "brings back. Saving under another name keeps both."
            )
            ways = [Button("Replace the file", write, "R"), Button("Load the file", self._reload, "L")]
        elsewhere = Button("Save as", partial(self._save_beside, path, then), "Enter", is_main=True)
        buttons = [Button("Cancel", None, "Esc"), *ways, elsewhere]
        self._host.ask(Dialog(self._host, title, lambda column: column.paragraph(text), buttons, 660))

    def _save_beside(self, path: Path, then: Action | None) -> None:
        self.save_as(then, unused_path(path.parent, path.stem, ".toml"))

    def _reload(self) -> None:
        try:
            self._bench.draft.reload()
        except FileError as error:
            show_faults(self._host, "The file cannot be loaded", error)
        else:
            self._bench.notice()
            self._host.tell("Loaded the file as it is now. Ctrl+Z brings back your own version.")

    def save_as(self, then: Action | None = None, suggested: Path | None = None) -> None:
        def give(typed: Path) -> None:
            path = typed if typed.suffix.lower() == ".toml" else typed.with_name(f"{typed.name}.toml")
            if (own := self._bench.draft.path) and is_same_file(path, own):
                self.save(then)
                return
            if not os.path.lexists(path):
                self._write(path, then)
                return
            buttons = [Button("Replace it", partial(self._write, path, then), "R")]
            buttons.append(Button("Choose another name", partial(self.save_as, then), "Enter", is_main=True))
            message(self._host, "Replace this file?", f"There is already a file called {path.name}.", buttons)

        note = "Those in your own scenarios folder are listed in the menu."
        start = suggested or self._bench.draft.suggested_path()
        self._host.ask(FileDialog(self._host, "Save the scenario", note, "Save", start, give))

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

        self._bench.keep_typing()
        if not self._bench.draft.is_unsaved:
            go()
            return
        buttons = [
            Button("Stay", None, "Esc"),
            Button("Discard", go, "D"),
            Button("Save", partial(self.save, go), "Enter", is_main=True),
        ]
        message(self._host, "Save your changes?", f"{self._bench.draft.title} has changes that are not saved.", buttons)
