"""Scales a percentile game's stat block down to scores out of ten."""

from collections.abc import Mapping
from statistics import mean
from typing import Any

from game.engine.reading import plain
from game.engine.stat_block import Attack, StatBlock
from game.rules.arc.model.muster import AVERAGE, FREE_LOAD
from game.rules.arc.model.numbers import BEST_SCORE
from game.rules.arc.model.weapons import BANDS
from game.rules.common.adoption import filed, left_out, likeness, limb_of, one_roll

_SOURCES = {"BU": ("STR", "CON", "SIZ"), "CO": ("DEX",), "IN": ("INT", "INS"), "EM": ("CHA", "POW")}
_SKILLS = {
    "evade": ("dodge", "CO"), "dodge": ("dodge", "CO"), "unarmed": ("brawl", "BU"), "ride": ("ride", "CO"),
    "stealth": ("stealth", "CO"), "perception": ("perception", "IN"),
}  # fmt: skip
_SHIELDS = {"S": 1, "M": 1, "L": 2}  # levels, by size
_SIZES = {"small": 7, "medium": 20, "large": 50}  # the greatest SIZ of each


def adopt(
    stock: Mapping[str, Any], block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]
) -> dict[str, Any]:
    stats = {name: _scaled([block.stats[key] for key in keys if key in block.stats]) for name, keys in _SOURCES.items()}
    skills = {
        ours[0]: min(percent // 10, stats[ours[1]])
        for name, percent in block.skills.items()
        if (ours := _SKILLS.get(plain(name))) and percent > 0
    }
    ready, spare, hands = [], [], 2
    for attack in block.attacks[: FREE_LOAD + stats["BU"] - 1]:
        weapon = _weapon(attack, likeness(stock, plain(attack.name)))
        name = filed(tables.setdefault("weapons", {}), plain(attack.name), weapon, set(stock))
        skill = "brawl" if weapon.get("natural") else "combat"
        skills[skill] = max(skills.get(skill, 0), min((attack.skill or 0) // 10, stats["BU"]))
        needs = 0 if weapon.get("natural") else weapon.get("hands", 1)
        if needs > hands or (needs and hands < 2 and not weapon.get("shield")):
            spare.append(name)
        else:
            ready.append(name)
            hands -= needs
    notes.append(
        "its characteristics, skills, damage and armour are scaled to scores out of ten; hit points are dropped."
    )
    left_out(notes, "skills", [name for name in block.skills if plain(name) not in _SKILLS])
    left_out(notes, "spells", block.spells)
    if block.flying_metres:
        notes.append("these rules have no flight, so it goes on foot.")
    armour = mean(max(one.armour, 0) for one in block.locations) if block.locations else 0
    entry = {
        "name": block.name,
        "about": block.about,
        "stats": stats | {"Vigour": stats["BU"]},
        "skills": skills,
        "weapons": ready,
        "spare": spare,
        "armour": min(round(armour / 2 + 0.01), BEST_SCORE),
        "size": next((size for size, most in _SIZES.items() if block.stats.get("SIZ", 13) <= most), "huge"),
        "mov": min(max(block.metres or 0, 0), 100),
    }
    return {key: value for key, value in entry.items() if value}


def _scaled(scores: list[int]) -> int:
    """A human's 11 becomes 5."""
    return min(max(round(mean(scores) / 2.2), 1), BEST_SCORE) if scores else AVERAGE


def _weapon(attack: Attack, like: Mapping[str, Any]) -> dict[str, Any]:
    """`like` is the stock weapon that lends its picture, skill and type."""
    if attack.use == "shield":
        return {"shield": True, "level": _SHIELDS.get(attack.size.upper(), 3), "art": "round-shield"}
    dice = one_roll(attack.damage, "", [])
    level = min(max(round(dice.average / 2), 1), 4) if dice else 1
    if limb_of(attack, like):
        return {"natural": True, "level": level}
    weapon = {"art": "sword"} | {key: like[key] for key in ("art", "skill", "type") if key in like} | {"level": level}
    if attack.use == "missile":
        return weapon | {"range": min(max((attack.metres or 30) // len(BANDS), 2), 1000), "hands": 2}
    return weapon | {"hands": 2 if attack.use == "two hands" else 1}
