"""Finds the line that a key or a value is written on, which the TOML reader does not say."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.schema.reading import Path, plain

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]++|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[\[\]{}=,.\n]"""
    r"""|[\w+:-]+(?:[ .][\w+:-]+)*+(?=[ \t]*(?:[,}#\r\n]|\Z))"""  # a number or a date, with any dots or space
    r"""|[\w+:-]+""",
    re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


class TomlLineIndex:
    """Maps the keys of a valid TOML text to line numbers. A multi-line string's non-blank rows count as list items."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Path, int] = {}
        self._entries: Counter[Path] = Counter()  # of each [[list of tables]] so far
        self._tokens = _tokens(text)
        table: Path = ()
        for token in self._tokens:
            if token.text == "[":
                table = self._read_header(token)
            elif token.text not in "\n]":
                self._read_pair(table, token)

    def of(self, path: Path) -> int | None:
        """Return the line number of the key at `path`, or else of the nearest table that holds it, or else None."""
        found: Path = ()
        for part in path:
            if (*found, part) in self._lines:
                found = (*found, part)
            elif part != 0:  # one value alone counts as a list of one
                break
        return self._lines.get(found)

    def _read_header(self, bracket: _Token) -> Path:
        """Read a [table] or [[list entry]] heading, record its line, and return its key path."""
        first = next(self._tokens)
        if first.text != "[":
            return self._read_key((), first)
        path = self._read_key((), next(self._tokens))
        entry = (*path, self._entries[path])
        self._entries[path] += 1
        self._lines[entry] = bracket.line
        return entry

    def _read_key(self, path: Path, token: _Token) -> Path:
        """Read a dotted key, record the line of each part, and return `path` extended by it."""
        while token.text not in ("=", "]"):
            if token.text != ".":
                path = (*path, self._entries[path] - 1) if path in self._entries else path
                path = (*path, plain(token.text.strip("\"'")))
                self._lines.setdefault(path, token.line)
            token = next(self._tokens)
        return path

    def _read_pair(self, table: Path, first: _Token) -> None:
        """Read one `key = value` in this table, and record the lines of the key and of what the value holds."""
        path = self._read_key(table, first)
        self._lines[path] = first.line
        self._read_value(path, next(self._tokens))

    def _read_value(self, path: Path, first: _Token) -> None:
        """Read one value, and record the line of each item, key or row inside it."""
        if first.text in "[{":
            number = 0
            while (token := next(self._tokens)).text not in "]}":
                if token.text in ",\n":
                    continue
                if first.text == "{":
                    self._read_pair(path, token)
                else:
                    self._lines[(*path, number)] = token.line
                    self._read_value((*path, number), token)
                    number += 1
        elif "\n" in first.text:
            rows = (line for line, row in enumerate(first.text[3:-3].split("\n"), first.line) if row.strip())
            self._lines.update({(*path, number): line for number, line in enumerate(rows)})


def _tokens(text: str) -> Iterator[_Token]:
    """Yield the tokens of a TOML text with their line numbers, leaving out comments."""
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield _Token(found[0], line)
        line += found[0].count("\n")
