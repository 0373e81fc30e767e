"""What a figure's entry calls for in a scenario's other tables."""

from collections.abc import Iterable, Mapping
from typing import Any

from game.engine.reading import plain


def named_by(entry: Mapping[str, Any]) -> dict[str, set[str]]:
    keys = {plain(key): value for key, value in entry.items()}
    armour = keys.get("armour")
    weapons = _names(keys.get("weapons")) | _names(keys.get("spare")) | _names(keys.get("skills"))
    found = {
        "weapons": weapons | {name.removesuffix(" shield") for name in weapons},
        "spells": _names(keys.get("spells")),
        "bodies": _names(keys.get("body")),
        "materials": _names(list(armour.values()) if isinstance(armour, Mapping) else armour),
    }
    if isinstance(mount := keys.get("mount"), Mapping):
        return {key: names | found[key] for key, names in named_by(mount).items()}
    return found


def _names(value: Any) -> set[str]:
    values: Iterable[Any] = value if isinstance(value, list | Mapping) else [value]
    return {plain(one) for one in values if isinstance(one, str)}
