"""Reads a figure's weapons: where each is, its ammunition, and the state that it is in."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from game.rules.common.figure_keys import SPARE, WEAPONS
from game.rules.d100.armoury import weapon_namer
from game.rules.ranks.model.gear import Item, Place, Weapon
from game.rules.ranks.model.items import MOST_ITEMS, MOST_SHOTS, grips, new_item
from game.rules.ranks.model.state import Figure
from game.rules.ranks.model.wielding import place_when_stowed, usable_hands
from game.schema.reading import Table, as_whole, known, plain, quoted

_SLUNG = SPARE.but(name="slung")


def read_gear(entry: Table, weapons: Mapping[str, Weapon], figure: Figure) -> tuple[Item, ...]:
    """Read the figure's weapons, and return them as items, each in a hand or stowed."""
    arms, as_name = (
        figure.profile.arms,
        weapon_namer(weapons, [n for n, one in weapons.items() if one.kind == "shield"]),
    )
    listed = {key.name: key.read(entry, convert=as_name) for key in (WEAPONS, SPARE, _SLUNG)}
    natural = [name for name in listed["weapons"] if weapons[name].kind == "natural"]
    held = [name for name in listed["weapons"] if name not in natural]
    if held and not arms and not entry.faulty & {"like", "body"}:
        entry.fault("weapons", f"it has no arms to hold {quoted(held[0])} with")
    places = grips([weapons[name] for name in held], usable_hands(figure))
    placed: list[tuple[str, Place]] = list(zip(held, places, strict=True))
    for key in ("spare", "slung"):
        for name in listed[key]:
            if weapons[name].kind == "natural":
                entry.fault(key, f'{quoted(name)} is a natural weapon; list it under "weapons"')
            placed.append((name, "slung" if key == "slung" else place_when_stowed(weapons[name])))
    placed += [(name, "natural") for name in dict.fromkeys([*natural, *["fist", "kick"] * bool(arms)])]
    gear: list[Item] = []
    for name, place in placed:
        if item := new_item(name, weapons[name], place, gear):
            gear.append(item)
        else:
            entry.fault("weapons", f"it can carry {MOST_ITEMS} of {quoted(name)} at most")
    return _read_item_states(entry, weapons, gear)


def _read_item_states(entry: Table, weapons: Mapping[str, Weapon], gear: list[Item]) -> tuple[Item, ...]:
    """Return the gear with the ammunition, loading, damage and readiness that the entry gives it."""
    missiles = [item for item in gear if not weapons[item.weapon].is_melee]
    shots = _read_by_item(entry, "ammunition", missiles, lambda item: (int(weapons[item.weapon].is_thrown), MOST_SHOTS))
    loaded = _read_by_item(entry, "loaded", [item for item in gear if item.loaded], lambda item: (0, item.loaded))
    breakable = [item for item in gear if item.armour and item.place != "natural"]
    damage = _read_by_item(entry, "weapon_damage", breakable, lambda item: (0, item.armour - 1))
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


def _read_by_item(entry: Table, key: str, items: list[Item], span: Callable[[Item], tuple[int, int]]) -> dict[str, int]:
    """Read one number for all the items, or a table by name. `span` gives each item's least and greatest."""
    if key not in entry or entry.faulty & {"like", "weapons", "spare", "slung"}:
        return {}

    def as_number_for_all(value: Any) -> dict[str, int]:
        as_whole(value, 0, MOST_SHOTS)
        return {item.name: as_whole(value, *span(item)) for item in items}

    if not isinstance(entry.data[plain(key)], dict):
        return entry.read(key, as_number_for_all, {})
    table = entry.table(key)
    found = {item.name: table.whole(item.name, span(item)[0], *span(item)) for item in items if item.name in table}
    table.finish("weapon")
    return found
