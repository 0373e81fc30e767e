"""Scales a percentile game's stat block down to scores out of ten."""

from collections.abc import Mapping, Sequence
from statistics import mean
from typing import Any

from game.engine.stat_block import Attack, StatBlock
from game.rules.arc.model.numbers import BEST_SCORE
from game.rules.arc.model.weapons import BANDS
from game.rules.arc.setup.figure_reader import AVERAGE, FREE_LOAD
from game.rules.common.creature_import import (
    filed,
    is_thrown,
    left_out,
    likeness,
    limb_of,
    limited,
    range_of,
    skills_of,
    with_one_grip,
)
from game.schema.reading import plain

_SOURCES = {"BU": ("STR", "CON", "SIZ"), "CO": ("DEX",), "IN": ("INT", "INS"), "EM": ("CHA", "POW")}
_SKILLS = {
    "dodge": "CO",
    "brawl": "BU",
    "wrestle": "BU",
    "ride": "CO",
    "stealth": "CO",
    "perception": "IN",
    "combat": "BU",
}
_SHIELDS = {"S": 1, "M": 1, "L": 2, "": 2}  # levels, by size; any larger is 3
_HEAVIEST = 4  # a weapon's level
_SIZES = {"small": 7, "medium": 20, "large": 50}  # the greatest SIZ of each


def import_creature(
    stock: Mapping[str, Any], block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]
) -> dict[str, Any]:
    notes.append(
        "its characteristics, skills, damage and armour are scaled to scores out of ten, with one armour for the body."
    )
    notes.append(
        "its hit locations, hit points, action points, strike rank, damage modifier and magic points are left out, "
        "and so are its weapons' size, reach, ap and hp."
    )
    stats = {name: _scaled(name, block.stats, notes) for name in _SOURCES}
    left_out(
        notes, "characteristics", [key for key in block.stats if not any(key in keys for keys in _SOURCES.values())]
    )
    percents = skills_of(block, _SKILLS, notes)
    gear = _gear(stock, with_one_grip(block.attacks, notes), FREE_LOAD + stats["BU"] - 1, percents, tables, notes)
    skills = {
        name: limited(
            percent // 10, 0, stats[_SKILLS[name]], f"its {name} skill, which may not top {_SKILLS[name]},", notes
        )
        for name, percent in percents.items()
    }
    left_out(notes, "spells", block.spells)
    armour = mean(max(one.armour, 0) for one in block.locations) if block.locations else 0
    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats | {"Vigour": stats["BU"]},
        "skills": skills,
        **gear,
        "armour": limited(round(armour / 2 + 0.01), 0, BEST_SCORE, "its armour level", notes),
        "size": next((size for size, most in _SIZES.items() if block.stats.get("SIZ", 13) <= most), "huge"),
        "mov": _mov(block, notes),
    }
    return {key: value for key, value in entry.items() if value}


def _mov(block: StatBlock, notes: list[str]) -> int | None:
    others = {"flight": block.flying_metres, "swimming": block.swimming_metres}
    metres = block.metres or max(filter(None, others.values()), default=block.metres)
    for way in (way for way, speed in others.items() if speed):
        notes.append(f"these rules have no speed for {way}, so its movement is {metres} m on foot.")
    return None if metres is None else limited(metres, 1, 100, "its movement", notes)


def _gear(
    stock: Mapping[str, Any],
    attacks: Sequence[Attack],
    load: int,
    percents: dict[str, int],
    tables: dict[str, dict[str, Any]],
    notes: list[str],
) -> dict[str, list[str]]:
    """It holds its first weapon, and a shield if a hand is free. Each weapon's skill is added to `percents`."""
    ready: list[str] = []
    spare: list[str] = []
    hands = 2
    for attack in attacks:
        weapon = _weapon(attack, likeness(stock, plain(attack.name)), notes)
        name = filed(tables.setdefault("weapons", {}), plain(attack.name), weapon, set(stock))
        skill, needs = ("brawl", 0) if weapon.get("natural") else ("combat", weapon.get("hands", 1))
        if attack.skill is not None:
            if percents.get(skill, attack.skill) // 10 != attack.skill // 10:
                notes.append(f"its {skill} skill is that of its best combat style, for every weapon that uses it.")
            percents[skill] = max(percents.get(skill, 0), attack.skill)
        if name in (*ready, *spare):
            continue
        if needs and not load:
            notes.append(f"{attack.name} is left out, since it can carry no more.")
            continue
        load -= bool(needs)
        if needs > hands or (needs and hands < 2 and not weapon.get("shield")):
            spare.append(name)
        else:
            ready.append(name)
            hands -= needs
    return {"weapons": ready, "spare": spare}


def _scaled(name: str, printed: Mapping[str, int], notes: list[str]) -> int:
    """A human's 11 becomes 5."""
    if not (scores := [printed[key] for key in _SOURCES[name] if key in printed]):
        notes.append(f"it has no {' or '.join(_SOURCES[name])}, so its {name} is a human's.")
        return AVERAGE
    return limited(round(mean(scores) / 2.2), 1, BEST_SCORE, f"its {name}", notes)


def _weapon(attack: Attack, like: Mapping[str, Any], notes: list[str]) -> dict[str, Any]:
    """`like` is the stock weapon that lends its picture, skill and type."""
    whose = f"{attack.name}'s"
    left_out(notes, f"{whose} effects", attack.effects)
    if attack.metres and attack.use != "missile":
        notes.append(f"{whose} range is left out, since a close weapon is not thrown in these rules.")
    if attack.use == "shield":
        return {"shield": True, "level": _SHIELDS.get(attack.size, 3), "art": "round-shield"}
    level = limited(round(attack.damage.average / 2), 1, _HEAVIEST, f"{whose} level, from its damage,", notes)
    if limb_of(attack, like, notes):
        return {"natural": True, "level": level}
    weapon = {"art": "sword"} | {key: like[key] for key in ("art", "skill", "type") if key in like} | {"level": level}
    if attack.use != "missile":
        return weapon | {"hands": 2 if attack.use == "two hands" else 1}
    band = limited(range_of(attack, 30, notes) // len(BANDS), 2, 1000, f"{whose} short range", notes)
    bands = "/".join(str(band * number) for number in range(1, len(BANDS) + 1))
    notes.append(f"{whose} range is {bands} m{', and it is thrown, once' * is_thrown(attack)}.")
    if is_thrown(attack):
        return {"skill": "thrown"} | weapon | {"range": band, "thrown": True}
    return weapon | {"range": band, "hands": 2}
