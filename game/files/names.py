"""Names for new files."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:40] or "battle"


def numbered(folder: Path, stem: str, suffix: str = "") -> Iterator[Path]:
    """Such as ford.toml, ford-2.toml, ford-3.toml, without end."""
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    return next(path for path in numbered(folder, file_stem(title), suffix) if not os.path.lexists(path))
