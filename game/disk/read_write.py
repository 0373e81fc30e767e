"""Text on and off the disk, however it was saved, and never half written."""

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
from game.disk.names import first_unused, numbered

LARGEST_FILE_MB = 200
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]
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
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Valid UTF-8 is UTF-8, however unlikely the library finds a new emoji or a direction mark.
    best = min(found, key=lambda match: ("\0" in str(match), match.encoding != "utf_8"), default="\0")
    if "\0" in (text := str(best)):
        raise FileError([f"{path}: this is not a text file"])
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
        _put_in_place(draft, path, data)
    except OSError as error:
        raise FileError([f"{path}: cannot be written: {error.strerror}"]) from error
    except ValueError as error:
        raise FileError([f"{path}: this cannot be the name of a file"]) from error
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()


def _put_in_place(draft: Path, path: Path, data: bytes) -> None:
    """Windows will not rename over a file that another program has open, but it will let the file be rewritten."""
    try:
        draft.replace(path)
    except PermissionError:
        with path.open("r+b") as file:
            # If the rewriting is cut short, this whole copy stays beside it.
            spare = draft.rename(first_unused(numbered(path.parent, f"{path.stem}.new", path.suffix)))
            _fill(file, data)
            file.truncate()
        with suppress(OSError):
            spare.unlink()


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
    try:
        return path.rename(first_unused(numbered(path.parent, f"{path.name}.unreadable")))
    except OSError as error:
        raise FileError([f"{path}: cannot be moved aside: {error.strerror}"]) from error
