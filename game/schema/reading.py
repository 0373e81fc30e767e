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
    """Stops the reading of a file that has reached the limit of faults."""


class Faults(list[Fault]):
    """A list of faults that raises TooManyFaultsError when it is full."""

    def append(self, fault: Fault) -> None:
        if len(self) == MOST_FAULTS:
            raise TooManyFaultsError
        super().append(fault)


def printable(text: str) -> str:
    """Remove control characters other than tabs and line ends, and join each accent to its letter."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def one_line(text: str) -> str:
    """Replace each line end or control character with a space, including those that reverse the words after them."""
    return _NOT_IN_A_LINE.sub(" ", text)


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """Return the spelling by which names are compared: lower case, British, and with a space for "_" or "-"."""
    words = re.split(r"[\s_-]+", printable(_INVISIBLE.sub("", name)).casefold().strip())
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def quoted(value: object) -> str:
    """Return a user's value as an error message shows it: shortened, and in quotation marks if it is text."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
    text = text.replace("\n", "\\n")
    return f'"{text}"' if isinstance(value, str) else text


def known(value: object, names: Iterable[str], what: str) -> str:
    """Return the one of `names` that the value spells, or raise ValueError with the nearest name or a list."""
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
    """Check that the value is text, and return it trimmed and printable. Raises ValueError, as each `as_` does."""
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} should be text, in quotation marks")
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"the text is past the limit of {LONGEST_TEXT:,} characters")
    return printable(value).strip()


def is_name(value: object) -> bool:
    """Say whether the value is text other than a string of digits."""
    return isinstance(value, str) and not value.strip().isdigit()


def as_picture_name(value: object) -> str:
    """Return the text spelt as picture files are, in lower case with hyphens. The file need not exist."""
    return plain(as_text(value)).replace(" ", "-")


def as_whole(value: object, low: int, high: int) -> int:
    """Check that the value is a whole number in the range. Text such as "45%" or "8 m" is accepted."""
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
    """Check that the value is a list of whole numbers, as many as there are in a `form` such as "[x, y]"."""
    if not isinstance(value, list) or len(value) != form.count(",") + 1:
        raise ValueError(f"{quoted(value)} should be written as {form}")
    return tuple(as_whole(number, -100_000, 100_000) for number in value)


def as_flag(value: object) -> bool:
    """Check that the value is true or false. The words "yes" and "no" are accepted."""
    if isinstance(value, str) and plain(value) in ("true", "yes", "false", "no"):
        return plain(value) in ("true", "yes")
    if not isinstance(value, bool):
        raise ValueError(f"{quoted(value)} should be true or false")
    return value


class Table:
    """A table of a user's file, read key by key. A faulty value is noted in `faults` and read as the default."""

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
        """Say whether the table has the key in any spelling, and mark the key as one that `finish` accepts."""
        self._asked[plain(key)] = key
        return plain(key) in self.data

    def fault(self, key: str | None, cause: str) -> None:
        """Note a fault in this key, or in the table as a whole if `key` is None."""
        if key:
            self.faulty.add(plain(key))
        self.faults.append(Fault((*self.path, plain(key)) if key else self.path, self._place_of(key), cause))

    def read(self, key: str, convert: Callable[[Any], T], default: T, *, needed: bool = False) -> T:
        """Return the key's converted value, or else the default. A bad value, or a missing `needed` key, is a fault."""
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
        """Read a key that is text."""
        return self.read(key, as_text, default)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        """Read a key that is a whole number in the range."""
        return self.read(key, lambda value: as_whole(value, low, high), default)

    def flag(self, key: str, default: bool = False) -> bool:
        """Read a key that is true or false."""
        return self.read(key, as_flag, default)

    def one_of(self, key: str, names: Iterable[str], default: Any, what: str = "") -> Any:
        """Read a key that is one of the names. Any other value is a fault, an "unknown `what`", and gives `default`."""
        return self.read(key, lambda value: known(value, names, what or key), default)

    def each(self, key: str, convert: Callable[[Any], T]) -> list[T]:
        """Read a list, converting each item and leaving out faulty ones. One value alone counts as a list of one."""
        return list(self._read_list_by_index(key, convert).values())

    def table(self, key: str) -> "Table":
        """Read an inner table. A missing one is empty."""
        return Table(self.read(key, _as_table, {}), self.faults, (*self.path, plain(key)), self._place_of(key))

    def tables(self, key: str, what: str) -> list["Table"]:
        """Read a list of tables. `what` is the noun for one of them in a fault's message, such as "figure"."""
        tables = []
        for number, data in self._read_list_by_index(key, _as_table).items():
            name = next((value for its_key, value in data.items() if plain(its_key) == "name"), None)
            place = f"{what} {quoted(name) if isinstance(name, str) else number + 1}"
            tables.append(Table(data, self.faults, (*self.path, plain(key), number), place))
        return tables

    def finish(self, what: str = "key") -> None:
        """Note a fault for every key that has not been read. `what` is the noun for a key in the message."""
        for key, written in self.written.items():
            if key not in self._asked:
                try:
                    known(written, self._asked.values(), what)
                except ValueError as error:
                    self.faults.append(Fault((*self.path, key), self.place, str(error)))

    def _read_list_by_index(self, key: str, convert: Callable[[Any], T]) -> dict[int, T]:
        """Read a list and return its converted items by index. A faulty item is noted as a fault and left out."""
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
        """Return where the key is, in words for a fault, such as 'figure "Ada", weapons'."""
        return ", ".join(part for part in (self.place, key) if part)


def _as_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{quoted(value)} should be a table of keys and values")
    return value
