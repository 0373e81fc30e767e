"""Splits a line into runs that each have one font and one direction, in the order in which they are shown."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex
from bidi import algorithm

from game.render import fonts

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"

_LATIN = re.compile(r"[ -~\xa0-\xac\xae-\u024f\u2010-\u2027]*")
_CLUSTER = regex.compile(r"\X")  # a letter with its accents, or a whole emoji
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_SHAPED = regex.compile(r"(?P<Arab>\p{Arabic})|(?P<Hebr>\p{Hebrew})|(?P<Thai>\p{Thai})|(?P<Deva>\p{Devanagari})")
_PREFERRED = {
    fonts.JAPANESE: regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    fonts.KOREAN: regex.compile(r"\p{Hangul}"),
}
_RIGHT_TO_LEFT_WORD = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]\S*")
_ENGLISH_WORD = re.compile(r"\b(?:[a-z]+|[A-Z]{3,})\b")  # rather than a name
_MOST_WORDS_IN_NAMES = 12  # for each English word of one of the game's own sentences
_ENGLISH_SIGNS = re.compile(r"[,.:;!?()\[\]·/\\]|[0-9]+(?=[%/A-Za-z]|[.,][0-9])")
_BRACKETS = re.compile(r"(?P<square>\[[0-9, ]+\])|[()\[\]]")
_KNOWN_DIRECTIONS = frozenset(("L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON"))


class Run(NamedTuple):
    """A stretch of text that has one font and one direction."""

    text: str  # in reading order
    start: int = 0  # where it begins in the line's text
    family: str = fonts.MAIN
    script: str = ""
    is_right_to_left: bool = False


def is_latin(text: str) -> bool:
    """Say whether the text has only Latin letters and common punctuation, and so needs no shaping."""
    return bool(_LATIN.fullmatch(text))


def clusters(text: str) -> list[str]:
    """Split text into what a reader takes for single characters, such as a letter with its accents."""
    return list(text) if is_latin(text) else _CLUSTER.findall(text)


@lru_cache(4096)
def is_right_to_left(text: str) -> bool:
    """Say whether a line runs right to left. An English sentence that begins with a Hebrew name does not."""
    if is_latin(text):
        return False
    if text.startswith(RIGHT_TO_LEFT_MARK):
        return True
    words, english = len(_RIGHT_TO_LEFT_WORD.findall(text)), len(_ENGLISH_WORD.findall(text))
    return words > english * _MOST_WORDS_IN_NAMES and algorithm.get_base_level(text) == 1


def directed(part: str, paragraph: str) -> str:
    """Return `part`, with an invisible mark in front if it would otherwise not run in the paragraph's direction."""
    wanted = is_right_to_left(paragraph)
    if is_right_to_left(part) == wanted:
        return part
    return (RIGHT_TO_LEFT_MARK if wanted else LEFT_TO_RIGHT_MARK) + part


@lru_cache(4096)
def runs(text: str) -> tuple[Run, ...]:
    """Split a line into runs, in the order in which they are shown from left to right."""
    if is_latin(text):
        return (Run(text),)
    families = (fonts.MAIN, *(family for family, letters in _PREFERRED.items() if letters.search(text)))
    letters, family, script = [], fonts.MAIN, ""
    for match in _CLUSTER.finditer(text):
        if not _INVISIBLE.sub("", match[0]).strip():  # a space or a mark stays in the run before it
            family = fonts.MAIN if family == fonts.EMOJI or not _can_draw(family, match[0]) else family
        else:
            family = _family_that_draws(match[0], families) or fonts.MAIN
            script = (shaped.lastgroup or "") if (shaped := _SHAPED.match(match[0])) else ""
        letters.append(Run(match[0], match.start(), family, script))
    found = []
    for (level, family, script), group in groupby(_in_display_order(text, letters), lambda one: (one[0], *one[1][2:4])):
        within = sorted((letter for _, letter in group), key=lambda letter: letter.start)
        found.append(Run("".join(letter.text for letter in within), within[0].start, family, script, level % 2 == 1))
    return tuple(found)


def without_a_font(text: str) -> list[str]:
    """Return the characters that would be drawn as boxes, each once."""
    if text.isascii():
        return []
    return [one for one in dict.fromkeys(clusters(text)) if not _family_that_draws(one)]


def _can_draw(family: str, cluster: str) -> bool:
    """Say whether a font family has all the visible characters of a cluster."""
    return fonts.has_glyphs(family, _INVISIBLE.sub("", cluster))


def _family_that_draws(cluster: str, preferred: tuple[str, ...] = ()) -> str | None:
    """Return the first font family that can draw a cluster, trying the preferred ones first, or None."""
    return next((family for family in (*preferred, *fonts.FAMILIES) if _can_draw(family, cluster)), None)


def _in_display_order(text: str, letters: list[Run]) -> list[tuple[int, Run]]:
    """Return the letters from left to right, each with its level in Unicode's bidirectional algorithm."""
    if not _RIGHT_TO_LEFT_WORD.search(text):
        return [(0, letter) for letter in letters]
    base = int(is_right_to_left(text))
    if base:  # the library does not pair brackets, and a square such as [3, 5] must not be turned round
        text = _BRACKETS.sub(lambda found: "a" * len(found["square"]) if found["square"] else RIGHT_TO_LEFT_MARK, text)
    else:  # an English sentence's punctuation and numbers must not be drawn into a name beside them
        text = _ENGLISH_SIGNS.sub(lambda signs: "a" * len(signs[0]), text)
    firsts = (text[letter.start] for letter in letters)
    kinds = "".join(first if unicodedata.bidirectional(first) in _KNOWN_DIRECTIONS else "*" for first in firsts)
    # The library's get_display gives only the reordered string, and shaping needs the levels.
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(kinds, storage)
    for entry, letter in zip(storage["chars"], letters, strict=True):
        entry["letter"] = letter
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(storage, False)
    return [(entry["level"], entry["letter"]) for entry in storage["chars"]]
