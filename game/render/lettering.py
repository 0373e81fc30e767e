"""Text in Noto Sans. It is always plain: nothing in a name is markup."""

import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame

from game.engine.reading import one_line
from game.render.sides import Colour

_SCRIPTS = {
    "HIRAGANA": "JP",
    "KATAKANA": "JP",
    "HANGUL": "KR",
    "CJK": "SC",
    "ARABIC": "Arabic",
    "HEBREW": "Hebrew",
    "GEORGIAN": "Georgian",
}
_OUTLINE = (20, 14, 12)


class Type(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line(self) -> int:
        """From one line of text to the next."""
        return round(self.size * 1.38)


def font_file(bold: bool, script: str = "") -> Path:
    # Found without importing pygame_gui, which is slow to load and only needed for dialogs.
    package = find_spec("pygame_gui")
    assert package and package.origin
    return next(Path(package.origin).parent.glob(f"data/NotoSans{script}-{'Bold' if bold else 'Regular'}.?tf"))


@lru_cache(8192)
def width_of(text: str, type: Type) -> int:
    return _font(type, _script(text)).size(printable(text))[0]


@lru_cache(1024)
def lettered(text: str, type: Type, colour: Colour) -> pygame.Surface:
    if not width_of(text, type):
        return pygame.Surface((0, type.line), pygame.SRCALPHA)
    return _font(type, _script(text)).render(printable(text), True, colour)


@lru_cache(128)
def outlined(text: str, type: Type, colour: Colour) -> pygame.Surface:
    """For words that must be read against any ground."""
    edge, dark = max(1, round(type.size / 10)), lettered(text, type, _OUTLINE)
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits([(dark, (x, y)) for x in range(2 * edge + 1) for y in range(2 * edge + 1)])
    picture.blit(lettered(text, type, colour), (edge, edge))
    return picture


@lru_cache(4096)
def wrapped(text: str, type: Type, width: int) -> tuple[str, ...]:
    """Broken between words, or inside one that is too long for a line."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width_of(f"{line} {word}", type) <= width:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while (cut := _fitting(line, type, width)) < len(line):
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def shortened(text: str, type: Type, width: int) -> str:
    """A number at the end is kept if it can be, since it is all that tells one of a crowd from the next."""
    if width_of(text, type) <= width:
        return text
    stem, _, number = text.rpartition(" ")
    keeps_number = number.isdecimal() and width_of(f"{stem[:2]}… {number}", type) <= width
    start, end = (stem, f"… {number}") if stem and keeps_number else (text, "…")
    return start[: _fitting(start, type, width - width_of(end, type))].rstrip() + end


def printable(text: str) -> str:
    """SDL refuses the null and the half characters that a damaged file or an odd file name can hold."""
    return one_line(text)


def _fitting(text: str, type: Type, width: int) -> int:
    """How many of the letters fit; one at least."""
    most = min(len(text), max(width, 1))
    if width_of(text[:most], type) <= width:
        return most
    fits = 1
    while fits < most:
        middle = (fits + most + 1) // 2
        fits, most = (middle, most) if width_of(text[:middle], type) <= width else (fits, middle - 1)
    return fits


def _script(text: str) -> str:
    if text.isascii():
        return ""
    found = {unicodedata.name(letter, "").partition(" ")[0] for letter in text}
    return next((font for script, font in _SCRIPTS.items() if script in found), "")


@lru_cache(64)
def _font(type: Type, script: str) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(font_file(type.bold, script), type.size)
