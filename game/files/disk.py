"""Text on and off the disk, however it was saved, and never half written."""

import codecs
import errno
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from game.files.errors import FileError
from game.files.names import numbered

LARGEST_FILE_MB = 200
_UNFINISHED = ".spearpoint-writing-"
_ABANDONED = 60  # seconds untouched, after which nobody can still be writing it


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
    draft = path.parent / f"{_UNFINISHED}{os.urandom(6).hex()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _sweep(path.parent)
        if path.exists() and not os.access(path, os.W_OK):  # renaming over it would not ask
            raise PermissionError(errno.EACCES, "The file is read-only")
        if not _write_unnamed(draft, data):
            with draft.open("xb") as file:
                _fill(file, data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise FileError([f"{path}: cannot be written: {error.strerror}"]) from error
    except ValueError as error:
        raise FileError([f"{path}: this cannot be the name of a file"]) from error
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()


def _write_unnamed(draft: Path, data: bytes) -> bool:
    """Where Linux allows, the file has no name until it is whole, so a kill leaves nothing. Says whether it worked."""
    if sys.platform == "linux":
        with suppress(OSError), os.fdopen(os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file:
            _fill(file, data)
            # Only when it is given a descriptor does Python follow the link.
            os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
            return True
    return False


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def _sweep(folder: Path) -> None:
    """Clears what a process left when it was killed in mid-write."""
    for path in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - path.lstat().st_mtime > _ABANDONED:
                path.unlink()


def set_aside(path: Path) -> Path:
    """Moves a file that cannot be read out of harm's way, for its owner to mend. Raises FileError."""
    places = numbered(path.parent, f"{path.name}.unreadable")
    try:
        return path.rename(next(place for place in places if not os.path.lexists(place)))
    except OSError as error:
        raise FileError([f"{path}: cannot be moved aside: {error.strerror}"]) from error
