"""Reads the free text in a stat block: movement, range, reach, size and damage.

Each reader is given the field's name as `what`, and adds a note for whatever it converts, guesses or leaves out.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.dice import Dice, as_dice
from game.schema.reading import plain, quoted

_FOOT, _YARD = 0.3048, 0.9144
_LENGTH = re.compile(
    r"(?<![\w.+])(?P<number>\d{1,3},\d{3}(?!\d)|\d{1,9}(?:\.\d{1,9}|,\d(?=\s*m))?)(?![\dd]|\.\d)\s*"
    r"(?:(?P<metres>m|metres?|meters?)\b|(?P<feet>'|(?:ft|feet|foot)\b)|(?P<yards>yds?|yards?)\b)?"
)
_WAYS = {
    "walk": r"walk\w*|land|ground|foot|run|running|crawl\w*|slither\w*",
    "fly": r"fly|flying|flies|flight|air|hover\w*|glid\w*",
    "swim": r"swim\w*|water|underwater",
    "other": r"burrow\w*|climb\w*|tunnel\w*|dig\w*|leap\w*|jump\w*|brachiat\w*",
}
_WAY = re.compile(r"\b(?:" + "|".join(f"(?P<{way}>{words})" for way, words in _WAYS.items()) + r")\b")
_FILLERS = ("on", "in", "the", "or", "and", "when", "per", "round", "speed")
_NOTHING = ("", "none", "n/a", "nil")
_TERM = r"(?:\d{0,9}d\d{1,9}|\d{1,9})"
_ROLL = re.compile(
    rf"(?<![\w.])(?:[+-]\s*)?{_TERM}(?:\s*[+-]\s*{_TERM}(?![\w/]|\.\d)|[+-]{_TERM}(?=/\d*d))*(?!\w|\.\d)"
)
_GRIP = re.compile(r"\b(?:(?P<one>1|one)|(?P<two>2|two|both))[ -]?(?:h|hands?|handed)\b")
_MODIFIER = re.compile(r"\+\s*(?:db|dm|damage (?:bonus|modifier))\b")
_SIZES = {"small": "S", "medium": "M", "large": "L", "huge": "H", "enormous": "E", "colossal": "C"}
_REACHES = {"touch": "T", "short": "S", "medium": "M", "long": "L", "very long": "VL", "unlimited": "U"}
_REACH_IN_METRES = {"T": 0.25, "S": 0.75, "M": 1.5, "L": 2.5}  # the most for each


class Speeds(NamedTuple):
    """In metres."""

    walk: int | None = None
    fly: int | None = None
    swim: int | None = None


class _Length(NamedTuple):
    number: float
    unit: float | None  # in metres, if one is written

    @property
    def metres(self) -> float:
        return self.number * (self.unit or 1)


def speeds(text: str, what: str, notes: list[str]) -> Speeds:
    """Such as "6", "4m (15')", "15', 50' (Fly)" or "walk 2, swim 8"."""
    written = _tidied(text)
    if written in ("-", "none", "immobile"):
        return Speeds(0)
    found: dict[str, int] = {}
    is_whole = True
    for way, length in _ways_and_lengths(written):
        if length and way != "other" and way not in found:
            found[way] = _rounded(length.metres)
        else:
            is_whole = False
    is_whole = is_whole and not _words_left(_WAY.sub(" ", _LENGTH.sub(" ", written)))
    if not found:
        notes.append(f"{what}{f', {quoted(text)},' * bool(text)} gives no speed, so it has a human's.")
    elif not is_whole or not re.fullmatch(r"\d+\s*m?", written):
        read = ", ".join(f"{way} {metres} m" for way, metres in found.items())
        notes.append(f"{what}, {quoted(text)}, is read as {read}{'; the rest is left out' * (not is_whole)}.")
    return Speeds(**found)


def _clauses(written: str) -> list[list[str | _Length]]:
    """The ways of moving and the speeds, in order, between commas, semicolons and slashes."""
    clauses: list[list[str | _Length]] = [[]]
    end = 0
    for mark in sorted((*_LENGTH.finditer(written), *_WAY.finditer(written)), key=re.Match.start):
        if mark.start() < end:  # "foot" as a unit
            continue
        token = _length(mark) if mark.re is _LENGTH else str(mark.lastgroup)
        last, gap = clauses[-1][-1] if clauses[-1] else None, written[end : mark.start()].strip()
        end = mark.end()
        if isinstance(token, _Length) and isinstance(last, _Length):
            is_aside = (gap == "(" and written[end:].lstrip(". ").startswith(")")) or (gap == "/" and last.unit)
            if is_aside and (same := _in_two_units(last, token)):
                clauses[-1][-1] = same
                continue
        if re.search(r"[,;/]", gap):
            clauses.append([])
        clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _ways_and_lengths(written: str) -> list[tuple[str, _Length | None]]:
    """A way of moving may be named before its speed or after it, but the same way round within each clause."""
    pairs: list[tuple[str, _Length | None]] = []
    for clause in _clauses(written):
        is_named_after = isinstance(clause[0], _Length) and isinstance(clause[-1], str)
        way, paired = None, []
        for token in reversed(clause) if is_named_after else clause:
            if isinstance(token, _Length):
                paired.append((way or "walk", token))
            elif way:
                pairs.append((way, None))
            way = token if isinstance(token, str) else None
        pairs += [*(paired[::-1] if is_named_after else paired), *([(way, None)] if way else [])]
    lengths = iter(_sharing_a_unit([length for _, length in pairs if length]))
    return [(way, length and next(lengths)) for way, length in pairs]


def ranges(text: str, what: str, notes: list[str]) -> tuple[int | None, int | None]:
    """The effective and the longest range in metres, from close/effective/long or from fewer than those."""
    written = _tidied(text)
    if _is_nothing(written.replace("/", "")):
        return None, None
    bands = [_length(mark) for mark in _LENGTH.finditer(written)]
    first, second = (_sharing_a_unit(half) for half in (bands[: len(bands) // 2], bands[len(bands) // 2 :]))
    same = [one for one in map(_in_two_units, first, second) if one]
    bands = same if 2 * len(same) == len(bands) else _sharing_a_unit(bands)
    metres = [_rounded(band.metres) for band in bands]
    if not metres or len(metres) > 3 or metres != sorted(metres) or _words_left(_LENGTH.sub(" ", written)):
        notes.append(f"{what}, {quoted(text)}, cannot be read, so it is left out.")
        return None, None
    if any(band.metres != whole for band, whole in zip(bands, metres, strict=True)):
        notes.append(f"{what}, {quoted(text)}, is read as {'/'.join(map(str, metres))} m.")
    if not metres[-1]:
        return None, None
    if len(metres) == 2 and re.search(r"/\s*-$", written):
        return metres[1], None
    return (metres[-2], metres[-1]) if len(metres) > 1 else (metres[0], None)


def size(text: str, what: str, notes: list[str]) -> str:
    """Its letter, or nothing."""
    return _letter(text, _SIZES, what, notes)


def reach(text: str, what: str, notes: list[str]) -> str:
    """Its letter, or nothing."""
    if mark := _LENGTH.fullmatch(_tidied(text).removesuffix(".")):
        letter = next((letter for letter, most in _REACH_IN_METRES.items() if _length(mark).metres <= most), "VL")
        notes.append(f"{what}, {quoted(text)}, is read as {letter}.")
        return letter
    return _letter(text, _REACHES, what, notes)


def _letter(text: str, letters: dict[str, str], what: str, notes: list[str]) -> str:
    letter = text.upper() if text.upper() in letters.values() else letters.get(plain(text), "")
    if not letter and not _is_nothing(_tidied(text)):
        notes.append(f"{what}, {quoted(text)}, cannot be read, so it is left out.")
    return letter


def damages(text: str, what: str, notes: list[str], *, has_grips: bool) -> tuple[Dice | None, Dice | None]:
    """The damage, and the damage in two hands where that differs: "1d8", "1d6 + poison" or "1d8/1d10 (2h)"."""
    written = _MODIFIER.sub(" ", _tidied(text))
    if _is_nothing(written):
        return Dice(), None
    bare = _GRIP.sub(lambda grip: " " * len(grip[0]), written)
    marks = [mark for mark in _ROLL.finditer(bare) if "d" in mark[0] or mark[0] == bare.strip()]
    try:
        rolls = [as_dice(mark[0]) for mark in marks]
    except ValueError:
        rolls = []
    if not rolls:
        notes.append(f"{what}, {quoted(text)}, is not a roll.")
        return None, None
    one, two = rolls[0], None
    is_whole = not _words_left(_ROLL.sub(lambda mark: "" if mark[0] in (its[0] for its in marks) else mark[0], bare))
    if has_grips and len(rolls) == 2 and is_whole and not marks[1][0].startswith(("+", "-")):
        one, two = sorted(rolls, key=lambda dice: dice.average)
        if not _GRIP.search(written):
            notes.append(f"{what}, {quoted(text)}, is read as {one}, and {two} in two hands.")
    elif len(rolls) > 1 or not is_whole or bare != written:
        notes.append(f"{what}, {quoted(text)}, is read as {one}; the rest is left out.")
    return one, two


def modifier(text: str, what: str, notes: list[str]) -> Dice | None:
    if not text:
        return None
    try:
        return Dice() if _is_nothing(_tidied(text)) else as_dice(_tidied(text))
    except ValueError:
        notes.append(f"{what}, {quoted(text)}, is not a roll, so it follows from the characteristics.")
        return None


def _tidied(text: str) -> str:
    marks = re.sub("[\u2018\u2019\u2032\u00b4`]", "'", re.sub("[\u2010-\u2015\u2212]", "-", text))
    return marks.casefold().strip()


def _is_nothing(written: str) -> bool:
    return written.strip(" -") in _NOTHING


def _words_left(text: str) -> bool:
    return any(word not in _FILLERS for word in re.findall(r"\w+|[*\u00d7\"%]", text))


def _length(mark: re.Match[str]) -> _Length:
    number = re.sub(r",(?=\d{3})", "", mark["number"]).replace(",", ".")
    return _Length(float(number), 1 if mark["metres"] else _FOOT if mark["feet"] else _YARD if mark["yards"] else None)


def _in_two_units(one: _Length, other: _Length) -> _Length | None:
    """The metric one, if both are the same length, as in "4m (15')"."""
    metric, imperial = (one, other) if other.unit in (_FOOT, _YARD) else (other, one)
    is_pair = metric.unit in (1, None) and imperial.unit in (_FOOT, _YARD)
    is_same = abs(metric.metres - imperial.metres) <= 0.25 * max(metric.metres, imperial.metres)
    return metric._replace(unit=1) if is_pair and is_same else None


def _sharing_a_unit(lengths: Sequence[_Length]) -> list[_Length]:
    """A unit that is written once, as in "50/100/200 ft", serves for the rest."""
    units = {length.unit for length in lengths} - {None}
    return [length._replace(unit=next(iter(units))) if len(units) == 1 else length for length in lengths]


def _rounded(metres: float) -> int:
    return int(metres + 0.5)
