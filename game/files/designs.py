"""Recovery copies of figures that are being designed, which are offered back after a crash."""

from pathlib import Path
from typing import Any

import msgspec

from game.disk.folders import designs_folder, files_in
from game.files.recovery_file import RecoveryFile
from game.rules import RULESETS

_WHAT = "copy of an unfinished design"


class ItemDesign(msgspec.Struct, frozen=True):
    """A weapon, a spell or the like that is being made for a figure."""

    table: str
    key: str  # the figure's key that will list it
    number: int  # its place in that list
    name: str  # its name when its form was opened
    values: dict[str, Any]


class SavedDesign(msgspec.Struct, frozen=True):
    """A figure as it stands in the designer, with its own items."""

    rules: str
    entry: dict[str, Any]
    tables: dict[str, dict[str, Any]]
    folder: str | None = None  # where its picture file is
    crafted: ItemDesign | None = None


class DesignRecoveryFile(RecoveryFile):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__(designs_folder(), path)

    def keep(self, design: SavedDesign) -> None:
        """Write the design to this file. Raises FileError."""
        self.write(msgspec.to_builtins(design))


def unfinished_designs(faults: list[str]) -> list[tuple[SavedDesign, DesignRecoveryFile]]:
    """Return each design that a crash left, with its file. Damaged files are set aside and named in `faults`."""
    files = map(DesignRecoveryFile, files_in(designs_folder(), "*.json"))
    return [(design, file) for file in files if (design := file.recover(_as_design, _WHAT, faults))]


def _as_design(record: Any) -> SavedDesign | None:
    """Return the design that a recovery file's record holds, or None if it is faulty or its ruleset is unknown."""
    try:
        design = msgspec.convert(record, SavedDesign)
    except msgspec.ValidationError:
        return None
    return design if design.rules in RULESETS else None
