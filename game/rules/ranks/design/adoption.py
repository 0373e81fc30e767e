"""Writes another game's stat block as a figure's keys, keeping its printed numbers where these rules have them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.reading import as_dice, plain
from game.engine.stat_block import Attack, StatBlock
from game.rules.common.adoption import Tables, body_keys, characteristics, filed, left_out, likeness, limb_of, one_roll
from game.rules.common.arithmetic import half
from game.rules.ranks.model.profile import SKILLS
from game.rules.ranks.reading.armoury import Armoury
from game.rules.ranks.reading.rows import LONGEST_RANGE

_SKILLS = {"evade": "dodge", "athletics": "jump", "unarmed": "fist"}
_SPELLS = {"demoralize": "demoralise"}
_RANKS = {"VL": 0, "L": 1, "M": 2, "S": 3}  # by reach
_ASPECTS = {"bleed": "cut", "impale": "thrust", "bash": "blunt", "stun location": "blunt", "stun loc": "blunt"}
_LENT = ("aspects", "enc", "art", "traits", "flexible", "covers")
_SHOOTING = ("kind", "load", "reload_rounds", "reload_shots", "once_a_round")
_POINTS = 2


def adopt(armoury: Armoury, block: StatBlock, tables: Tables, notes: list[str]) -> dict[str, Any]:
    stats = characteristics(block, notes)
    written = {_SKILLS.get(plain(name), plain(name)): (name, score) for name, score in block.skills.items()}
    skills = {key: max(score, 0) for key, (_, score) in written.items() if key in (*SKILLS, "fist")}
    left_out(notes, "skills", [name for key, (name, _) in written.items() if key not in skills])
    notes.append("its strike ranks, total hit points and magic points follow from its characteristics.")
    if block.metres is not None:
        notes.append("it moves half its Movement on each rank; a stock human moves 3 m.")
    modifier = one_roll(block.damage_modifier, "damage modifier", notes) if block.damage_modifier else None
    body = body_keys(block, notes, partial(_stock_body, armoury))
    parts = body.get("body", "humanoid")
    has_arms = any(row[1] == "arm" for row in (armoury.tables["bodies"][parts] if isinstance(parts, str) else parts))
    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats,
        "skills": skills,
        **_gear(armoury, block.attacks, has_arms, skills, tables, notes),
        "spells": _spells(armoury, block.spells, notes),
        "move": None if block.metres is None else min(max(half(block.metres), 0), 30),
        "fly": block.flying_metres and min(half(block.flying_metres), 30),
        **body,
        "damage_modifier": modifier and modifier.signed,
    }
    return {key: value for key, value in entry.items() if value not in (None, "", [], {})}


def _stock_body(armoury: Armoury, rows: list[list[Any]]) -> str | None:
    """A stock body with the same locations is struck by these rules' own rolls."""
    for row in rows:
        row[1] = "tail" if row[1] == "trunk" else row[1]
    names = {row[0] for row in rows}
    return next((body for body, parts in armoury.stores.bodies.items() if {one.name for one in parts} == names), None)


def _spells(armoury: Armoury, printed: Sequence[str], notes: list[str]) -> list[str]:
    spells = {name: armoury.stores.spells.get(_SPELLS.get(plain(name), plain(name))) for name in printed}
    left_out(notes, "spells", [name for name, ours in spells.items() if not ours])
    if shared := [name for name, ours in spells.items() if ours]:
        notes.append(f"{', '.join(shared)} will work as this game's spells do, with {_POINTS} points if that varies.")
    return list(dict.fromkeys(one.name if one.points else f"{one.name} {_POINTS}" for one in spells.values() if one))


def _gear(
    armoury: Armoury,
    attacks: Sequence[Attack],
    has_arms: bool,
    skills: dict[str, int],
    tables: Tables,
    notes: list[str],
) -> dict[str, Any]:
    """It holds its hardest-hitting close weapon, with a shield if a hand is free."""
    weapons: dict[str, dict[str, Any]] = {}
    stock = {*armoury.stores.weapons, *SKILLS, "combat", "parry"}
    for attack in attacks:
        if weapon := _weapon(armoury, attack, has_arms, notes):
            weapons[name := filed(tables.setdefault("weapons", {}), plain(attack.name), weapon, stock)] = weapon
            for key in (name, "combat") if attack.skill is not None else ():
                skills[key] = max(attack.skill or 0, skills.get(key, 0))
    natural, shields = (
        [name for name, one in weapons.items() if one["kind"] == kind] for kind in ("natural", "shield")
    )
    made = [name for name in weapons if name not in (*natural, *shields)]
    held = sorted(made, key=lambda name: ("range" in weapons[name], -as_dice(weapons[name]["damage"]).average))[:1]
    held += shields[:1] if all(weapons[name].get("hands") != 2 for name in held) else []
    return {"weapons": held + natural, "spare": [name for name in made + shields if name not in held]}


def _weapon(armoury: Armoury, attack: Attack, has_arms: bool, notes: list[str]) -> dict[str, Any] | None:
    name, is_missile = plain(attack.name), attack.use == "missile"
    like = likeness(armoury.tables["weapons"], name)
    if not (damage := one_roll(attack.damage, f"{attack.name}'s damage", notes)):
        return None
    if is_missile and not has_arms:
        notes.append(f"{attack.name} is left out, since it has no arms to shoot with.")
        return None
    left_out(notes, f"{attack.name}'s effects", [one for one in attack.effects if plain(one) not in _ASPECTS])
    aspects = list(dict.fromkeys(_ASPECTS[plain(one)] for one in attack.effects if plain(one) in _ASPECTS))
    shortest = armoury.stores.weapons["fist"].rank
    weapon: dict[str, Any] = {"damage": str(damage), "rank": _RANKS.get(attack.reach, shortest)}
    weapon |= {"aspects": aspects} if aspects else {}
    if not is_missile and (limb_of(attack, like) or not has_arms):
        return {"kind": "natural"} | weapon | {"traits": ["martial"]}
    weapon = {key: like[key] for key in _LENT if key in like} | weapon
    weapon["ap"] = like.get("ap", min(max(attack.hit_points, 1), 100))
    if attack.use == "shield":
        return {"kind": "shield", "art": "round-shield", "covers": 1, "traits": ["no special"]} | weapon
    if not is_missile:
        return {"kind": "melee", "art": "sword"} | weapon | ({"hands": 2} if attack.use == "two hands" else {})
    is_bow = any(word in name for word in ("bow", "sling", "gun"))
    weapon["range"] = min(max(attack.metres or like.get("range", 10), 2), LONGEST_RANGE)
    usual = {"kind": "bow" if is_bow else "thrown", "art": "bow" if is_bow else "javelin"}
    lent = {key: like[key] for key in _SHOOTING if key in like and "range" in like}
    return usual | weapon | lent | ({"hands": 2} if "bow" in name else {})
