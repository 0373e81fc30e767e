"""Text on and off the disk, however it was saved, and never half written."""

import codecs
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from game.files.errors import FileError

LARGEST_FILE_MB = 200


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE_MB << 20:
            raise FileError([f"{path}: the file is past the limit of {LARGEST_FILE_MB} MB"])
        if not path.is_file():
            raise FileError([f"{path}: this is not a file"])
        data = path.read_bytes()
    except OSError as error:
        raise FileError([f"{path}: cannot be read: {error.strerror}"]) from error
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise FileError([f"{path}: this is not a text file"])
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if b"\0" in data[:2]:  # UTF-16 without its mark
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def write_whole(path: Path, data: bytes) -> None:
    """Whatever goes wrong, an older file of that name stays as it was."""
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".writing-", delete=False) as file:
            draft = Path(file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(path.stat().st_mode if path.exists() else 0o644)
        draft.replace(path)
    except OSError as error:
        if draft:
            with suppress(OSError):
                draft.unlink()
        raise FileError([f"{path}: cannot be written: {error.strerror}"]) from error
