"""Chooses names for new files."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def file_stem(title: str) -> str:
    """Turn a title into a safe file name without a suffix: "The Ford" becomes "the-ford"."""
    return _avoid_windows_device_name("-".join(re.findall(r"\w+", title.lower()))[:40] or "battle")


def _avoid_windows_device_name(stem: str) -> str:
    """Add "_" to a name that Windows reserves, such as "con". This is done on every system, since files get shared."""
    return f"{found[0]}_{stem[found.end() :]}" if (found := _WINDOWS_DEVICE.match(stem)) else stem


def numbered_paths(folder: Path, stem: str, suffix: str = "") -> Iterator[Path]:
    """Yield paths such as ford.toml, ford-2.toml and ford-3.toml, without end."""
    stem = _avoid_windows_device_name(stem)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))


def first_unused(paths: Iterator[Path]) -> Path:
    """Return the first of the paths at which nothing exists yet."""
    return next(path for path in paths if not os.path.lexists(path))


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    """Return a path in the folder that is named after the title, and numbered if that name is taken."""
    return first_unused(numbered_paths(folder, file_stem(title), suffix))


def dated_path(folder: Path, title: str, suffix: str) -> Path:
    """Return an unused path such as ford-2026-05-01-1830.spearpoint."""
    return first_unused(numbered_paths(folder, f"{file_stem(title)}-{datetime.now():%Y-%m-%d-%H%M}", suffix))
