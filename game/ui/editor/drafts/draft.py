"""The scenario that is being edited: its contents, their undo history, and the file that they belong in."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.disk.bundled import MAPS
from game.disk.errors import FileError
from game.disk.folders import scenarios_folder
from game.disk.names import unused_path
from game.disk.read_write import read_text, write_atomically
from game.rules import RULESETS
from game.scenario.reader import FORMAT, parse_scenario
from game.scenario.rulesets import load_ruleset
from game.ui.editor.drafts.contents import NUMBERS, ZONES, Contents, blank_scenario, parse_contents, ruleset_name
from game.ui.editor.drafts.map_edits import read_draft_map
from game.ui.editor.drafts.pictures import copy_pictures, with_pictures_renamed
from game.ui.editor.drafts.toml_writing import rewrite_toml


class ScenarioDraft:
    def __init__(self, text: str = "", path: Path | None = None, on_disk: str | None = None) -> None:
        self.original = text  # the text as it was opened, with its comments
        self.path = path  # None until it has a file of its own
        self.on_disk = text if on_disk is None else on_disk  # the file's text when last read or written
        self.contents: Contents = parse_contents(self.on_disk) if self.on_disk else blank_scenario()
        self._saved = self.contents
        self._past: list[Contents] = []
        self._future: list[Contents] = []

    @classmethod
    def open(cls, path: Path) -> "ScenarioDraft":
        """Open a scenario file, or a copy of a shipped one. Raises FileError for faults that the editor cannot show."""
        text = read_text(path)
        try:
            draft = cls(text, None if path.resolve().parent == MAPS.resolve() else path.absolute())
            if is_editable(draft.contents):
                return draft
        except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError):
            pass
        written_out = parse_scenario(text, path).document  # which raises the reader's own faults, if there are any
        raise FileError(
            [f"{path}: {written_out['title']} can be played, but is laid out in a way that cannot be edited"]
        )

    @property
    def title(self) -> str:
        return str(self.contents.get("title") or (self.path.stem if self.path else "New battle"))

    @property
    def expected_path(self) -> Path:
        """Return the draft's file, or if it has none, a placeholder path in the folder where it would be saved."""
        return self.path or scenarios_folder() / "unsaved.toml"

    @property
    def text(self) -> str:
        """Return the TOML that saving would write."""
        return rewrite_toml(self.original, self.contents)

    @property
    def is_unsaved(self) -> bool:
        return self.contents != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, contents: Contents) -> None:
        """Replace the contents, as one step that can be undone."""
        if contents != self.contents:
            self._past.append(self.contents)
            self.contents, self._future = contents, []

    def undo(self) -> None:
        if self._past:
            self._future.append(self.contents)
            self.contents = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.contents)
            self.contents = self._future.pop()

    def suggested_path(self) -> Path:
        """Return the draft's file or, if it has none yet, an unused path among the player's scenarios."""
        return self.path or unused_path(scenarios_folder(), self.title, ".toml")

    def outside_change(self) -> Literal["", "changed", "gone"]:
        """Return "changed" or "gone" if another program has changed or deleted the draft's file, and otherwise ""."""
        if not self.path:
            return ""
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists can raise)
            return "gone"
        with suppress(FileError):
            if read_text(self.path) == self.on_disk:
                return ""
        return "changed"

    def reload(self) -> None:
        """Load the file as it now is, as an edit that can be undone. Raises FileError."""
        assert self.path
        fresh = ScenarioDraft.open(self.path)
        self.change(fresh.contents)
        self.original, self.on_disk, self._saved = fresh.original, fresh.on_disk, self.contents

    def save(self, path: Path) -> None:
        """Write the scenario to a file, and copy its pictures if that is in another folder. Raises FileError."""
        copied: set[Path] = set()
        try:
            names = copy_pictures(self.contents, self.expected_path.parent, path.parent, copied)
            contents = with_pictures_renamed(self.contents, names)
            text = rewrite_toml(self.original, contents)
            # Through a link that was opened, it is the file behind it that is being edited.
            is_link = path == self.path and path.is_symlink()
            write_atomically(Path(os.path.realpath(path)) if is_link else path, text.encode())
        except FileError:
            for copy in copied:
                with suppress(OSError):
                    copy.unlink()
            raise
        self._past, self._future = with_pictures_renamed([self._past, self._future], names)
        self.contents = self._saved = contents
        self.path, self.on_disk = path, text


def is_editable(contents: Contents) -> bool:
    """Say whether all that the editor draws and moves has the right types. Badly malformed contents raise instead."""

    def is_list_of_integers(value: object, count: int) -> bool:
        return isinstance(value, list) and len(value) == count and all(type(part) is int for part in value)

    read_draft_map(contents)
    figures, sides = contents.get("figures", []), contents.get("sides", [])
    squares = [at for one in figures for at in (one["at"] if isinstance(one["at"][0], list) else [one["at"]])]
    names = [one["name"] for one in (*figures, *sides)] + [one["side"] for one in figures]
    numbers = [one.get(key, 1) for one in (contents, *figures, *sides) for key in NUMBERS]
    picture = contents["map"].get("picture", {})
    numbers += [int(picture.get(key, 0) + 0) for key in ("x", "y", "squares")]
    if ruleset_name(contents) not in RULESETS:
        return False
    item_tables = load_ruleset(ruleset_name(contents)).setup.referenced_items({})
    return (
        int(contents.get("format", FORMAT)) <= FORMAT
        and all(is_list_of_integers(at, 2) for at in squares)
        and all(isinstance(name, str) for name in (*names, contents.get("briefing", ""), contents.get("notes", "")))
        and all(type(number) is int for number in numbers)
        and all(is_list_of_integers(side[key], 4) for side in sides for key in ZONES if key in side)
        and all(isinstance(contents["map"].get(key, []), list) for key in ("doors", "lights", "notes"))
        and all(isinstance(contents.get(key, {}), dict) for key in ("options", *item_tables))
    )
