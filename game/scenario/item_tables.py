"""Joins and filters tables of weapons, spells and other items."""

from collections.abc import Iterable, Mapping
from typing import Any

from game.engine.ruleset import Ruleset
from game.schema.reading import plain

ItemTables = dict[str, dict[str, Any]]  # weapons, spells and other items: by top-level table, and then by name


def merge_items(tables: Mapping[str, Any], more: Mapping[str, Any]) -> ItemTables:
    """Return both sets of item tables in one. An item of `more` replaces one of the same name, however it is spelt."""
    found = {key: dict(table) for key, table in tables.items()}
    for key, table in more.items():
        replaced = set(map(plain, table))
        found[key] = {name: one for name, one in found.get(key, {}).items() if plain(name) not in replaced} | table
    return found


def items_used_by(rules: Ruleset, entries: Iterable[Mapping[str, Any]], tables: Mapping[str, Any]) -> ItemTables:
    """Return the weapons, spells and other items of `tables` that any of the figures' `entries` names."""
    found: ItemTables = {}
    for entry in entries:
        for key, names in rules.setup.referenced_items(entry).items():
            if own := {name: one for name, one in tables.get(key, {}).items() if plain(name) in names}:
                found[key] = found.get(key, {}) | own
    return found


def with_stock_items(rules: Ruleset, tables: Mapping[str, Any]) -> ItemTables:
    """Return the ruleset's stock items together with those of `tables`, which replace any of the same name."""
    return merge_items({key: kind.stock for key, kind in rules.setup.item_kinds.items()}, tables)
