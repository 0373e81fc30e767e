"""Reads the tables of a user's file. It is easy about spelling, and notes every fault instead of stopping at one."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Path = tuple[str | int, ...]

_SPELLINGS = {"armor": "armour", "maneuvers": "manoeuvres", "saber": "sabre", "defense": "defence", "vigor": "vigour"}
LONGEST_QUOTE = 60
_MOST_LISTED = 16  # names in an error
LONGEST_TEXT, MOST_FAULTS = 300_000, 1000
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Not str.isprintable, which also refuses the joiners that Persian needs and any emoji that is newer than Python.
_NOT_IN_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile(r"[\xad\u061c\u200b-\u200f\u2060\ufeff]")


class Fault(NamedTuple):
    path: Path  # keys and list positions, from the top of the file
    place: str  # the same for people, such as 'figure "Ada", weapons'
    cause: str


class TooManyFaultsError(Exception):
    """Reading on would take long, and tell nobody anything."""


class Faults(list[Fault]):
    def append(self, fault: Fault) -> None:
        if len(self) == MOST_FAULTS:
            raise TooManyFaultsError
        super().append(fault)


def printable(text: str) -> str:
    """Without control characters, but for tabs and line ends, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def one_line(text: str) -> str:
    """With a space for each line end or control character, including those that would reverse the words after them."""
    return _NOT_IN_A_LINE.sub(" ", text)


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """A name with the differences that do not matter taken out."""
    words = re.split(r"[\s_-]+", printable(_INVISIBLE.sub("", name)).casefold().strip())
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
    text = text.replace("\n", "\\n")
    return f'"{text}"' if isinstance(value, str) else text


def known(value: object, names: Iterable[str], what: str) -> str:
    """The one of `names` that was meant. If none was, the error gives a close one, or else the choices."""
    by_spelling = {plain(name): name for name in names}
    wanted = plain(as_text(value))
    if wanted in by_spelling:
        return by_spelling[wanted]
    if not by_spelling:
        raise ValueError(f"unknown {what} {quoted(value)}; there are none")
    close = difflib.get_close_matches(wanted[:LONGEST_QUOTE], by_spelling, 1)
    close = close or [name for name in by_spelling if wanted in name.split()]
    if close:
        raise ValueError(f'unknown {what} {quoted(value)}; the nearest known is "{by_spelling[close[0]]}"')
    choices = ", ".join(list(by_spelling.values())[:_MOST_LISTED])
    more = f" and {len(by_spelling) - _MOST_LISTED} more" * (len(by_spelling) > _MOST_LISTED)
    raise ValueError(f"unknown {what} {quoted(value)}; choose from {choices}{more}")


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} should be text, in quotation marks")
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"the text is past the limit of {LONGEST_TEXT:,} characters")
    return printable(value).strip()


def as_picture_name(value: object) -> str:
    """Return the name of a shipped picture, spelt as its file is."""
    return plain(as_text(value)).replace(" ", "-")


def as_whole(value: object, low: int, high: int) -> int:
    if isinstance(value, str) and (written := re.fullmatch(r"\s*([+-]?[0-9]{1,9})\s*(?:%|m)?\s*", value)):
        value = int(written[1])
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError(f"{quoted(value)} should be a whole number")
    if not low <= value <= high:
        raise ValueError(f"{quoted(value)} should be from {low} to {high}")
    return value


def as_numbers(value: object, form: str) -> tuple[int, ...]:
    """A list of whole numbers in a form such as "[x, y]"."""
    if not isinstance(value, list) or len(value) != form.count(",") + 1:
        raise ValueError(f"{quoted(value)} should be written as {form}")
    return tuple(as_whole(number, -100_000, 100_000) for number in value)


def as_flag(value: object) -> bool:
    if isinstance(value, str) and plain(value) in ("true", "yes", "false", "no"):
        return plain(value) in ("true", "yes")
    if not isinstance(value, bool):
        raise ValueError(f"{quoted(value)} should be true or false")
    return value


class Table:
    """Each method reads one key. A faulty value is noted in `faults` and read as the default."""

    def __init__(self, data: Mapping[str, Any], faults: list[Fault], path: Path = (), place: str = "") -> None:
        self.faults, self.path, self.place = faults, path, place
        self.data: dict[str, Any] = {}
        self.written: dict[str, str] = {}
        self.faulty: set[str] = set()  # the keys at fault, so that what hangs on them need not be blamed too
        self._asked: dict[str, str] = {}
        for key, value in data.items():
            if plain(key) in self.data:
                self.fault(key, f"this is the same key as {quoted(self.written[plain(key)])}")
            self.data[plain(key)], self.written[plain(key)] = value, printable(key)

    def __contains__(self, key: str) -> bool:
        self._asked[plain(key)] = key
        return plain(key) in self.data

    def fault(self, key: str | None, cause: str) -> None:
        if key:
            self.faulty.add(plain(key))
        self.faults.append(Fault((*self.path, plain(key)) if key else self.path, self._place_of(key), cause))

    def read(self, key: str, convert: Callable[[Any], T], default: T, *, needed: bool = False) -> T:
        if key not in self:
            if needed:
                self.fault(None, f'the key "{key}" is missing')
            return default
        try:
            return convert(self.data[plain(key)])
        except ValueError as error:
            self.fault(key, str(error))
            return default

    def text(self, key: str, default: str = "") -> str:
        return self.read(key, as_text, default)

    def art(self, default: str = "") -> str:
        """The name of a picture, as its file is spelt."""
        return plain(self.text("art", default)).replace(" ", "-")

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        return self.read(key, lambda value: as_whole(value, low, high), default)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.read(key, as_flag, default)

    def one_of(self, key: str, names: Iterable[str], default: Any, what: str = "") -> Any:
        return self.read(key, lambda value: known(value, names, what or key), default)

    def each(self, key: str, convert: Callable[[Any], T]) -> list[T]:
        """A list. One value alone counts as a list of one."""
        return list(self._numbered(key, convert).values())

    def table(self, key: str) -> "Table":
        return Table(self.read(key, _as_table, {}), self.faults, (*self.path, plain(key)), self._place_of(key))

    def tables(self, key: str, what: str) -> list["Table"]:
        """A list of tables, each placed by its name or else its number."""
        tables = []
        for number, data in self._numbered(key, _as_table).items():
            name = next((value for its_key, value in data.items() if plain(its_key) == "name"), None)
            place = f"{what} {quoted(name) if isinstance(name, str) else number + 1}"
            tables.append(Table(data, self.faults, (*self.path, plain(key), number), place))
        return tables

    def finish(self, what: str = "key") -> None:
        """Refuse every key that nobody asked for."""
        for key, written in self.written.items():
            if key not in self._asked:
                try:
                    known(written, self._asked.values(), what)
                except ValueError as error:
                    self.faults.append(Fault((*self.path, key), self.place, str(error)))

    def _numbered(self, key: str, convert: Callable[[Any], T]) -> dict[int, T]:
        values: list[Any] = self.read(key, lambda value: value if isinstance(value, list) else [value], [])
        found = {}
        for number, value in enumerate(values):
            try:
                found[number] = convert(value)
            except ValueError as error:
                self.faulty.add(plain(key))
                self.faults.append(Fault((*self.path, plain(key), number), self._place_of(key), str(error)))
        return found

    def _place_of(self, key: str | None) -> str:
        return ", ".join(part for part in (self.place, key) if part)


def _as_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{quoted(value)} should be a table of keys and values")
    return value
