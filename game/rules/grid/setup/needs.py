"""What a figure's entry calls for in a scenario's other tables."""

from collections.abc import Mapping
from typing import Any

from game.engine.ruleset import Tables
from game.rules.common.figure_reader import in_use, names_under
from game.rules.grid.model.state import GridState
from game.schema.reading import plain


def referenced_items(entry: Mapping[str, Any]) -> dict[str, set[str]]:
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
        return {key: names | found[key] for key, names in referenced_items(mount).items()}
    return found


def stock_rows_used(tables: Tables, state: GridState) -> dict[str, Any]:
    """Return the rows of the stock weapons and spells that are anywhere in the battle, by table."""
    figures = state.figures.values()
    used = {
        "weapons": {"unarmed"}
        | {item.name for figure in figures for item in (*figure.items, *figure.spare)}
        | {one.item.name for one in state.dropped}
        | {one.weapon for figure in figures for one in figure.stuck}
        | {weapon.name for figure in figures for weapon in figure.profile.natural},
        "spells": {spell.name for figure in figures for spell in figure.profile.spells},
    }
    return in_use(tables, used)
