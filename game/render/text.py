"""Measures, wraps and paints text. Text is always plain: nothing in a name is markup."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import pygame

from game.render import fonts
from game.render.scripts import Run, clusters, directed, is_latin, runs
from game.render.sides import Colour
from game.schema.reading import one_line

_OUTLINE = (20, 14, 12)
_OVERHANG = 0.25  # of the type's size: room above and below for the tails and stacked marks of other scripts


class TextStyle(NamedTuple):
    """A font's size in pixels, and its weight."""

    size: int
    bold: bool = False

    @property
    def line(self) -> int:
        """Return the distance in pixels from one line of text to the next."""
        return round(self.size * 1.38)


@lru_cache(8192)
def width_of(text: str, type: TextStyle) -> int:
    """Return the width of a line of text in pixels."""
    if is_latin(text):
        return fonts.font(fonts.MAIN, type.size, type.bold, "", False).size(text)[0]
    return sum(run_width(run, type) for run in runs(printable(text)))


def run_width(run: Run, type: TextStyle) -> int:
    """Return the width of one run of text in pixels."""
    return _font_for(run, type).size(run.text)[0]


@lru_cache(1024)
def text_image(text: str, type: TextStyle, colour: Colour) -> pygame.Surface:
    """Return a picture of one line of text."""
    width, pieces = width_of(text, type), runs(printable(text))
    if not width:
        return pygame.Surface((0, type.line), pygame.SRCALPHA)
    if pieces == (Run(pieces[0].text),):
        return lettered_run(pieces[0], type, colour)[0]
    main, overhang = _font_for(Run(""), type), round(type.size * _OVERHANG)
    picture, left = pygame.Surface((width, main.get_height() + 2 * overhang), pygame.SRCALPHA), 0
    for run in pieces:
        if run_width(run, type):
            image, baseline = lettered_run(run, type, colour)
            picture.blit(image, (left, overhang + main.get_ascent() - baseline))
            left += image.width
    return picture


def lettered_run(run: Run, type: TextStyle, colour: Colour) -> tuple[pygame.Surface, int]:
    """Return a picture of a run of text, which must not be empty, and its baseline in pixels from the top."""
    font = _font_for(run, type)
    return font.render(run.text, True, colour), font.get_ascent()


def selection_spans(text: str, type: TextStyle, start: int, end: int) -> list[tuple[int, int]]:
    """Return the left and right pixel of text[start:end] in each run that it touches, to draw a selection by."""
    found, left = [], 0
    for run in runs(printable(text)):
        width = run_width(run, type)
        if start <= run.start + len(run.text) and end >= run.start:
            near, far = (run_width(run._replace(text=run.text[: max(at - run.start, 0)]), type) for at in (start, end))
            near, far = (width - far, width - near) if run.is_right_to_left else (near, far)
            found.append((run.start, left + near, left + far))
        left += width
    return [(near, far) for _, near, far in sorted(found)]


@lru_cache(128)
def outlined_text_image(text: str, type: TextStyle, colour: Colour) -> pygame.Surface:
    """Return a picture of text with a dark outline, which can be read against any background."""
    edge, dark = max(1, round(type.size / 10)), text_image(text, type, _OUTLINE)
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits([(dark, (x, y)) for x in range(2 * edge + 1) for y in range(2 * edge + 1)])
    picture.blit(text_image(text, type, colour), (edge, edge))
    return picture


@lru_cache(4096)
def wrapped(text: str, type: TextStyle, width: int) -> tuple[str, ...]:
    """Break text into lines that fit the width: between words, or inside a word that is too long."""
    all_lines: list[str] = []
    for paragraph in text.split("\n"):
        lines, line = [], ""
        for word in paragraph.split():
            if line and width_of(f"{line} {word}", type) <= width:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while (cut := characters_that_fit(line, type, width)) < len(line):
                lines.append(line[:cut])
                line = line[cut:]
        all_lines += (directed(line, paragraph) for line in (*lines, line))
    return tuple(all_lines)


def shortened(text: str, type: TextStyle, width: int) -> str:
    """Cut text to fit the width, with an ellipsis. A number at the end, as in "Goblin 12", is kept if it can be."""
    if width_of(text, type) <= width:
        return text
    stem, _, number = text.rpartition(" ")
    keeps_number = number.isdecimal() and width_of(f"{stem[:2]}… {number}", type) <= width
    start, end = (stem, f"… {number}") if stem and keeps_number else (text, "…")
    return directed(start[: characters_that_fit(start, type, width - width_of(end, type))].rstrip() + end, text)


def printable(text: str) -> str:
    """Return text on one line, without the nulls and half characters that SDL refuses to draw."""
    return one_line(text)


@lru_cache(8192)
def characters_that_fit(text: str, type: TextStyle, width: int) -> int:
    """Return how many characters fit the width: at least one letter, and never a letter without its accents."""
    head = text[: max(width, 1)]
    if width_of(head, type) <= width:
        return len(head)
    ends = list(accumulate(map(len, clusters(head))))
    return ends[max(bisect_right(ends, width, key=lambda end: width_of(text[:end], type)) - 1, 0)] if ends else 0


def _font_for(run: Run, type: TextStyle) -> pygame.Font:
    """Return the font for a run of text, at this size and weight."""
    return fonts.font(run.family, type.size, type.bold, run.script, run.is_right_to_left)
