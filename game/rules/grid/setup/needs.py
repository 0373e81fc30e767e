"""What a figure's entry calls for in a scenario's other tables."""

from collections.abc import Mapping
from typing import Any

from game.engine.reading import plain
from game.rules.common.muster import names_under


def named_by(entry: Mapping[str, Any]) -> dict[str, set[str]]:
    keys = {plain(key): value for key, value in entry.items()}
    armour = keys.get("armour")
    weapons = names_under(keys, "weapons", "spare", "skills")
    found = {
        "weapons": weapons | {name.removesuffix(" shield") for name in weapons},
        "spells": names_under(keys, "spells"),
        "bodies": names_under(keys, "body"),
        "materials": names_under(armour, *armour) if isinstance(armour, Mapping) else names_under(keys, "armour"),
    }
    if isinstance(mount := keys.get("mount"), Mapping):
        return {key: names | found[key] for key, names in named_by(mount).items()}
    return found
