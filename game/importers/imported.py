"""The result of an import, which can write itself as a scenario file with its picture."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import tomlkit

from game.board.scale import DEFAULT_SQUARE, Metres
from game.disk.errors import FileError
from game.disk.names import numbered_paths
from game.disk.overwriting import check_import_may_replace
from game.disk.read_write import write_atomically


class BlockChoice(NamedTuple):
    """A Tiled layer, or a kind of tile or object, and whether the import made it block the way."""

    name: str
    blocks: bool


@dataclass(frozen=True)
class Imported:
    text: str  # the scenario, as TOML
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)  # by the names that `text` gives them
    notes: tuple[str, ...] = ()  # what was approximated or left out
    layers: tuple[BlockChoice, ...] = ()
    kind: str = ""  # the name of the source's format
    outside: tuple[str, ...] = ()  # the pictures that the source names outside its folder, whether used or not
    square: Metres = DEFAULT_SQUARE  # how far across the scenario's squares are

    def write(self, path: Path | str, overwrite: bool = False) -> list[Path]:
        """Write the scenario and its pictures, and return their paths, the scenario's first.

        A picture is named after the scenario. It never replaces another, which may belong to some other scenario.
        """
        path = Path(path)
        if overwrite:
            check_import_may_replace(path)
        try:
            if path.is_dir():
                raise FileError([f"{path}: this is a folder"])
            if not overwrite and (path.exists() or path.is_symlink()):
                raise FileError([f"{path}: there is already a file of this name"])
            places = {name: _picture_path(path, Path(name).suffix, data) for name, data in self.pictures.items()}
        except (OSError, ValueError) as error:
            raise FileError([f"{path}: this cannot be the name of a file"]) from error
        text, fresh = self.text, {place: name for name, place in places.items() if not place.exists()}
        for name, place in places.items():
            old, new = (f"picture = {{ file = {tomlkit.string(one).as_string()}" for one in (name, place.name))
            text = text.replace(f"\n{old}", f"\n{new}")
        try:
            for place, name in fresh.items():
                write_atomically(place, self.pictures[name])
            write_atomically(path, text.encode())
        except FileError:
            for place in fresh:
                with suppress(OSError):
                    place.unlink()
            raise
        return [path, *places.values()]


def _picture_path(scenario: Path, ending: str, data: bytes) -> Path:
    """Return a path beside the scenario for its picture: one that is unused, or already holds the same bytes."""
    return next(
        place
        for place in numbered_paths(scenario.parent, picture_stem(scenario), ending)
        if place != scenario
        and not place.is_symlink()
        and (
            not place.exists() or (place.is_file() and place.stat().st_size == len(data) and place.read_bytes() == data)
        )
    )


def picture_stem(path: Path) -> str:
    """Return the file's name without its suffix, reduced to characters that every file system keeps unchanged."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", path.stem).strip("-.") or "map"
