"""Writes changed contents into the text that they were read from, leaving the rest as its author typed it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from game.schema.reading import plain
from game.ui.editor.drafts.contents import Contents, Entry, parsed

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.S
)
_WIDEST_LIST = 100


def rewritten(text: str, contents: Contents) -> str:
    """No comment is lost: one whose line has gone moves to the foot of the file."""
    before = parsed(text)
    if before == contents:
        return text
    result = ""
    # tomlkit cannot change every legal layout in place; then the file is laid out afresh.
    with suppress(TOMLKitError, LookupError, ValueError, TypeError):
        patched = _patched(text, before, contents)
        result = patched if parsed(patched) == contents else ""
    result = result or _patched("", {}, contents)
    lost = Counter(_comments(text)) - Counter(_comments(result))
    return result.strip("\n") + "\n" + "\n" * bool(lost) + "".join(f"{comment}\n" for comment in lost.elements())


def _patched(text: str, before: Contents, after: Contents) -> str:
    document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
    _patch(document, before, after, is_top=True)
    return document.as_string()


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]


def _patch(table: Any, before: Entry, after: Entry, *, is_top: bool = False) -> None:
    spelt = {plain(key): key for key in table}
    tail = _take_tail(table)
    for key in [key for key in before if key not in after]:
        del table[spelt.pop(plain(key))]
    for key, value in after.items():
        written, old = spelt.get(plain(key), key), before.get(key)
        if old == value:
            continue
        item = table.get(written)
        if isinstance(item, AoT) and isinstance(old, list) and isinstance(value, list):
            _patch_entries(item, old, value)
        elif isinstance(old, Mapping) and isinstance(value, Mapping) and not isinstance(item, InlineTable):
            _patch(item, old, value)
        elif isinstance(item, Array) and isinstance(old, list) and "#" in item.as_string():
            _patch_list(item, old, value)
        else:
            table[written] = _section(key, value) if is_top else _value(key, value)
    if tail:
        table.value.body.extend(tail)


def _take_tail(table: Any) -> list[Any]:
    """To TOML, the comments above a heading end the table before it. They must stay below any key that is added."""
    tail: list[Any] = []
    while isinstance(table, Table) and table.value.body and isinstance(table.value.body[-1][1], Comment | Whitespace):
        tail.insert(0, table.value.body.pop())
    return tail


def _patch_entries(entries: AoT, before: Sequence[Entry], after: Sequence[Entry]) -> None:
    tables = list(entries.body)
    tails = ["".join(item.as_string() for _, item in _take_tail(table)) for table in tables]
    sources = _sources(before, after)
    entries.body.clear()
    for place, (entry, source) in enumerate(zip(after, sources, strict=True)):
        table = _table(entry) if source is None else tables[source]
        if source is not None:
            _patch(table, before[source], entry)
        above = tails[source - 1] if source else "\n" * bool(place)
        table.trivia.indent = (above if place else above.lstrip("\n")) + table.trivia.indent
        entries.body.append(table)
    if entries.body and tails[-1]:
        entries.body[-1].value.body.append((None, Whitespace(tails[-1])))


def _sources(before: Sequence[Entry], after: Sequence[Entry]) -> list[int | None]:
    """For each entry, the one that it used to be: the same, or of the same name, or in the same place."""
    sources: list[int | None] = [None] * len(after)
    free = dict(enumerate(before))
    for key in None, "name", "at":
        for place, entry in enumerate(after):
            if sources[place] is None and (key is None or key in entry):
                alike = (n for n, old in free.items() if (old.get(key) == entry[key] if key else old == entry))
                sources[place] = source = next(alike, None)
                if source is not None:
                    del free[source]
    return sources


def _patch_list(items: Array, before: list[Any], after: list[Any]) -> None:
    kept = list(before)
    for place in reversed(range(len(before))):
        if before[place] not in after:
            del items[place], kept[place]
    for place, value in enumerate(after):
        if kept[place : place + 1] != [value]:
            items.insert(place, _value("", value))
            kept.insert(place, value)
    for place in reversed(range(len(after), len(kept))):
        del items[place]


def _section(key: str, value: Any) -> Any:
    if isinstance(value, Mapping) and key != "map" and all(isinstance(one, Mapping) for one in value.values()):
        group = tomlkit.table(is_super_table=True)
        group.update({name: _table(entry) for name, entry in value.items()})
        return group
    if isinstance(value, Mapping):
        return _table(value)
    if isinstance(value, list) and value and all(isinstance(entry, Mapping) for entry in value):
        entries = tomlkit.aot()
        for entry in value:
            entries.append(_table(entry))
        return entries
    return _value(key, value)


def _table(entry: Entry) -> Table:
    table = tomlkit.table()
    for key, value in entry.items():
        table[key] = _value(key, value)
    return table


def _value(key: str, value: Any) -> Any:
    if key in ("rows", "heights"):
        return tomlkit.string(f"\n{value}\n", multiline=True)
    if isinstance(value, str) and "\n" in value and not value.startswith("\n"):
        return tomlkit.string(value, multiline=True)
    if isinstance(value, Mapping):
        inline = tomlkit.inline_table()
        inline.update({name: _value("", part) for name, part in value.items()})
        return inline
    if isinstance(value, list | tuple):
        # Parsing is far quicker than appending to a long array.
        parts = [_value("", part).as_string() for part in value]
        is_long = key and sum(map(len, parts)) + 2 * len(parts) > _WIDEST_LIST
        return tomlkit.array("[\n  " + ",\n  ".join(parts) + ",\n]" if is_long else f"[{', '.join(parts)}]")
    return tomlkit.item(value)
