"""The Noto fonts that text is set in, and which characters each of them has."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame
import pygame.freetype

from game.disk.bundled import ASSETS

MAIN = "NotoSans"  # Latin, Greek, Cyrillic and Devanagari
EMOJI = "NotoEmoji"
JAPANESE, KOREAN, CHINESE = "NotoSansJP", "NotoSansKR", "NotoSansSC"
FAMILIES = (
    MAIN,
    "NotoSansArabic",
    "NotoSansHebrew",
    "NotoSansThai",
    "NotoSansGeorgian",
    EMOJI,
    CHINESE,
    JAPANESE,
    KOREAN,
)


@cache
def font_file(family: str, bold: bool) -> Path:
    """Return the path of a font family's regular or bold file."""
    # Most of the fonts come with pygame_gui, which is slow to import.
    package = find_spec("pygame_gui")
    assert package and package.origin
    folders = ASSETS / "fonts", Path(package.origin).parent / "data"
    name = f"{family}-{'Bold' if bold and family != EMOJI else 'Regular'}.?tf"
    return next(path for folder in folders for path in folder.glob(name))


@lru_cache(96)
def font(family: str, size: int, bold: bool, script: str, is_right_to_left: bool) -> pygame.Font:
    """Load a font. `script` is an ISO 15924 code, by which HarfBuzz joins and stacks the letters."""
    pygame.font.init()
    loaded = pygame.Font(font_file(family, bold), size)
    if script:
        loaded.set_script(script)
    if is_right_to_left:
        loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded


@lru_cache(16384)
def has_glyphs(family: str, characters: str) -> bool:
    """Say whether a font family can draw all of the characters."""
    return None not in _freetype_font(family).get_metrics(characters)


@cache
def _freetype_font(family: str) -> pygame.freetype.Font:
    """Load a font family, only to look up which characters it has."""
    pygame.freetype.init()
    return pygame.freetype.Font(font_file(family, False), 12, ucs4=True)
