"""Making a new item of gear, and choosing the hands that hold it."""

from collections.abc import Iterable, Sequence

from game.rules.ranks.model.gear import Item, Place, Weapon
from game.rules.ranks.model.wielding import place_when_stowed

MOST_ITEMS = 10  # of one sort
MOST_SHOTS = 1000
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ", "ninth ", "tenth ")


def usual_shots(weapon: Weapon) -> int:
    """Return the ammunition that comes with the weapon, or 0 for a melee weapon."""
    if weapon.kind == "firearm":
        return max(3 * weapon.load, 20)
    return {"bow": 20, "thrown": 3, "grenade": 2}.get(weapon.kind, 0)


def new_item(key: str, weapon: Weapon, place: Place, others: Iterable[Item]) -> Item | None:
    """Return a new item of the weapon, named `key` with an ordinal if `others` have that, or None after ten."""
    taken = {item.name for item in others}
    name = next((ordinal + key for ordinal in _ORDINALS if ordinal + key not in taken), None)
    is_ready = weapon.kind != "grenade"
    return Item(name, key, place, weapon.armour, weapon.load, usual_shots(weapon), is_ready=is_ready) if name else None


def grips(held: Sequence[Weapon], hands: Sequence[Place]) -> list[Place]:
    """Return the hand for each weapon: main hand first, a shield on the left, and stowed if no hand is free."""
    places = [place_when_stowed(weapon) for weapon in held]
    if not held or held[0].hands > len(hands):
        return places
    if len(hands) > 1 and len(held) > 1 and held[0].hands == held[1].hands == 1:
        places[:2] = ("left", "right") if held[0].kind == "shield" != held[1].kind else ("right", "left")
    elif len(hands) > 1 and (held[0].hands == 2 or held[0].either_grip):
        places[0] = "both"
    else:
        places[0] = hands[-1] if held[0].kind == "shield" else hands[0]
    return places
