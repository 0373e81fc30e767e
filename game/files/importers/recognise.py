"""Tells a file's format from its content, and hands it to its importer."""

import json
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from game.files.disk import LARGEST_FILE_MB, read_text
from game.files.errors import FileError
from game.files.importers.creatures import is_creature_json
from game.files.importers.donjon import is_tsv, read_donjon, read_tsv
from game.files.importers.draft import Draft
from game.files.importers.imported import Imported, picture_stem
from game.files.importers.muster import read_muster
from game.files.importers.plain import read_plain
from game.files.importers.tiled import from_xml, read_tiled
from game.files.importers.uvtt import read_uvtt
from game.files.importers.watabou import read_watabou
from game.files.pictures import ending
from game.files.scenarios import DEFAULT_RULES

_UNKNOWN = (
    "this is not a format that can be imported; those are Universal VTT, Tiled maps, One Page Dungeon JSON, "
    "donjon JSON and TSV, Mythras Encounter Generator JSON, PNG, JPEG and WebP"
)


def import_file(
    path: Path | str, blocking_layers: Collection[str] | None = None, rules: str = DEFAULT_RULES
) -> Imported:
    """Writes nothing, and raises only FileError. `blocking_layers` replaces the guess at which of Tiled's block."""
    path = Path(path)
    try:
        draft = _read(path, blocking_layers, rules)
    except ValueError as error:
        raise FileError([f"{path}: {error}"]) from error
    except OSError as error:
        raise FileError([f"{path}: cannot be read: {error.strerror}"]) from error
    except KeyError as error:
        raise FileError([f"{path}: the file is damaged: the key {error} is missing"]) from error
    except (TypeError, AttributeError, IndexError, ArithmeticError, RecursionError) as error:
        # Any part of a foreign file may have the wrong shape, and the importers do not ask of each.
        raise FileError([f"{path}: the file is damaged: a part of it is not laid out as its format says"]) from error
    except MemoryError:
        raise FileError([f"{path}: there is not enough memory to import this"]) from None
    draft.rules = rules
    draft.title = draft.title.strip() or path.stem
    if draft.picture:
        draft.picture = replace(draft.picture, file=picture_stem(path) + Path(draft.picture.file).suffix)
    return draft.finished()


def _read(path: Path, blocking_layers: Collection[str] | None, rules: str) -> Draft:
    if not path.is_file():
        raise ValueError("this is not a file" if path.exists() else "there is no such file")
    if path.stat().st_size > LARGEST_FILE_MB << 20:
        raise ValueError(f"the file is past the limit of {LARGEST_FILE_MB} MB")
    with path.open("rb") as file:
        start = file.read(16)
    if ending(start):
        return read_plain(path.read_bytes(), path.stem)
    try:
        text = read_text(path)
    except FileError:
        raise ValueError(_UNKNOWN) from None
    first = text.lstrip()[:1]
    if not first:
        raise ValueError("the file is empty")
    if first == "<":
        return read_tiled(from_xml(text, "map"), path.parent, blocking_layers)
    if first in "{[":
        return _read_json(text, path, blocking_layers, rules)
    if is_tsv(text):
        return read_tsv(text)
    raise ValueError(_UNKNOWN)


def _read_json(text: str, path: Path, blocking_layers: Collection[str] | None, rules: str) -> Draft:
    try:
        data = json.loads(text, strict=False)
    except ValueError as error:
        raise ValueError(f"the JSON is damaged or cut short: {error}") from None
    keys = data if isinstance(data, dict) else {}
    if "resolution" in keys:
        return read_uvtt(data)
    if "layers" in keys and "tilewidth" in keys:
        return read_tiled(data, path.parent, blocking_layers)
    if "rects" in keys:
        return read_watabou(data)
    if "cells" in keys:
        return read_donjon(data)
    if is_creature_json(text):
        return read_muster(text, path, rules)
    raise ValueError(_UNKNOWN)
