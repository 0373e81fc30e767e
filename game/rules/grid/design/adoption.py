"""Writes another game's stat block as a figure's keys, keeping its printed numbers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.reading import as_dice, plain
from game.engine.stat_block import Attack, StatBlock
from game.rules.common.adoption import Tables, body_keys, characteristics, filed, left_out, likeness, limb_of, one_roll
from game.rules.common.arithmetic import divide, half
from game.rules.grid.model.muster import Armoury
from game.rules.grid.model.profile import SKILL_BASES
from game.rules.grid.model.weapons import MANOEUVRES, REACHES, SIZES

_SKILLS = {"endurance": "resilience", "willpower": "persistence", "folk magic": "common magic"}
_LOADS = {"crossbow": 2, "bow": 1, "sling": 1, "gun": 2}
_ALIASES = {"stun loc": "stun location", "demoralize": "demoralise", "broadsword": "war sword"}


def adopt(armoury: Armoury, block: StatBlock, tables: Tables, notes: list[str]) -> dict[str, Any]:
    stats = characteristics(block, notes, least_siz=0)
    written = {_SKILLS.get(plain(name), plain(name)): (name, score) for name, score in block.skills.items()}
    skills = {key: max(score, 0) for key, (_, score) in written.items() if key in SKILL_BASES}
    left_out(notes, "skills", [name for key, (name, _) in written.items() if key not in SKILL_BASES])
    by_spelling = {plain(name): name for name in armoury.spells}
    spells = {name: by_spelling.get(_ALIASES.get(plain(name), plain(name))) for name in block.spells}
    left_out(notes, "spells", [name for name, ours in spells.items() if not ours])
    if shared := [name for name, ours in spells.items() if ours]:
        notes.append(f"{', '.join(shared)} will work as this game's spells of that name do.")
    worn = 0 if block.is_armour_natural else sum(max(one.armour, 0) for one in block.locations)
    slowing = half(divide(worn, 5))  # added back, so that it moves as printed
    if block.metres is not None:
        notes.append("its Movement is kept as its MOV in armour; a stock human has 8 m before armour.")
    modifier = one_roll(block.damage_modifier, "damage modifier", notes) if block.damage_modifier else None
    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats,
        "skills": skills,
        **_gear(armoury, block.attacks, skills, tables, notes),
        "spells": list(dict.fromkeys(filter(None, spells.values()))),
        "mov": None if block.metres is None else min(max(block.metres + slowing, 0), 60),
        "fly": block.flying_metres and min(block.flying_metres + slowing, 60),
        **body_keys(block, notes, partial(_stock_body, armoury)),
        "actions": block.actions or None,
        "strike_rank": block.strike_rank,
        "damage_modifier": modifier and modifier.signed,
        "max_magic_points": block.magic_points,
    }
    return {key: value for key, value in entry.items() if value not in (None, "", [], {})}


def _stock_body(armoury: Armoury, rows: list[list[Any]]) -> str | None:
    return next((name for name, its_rows in armoury.tables["bodies"].items() if its_rows == rows), None)


def _gear(
    armoury: Armoury, attacks: Sequence[Attack], skills: dict[str, int], tables: Tables, notes: list[str]
) -> dict[str, Any]:
    """It holds its hardest-hitting close weapon, with a shield if a hand is free."""
    weapons: dict[str, dict[str, Any]] = {}
    for attack in attacks:
        if weapon := _weapon(armoury, attack, notes):
            stock = {*armoury.weapons, *SKILL_BASES}
            weapons[name := filed(tables.setdefault("weapons", {}), plain(attack.name), weapon, stock)] = weapon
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
    like = likeness(armoury.tables["weapons"], _ALIASES.get(name, name))
    limb = limb_of(attack, like)
    if not (damage := one_roll(attack.damage, f"{attack.name}'s damage", notes)):
        return None
    if attack.size not in (*SIZES, "", "-") or attack.reach not in (*REACHES, "", "-"):
        notes.append(f"{attack.name} is given the greatest size or reach that these rules have.")
    effects = {one: _ALIASES.get(plain(one), plain(one)).replace(" ", "-") for one in attack.effects}
    left_out(notes, f"{attack.name}'s effects", [one for one, ours in effects.items() if ours not in MANOEUVRES])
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
