"""Prints text, tables and JSON. Users' text is never treated as markup."""

import errno
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class BadInputError(Exception):
    """Reports a mistake on the command line."""


def is_closed_pipe(error: Exception) -> bool:
    """Say whether the reader of our output has gone, as `head` does. Windows reports that as an invalid argument."""
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and not error.filename
    return isinstance(error, BrokenPipeError) or (on_windows and getattr(error, "errno", 0) == errno.EINVAL)


def use_utf8() -> None:
    """Make redirected input and output use UTF-8, and not Windows' code page. A terminal keeps its own encoding."""
    # PowerShell and Notepad may begin their UTF-8 with a byte order mark.
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else encoding, errors="replace")


def plain_text(value: object) -> Text:
    """Return the value as text that is safe to print: no markup or control characters, and yes or no for a bool."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return Text(_CONTROL.sub("?", str(value)))


def print_line(text: str, style: str = "") -> None:
    """Print a line of plain text to standard output, in a rich style such as "bold"."""
    Console().print(plain_text(text), style=style)


def print_error(message: str) -> None:
    """Print a message to standard error."""
    print(_CONTROL.sub("?", message), file=sys.stderr)


def print_json(value: object) -> None:
    """Print the value to standard output as one line of JSON."""
    print(json.dumps(value))


def print_table(rows: Iterable[Sequence[object]], *headings: str, title: str = "") -> None:
    """Print the rows to standard output as a table, with the column headings and a bold title if given."""
    table = Table(*headings, box=box.SIMPLE_HEAD, show_header=bool(headings), pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*map(plain_text, row))
    for column in table.columns:
        column.overflow = "fold"
    if title:
        print_line(title, "bold")
    Console().print(table)


def percent(chance: float) -> str:
    """Format a chance from 0 to 1 as a percentage, such as "12.5%"."""
    return f"{chance:.1%}"
