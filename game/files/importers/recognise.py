"""Tells a file's format from its content, and hands it to its importer."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from game.files.disk import LARGEST_FILE_MB
from game.files.errors import FileError
from game.files.importers.draft import Draft
from game.files.importers.imported import Imported, picture_stem
from game.files.importers.plain import read_plain
from game.files.pictures import ending


def import_file(path: Path | str, blocking_layers: Collection[str] | None = None) -> Imported:
    """Writes nothing, and raises only FileError. `blocking_layers` replaces the guess at which of Tiled's block."""
    path = Path(path)
    try:
        draft = _read(path, blocking_layers)
    except ValueError as error:
        raise FileError([f"{path}: {error}"]) from error
    except OSError as error:
        raise FileError([f"{path}: cannot be read: {error.strerror}"]) from error
    draft.title = draft.title.strip() or path.stem
    if draft.picture:
        draft.picture = replace(draft.picture, file=picture_stem(path) + Path(draft.picture.file).suffix)
    return draft.finished()


def _read(path: Path, blocking_layers: Collection[str] | None) -> Draft:
    if not path.is_file():
        raise ValueError("this is not a file" if path.exists() else "there is no such file")
    if path.stat().st_size > LARGEST_FILE_MB << 20:
        raise ValueError(f"the file is past the limit of {LARGEST_FILE_MB} MB")
    with path.open("rb") as file:
        start = file.read(16)
    if ending(start):
        return read_plain(path.read_bytes(), path.stem)
    raise ValueError("this is not a format that can be imported")
