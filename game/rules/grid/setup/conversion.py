"""Describes a figure for other rulesets, and writes out one that they have described."""

from collections.abc import Mapping
from typing import Any

from game.engine.description import Description, Suit, WeaponDescription, WeaponKind
from game.rules.common import conversion
from game.rules.common.bodies import by_part
from game.rules.grid.model.profile import SKILL_BASES, TRAITS, base_skills
from game.rules.grid.model.state import Figure
from game.rules.grid.model.weapons import REACHES, Weapon
from game.rules.grid.setup.figure_reader import Armoury, FigureReader
from game.schema.reading import Table, plain

_KEYS = conversion.DESCRIBED | {"hide", "spells", "mov", "fly", "body", "species_siz"}
_SKILLS = {"dodge" if name == "evade" else name: name for name in SKILL_BASES if name != "ranged"}
_MANOEUVRES = {"cut": "bleed", "thrust": "impale", "blunt": "stun-location"}
_USUAL_MOV = 8


def describe(muster: FigureReader, figure: Figure, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Description:
    profile, skills, usual = figure.profile, figure.profile.skills, base_skills(figure.profile.stats)
    names = [part.name for part in profile.parts]
    materials = by_part(Table(entry, []), "armour", profile.parts, lambda value: plain(str(value)), "")
    held = [(muster.weapons[item.name], True) for item in figure.items]
    spare = [(muster.weapons[item.name], False) for item in figure.spare]
    natural = [(weapon, False) for weapon in profile.natural if weapon.name != "unarmed"]
    return Description(
        stats=profile.stats._asdict(),
        skills={name: skills[ours] for name, ours in _SKILLS.items()},
        trained=frozenset(name for name, ours in _SKILLS.items() if skills[ours] != usual[ours]),
        weapons=tuple(
            _described(weapon)._replace(
                skill=skills.get(weapon.name, skills["ranged" if weapon.range else "combat"]),
                is_held=is_held,
                is_stock=not conversion.in_weapons_table(weapon.name, tables),
            )
            for weapon, is_held in (*held, *spare, *natural)
        ),
        body=profile.body,
        locations=tuple(profile.parts),
        armour=dict(zip(names, map(Suit, materials, figure.worn), strict=True)),
        hide=dict(zip(names, figure.hide, strict=True)),
        spells={spell.name: 0 for spell in profile.spells},
        metres=None if profile.mov == _USUAL_MOV else profile.mov,
        flying_metres=profile.fly,
        traits=profile.traits | ({"beast"} if not profile.has_hands else set()),
        species=profile.species,
        shape=profile.shape,
        base=profile.size,
        reach=profile.reach,
        art=profile.art,
        keys=_KEYS,
    )


def figure_from(armoury: Armoury, figure: Description, tables: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    stock = [_described(weapon) for weapon in armoury.weapons.values()]
    weapons = conversion.carried_weapons(figure, stock, lambda one: _row(one, figure), tables, notes)
    skills = conversion.shared_skills(figure, _SKILLS, notes)
    for weapon in weapons:
        if skills.setdefault("ranged" if weapon.metres else "combat", weapon.skill) != weapon.skill:
            skills[weapon.name] = weapon.skill
    return {
        "stats": dict(figure.stats),
        "skills": skills,
        **conversion.gear_keys(weapons),
        **conversion.armour_keys(figure, armoury.materials),
        "spells": conversion.shared("spell", figure.spells, armoury.spells, notes),
        "traits": conversion.traits_of(figure, TRAITS, notes),
        "mov": _USUAL_MOV if figure.metres is None else min(figure.metres, 60),
        "fly": figure.flying_metres,
        "body": conversion.body_of(figure, armoury.bodies, {}),
        "species_siz": figure.stats["SIZ"],
        **conversion.build_of(figure, figure.stats["SIZ"]),
    }


def _described(weapon: Weapon) -> WeaponDescription:
    kind: WeaponKind = "natural" if weapon.limb else "shield" if weapon.shield else "close"
    if weapon.range:
        kind = "shot" if weapon.load else "thrown"
    harms = tuple(harm for harm, manoeuvre in _MANOEUVRES.items() if manoeuvre in weapon.manoeuvres) or ("blunt",)
    return WeaponDescription(
        weapon.name, kind, weapon.damage, harms, weapon.hands, weapon.range, weapon.art, weapon.reach
    )


def _row(weapon: WeaponDescription, figure: Description) -> dict[str, Any]:
    row: dict[str, Any] = {
        "damage": str(weapon.damage),
        "size": "L" if weapon.hands == 2 or weapon.kind == "shield" else "M",
        "reach": REACHES[weapon.length],
        "manoeuvres": [_MANOEUVRES[harm] for harm in weapon.harms],
    }
    if weapon.kind == "natural":
        return row | {"limb": _limb(weapon, figure)}
    row |= {"hands": weapon.hands} | ({"art": weapon.art} if weapon.art else {})
    if weapon.kind == "shield":
        row["shield"] = "arm"
    if weapon.metres:
        row["range"] = min(weapon.metres, 2000)
    return row | ({"load": 1, "damage_modifier": False} if weapon.kind == "shot" else {})


def _limb(weapon: WeaponDescription, figure: Description) -> str:
    """Other rules do not say which part of the body a natural weapon is."""
    if "thrust" in weapon.harms:
        return "head"
    return "leg" if "beast" in figure.traits else "arm"
