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
from game.ui.editor.drafts.contents import Contents, TomlTable, parse_contents

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.S
)
_WIDEST_LIST = 100


def rewrite_toml(text: str, contents: Contents) -> str:
    """Return the text changed to hold these contents. A comment whose line has gone moves to the foot of the file."""
    before = parse_contents(text)
    if before == contents:
        return text
    result = ""
    # tomlkit cannot change every legal layout in place; then the file is laid out afresh.
    with suppress(TOMLKitError, LookupError, ValueError, TypeError):
        patched = _patch_text(text, before, contents)
        result = patched if parse_contents(patched) == contents else ""
    result = result or _patch_text("", {}, contents)
    lost = Counter(_comments_in(text)) - Counter(_comments_in(result))
    return result.strip("\n") + "\n" + "\n" * bool(lost) + "".join(f"{comment}\n" for comment in lost.elements())


def _patch_text(text: str, before: Contents, after: Contents) -> str:
    """Return the text with only the keys changed that differ between `before` and `after`."""
    document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
    _patch_table(document, before, after, is_top=True)
    return document.as_string()


def _comments_in(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]


def _patch_table(table: Any, before: TomlTable, after: TomlTable, *, is_top: bool = False) -> None:
    """Change a tomlkit table in place, in only the keys that differ between `before` and `after`."""
    spelt = {plain(key): key for key in table}
    tail = _pop_trailing_comments(table)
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
            _patch_table(item, old, value)
        elif isinstance(item, Array) and isinstance(old, list) and "#" in item.as_string():
            _patch_list(item, old, value)
        else:
            table[written] = _top_level_item(key, value) if is_top else _inline_item(key, value)
    if tail:
        table.value.body.extend(tail)


def _pop_trailing_comments(table: Any) -> list[Any]:
    """Remove and return the comments and blank lines at the end of a table.

    They stand above the next heading, so they must stay below any key that is added.
    """
    tail: list[Any] = []
    while isinstance(table, Table) and table.value.body and isinstance(table.value.body[-1][1], Comment | Whitespace):
        tail.insert(0, table.value.body.pop())
    return tail


def _patch_entries(entries: AoT, before: Sequence[TomlTable], after: Sequence[TomlTable]) -> None:
    """Change a tomlkit array of tables in place, keeping each entry's layout and the comments above it."""
    tables = list(entries.body)
    tails = ["".join(item.as_string() for _, item in _pop_trailing_comments(table)) for table in tables]
    sources = _match_old_entries(before, after)
    entries.body.clear()
    for place, (entry, source) in enumerate(zip(after, sources, strict=True)):
        table = _toml_table(entry) if source is None else tables[source]
        if source is not None:
            _patch_table(table, before[source], entry)
        above = tails[source - 1] if source else "\n" * bool(place)
        table.trivia.indent = (above if place else above.lstrip("\n")) + table.trivia.indent
        entries.body.append(table)
    if entries.body and tails[-1]:
        entries.body[-1].value.body.append((None, Whitespace(tails[-1])))


def _match_old_entries(before: Sequence[TomlTable], after: Sequence[TomlTable]) -> list[int | None]:
    """Return, for each new entry, the index of the old one that is equal or has its name or its square, or None."""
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
    """Change a tomlkit array in place, keeping the items that stay and their comments."""
    kept = list(before)
    for place in reversed(range(len(before))):
        if before[place] not in after:
            del items[place], kept[place]
    for place, value in enumerate(after):
        if kept[place : place + 1] != [value]:
            items.insert(place, _inline_item("", value))
            kept.insert(place, value)
    for place in reversed(range(len(after), len(kept))):
        del items[place]


def _top_level_item(key: str, value: Any) -> Any:
    """Return a top-level value as a tomlkit item, with [headings] for tables and lists of tables."""
    if isinstance(value, Mapping) and key != "map" and all(isinstance(one, Mapping) for one in value.values()):
        group = tomlkit.table(is_super_table=True)
        group.update({name: _toml_table(entry) for name, entry in value.items()})
        return group
    if isinstance(value, Mapping):
        return _toml_table(value)
    if isinstance(value, list) and value and all(isinstance(entry, Mapping) for entry in value):
        entries = tomlkit.aot()
        for entry in value:
            entries.append(_toml_table(entry))
        return entries
    return _inline_item(key, value)


def _toml_table(entry: TomlTable) -> Table:
    """Return the entry as a tomlkit table whose values are all written inline."""
    table = tomlkit.table()
    for key, value in entry.items():
        table[key] = _inline_item(key, value)
    return table


def _inline_item(key: str, value: Any) -> Any:
    """Return a value as a tomlkit item that stands after its key, on several lines if it is long."""
    if key in ("rows", "heights"):
        return tomlkit.string(f"\n{value}\n", multiline=True)
    if isinstance(value, str) and "\n" in value and not value.startswith("\n"):
        return tomlkit.string(value, multiline=True)
    if isinstance(value, Mapping):
        inline = tomlkit.inline_table()
        inline.update({name: _inline_item("", part) for name, part in value.items()})
        return inline
    if isinstance(value, list | tuple):
        # Parsing is far quicker than appending to a long array.
        parts = [_inline_item("", part).as_string() for part in value]
        is_long = key and sum(map(len, parts)) + 2 * len(parts) > _WIDEST_LIST
        return tomlkit.array("[\n  " + ",\n  ".join(parts) + ",\n]" if is_long else f"[{', '.join(parts)}]")
    return tomlkit.item(value)
