"""Writes another game's stat block as a figure's keys, keeping its printed numbers where these rules have them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.dice import as_dice
from game.engine.stat_block import Attack, StatBlock
from game.rules.common.arithmetic import half
from game.rules.common.creature_import import (
    Tables,
    body_keys,
    characteristics,
    filed,
    ground_speed,
    is_thrown,
    left_out,
    likeness,
    limb_of,
    limited,
    range_of,
    skills_of,
    with_one_grip,
)
from game.rules.ranks.model.profile import SKILLS
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.reading.rows import LONGEST_RANGE
from game.schema.reading import plain, quoted

_SPELLS = {"demoralize": "demoralise"}
_RANKS = {"U": 0, "VL": 0, "L": 1, "M": 2, "S": 3}  # by reach
_ASPECTS = {"bleed": "cut", "impale": "thrust", "bash": "blunt", "stun location": "blunt", "stun loc": "blunt"}
_LENT = ("aspects", "enc", "art", "traits", "flexible", "covers")
_SHOOTING = ("kind", "load", "reload_rounds", "reload_shots", "once_a_round")
_POINTS = 2
_FASTEST = 60  # metres of Movement


def import_creature(armoury: Armoury, block: StatBlock, tables: Tables, notes: list[str]) -> dict[str, Any]:
    stats = characteristics(block, notes)
    skills = skills_of(block, (*SKILLS, "fist", "combat", "parry"), notes)
    notes.append("its actions, strike ranks, total hit points and magic points follow from its characteristics.")
    metres = ground_speed(block, notes)
    if metres or block.flying_metres:
        notes.append("it moves half its Movement, rounded up, on each rank; a stock human moves 3 m.")
    body = body_keys(block, notes, partial(_stock_body, armoury, notes))
    parts = body.get("body", "humanoid")
    has_arms = any(row[1] == "arm" for row in (armoury.tables["bodies"][parts] if isinstance(parts, str) else parts))
    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats,
        "skills": skills,
        **_gear(armoury, block.attacks, has_arms, skills, tables, notes),
        "spells": _spells(armoury, block.spells, notes),
        "move": metres and half(limited(metres, 0, _FASTEST, "its movement", notes)),
        "fly": block.flying_metres and half(limited(block.flying_metres, 0, _FASTEST, "its movement in flight", notes)),
        "traits": ["swimmer"] * bool(block.swimming_metres),
        **body,
        "damage_modifier": block.damage_modifier and block.damage_modifier.signed,
    }
    return {key: value for key, value in entry.items() if value not in (None, "", [], {})}


def _stock_body(armoury: Armoury, notes: list[str], rows: list[list[Any]]) -> str | None:
    """A stock body with the same locations is struck by these rules' own rolls."""
    for row in rows:
        row[1] = "tail" if row[1] == "trunk" else row[1]
    names = {row[0] for row in rows}
    body = next((body for body, parts in armoury.stores.bodies.items() if {one.name for one in parts} == names), None)
    if body:
        notes.append(f"its hit locations are struck on the usual rolls for a {body} body, in place of its own ranges.")
    return body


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
    if attacks:
        notes.append("its weapons' size and ap are left out, and their reach sets their strike rank.")
    for attack in with_one_grip(attacks, notes):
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
    name, whose, is_missile = plain(attack.name), f"{attack.name}'s", attack.use == "missile"
    like = likeness(armoury.tables["weapons"], name)
    if is_missile and not has_arms:
        notes.append(f"{attack.name} is left out, since it has no arms to shoot with.")
        return None
    left_out(notes, f"{whose} effects", [one for one in attack.effects if plain(one) not in _ASPECTS])
    aspects = list(dict.fromkeys(_ASPECTS[plain(one)] for one in attack.effects if plain(one) in _ASPECTS))
    shortest = armoury.stores.weapons["fist"].rank
    weapon: dict[str, Any] = {"damage": str(attack.damage), "rank": _RANKS.get(attack.reach, shortest)}
    weapon |= {"aspects": aspects} if aspects else {}
    if not is_missile:
        _note_close_weapon(attack, notes)
    if limb_of(attack, like, notes) or not has_arms:
        if "art" in like or attack.use == "shield":
            notes.append(f"{attack.name} is made a natural weapon, since it has no arms to hold it with.")
        return {"kind": "natural"} | weapon | {"traits": ["martial"]}
    weapon = {key: like[key] for key in _LENT if key in like} | weapon
    weapon["ap"] = like.get("ap") or limited(attack.hit_points or 8, 1, 100, f"{whose} hp", notes)
    if weapon["ap"] != attack.hit_points:
        notes.append(f"{whose} hp is {weapon['ap']}, as is usual for such a weapon in these rules.")
    if attack.use == "shield":
        return {"kind": "shield", "art": "round-shield", "covers": 1, "traits": ["no special"]} | weapon
    if not is_missile:
        return {"kind": "melee", "art": "sword"} | weapon | ({"hands": 2} if attack.use == "two hands" else {})
    weapon["range"] = limited(range_of(attack, like.get("range", 10), notes), 2, LONGEST_RANGE, f"{whose} range", notes)
    if (attack.longest_metres or 0) > weapon["range"]:
        weapon["max_range"] = limited(attack.longest_metres or 0, 2, LONGEST_RANGE, f"{whose} longest range", notes)
    usual = {"kind": "thrown", "art": "javelin"} if is_thrown(attack) else {"kind": "bow", "art": "bow"}
    lent = {key: like[key] for key in _SHOOTING if key in like and "range" in like}
    weapon = usual | weapon | lent | ({"hands": 2} if "bow" in name else {})
    adds = weapon["kind"] == "thrown"
    if adds != attack.adds_modifier:
        notes.append(f"{attack.name} {'adds half' if adds else 'adds none'} of the damage modifier in these rules.")
    notes.append(f"{attack.name} is taken for a weapon of the kind {quoted(weapon['kind'])}.")
    return weapon


def _note_close_weapon(attack: Attack, notes: list[str]) -> None:
    if not attack.reach:
        notes.append(f"{attack.name}'s reach is not given, so it strikes as late as a fist.")
    if attack.metres:
        notes.append(f"{attack.name}'s range is left out, since a close weapon is not thrown in these rules.")
    if not attack.adds_modifier:
        notes.append(f"{attack.name} adds the damage modifier, as every close weapon does in these rules.")
