"""Copies a scenario's pictures when it, or a part of it, goes to another folder."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from game.disk.errors import FileError
from game.disk.names import unused_path
from game.disk.pictures import picture_size, read_picture_bytes
from game.disk.read_write import write_atomically
from game.schema.reading import plain


def copy_picture(old_folder: Path, name: str, folder: Path, copied: set[Path] | None = None) -> str:
    """Copy a picture into the folder, replacing no file, and return its name there. A new file is added to `copied`."""
    source = old_folder / name.replace("\\", "/")
    try:
        data, target = read_picture_bytes(old_folder, name), folder / source.name
        picture_size(data)
        if os.path.lexists(target) and target.read_bytes() == data:
            return target.name
    except (OSError, ValueError) as error:
        raise FileError([f"{source}: {error}"]) from error
    if os.path.lexists(target):
        target = unused_path(folder, source.stem, source.suffix)
    write_atomically(target, data)
    if copied is not None:
        copied.add(target)
    return target.name


def copy_pictures(contents: Any, old_folder: Path, folder: Path, copied: set[Path] | None = None) -> dict[str, str]:
    """Copy all the contents' pictures that exist, and return the names that changed, old to new. Raises FileError."""
    names: dict[str, str] = {}

    def copy_if_present(name: str) -> str:
        """Copy the picture if it exists and record its new name in `names`. Return `name` unchanged."""
        if name not in names and os.path.isfile(old_folder / name.replace("\\", "/")):  # noqa: PTH113
            names[name] = copy_picture(old_folder, name, folder, copied)
        return name

    if os.path.realpath(old_folder) != os.path.realpath(folder):
        _map_picture_names(contents, copy_if_present)
    return {old: new for old, new in names.items() if old != new}


def with_pictures_renamed(contents: Any, names: Mapping[str, str]) -> Any:
    """Return the contents with the names of picture files changed, from the keys of `names` to its values."""
    return _map_picture_names(contents, lambda name: names.get(name, name)) if names else contents


def _map_picture_names(value: Any, change: Callable[[str], str], is_picture: bool = False) -> Any:
    """Return the value with `change` applied to the name of every picture file, including mounts' and shelved ones."""
    if isinstance(value, str):
        return change(value) if is_picture else value
    if isinstance(value, list):
        return [_map_picture_names(one, change) for one in value]
    if not isinstance(value, Mapping) or (is_picture and "data" in map(plain, value)):
        return value
    wanted = "file" if is_picture else "picture"
    return {key: _map_picture_names(one, change, plain(key) == wanted) for key, one in value.items()}
