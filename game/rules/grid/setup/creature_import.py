"""Writes another game's stat block as a figure's keys, keeping its printed numbers."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.dice import as_dice
from game.engine.stat_block import Attack, StatBlock
from game.rules.common.arithmetic import divide, half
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
)
from game.rules.grid.model.profile import SKILL_BASES
from game.rules.grid.model.weapons import MANOEUVRES, REACHES, SIZES
from game.rules.grid.setup.figure_reader import Armoury
from game.schema.reading import plain

_FASTEST, _LONGEST_RANGE = 60, 2000
_ALIASES = {"stun loc": "stun location", "demoralize": "demoralise", "broadsword": "war sword"}


def import_creature(armoury: Armoury, block: StatBlock, tables: Tables, notes: list[str]) -> dict[str, Any]:
    stats = characteristics(block, notes, least_siz=0)
    skills = skills_of(block, SKILL_BASES, notes)
    by_spelling = {plain(name): name for name in armoury.spells}
    spells = {name: by_spelling.get(_ALIASES.get(plain(name), plain(name))) for name in block.spells}
    left_out(notes, "spells", [name for name, ours in spells.items() if not ours])
    if shared := [name for name, ours in spells.items() if ours]:
        notes.append(f"{', '.join(shared)} will work as this game's spells of that name do.")
    worn = 0 if block.is_armour_natural else sum(max(one.armour, 0) for one in block.locations)
    slowing = half(divide(worn, 5))  # added back, so that it moves as printed
    metres = ground_speed(block, notes)
    if metres:
        notes.append("it moves as far as printed, even in armour. For comparison, a human without armour moves 8 m.")

    def speed(printed: int | None, what: str) -> int | None:
        return printed and limited(printed, 0, _FASTEST - slowing, what, notes) + slowing

    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats,
        "skills": skills,
        **_gear(armoury, block.attacks, skills, tables, notes),
        "spells": list(dict.fromkeys(filter(None, spells.values()))),
        "mov": speed(metres, "its movement"),
        "fly": speed(block.flying_metres, "its movement in flight"),
        "traits": ["swimmer"] * bool(block.swimming_metres),
        **body_keys(block, notes, partial(_stock_body, armoury)),
        "actions": None if block.actions is None else limited(block.actions, 1, 20, "its action_points", notes),
        "strike_rank": block.strike_rank,
        "damage_modifier": block.damage_modifier and block.damage_modifier.signed,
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
        weapon, stock = _weapon(armoury, attack, notes), {*armoury.weapons, *SKILL_BASES}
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


def _weapon(armoury: Armoury, attack: Attack, notes: list[str]) -> dict[str, Any]:
    name, whose, is_missile = plain(attack.name), f"{attack.name}'s", attack.use == "missile"
    like = likeness(armoury.tables["weapons"], _ALIASES.get(name, name))
    effects = {one: _ALIASES.get(plain(one), plain(one)).replace(" ", "-") for one in attack.effects}
    left_out(notes, f"{whose} effects", [one for one, ours in effects.items() if ours not in MANOEUVRES])
    weapon: dict[str, Any] = {
        "damage": str(attack.damage),
        "size": _letter(attack.size, SIZES, like.get("size"), f"{whose} size", notes),
        "reach": _letter(attack.reach, REACHES, like.get("reach"), f"{whose} reach", [] if is_missile else notes),
        "manoeuvres": [ours for ours in effects.values() if ours in MANOEUVRES],
    } | ({} if attack.adds_modifier else {"damage_modifier": False})
    if limb := limb_of(attack, like, notes):
        left_out(
            notes, f"{whose} uses", ["at range"] * bool(attack.metres) + ["two hands"] * bool(attack.two_handed_damage)
        )
        return weapon | {"limb": limb}
    for key, printed, low, high, usual in (
        ("ap", attack.armour, 0, 100, 4),
        ("hp", attack.hit_points or None, 1, 1000, 8),
    ):
        weapon[key] = like.get(key, usual) if printed is None else limited(printed, low, high, f"{whose} {key}", notes)
        if printed is None:
            notes.append(f"{whose} {key} is not given, so {weapon[key]} is guessed.")
    weapon |= {key: like[key] for key in ("enc", "art", "set", "flexible") if key in like}
    if is_missile:
        load = like.get("load") or (0 if is_thrown(attack) else 1 if re.search("(?<!cross)bow|sling", name) else 2)
        weapon |= {"range": _range(attack, like.get("range", 10), notes), "load": load}
        notes.append(f"{attack.name} {f'takes {load} CA to reload' if load else 'is thrown, once'}.")
        return {"art": "bow" if load else "javelin"} | weapon | ({"hands": 2} if "bow" in name else {})
    if attack.metres:
        weapon["throw"] = {"range": _range(attack, attack.metres, notes)}
    if attack.two_handed_damage:
        weapon["two_hands"] = {"damage": str(attack.two_handed_damage)}
    if attack.use == "shield":
        return {"art": "round-shield"} | weapon | {"shield": like.get("shield", "arm")}
    return {"art": "sword"} | weapon | ({"hands": 2} if attack.use == "two hands" else {})


def _letter(printed: str, letters: Sequence[str], usual: str | None, what: str, notes: list[str]) -> str:
    """A size or a reach."""
    if not printed:
        notes.append(f"{what} is not given, so {usual or letters[0]} is guessed.")
        return usual or letters[0]
    if printed not in letters:
        notes.append(f"{what} is {letters[-1]}, the greatest that these rules have, in place of {printed}.")
        return letters[-1]
    return printed


def _range(attack: Attack, usual: int, notes: list[str]) -> int:
    metres = limited(range_of(attack, usual, notes), 1, _LONGEST_RANGE, f"{attack.name}'s range", notes)
    if attack.longest_metres:
        notes.append(f"{attack.name} has one range in these rules, its effective {metres} m.")
    return metres
