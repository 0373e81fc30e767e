"""Writes another game's stat block as a figure's keys, keeping its printed numbers."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

from game.engine.dice import Dice
from game.engine.reading import as_dice, plain, quoted
from game.engine.stat_block import Attack, Location, StatBlock
from game.rules.common.arithmetic import divide, half
from game.rules.grid.model.muster import Armoury
from game.rules.grid.model.profile import SKILL_BASES, Stats
from game.rules.grid.model.weapons import MANOEUVRES, REACHES, SIZES

Tables = dict[str, dict[str, Any]]
_SKILLS = {"endurance": "resilience", "willpower": "persistence", "folk magic": "common magic"}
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
_LOADS = {"crossbow": 2, "bow": 1, "sling": 1, "gun": 2}
_ALIASES = {"stun loc": "stun location", "demoralize": "demoralise", "broadsword": "war sword"}


def adopt(armoury: Armoury, block: StatBlock, tables: Tables, notes: list[str]) -> dict[str, Any]:
    stats = {name: max(block.stats[name], name != "SIZ") for name in Stats._fields if name in block.stats}
    if "INT" not in stats and "INS" in block.stats:
        stats["INT"] = max(block.stats["INS"], 1)
    if lacking := [name for name in Stats._fields if name not in stats]:
        notes.append(f"it has no {', '.join(lacking)}, so a human's stands in.")
    written = {_SKILLS.get(plain(name), plain(name)): (name, score) for name, score in block.skills.items()}
    skills = {key: max(score, 0) for key, (_, score) in written.items() if key in SKILL_BASES}
    _left_out(notes, "skills", [name for key, (name, _) in written.items() if key not in SKILL_BASES])
    by_spelling = {plain(name): name for name in armoury.spells}
    spells = {name: by_spelling.get(_ALIASES.get(plain(name), plain(name))) for name in block.spells}
    _left_out(notes, "spells", [name for name, ours in spells.items() if not ours])
    if shared := [name for name, ours in spells.items() if ours]:
        notes.append(f"{', '.join(shared)} will work as this game's spells of that name do.")
    worn = 0 if block.is_armour_natural else sum(max(one.armour, 0) for one in block.locations)
    slowing = half(divide(worn, 5))  # added back, so that it moves as printed
    if block.metres is not None:
        notes.append("its Movement is kept as its MOV in armour; a stock human has 8 m before armour.")
    modifier = _dice(block.damage_modifier, "damage modifier", notes) if block.damage_modifier else None
    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats,
        "skills": skills,
        **_gear(armoury, block.attacks, skills, tables, notes),
        "spells": list(dict.fromkeys(filter(None, spells.values()))),
        "mov": None if block.metres is None else min(max(block.metres + slowing, 0), 60),
        "fly": block.flying_metres and min(block.flying_metres + slowing, 60),
        **_body(armoury, block, notes),
        "actions": block.actions or None,
        "strike_rank": block.strike_rank,
        "damage_modifier": modifier and modifier.signed,
        "max_magic_points": block.magic_points,
    }
    return {key: value for key, value in entry.items() if value not in (None, "", [], {})}


def _body(armoury: Armoury, block: StatBlock, notes: list[str]) -> dict[str, Any]:
    if not block.locations:
        notes.append("it has no hit locations, so it is given a human's.")
        return {}
    parts = _named_parts(block.locations)
    if max(parts.values(), key=lambda one: one.highest).highest < 20:
        notes.append("its last hit location is stretched to 20.")
    rows: list[list[Any]] = [[name, _first(_PARTS, name) or "chest", one.highest] for name, one in parts.items()]
    rows[-1][2] = 20
    stock = armoury.tables["bodies"]
    body = next((name for name, its_rows in stock.items() if its_rows == rows), None)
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


def _gear(
    armoury: Armoury, attacks: Sequence[Attack], skills: dict[str, int], tables: Tables, notes: list[str]
) -> dict[str, Any]:
    """It holds its hardest-hitting close weapon, with a shield if a hand is free."""
    weapons: dict[str, dict[str, Any]] = {}
    for attack in attacks:
        if weapon := _weapon(armoury, attack, notes):
            stock = {*armoury.weapons, *SKILL_BASES}
            weapons[name := _filed(tables.setdefault("weapons", {}), plain(attack.name), weapon, stock)] = weapon
            if attack.skill is not None:
                for key in name, "ranged" if "range" in weapon else "combat":
                    skills[key] = max(attack.skill, skills.get(key, 0))
    made = [name for name, weapon in weapons.items() if "limb" not in weapon]
    shields = [name for name in made if "shield" in weapons[name]]
    held = sorted(
        (name for name in made if name not in shields),
        key=lambda name: ("range" in weapons[name], -as_dice(weapons[name]["damage"]).average),
    )[:1]
    held += shields[:1] if all(weapons[name].get("hands") != 2 for name in held) else []
    natural = [name for name in weapons if name not in made]
    return {"weapons": held + natural, "spare": [name for name in made if name not in held]}


def _weapon(armoury: Armoury, attack: Attack, notes: list[str]) -> dict[str, Any] | None:
    name, is_missile = plain(attack.name), attack.use == "missile"
    like = _likeness(armoury.tables["weapons"], name)
    limb = _first(_LIMBS, name) if attack.use != "shield" and "art" not in like else ""
    limb = limb or ("arm" if attack.hit_points <= 0 and not is_missile and attack.use != "shield" else "")
    if not (damage := _dice(attack.damage, f"{attack.name}'s damage", notes)):
        return None
    if attack.size not in (*SIZES, "", "-") or attack.reach not in (*REACHES, "", "-"):
        notes.append(f"{attack.name} is given the greatest size or reach that these rules have.")
    effects = {one: _ALIASES.get(plain(one), plain(one)).replace(" ", "-") for one in attack.effects}
    _left_out(notes, f"{attack.name}'s effects", [one for one, ours in effects.items() if ours not in MANOEUVRES])
    weapon: dict[str, Any] = {
        "damage": str(damage),
        "size": attack.size if attack.size in SIZES else SIZES[-1 if attack.size.strip("-") else 0],
        "reach": attack.reach if attack.reach in REACHES else REACHES[-1 if attack.reach.strip("-") else 0],
        "manoeuvres": [ours for ours in effects.values() if ours in MANOEUVRES],
    } | ({} if attack.adds_modifier else {"damage_modifier": False})
    if limb and not is_missile:
        return weapon | {"limb": limb}
    weapon |= {"ap": max(attack.armour, 0), "hp": max(attack.hit_points, 1)}
    weapon |= {key: like[key] for key in ("enc", "art", "set", "flexible") if key in like}
    if attack.use == "shield":
        return {"art": "round-shield"} | weapon | {"shield": like.get("shield", "arm")}
    if not is_missile:
        return {"art": "sword"} | weapon | ({"hands": 2} if attack.use == "two hands" else {})
    load = like.get("load") or next((actions for word, actions in _LOADS.items() if word in name), 0)
    weapon |= {"range": min(max(attack.metres or like.get("range", 10), 1), 2000), "load": load}
    reloading = f"takes {load} CA to reload" if load else "is thrown"
    notes.append(f"{attack.name} has one range, {weapon['range']} m, and {reloading}.")
    return {"art": "bow" if load else "javelin"} | weapon | ({"hands": 2} if "bow" in name else {})


def _likeness(stock: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """The stock weapon that lends what a stat block does not print, such as its picture."""
    run_on = _ALIASES.get(name, name).replace(" ", "")
    made = {key: weapon for key, weapon in stock.items() if "limb" not in weapon}
    whole = [key for key in made if key.replace(" ", "") in run_on]
    kin = [key for key in made if " " in key and run_on.endswith(key.split()[-1])]
    return made[max(whole, key=len)] if whole else {"art": made[kin[-1]]["art"]} if kin else {}


def _dice(text: str, what: str, notes: list[str]) -> Dice | None:
    """Mixed dice become as many of one kind, with the same average as nearly as may be."""
    try:
        return as_dice(text)
    except ValueError:
        terms = re.findall(r"[+-]?[^+-]+", text.replace(" ", ""))
    try:
        parts = [as_dice(term) for term in terms]
    except ValueError:
        parts = []
    if not parts:
        notes.append(f"{what}, {quoted(text)}, is not a roll, so it is left out.")
        return None
    number = sum(part.number for part in parts if part.number > 0)
    sides = sum(part.number * part.sides for part in parts if part.number > 0) // max(number, 1)
    dice = Dice(number, sides, round(sum(part.average for part in parts) - Dice(number, sides).average))
    notes.append(f"{what}, {text}, is rolled as {dice}.")
    return dice


def _filed(table: dict[str, Any], name: str, entry: Any, stock: set[str]) -> str:
    """Under a name that changes nothing for any other figure."""
    taken = {plain(other): other for other in table}
    first = f"{name} (imported)" if name in stock else name
    names = chain([first], (f"{first} {number}" for number in count(2)))
    free = next(one for one in names if one not in taken or table[taken[one]] == entry)
    table[taken.get(free, free)] = entry
    return taken.get(free, free)


def _first(patterns: Mapping[str, str], name: str) -> str:
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, name)), "")


def _left_out(notes: list[str], what: str, names: Sequence[str]) -> None:
    if names:
        notes.append(f"{what} left out, which these rules lack: {', '.join(names)}.")
