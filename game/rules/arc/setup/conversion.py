"""Describes a figure for other rulesets, and writes out one that they have described, in scores out of ten."""

from collections.abc import Sequence
from math import ceil
from statistics import mean
from typing import Any

from game.engine.description import Description, WeaponDescription, WeaponKind, WornArmour
from game.engine.dice import Dice
from game.engine.ruleset import Entry, Tables
from game.rules.arc.model.numbers import BEST_SCORE, PARENTS
from game.rules.arc.model.state import SIZ, SIZES
from game.rules.arc.model.weapons import BANDS, BARE_HANDS, OTHER_SKILLS, WEAPON_SKILLS, Weapon
from game.rules.arc.setup import scale
from game.rules.arc.setup.figure_reader import read_alone, skill_limit
from game.rules.arc.setup.item_keys import RANGE, read_tables
from game.rules.arc.setup.keys import AVERAGE, FREE_LOAD, TRAITS
from game.rules.common import conversion
from game.schema.reading import Table

_KEYS = conversion.DESCRIBED_KEYS | {"size", "mov"}
_SKILLS = {"unarmed" if name == "brawl" else name: name for name in (*OTHER_SKILLS, "combat")}
_HARMS = {"slash": "cut", "pierce": "thrust", "impact": "blunt"}
_DAMAGE = (Dice(1, 3), Dice(1, 4), Dice(1, 8), Dice(1, 10, 1), Dice(2, 6, 1))  # by level


def describe(stock: Tables, entry: Entry, tables: Entry) -> Description:
    """Return the figure in terms that belong to no ruleset, for a change of rules."""
    _, weapons, figure = read_alone(stock, entry, tables)
    sheet = figure.sheet
    stats = {
        key: round(sheet.stats[name] * scale.CHARACTERISTIC) for name, keys in scale.SOURCES.items() for key in keys
    }
    scores = {**sheet.skills, "combat": max(sheet.skills[name] for name in WEAPON_SKILLS if name != "bow")}
    carried = [(name, True) for name in figure.held] + [(name, False) for name in (*figure.spare, *sheet.natural)]
    points, is_beast = ceil(sheet.armour * scale.ARMOUR), "beast" in sheet.traits
    return Description(
        stats=stats | {"SIZ": (scale.LARGEST_SIZ[0], *SIZ[1:])[sheet.size]},
        skills={name: max(scores[ours], 1) * scale.PERCENT for name, ours in _SKILLS.items()},
        trained=frozenset(name for name, ours in _SKILLS.items() if scores[ours]),
        weapons=tuple(
            _describe_weapon(weapons[name])._replace(
                skill=max(scores["combat" if weapons[name].is_shield else weapons[name].skill], 1) * scale.PERCENT,
                is_held=is_held,
                is_stock=not conversion.is_own_weapon(name, tables),
            )
            for name, is_held in carried
            if name != BARE_HANDS
        ),
        armour={"all": WornArmour("", 0 if is_beast else points)},
        hide={"all": points if is_beast else 0},
        metres=sheet.mov or None,
        traits=sheet.traits,
        species=sheet.species,
        shape=sheet.build.shape,
        base=sheet.build.size,
        reach=sheet.build.reach,
        art=sheet.art,
        keys=_KEYS,
    )


def figure_from(
    stock_tables: Tables, figure: Description, like: Entry, tables: dict[str, Any], notes: list[str]
) -> dict[str, Any]:
    """Return the keys for a figure that another ruleset has described, adding to `tables` and `notes` as it goes."""
    notes.append("has its numbers scaled to scores out of ten, with one armour for the whole body")
    stats = {
        name: min(max(scale.stat_from(figure.stats[key] for key in keys), 1), BEST_SCORE)
        for name, keys in scale.SOURCES.items()
    }
    stats |= {name: min(AVERAGE, stats[parent]) for name, parent in PARENTS.items()}
    stats |= {name: stats[PARENTS[name]] for name in ("Vigour", "Accuracy", "Agility")}
    stock = [_describe_weapon(weapon) for weapon in read_tables(stock_tables, Table({}, []))[1].values()]
    carried = conversion.convert_weapons(figure, stock, _weapon_row, tables, notes)
    own = {name: row for name, row in tables.get("weapons", {}).items() if name in (one.name for one in carried)}
    numbers, weapons = read_tables(stock_tables, Table({"weapons": own}, []))
    percents = conversion.convert_skills(figure, _SKILLS, notes)
    percents |= {name: percents["combat"] for name in like.get("skills", ()) if name in WEAPON_SKILLS}
    for one in sorted(carried, key=lambda one: one.skill):
        percents |= {} if one.kind == "shield" else {weapons[one.name].skill: one.skill}
    scores = {**like.get("skills", {}), **{name: percent // scale.PERCENT for name, percent in percents.items()}}
    points = mean(one.points for one in figure.armour.values()) + mean(figure.hide.values())
    level = min(scale.armour_level(points), BEST_SCORE)
    suits = {} if "beast" in figure.traits else {its: name for name, its in numbers.armour.items()}
    size = scale.size_from(figure.stats["SIZ"])
    size = max(size, SIZES.index("large")) if "mount" in figure.traits else size  # or it could carry no human
    conversion.note_lost(notes, "spell", list(figure.spells))
    if figure.flying_metres:
        notes.append("cannot fly")
    return {
        "stats": stats,
        "skills": {name: min(score, skill_limit(name, stats, numbers, weapons)) for name, score in scores.items()},
        **conversion.write_weapons(_fit_to_hands_and_load(carried, FREE_LOAD + stats["BU"] - bool(level), notes)),
        "armour": suits.get(level, level),
        "size": SIZES[size],
        "mov": figure.metres or 0,
        "traits": conversion.convert_traits(figure, TRAITS.choices, notes),
        **conversion.write_look_and_base(figure, SIZ[size]),
    }


def _fit_to_hands_and_load(
    weapons: Sequence[WeaponDescription], load: int, notes: list[str]
) -> list[WeaponDescription]:
    """Return the weapons with what does not fit in two hands made spare, and without any past `load` items."""
    carried, hands = [], 2
    for weapon in weapons:
        if weapon.kind != "natural" and (load := load - 1) < 0:
            notes.append(f"cannot carry its {weapon.name}")
            continue
        is_held = weapon.is_held and weapon.hands <= hands
        hands -= weapon.hands * is_held
        carried.append(weapon._replace(is_held=is_held))
    return carried


def _describe_weapon(weapon: Weapon) -> WeaponDescription:
    """Return the weapon in terms that belong to no ruleset."""
    kind: WeaponKind = "natural" if not weapon.hands else "shield" if weapon.is_shield else "close"
    if weapon.range:
        kind = "thrown" if weapon.is_thrown else "shot"
    damage, harms = _DAMAGE[min(weapon.level, len(_DAMAGE) - 1)], (_HARMS.get(weapon.type, "blunt"),)
    return WeaponDescription(weapon.name, kind, damage, harms, weapon.hands or 1, weapon.longest, weapon.art)


def _weapon_row(weapon: WeaponDescription) -> dict[str, Any]:
    """Return a described weapon as a row of [weapons]."""
    art = {"art": weapon.art} if weapon.art else {}
    if weapon.kind == "shield":
        return {"shield": True, "level": 2, **art}
    level = min(range(1, len(_DAMAGE)), key=lambda level: abs(_DAMAGE[level].average - weapon.damage.average))
    row = {"level": level, "type": next(ours for ours, harm in _HARMS.items() if harm == weapon.harms[0])}
    if weapon.kind == "natural":
        return row | {"natural": True}
    if weapon.kind == "close" and row["type"] == "impact":
        row["skill"] = "blunt"
    if weapon.metres:
        row["range"] = min(max(weapon.metres // len(BANDS), 2), RANGE.high)
    return (
        row | {"hands": weapon.hands, **art} | ({"thrown": True, "skill": "thrown"} if weapon.kind == "thrown" else {})
    )
