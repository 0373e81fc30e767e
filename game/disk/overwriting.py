"""Files that an export or an import never replaces, even when it is told to replace what is there."""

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
    """Whatever the spelling of each path, and through any link."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def export_refusal(output: Path, document: Mapping[str, Any], source: Path | None) -> str:
    """Why the scenario or save in `source`, whose contents are `document`, may not be exported there. Or nothing."""
    if not os.path.isfile(output):  # noqa: PTH113 (Path.is_file can raise)
        return ""
    if source and is_same_file(output, source):
        return "that is the file being exported; choose another name"
    for owner, picture in _pictures(document, ""):
        name = picture.get("file")
        is_named = source and isinstance(name, str) and is_same_file(output, source.parent / name.replace("\\", "/"))
        if is_named or _has_bytes(output, picture.get("data")):
            what = f"the picture of {owner}" if owner else "the map's own background picture"
            return f"that is {what}; choose another name"
    return ""


def check_import_may_replace(path: Path) -> None:
    """An import replaces only a scenario, and so never a map, tileset or picture that it reads. Raises FileError."""
    real = Path(os.path.realpath(path))
    if real.suffix.lower() == ".toml" or not os.path.isfile(real):  # noqa: PTH113
        return
    try:
        from_toml(read_text(real), real)
    except FileError:
        cause = "this file is not a scenario, so an import will not replace it; name another file to write"
        raise FileError([f"{path}: {cause}"]) from None


def _pictures(value: Any, owner: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each picture as a table, with the name of the figure that has it."""
    if isinstance(value, list):
        for one in value:
            yield from _pictures(one, owner)
    elif isinstance(value, Mapping):
        keys = {plain(key): one for key, one in value.items()}
        owner = str(keys.get("name", owner))
        if isinstance(picture := keys.pop("picture", None), Mapping):
            yield owner, {plain(key): one for key, one in picture.items()}
        elif picture:
            yield owner, {"file": picture}
        yield from _pictures(list(keys.values()), owner)


def _has_bytes(path: Path, base64: object) -> bool:
    """A save carries its pictures, but does not say which folder they came from."""
    with suppress(OSError, ValueError):
        size = path.stat().st_size
        if isinstance(base64, str) and 0 <= len(base64) * 3 // 4 - size < 3:
            return path.read_bytes() == from_base64(base64)
    return False
