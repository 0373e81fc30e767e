"""Spare copies of figures that are being designed, which outlive a crash."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from game.disk.errors import FileError
from game.disk.folders import designs_folder, files_in
from game.disk.read_write import set_aside
from game.files.spare_file import SpareFile
from game.rules import RULESETS


class Crafted(msgspec.Struct, frozen=True):
    """A weapon, a spell or the like that is being made for a figure."""

    table: str
    key: str  # of the figure's list that it is for
    number: int  # its place in that list
    name: str  # as it was when its form was opened
    values: dict[str, Any]


class Design(msgspec.Struct, frozen=True):
    rules: str
    entry: dict[str, Any]
    tables: dict[str, dict[str, Any]]
    folder: str | None = None  # in which a picture that it names is found
    crafted: Crafted | None = None


class DesignFile(SpareFile):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__(designs_folder(), path)

    def keep(self, design: Design) -> None:
        """Raises FileError."""
        self.write(json.dumps(msgspec.to_builtins(design)).encode())


def unfinished_designs(faults: list[str]) -> list[tuple[Design, DesignFile]]:
    """Those that were neither kept nor given up. A damaged copy is set aside, and named in `faults`."""
    found = []
    for path in files_in(designs_folder(), "*.json"):
        if not (spare := DesignFile(path)).claim():
            continue
        with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
            design = msgspec.convert(json.loads(path.read_bytes()), Design)
            if design.rules in RULESETS:
                found.append((design, spare))
                continue
        with suppress(FileError):
            path = set_aside(path)
        faults.append(f"{path}: this copy of an unfinished design is damaged; it is kept here, should you want to look")
    return found
