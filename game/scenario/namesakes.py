"""Weapons, spells and the like are known by name, so two that differ are given different names before they meet."""

import re
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from game.engine.ruleset import Ruleset
from game.schema.reading import plain

Entry = dict[str, Any]
Tables = dict[str, dict[str, Any]]
# By table, the keys of a figure that only say more about a thing that it has under another key.
_DETAILS = {
    "weapons": ("weapon damage", "ammunition", "ammunition left", "loaded", "unready"),
    "spells": ("spell points",),
}
_BY_LOCATION = ("armour", "underneath")  # their keys are locations, and their values are names
_LONGEST_LABEL = 30


def told_apart(
    rules: Ruleset, entry: Mapping[str, Any], tables: Mapping[str, Any], others: Mapping[str, Any]
) -> tuple[Entry, Tables]:
    """The figure and its tables, in which whatever differs from its namesake in `others` is named after the figure.

    So Hob's "rake" becomes "rake (hob)" if `others` has another rake.
    """
    figure, own = dict(entry), {key: dict(table) for key, table in tables.items()}
    label = plain(str(entry.get("name", "other")))[:_LONGEST_LABEL].strip()
    for key, table in own.items():
        theirs = {plain(name): thing for name, thing in others.get(key, {}).items()}
        for name, thing in list(table.items()):
            if theirs.get(plain(name), thing) != thing:
                taken = theirs | {plain(its_name): one for its_name, one in table.items()}
                names = (f"{plain(name)} ({label}{f' {number}' * (number > 1)})" for number in count(1))
                new = next(one for one in names if taken.get(one, thing) == thing)
                table[new] = table.pop(name)
                figure = _renamed(rules, figure, key, plain(name), new)
    return figure, own


def _renamed(rules: Ruleset, entry: Mapping[str, Any], table: str, old: str, new: str) -> Entry:
    def rename_under(key: str) -> Callable[[str], str]:
        def rename(text: str) -> str:
            if plain(key) in _DETAILS.get(table, ()):
                is_meant = re.fullmatch(rf"(second |third |\w+th )?(barbed |serrated )?{re.escape(old)}", plain(text))
                return plain(text).removesuffix(old) + new if is_meant else text
            return plain(text).replace(old, new, 1) if old in rules.setup.referenced_items({key: text})[table] else text

        return rename

    return {
        key: _renamed(rules, value, table, old, new)
        if plain(key) == "mount" and isinstance(value, Mapping)
        else _respelt(value, rename_under(key), by_location=plain(key) in _BY_LOCATION)
        for key, value in entry.items()
    }


def _respelt(value: Any, rename: Callable[[str], str], *, by_location: bool) -> Any:
    if isinstance(value, str):
        return rename(value)
    if isinstance(value, list):
        return [rename(one) if isinstance(one, str) else one for one in value]
    if isinstance(value, Mapping) and by_location:
        return {key: _respelt(one, rename, by_location=False) for key, one in value.items()}
    if isinstance(value, Mapping):
        return {rename(key): one for key, one in value.items()}
    return value
