"""Merges tables whose keys may be spelt in different ways."""

from collections.abc import Mapping
from typing import Any

from game.schema.reading import plain


def with_defaults(tables: Mapping[str, Any], defaults: Mapping[str, Any], depth: int = 2) -> dict[str, Any]:
    """Add the keys of `defaults` that `tables` lacks under any spelling, in tables nested up to `depth` levels."""
    merged, spelling = dict(tables), {plain(key): key for key in tables}
    for key, default in defaults.items():
        own_key = spelling.get(plain(key))
        if own_key is None:
            merged[key] = default
        elif depth > 1 and isinstance(default, Mapping) and isinstance(merged[own_key], Mapping):
            merged[own_key] = with_defaults(merged[own_key], default, depth - 1)
    return merged
