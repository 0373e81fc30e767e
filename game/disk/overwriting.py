"""Protects the files that an export or an import must never replace, even with --force."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.disk.documents import from_toml
from game.disk.errors import FileError
from game.disk.pictures import from_base64
from game.disk.read_write import read_text
from game.schema.reading import plain


def is_same_file(one: Path, other: Path) -> bool:
    """Say whether both paths lead to one existing file, however they are spelt or linked."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def export_refusal(output: Path, document: Mapping[str, Any], source: Path | None) -> str:
    """Return why an export may not be written to `output`, or "" if it may.

    It may not replace `source`, the scenario or save being exported, or a picture used by its contents, `document`.
    """
    if not os.path.isfile(output):  # noqa: PTH113 (Path.is_file can raise)
        return ""
    if source and is_same_file(output, source):
        return "that is the file being exported; choose another name"
    for owner, picture in _find_pictures(document, ""):
        name = picture.get("file")
        is_named = source and isinstance(name, str) and is_same_file(output, source.parent / name.replace("\\", "/"))
        if is_named or _file_matches_base64(output, picture.get("data")):
            what = f"the picture of {owner}" if owner else "the map's own background picture"
            return f"that is {what}; choose another name"
    return ""


def check_import_may_replace(path: Path) -> None:
    """Raise FileError if a file at the path is neither named .toml nor valid TOML, so an import spares its sources."""
    real = Path(os.path.realpath(path))
    if real.suffix.lower() == ".toml" or not os.path.isfile(real):  # noqa: PTH113
        return
    try:
        from_toml(read_text(real), real)
    except FileError:
        cause = "this file is not a scenario, so an import will not replace it; name another file to write"
        raise FileError([f"{path}: {cause}"]) from None


def _find_pictures(value: Any, owner: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yield (figure's name, picture's keys) for each picture in part of a scenario. The map's picture has no name."""
    if isinstance(value, list):
        for one in value:
            yield from _find_pictures(one, owner)
    elif isinstance(value, Mapping):
        keys = {plain(key): one for key, one in value.items()}
        owner = str(keys.get("name", owner))
        if isinstance(picture := keys.pop("picture", None), Mapping):
            yield owner, {plain(key): one for key, one in picture.items()}
        elif picture:
            yield owner, {"file": picture}
        yield from _find_pictures(list(keys.values()), owner)


def _file_matches_base64(path: Path, base64: object) -> bool:
    """Say whether the file holds exactly the bytes that `base64` encodes. A save has its pictures but no paths."""
    with suppress(OSError, ValueError):
        size = path.stat().st_size
        if isinstance(base64, str) and 0 <= len(base64) * 3 // 4 - size < 3:
            return path.read_bytes() == from_base64(base64)
    return False
