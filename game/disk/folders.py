"""The player's own folders."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("SPEARPOINT_HOME") or user_data_path("spearpoint", appauthor=False))


def files_in(folder: Path, pattern: str) -> list[Path]:
    """By name. A folder that cannot be entered has none."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def saves_folder() -> Path:
    return home() / "saves"


def designs_folder() -> Path:
    return home() / "designs"


def drafts_folder() -> Path:
    return home() / "drafts"


def scenarios_folder() -> Path:
    return home() / "scenarios"
