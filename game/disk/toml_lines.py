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


class Lines:
    """`text` is valid TOML. The rows of a text of several lines are numbered like a list's, leaving out blank ones."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Path, int] = {}
        self._entries: Counter[Path] = Counter()  # of each [[list of tables]] so far
        self._tokens = _tokens(text)
        table: Path = ()
        for token in self._tokens:
            if token.text == "[":
                table = self._header(token)
            elif token.text not in "\n]":
                self._pair(table, token)

    def of(self, path: Path) -> int | None:
        """The line of this key, or of the nearest table round it."""
        found: Path = ()
        for part in path:
            if (*found, part) in self._lines:
                found = (*found, part)
            elif part != 0:  # one value alone counts as a list of one
                break
        return self._lines.get(found)

    def _header(self, bracket: _Token) -> Path:
        first = next(self._tokens)
        if first.text != "[":
            return self._key((), first)
        path = self._key((), next(self._tokens))
        entry = (*path, self._entries[path])
        self._entries[path] += 1
        self._lines[entry] = bracket.line
        return entry

    def _key(self, path: Path, token: _Token) -> Path:
        while token.text not in ("=", "]"):
            if token.text != ".":
                path = (*path, self._entries[path] - 1) if path in self._entries else path
                path = (*path, plain(token.text.strip("\"'")))
                self._lines.setdefault(path, token.line)
            token = next(self._tokens)
        return path

    def _pair(self, table: Path, first: _Token) -> None:
        path = self._key(table, first)
        self._lines[path] = first.line
        self._value(path, next(self._tokens))

    def _value(self, path: Path, first: _Token) -> None:
        if first.text in "[{":
            number = 0
            while (token := next(self._tokens)).text not in "]}":
                if token.text in ",\n":
                    continue
                if first.text == "{":
                    self._pair(path, token)
                else:
                    self._lines[(*path, number)] = token.line
                    self._value((*path, number), token)
                    number += 1
        elif "\n" in first.text:
            rows = (line for line, row in enumerate(first.text[3:-3].split("\n"), first.line) if row.strip())
            self._lines.update({(*path, number): line for number, line in enumerate(rows)})


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield _Token(found[0], line)
        line += found[0].count("\n")
