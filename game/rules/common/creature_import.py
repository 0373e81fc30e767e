"""What any ruleset needs to write another game's stat block as a figure's keys."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, count
from typing import Any

from game.engine.stat_block import Attack, Location, StatBlock
from game.rules.common.skill_names import our_skill
from game.schema.reading import plain

OwnTables = dict[str, dict[str, Any]]  # the weapons and the like that imported creatures need, by table
_PARTS = {
    "tail": "tail",
    "wing": r"\bwing",
    "trunk": "trunk",
    "leg": r"leg|foot|hoof|\bfins?\b",
    "arm": r"\barms?\b|tentacle|claw|pincer|hand|limb|branch",
    "head": "head|skull",
    "abdomen": "abdomen|hind|rear|mid|belly",
    "chest": "chest|fore|thorax|torso|body",
}
_LIMBS = {
    "head": r"bite|fang|\bhorns?\b|gore|tusk|beak|mandible|\bbutt|headbutt|antler|peck|jaws",
    "tail": r"\btail|\bsting",
    "wing": r"\bwings?\b",
    "trunk": r"^trunk",
    "leg": "kick|hoof|hooves|stomp|trample|talon",
    "arm": r"claws?$|fist|unarmed|punch|tentacle|pincer|\bpaws?\b",
}
_HUMAN_PARTS = ["abdomen", "arm", "arm", "chest", "head", "leg", "leg"]
_STATS = ("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA")


def clamp_with_note(number: int, low: int, high: int, what: str, notes: list[str]) -> int:
    """Return the nearest number in the range, and add a note if that is not the number given."""
    allowed = min(max(number, low), high)
    if allowed != number:
        notes.append(f"{what} is {allowed} in place of {number}, which these rules do not allow.")
    return allowed


def import_characteristics(block: StatBlock, notes: list[str], least_siz: int = 1) -> dict[str, int]:
    """Return those of the seven characteristics that the stat block has, and note any renamed, missing or raised."""
    stats = dict(block.stats)
    for ours, theirs in ("INT", "INS"), ("CHA", "APP"):
        if ours not in stats and theirs in stats:
            stats[ours] = stats.pop(theirs)
            notes.append(f"its {theirs} stands in for {ours}.")
    note_left_out(notes, "characteristics", [name for name in stats if name not in _STATS])
    if lacking := [name for name in _STATS if name not in stats]:
        notes.append(f"it has no {', '.join(lacking)}, so a human's stands in.")
    return {
        name: _at_least(stats[name], least_siz if name == "SIZ" else 1, f"its {name}", notes)
        for name in _STATS
        if name in stats
    }


def _at_least(number: int, low: int, what: str, notes: list[str]) -> int:
    """Return the number, or `low` with a note if it is less than that."""
    return clamp_with_note(number, low, max(number, low), what, notes)


def import_skills(block: StatBlock, ours: Collection[str], notes: list[str]) -> dict[str, int]:
    """Return the stat block's percentages under our names for the skills. "Ride (Horse)" counts as riding."""
    sources: dict[str | None, list[str]] = {}
    for name in block.skills:
        sources.setdefault(our_skill(re.split("[(:]", name)[0], ours), []).append(name)
    note_left_out(notes, "skills", sources.pop(None, []))
    skills = {}
    for skill, names in sources.items():
        if len(names) > 1:
            notes.append(f"its {' and '.join(names)} are one skill in these rules, {skill}, which takes the highest.")
        skills[str(skill)] = _at_least(max(block.skills[name] for name in names), 0, f"its {names[0]}", notes)
    return skills


def ground_speed(block: StatBlock, notes: list[str]) -> int | None:
    """Return the creature's speed on the ground in metres. A swimmer has one speed for land and water."""
    walk, swim = block.metres, block.swimming_metres
    if swim and not walk:
        notes.append(f"it is a swimmer, and its movement is {swim} m on land too.")
        return swim
    if swim and swim != walk:
        notes.append(f"it is a swimmer, but its movement in water is its {walk} m on land, in place of {swim} m.")
    if walk is None and block.flying_metres:
        notes.append("its movement gives no speed on the ground, so it has a human's there.")
    return walk


def choose_grips(attacks: Sequence[Attack], notes: list[str]) -> list[Attack]:
    """Give each attack one damage: the two-handed one, unless the creature has a shield."""
    has_shield, chosen = any(attack.use == "shield" for attack in attacks), []
    for attack in attacks:
        one, two = attack.damage, attack.two_handed_damage
        if two:
            kept, lost = f"{one} in one hand", f"{two} in two hands"
            kept, lost = (kept, lost) if has_shield else (lost, kept)
            notes.append(f"{attack.name}'s damage is taken as {kept}; its {lost} is left out.")
        chosen.append(attack._replace(damage=two, use="two hands") if two and not has_shield else attack)
    return chosen


def range_or_guess(attack: Attack, usual: int, notes: list[str]) -> int:
    """Return the attack's printed range in metres, or else `usual`, adding a note that the range is a guess."""
    if not attack.metres:
        notes.append(f"{attack.name}'s range is not given, so {usual} m is guessed.")
    return attack.metres or usual


def is_thrown(attack: Attack) -> bool:
    """Guess from its name whether a missile weapon is thrown, and not shot."""
    return not re.search("bow|sling|gun|pistol|rifle|musket|arbalest|blowpipe", plain(attack.name))


def import_body(
    block: StatBlock, notes: list[str], stock_body: Callable[[list[list[Any]]], str | None]
) -> dict[str, Any]:
    """Return the keys for the creature's shape, species, hit locations, hit points and armour.

    `stock_body` is given rows of [name, kind, highest roll], which it may change to suit its rules. It returns the
    name of a stock body that matches them, if there is one.
    """
    if not block.locations:
        notes.append("it has no hit locations, so it is given a human's.")
        return _guess_species(block, notes, is_like_a_human=True)
    parts = _name_locations(block.locations)
    if block.locations[-1].highest != 20:
        notes.append(f"the range of its {block.locations[-1].name} is made to end at 20.")
    rows: list[list[Any]] = [[name, _first_match(_PARTS, name) or "chest", one.highest] for name, one in parts.items()]
    rows[-1][2] = 20
    if unknown := [name for name in parts if not _first_match(_PARTS, name)]:
        notes.append(f"hit locations of an unknown kind, which are wounded as a chest is: {', '.join(unknown)}.")
    armour = {name: _at_least(one.armour, 0, f"the ap of its {name}", notes) for name, one in parts.items()}
    body = stock_body(rows)
    kinds = [kind for _, kind, _ in rows]
    is_long = kinds.count("leg") > 2 or not ({"leg", "arm"} & set(kinds) or len(kinds) == 1)
    return {
        "shape": "long" if is_long else None,
        **_guess_species(block, notes, is_like_a_human=sorted(kinds) == _HUMAN_PARTS),
        "body": body or rows,
        "hit_points": {
            name: _at_least(one.hit_points, 1, f"the hp of its {name}", notes) for name, one in parts.items()
        },
        "hide" if block.is_armour_natural else "armour": {name: points for name, points in armour.items() if points},
    } | ({} if body or is_long else {"art": "giant" if block.stats.get("SIZ", 0) > 30 else "swordsman"})


def _guess_species(block: StatBlock, notes: list[str], *, is_like_a_human: bool) -> dict[str, Any]:
    """Return the key `species`, guessed from the creature's name, or no key if it is like a human. Note the guess."""
    if is_like_a_human:
        notes.append('its species is not given, so "human" is guessed. If that is wrong, change it in the designer.')
        return {}
    notes.append("its species is not given, and its body is not a human's, so its name is used as its species.")
    return {"species": plain(block.name).rstrip("0123456789 ") or "creature"}


def _name_locations(locations: Sequence[Location]) -> dict[str, Location]:
    """Return the locations by name, adding a number to a name that is taken or that names a group, as "arms" does."""
    parts: dict[str, Location] = {}
    reserved = ("all", *(f"{kind}s" for kind in _PARTS if kind != "chest"))
    for one in locations:
        names = chain([plain(one.name)], (f"{plain(one.name)} {number}" for number in count(2)))
        parts[next(name for name in names if name not in parts and name not in reserved)] = one
    return parts


def natural_limb(attack: Attack, like: Mapping[str, Any], notes: list[str]) -> str:
    """Return the kind of limb that makes the attack, or "" if it is not natural. `like` is a similar stock weapon."""
    if attack.use in ("missile", "shield") or "art" in like:
        return ""
    limb = _first_match(_LIMBS, plain(attack.name))
    if not limb and not attack.hit_points:
        notes.append(f"{attack.name} has no hp, so it is taken for a natural weapon.")
        return "arm"
    return limb


def similar_stock_weapon(stock: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """Return the row of a stock weapon whose name is part of `name`, else a related one's picture alone, else {}."""
    run_on = name.replace(" ", "")
    made = {key: weapon for key, weapon in stock.items() if "art" in weapon}
    whole = [key for key in made if key.replace(" ", "") in run_on]
    kin = [key for key in made if " " in key and run_on.endswith(key.split()[-1])]
    return made[max(whole, key=len)] if whole else {"art": made[kin[-1]]["art"]} if kin else {}


def add_row(table: dict[str, Any], name: str, entry: Any, stock: Collection[str]) -> str:
    """Add `entry` to the table under `name`, altered if the stock or a different row has it, and return the name."""
    taken = {plain(other): other for other in table}
    first = f"{name} (imported)" if name in stock else name
    names = chain([first], (f"{first} {number}" for number in count(2)))
    free = next(one for one in names if one not in taken or table[taken[one]] == entry)
    table[taken.get(free, free)] = entry
    return taken.get(free, free)


def _first_match(patterns: Mapping[str, str], name: str) -> str:
    """Return the first key whose pattern is found in the name, or ""."""
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, name)), "")


def note_left_out(notes: list[str], what: str, names: Sequence[str]) -> None:
    """Add a note that these things are left out because the rules lack them, if there are any."""
    if names:
        notes.append(f"{what} left out, which these rules lack: {', '.join(names)}.")
