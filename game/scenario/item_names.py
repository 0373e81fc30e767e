"""Renames a figure's weapons, spells and other items when a different item already has the same name."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from game.engine.ruleset import Ruleset
from game.schema.reading import plain

_LONGEST_LABEL = 30


def rename_clashing_items(
    rules: Ruleset, entry: Mapping[str, Any], tables: Mapping[str, Any], others: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Return the figure and its item tables, with a new name for each item that clashes with one in `others`.

    The item is named after the figure, so Hob's "rake" becomes "rake (hob)" if `others` has a different rake.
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
                figure = rules.setup.rename_item(figure, key, plain(name), new)
    return figure, own
