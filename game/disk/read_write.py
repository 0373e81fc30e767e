"""Reads text files in any common encoding, and writes files so that they are never left half written."""

import errno
import math
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from game.disk.errors import FileError
from game.disk.names import first_unused, numbered_paths

LARGEST_FILE_MB = 200
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]
_TEMPORARY_PREFIX = ".spearpoint-writing-"
_ABANDONED_AFTER = 60  # seconds; a temporary file this old is no longer being written


def read_text(path: Path) -> str:
    """Return a text file's content, with its encoding detected and its line ends made uniform, or raise FileError."""
    try:
        if path.stat().st_size > LARGEST_FILE_MB << 20:
            raise FileError([f"{path}: the file is past the limit of {LARGEST_FILE_MB} MB"])
        if not path.is_file():
            raise FileError([f"{path}: this is not a file"])
        data = path.read_bytes()
    except OSError as error:
        raise FileError([f"{path}: cannot be read: {error.strerror}"]) from error
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Valid UTF-8 is UTF-8, however unlikely the library finds a new emoji or a direction mark.
    best = min(found, key=lambda match: ("\0" in str(match), match.encoding != "utf_8"), default="\0")
    if "\0" in (text := str(best)):
        raise FileError([f"{path}: this is not a text file"])
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file atomically, or raise FileError. If anything goes wrong, an older file of that name is unchanged."""
    temporary = path.parent / f"{_TEMPORARY_PREFIX}{os.urandom(6).hex()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _delete_abandoned_temporary_files(path.parent)
        if path.exists() and not os.access(path, os.W_OK):  # a rename would ignore the read-only flag
            raise PermissionError(errno.EACCES, "The file is read-only")
        if not _write_unnamed(temporary, data):
            with temporary.open("xb") as file:
                _write_and_sync(file, data)
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        _replace_with_temporary(temporary, path, data)
    except OSError as error:
        raise FileError([f"{path}: cannot be written: {error.strerror}"]) from error
    except ValueError as error:
        raise FileError([f"{path}: this cannot be the name of a file"]) from error
    finally:
        with suppress(OSError, ValueError):
            temporary.unlink()


def _replace_with_temporary(temporary: Path, path: Path, data: bytes) -> None:
    """Rename the temporary file to `path`. If Windows refuses because that file is open, rewrite it in place."""
    try:
        temporary.replace(path)
    except PermissionError:
        with path.open("r+b") as file:
            # If the rewriting is cut short, this whole copy stays beside it.
            spare = temporary.rename(first_unused(numbered_paths(path.parent, f"{path.stem}.new", path.suffix)))
            _write_and_sync(file, data)
            file.truncate()
        with suppress(OSError):
            spare.unlink()


def _write_unnamed(temporary: Path, data: bytes) -> bool:
    """Try to write the data to a file that is named `temporary` only once complete, and say whether that worked.

    Only Linux can do this. A process that is killed meanwhile leaves no file behind.
    """
    if sys.platform == "linux":
        with suppress(OSError), os.fdopen(os.open(temporary.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file:
            _write_and_sync(file, data)
            # Only when it is given a descriptor does Python follow the link.
            os.link(f"/proc/self/fd/{file.fileno()}", temporary, src_dir_fd=file.fileno())
            return True
    return False


def _write_and_sync(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def _delete_abandoned_temporary_files(folder: Path) -> None:
    for path in folder.glob(f"{_TEMPORARY_PREFIX}*"):
        with suppress(OSError):
            if time.time() - path.lstat().st_mtime > _ABANDONED_AFTER:
                path.unlink()


def rename_unreadable(path: Path) -> Path:
    """Rename an unreadable file so that it is not overwritten, and return its new path. Raise FileError on failure."""
    try:
        return path.rename(first_unused(numbered_paths(path.parent, f"{path.name}.unreadable")))
    except OSError as error:
        raise FileError([f"{path}: cannot be moved aside: {error.strerror}"]) from error
