"""Finds the line that a key is written on, which the TOML reader does not say."""

import re
from collections import Counter

from game.engine.reading import Path, plain

_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=]+)\]\]?\s*(?:#.*)?$")
_KEY = re.compile(r"""\s*("[^"]*"|'[^']*'|[\w-]+)\s*[=.]""")


class Lines:
    def __init__(self, text: str) -> None:
        self._lines: dict[Path, int] = {}
        table: Path = ()
        key: Path = ()
        entries: Counter[Path] = Counter()
        row = None  # within a text of several lines, the rows so far
        for number, line in enumerate(text.split("\n"), 1):
            if row is None and (header := _HEADER.match(line)) and not header[2].strip()[:1].isdigit():
                table = ()
                for part in header[2].split("."):
                    table = (*table, entries[table] - 1) if table in entries else table
                    table = (*table, _bare(part))
                if header[1] == "[[":
                    entries[table] += 1
                    table = (*table, entries[table] - 1)
                self._lines.setdefault(table, number)
            elif row is None and (written := _KEY.match(line)):
                key = (*table, _bare(written[1]))
                self._lines.setdefault(key, number)
            elif row is not None and line.strip():
                self._lines[(*key, row)] = number
                row += 1
            if (line.count('"""') + line.count("'''")) % 2:
                row = 0 if row is None else None

    def of(self, path: Path) -> int | None:
        """The line of this key, or of the nearest table round it."""
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), None)


def _bare(key: str) -> str:
    return plain(key.strip().strip("\"'"))
