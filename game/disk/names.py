"""Names for new files."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def file_stem(title: str) -> str:
    return _not_a_device("-".join(re.findall(r"\w+", title.lower()))[:40] or "battle")


def _not_a_device(stem: str) -> str:
    """Windows takes "con.toml" for the console. Files move between machines, so no system gets such a name."""
    return f"{found[0]}_{stem[found.end() :]}" if (found := _WINDOWS_DEVICE.match(stem)) else stem


def numbered(folder: Path, stem: str, suffix: str = "") -> Iterator[Path]:
    """Such as ford.toml, ford-2.toml, ford-3.toml, without end."""
    stem = _not_a_device(stem)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))


def first_unused(paths: Iterator[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    return first_unused(numbered(folder, file_stem(title), suffix))


def dated_path(folder: Path, title: str, suffix: str) -> Path:
    """Return an unused path such as ford-2026-05-01-1830.spearpoint."""
    return first_unused(numbered(folder, f"{file_stem(title)}-{datetime.now():%Y-%m-%d-%H%M}", suffix))
