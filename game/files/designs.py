"""Spare copies of figures that are being designed, which outlive a crash."""

import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from game.files.disk import set_aside, write_whole
from game.files.errors import FileError
from game.files.folders import files_in, home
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


class DesignFile(NamedTuple):
    path: Path

    def keep(self, design: Design) -> None:
        """Raises FileError."""
        write_whole(self.path, json.dumps(msgspec.to_builtins(design)).encode())

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def designs_folder() -> Path:
    return home() / "designs"


def new_design_file() -> DesignFile:
    return DesignFile(designs_folder() / f"{secrets.token_hex(6)}.json")


def unfinished_designs(faults: list[str]) -> list[tuple[Design, DesignFile]]:
    """Those that were neither kept nor given up. A damaged copy is set aside, and named in `faults`."""
    found = []
    for path in files_in(designs_folder(), "*.json"):
        with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
            design = msgspec.convert(json.loads(path.read_bytes()), Design)
            if design.rules in RULESETS:
                found.append((design, DesignFile(path)))
                continue
        with suppress(FileError):
            path = set_aside(path)
        faults.append(f"{path}: this copy of an unfinished design is damaged; it is kept here, should you want to look")
    return found
