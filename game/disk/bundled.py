"""Locates the assets and maps that are shipped with the game."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
