"""A figure's keys, as a form."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import structs

from game.engine.design import Field, Section
from game.rules.common.bodies import OWN_BODY
from game.rules.common.design import HELD, SPARE, SPELLS, base_field, characteristic, reach_field
from game.rules.common.size import SHAPES
from game.rules.grid.model import sheet
from game.rules.grid.model.profile import SKILL_BASES, TRAITS, Stated, Stats, base_skills
from game.rules.grid.model.state import Figure
from game.rules.grid.setup.figure_reader import USUAL_AMMUNITION, Armoury, FigureReader

_STATS = {
    "STR": "Strength: damage, load, and which weapons it can wield.",
    "CON": "Constitution: hit points and Resilience.",
    "SIZ": "Size: hit points, damage and its base. 0 makes a swarm.",
    "INT": "Intelligence: actions, strike rank and the greatest spell.",
    "POW": "Power: magic points, the range of its spells, and Persistence.",
    "DEX": "Dexterity: actions, strike rank and most skills.",
    "CHA": "Charisma: Common Magic.",
}
_TRAITS = {
    "trample": "May move over enemies of less than half its SIZ.",
    "night sight": "Ignores dim light and darkness.",
    "mount": "A friend may mount it.",
    "war mount": "A mount with turns and actions of its own.",
    "formidable": "Parries with its natural weapons.",
    "undead": "Never tires or bleeds, and ignores serious wounds.",
    "swimmer": "Moves and fights freely in deep water.",
}
_STATED = "These follow from the characteristics, unless you type a stat block's own. Clear one to let it follow again."


def figure_form(armoury: Armoury, muster: FigureReader, figure: Figure, entry: Mapping[str, Any]) -> list[Section]:
    usual = structs.replace(figure, profile=replace(figure.profile, stated=Stated()), fatigue=0)
    stats = tuple(
        characteristic(name, score, _STATS[name], low=int(name != "SIZ")) for name, score in Stats()._asdict().items()
    )
    traits = Field("traits", "", "several", (), TRAITS, glosses=_TRAITS)
    shots = Field("ammunition", "Shots for each bow or sling", "number", USUAL_AMMUNITION, high=1000)
    return [
        Section("Figure", "Characteristics", stats, len(stats)),
        Section("Figure", "Build", _build(armoury, usual), 4),
        Section("Figure", "Traits", (traits,)),
        Section("Figure", "Derived numbers", _stated(usual), 4, _STATED),
        Section("Skills", "Skills", _skills(usual, entry), 4, "Final percentages. A dim one is still at its base."),
        Section("Skills", "With one weapon", _weapon_skills(muster, usual), 4),
        Section("Weapons", "Ready", (HELD,), note="What it holds, main hand first, and its natural weapons."),
        Section("Weapons", "Spare", (SPARE,)),
        Section("Weapons", "Ammunition", (shots,), 4),
        _armour(armoury, usual, entry),
        Section("Spells", "Spells", (SPELLS,), note="It casts them with Common Magic, and pays in magic points."),
        Section("Look", "Painted miniature", (Field("art", "", "body art", usual.profile.art),)),
    ]


def _build(armoury: Armoury, figure: Figure) -> tuple[Field, ...]:
    profile, stock = figure.profile, armoury.tables["figures"]
    mounts = tuple(name for name, one in stock.items() if {"mount", "war mount"} & set(one.get("traits", ())))
    bodies = tuple(name for name in dict.fromkeys([*armoury.bodies, profile.body]) if name != OWN_BODY)
    by_size = "The SIZ that sets its base, if not its own."
    return (
        Field("species", "Species", "text", "human", hint="Healing is halved between species."),
        Field("shape", "Shape", "choice", "upright", SHAPES, hint="With SIZ, this sets its base."),
        Field("body", "Hit locations", "choice", profile.body, bodies),
        Field("mount", "Rides", "choice", "", ("", *mounts), hint="A mount needs a greater SIZ than its rider."),
        Field("mov", "MOV, in metres", "number", 8, high=60, hint="Before armour."),
        Field("fly", "Flies, in metres", "number", 0, high=60),
        reach_field(profile.size),
        base_field(profile.size),
        Field("species_siz", "SIZ for its base", "number", profile.stats.SIZ, high=1000, hint=by_size),
    )


def _skills(figure: Figure, entry: Mapping[str, Any]) -> tuple[Field, ...]:
    bases, given = base_skills(figure.profile.stats), entry.get("skills")
    if isinstance(given, dict) and "combat" in given:
        bases["ranged"] = figure.profile.skills["combat"]
    return tuple(
        Field(name, name.title(), "number", bases[name], (), 0, 1000, f"Its base is {one} + {other}.", "skills")
        for name, (one, other) in SKILL_BASES.items()
    )


def _weapon_skills(muster: FigureReader, figure: Figure) -> tuple[Field, ...]:
    skills = figure.profile.skills
    names = [one.name for one in (*figure.items, *figure.spare)] + [one.name for one in figure.profile.natural]
    names = [name for name in (*names, *skills) if name not in SKILL_BASES]
    usual = {name: "ranged" if muster.weapons[name].range else "combat" for name in names}
    return tuple(
        Field(name, name.capitalize(), "number", skills[skill], (), 0, 1000, f"In place of {skill.title()}.", "skills")
        for name, skill in usual.items()
    )


def _stated(figure: Figure) -> tuple[Field, ...]:
    style = "A weapon and a shield, or two weapons, still earn one more."
    return (
        Field("actions", "Actions", "number", sheet.own_actions(figure), low=1, high=20, hint=style),
        Field("strike_rank", "Strike rank", "number", sheet.strike_rank(figure), (), -100, 1000, "In its armour."),
        Field("damage_modifier", "Damage modifier", "text", figure.profile.damage_modifier().signed),
        Field("max_magic_points", "Magic points", "number", figure.profile.magic_points, high=1000),
    )


def _armour(armoury: Armoury, figure: Figure, entry: Mapping[str, Any]) -> Section:
    suits = {"0": "no armour"} | {name: f"{suit.points} AP" for name, suit in armoury.materials.items()}
    suits |= {str(points): "AP" for points in range(1, 13)}

    def elsewhere(key: str, usual: Any) -> Any:
        return entry[key].get("all", usual) if isinstance(entry.get(key), dict) else usual

    def row(key: str, label: str, worn: Any, hide: Any, hit_points: int | None) -> tuple[Field, ...]:
        return (
            Field(key, label, "choice", str(worn), tuple(suits), within="armour", glosses=suits),
            Field(key, label, "number", hide, high=100, hint="Natural armour. It weighs nothing.", within="hide"),
            Field(key, label, "number", hit_points, low=1, high=1000, within="hit_points"),
        )

    fields = row("all", "Any not set below", 0, 0, None)
    for part, full in reversed(list(zip(figure.profile.parts, figure.profile.hit_points, strict=True))):
        usual = elsewhere("armour", 0), elsewhere("hide", 0), elsewhere("hit_points", full)
        fields += row(part.name, part.name.capitalize(), *usual)
    penalty = sheet.armour_penalty(figure)
    note = f"What it wears costs it {penalty} strike rank, and slows it by half as many metres." * bool(penalty)
    note = note or "Worn armour lowers strike rank and MOV. Hide does not."
    return Section("Armour", "By location", fields, 3, note, ("Worn", "Hide", "Hit points"))
