"""What any ruleset needs to write another game's stat block as a figure's keys."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from typing import Any

from game.engine.dice import Dice
from game.engine.reading import as_dice, plain, quoted
from game.engine.stat_block import Attack, Location, StatBlock

Tables = dict[str, dict[str, Any]]
_PARTS = {
    "tail": "tail",
    "wing": r"\bwing",
    "trunk": "trunk",
    "leg": r"leg|foot|hoof|\bfins?\b",
    "arm": r"\barms?\b|tentacle|claw|pincer|hand|limb|branch",
    "head": "head|skull",
    "abdomen": "abdomen|hind|rear|mid|belly",
}
_LIMBS = {
    "head": r"bite|fang|\bhorns?\b|gore|tusk|beak|mandible|\bbutt|headbutt|antler|peck|jaws",
    "tail": r"\btail|\bsting",
    "wing": r"\bwings?\b",
    "trunk": r"^trunk",
    "leg": "kick|hoof|hooves|stomp|trample|talon",
    "arm": r"claws?$|fist|unarmed|punch|tentacle|pincer|\bpaws?\b",
}
_STATS = ("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA")


def characteristics(block: StatBlock, notes: list[str], least_siz: int = 1) -> dict[str, int]:
    stats = {name: max(block.stats[name], least_siz if name == "SIZ" else 1) for name in _STATS if name in block.stats}
    if "INT" not in stats and "INS" in block.stats:
        stats["INT"] = max(block.stats["INS"], 1)
    if lacking := [name for name in _STATS if name not in stats]:
        notes.append(f"it has no {', '.join(lacking)}, so a human's stands in.")
    return stats


def body_keys(
    block: StatBlock, notes: list[str], stock_body: Callable[[list[list[Any]]], str | None]
) -> dict[str, Any]:
    """`stock_body` is given rows of [name, kind, highest roll], and may change them to suit its rules."""
    if not block.locations:
        notes.append("it has no hit locations, so it is given a human's.")
        return {}
    parts = _named_parts(block.locations)
    if max(parts.values(), key=lambda one: one.highest).highest < 20:
        notes.append("its last hit location is stretched to 20.")
    rows: list[list[Any]] = [[name, _first(_PARTS, name) or "chest", one.highest] for name, one in parts.items()]
    rows[-1][2] = 20
    body = stock_body(rows)
    kinds = [kind for _, kind, _ in rows]
    is_long = kinds.count("leg") > 2 or not ({"leg", "arm"} & set(kinds) or len(kinds) == 1)
    return {
        "shape": "long" if is_long else None,
        "body": body or rows,
        "hit_points": {name: max(one.hit_points, 1) for name, one in parts.items()},
        "hide" if block.is_armour_natural else "armour": {
            name: one.armour for name, one in parts.items() if one.armour > 0
        },
    } | ({} if body or is_long else {"art": "giant" if block.stats.get("SIZ", 0) > 30 else "swordsman"})


def _named_parts(locations: Sequence[Location]) -> dict[str, Location]:
    """Namesakes are numbered, and so is a name that would stand for a set of locations."""
    parts: dict[str, Location] = {}
    reserved = ("all", *(f"{kind}s" for kind in _PARTS))
    for one in locations:
        names = chain([plain(one.name)], (f"{plain(one.name)} {number}" for number in count(2)))
        parts[next(name for name in names if name not in parts and name not in reserved)] = one
    return parts


def limb_of(attack: Attack, like: Mapping[str, Any]) -> str:
    """The kind of location that makes the attack, if it is a natural one. `like` is its likeness."""
    limb = _first(_LIMBS, plain(attack.name)) if attack.use != "shield" and "art" not in like else ""
    return limb or ("arm" if attack.hit_points <= 0 and attack.use not in ("missile", "shield") else "")


def likeness(stock: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """The stock weapon that lends what a stat block does not print, such as its picture."""
    run_on = name.replace(" ", "")
    made = {key: weapon for key, weapon in stock.items() if "art" in weapon}
    whole = [key for key in made if key.replace(" ", "") in run_on]
    kin = [key for key in made if " " in key and run_on.endswith(key.split()[-1])]
    return made[max(whole, key=len)] if whole else {"art": made[kin[-1]]["art"]} if kin else {}


def one_roll(text: str, what: str, notes: list[str]) -> Dice | None:
    try:
        return as_dice(text)
    except ValueError:
        notes.append(f"{what}, {quoted(text)}, is not a roll, so it is left out.")
        return None


def filed(table: dict[str, Any], name: str, entry: Any, stock: set[str]) -> str:
    """Under a name that changes nothing for any other figure."""
    taken = {plain(other): other for other in table}
    first = f"{name} (imported)" if name in stock else name
    names = chain([first], (f"{first} {number}" for number in count(2)))
    free = next(one for one in names if one not in taken or table[taken[one]] == entry)
    table[taken.get(free, free)] = entry
    return taken.get(free, free)


def _first(patterns: Mapping[str, str], name: str) -> str:
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, name)), "")


def left_out(notes: list[str], what: str, names: Sequence[str]) -> None:
    if names:
        notes.append(f"{what} left out, which these rules lack: {', '.join(names)}.")
