"""Disks that will not take a file."""

import errno
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest


@contextmanager
def full_disk(room=16):
    """The system itself cuts off any file past that many bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield "File too large"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only():
    """Feigned, since permissions would not stop root."""
    real = Path.open

    def open(path, mode="r", *more, **named):
        if "r" not in mode:
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, mode, *more, **named)

    with patch.object(Path, "open", open), patch("game.disk.read_write._write_unnamed", return_value=False):
        yield "Read-only file system"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
