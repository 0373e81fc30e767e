"""Reads a figure's weapons: where each is, its ammunition, and the state that it is in."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from game.rules.ranks.model.gear import Item, Place, Weapon
from game.rules.ranks.model.hands import good_hands, stowage
from game.rules.ranks.model.items import MOST_ITEMS, MOST_SHOTS, grips, new_item, usual_shots
from game.rules.ranks.model.state import Figure
from game.schema.reading import Table, as_whole, known, plain, quoted

__all__ = ["MOST_ITEMS", "MOST_SHOTS", "grips", "new_item", "usual_shots"]


def weapon_names(weapons: Mapping[str, Weapon]) -> dict[str, str]:
    """A shield may be named with or without the word."""
    shields = [name for name, weapon in weapons.items() if weapon.kind == "shield" and not name.endswith(" shield")]
    return {f"{name} shield": name for name in shields} | {name: name for name in weapons}


def read_gear(entry: Table, weapons: Mapping[str, Weapon], figure: Figure) -> tuple[Item, ...]:
    names, arms = weapon_names(weapons), figure.profile.arms
    listed = {
        key: entry.each(key, lambda value: names[known(value, names, "weapon")])
        for key in ("weapons", "spare", "slung")
    }
    natural = [name for name in listed["weapons"] if weapons[name].kind == "natural"]
    held = [name for name in listed["weapons"] if name not in natural]
    if held and not arms and not entry.faulty & {"like", "body"}:
        entry.fault("weapons", f"it has no arms to hold {quoted(held[0])} with")
    places = grips([weapons[name] for name in held], good_hands(figure))
    placed: list[tuple[str, Place]] = list(zip(held, places, strict=True))
    for key in ("spare", "slung"):
        for name in listed[key]:
            if weapons[name].kind == "natural":
                entry.fault(key, f'{quoted(name)} is a natural weapon; list it under "weapons"')
            placed.append((name, "slung" if key == "slung" else stowage(weapons[name])))
    placed += [(name, "natural") for name in dict.fromkeys([*natural, *["fist", "kick"] * bool(arms)])]
    gear: list[Item] = []
    for name, place in placed:
        if item := new_item(name, weapons[name], place, gear):
            gear.append(item)
        else:
            entry.fault("weapons", f"it can carry {MOST_ITEMS} of {quoted(name)} at most")
    return _as_found(entry, weapons, gear)


def _as_found(entry: Table, weapons: Mapping[str, Weapon], gear: list[Item]) -> tuple[Item, ...]:
    missiles = [item for item in gear if not weapons[item.weapon].is_melee]
    shots = _by_item(entry, "ammunition", missiles, lambda item: (int(weapons[item.weapon].is_thrown), MOST_SHOTS))
    loaded = _by_item(entry, "loaded", [item for item in gear if item.loaded], lambda item: (0, item.loaded))
    breakable = [item for item in gear if item.armour and item.place != "natural"]
    damage = _by_item(entry, "weapon_damage", breakable, lambda item: (0, item.armour - 1))
    guns = [item.name for item in gear if weapons[item.weapon].kind == "firearm"]
    unready = entry.each("unready", lambda value: known(value, guns, "firearm"))
    return tuple(
        replace(
            item,
            shots=shots.get(item.name, item.shots),
            loaded=loaded.get(item.name, item.loaded),
            armour=item.armour - damage.get(item.name, 0),
            is_ready=item.is_ready and item.name not in unready,
        )
        for item in gear
    )


def _by_item(entry: Table, key: str, items: list[Item], span: Callable[[Item], tuple[int, int]]) -> dict[str, int]:
    """One number for them all, or a table by name."""
    if key not in entry or entry.faulty & {"like", "weapons", "spare", "slung"}:
        return {}

    def as_each(value: Any) -> dict[str, int]:
        as_whole(value, 0, MOST_SHOTS)
        return {item.name: as_whole(value, *span(item)) for item in items}

    if not isinstance(entry.data[plain(key)], dict):
        return entry.read(key, as_each, {})
    table = entry.table(key)
    found = {item.name: table.whole(item.name, span(item)[0], *span(item)) for item in items if item.name in table}
    table.finish("weapon")
    return found
