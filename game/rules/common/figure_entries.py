"""Helpers for a `Setup` that work on a figure's entry as the file has it, before it is read."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from game.rules.common.skill_names import our_skill
from game.schema.reading import Table, plain


def mount_noun(mount: Table) -> str:
    """Return the word for a mount that has no name, such as the "horse" of "Ada's horse"."""
    return plain(mount.text("species", "mount"))


def override_stock(key: str, own: Any, stock: Any) -> Any:
    """Return a figure's `own` value for a key, with the `stock` figure's stats or skills filling any that it omits."""
    if key not in ("stats", "skills") or not isinstance(own, dict):
        return own
    given = {plain((key == "skills" and our_skill(name, stock)) or name) for name in own}
    return {name: score for name, score in stock.items() if plain(name) not in given} | own


@dataclass(frozen=True)
class ItemRenamer:
    """Renames a weapon, spell or other item wherever a figure's entry mentions it."""

    referenced_items: Callable[[Mapping[str, Any]], dict[str, set[str]]]
    # By table, the keys that only say more about an item that the figure has under another key.
    detail_keys: Mapping[str, Collection[str]] = field(default_factory=dict)
    location_keys: Collection[str] = ()  # the keys that hold a table from hit locations to names of items

    def __call__(self, entry: Mapping[str, Any], table: str, old: str, new: str) -> dict[str, Any]:
        def rename(key: str, text: str) -> str:
            if plain(key) in self.detail_keys.get(table, ()):
                is_meant = re.fullmatch(rf"(second |third |\w+th )?(barbed |serrated )?{re.escape(old)}", plain(text))
                return plain(text).removesuffix(old) + new if is_meant else text
            return plain(text).replace(old, new, 1) if old in self.referenced_items({key: text})[table] else text

        return {
            key: self(value, table, old, new)
            if plain(key) == "mount" and isinstance(value, Mapping)
            else _rename_within(value, partial(rename, key), by_location=plain(key) in self.location_keys)
            for key, value in entry.items()
        }


def _rename_within(value: Any, rename: Callable[[str], str], *, by_location: bool) -> Any:
    """Apply `rename` to a name, a list of names or a table's keys, or to its values if it is `by_location`."""
    if isinstance(value, str):
        return rename(value)
    if isinstance(value, list):
        return [rename(one) if isinstance(one, str) else one for one in value]
    if isinstance(value, Mapping) and by_location:
        return {key: _rename_within(one, rename, by_location=False) for key, one in value.items()}
    if isinstance(value, Mapping):
        return {rename(key): one for key, one in value.items()}
    return value
