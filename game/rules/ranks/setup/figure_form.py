"""A figure's keys, as a form."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.engine.design import Field, Section
from game.rules.common.bodies import OWN_BODY
from game.rules.common.design import HELD, SPARE, SPELLS, base_field, characteristic, reach_field
from game.rules.common.size import SHAPES
from game.rules.ranks.model import sheet
from game.rules.ranks.model.profile import SKILLS, TRAITS, Part, Stats
from game.rules.ranks.model.skills import usual_parry
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.setup.figure_reader import USUAL_COMBAT, USUAL_MOVE, slow_blow
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.reading.kit import MOST_SHOTS, usual_shots
from game.rules.ranks.setup.reading.rows import MOST_POINTS
from game.schema.reading import plain

_STATS = {
    "STR": "Strength: damage, fatigue points, and keeping hold of a weapon.",
    "CON": "Constitution: hit points, fatigue points, and bearing wounds.",
    "SIZ": "Size: hit points, damage, strike rank and its base.",
    "INT": "Intelligence: the higher it is, the later it declares.",
    "POW": "Power: magic points, and casting and resisting spells.",
    "DEX": "Dexterity: strike rank, and keeping its feet.",
    "CHA": "Charisma. It plays no part in a fight.",
}
_TRAITS = {
    "mount": "A friend may ride it.",
    "vehicle": "It never fights, and moves only with a driver.",
    "windscreen": "Shots at its driver go through glass.",
    "night sight": "Ignores dim light and darkness.",
    "swimmer": "Moves freely in deep water.",
}


def figure_form(armoury: Armoury, state: RankState, figure: Figure, entry: Mapping[str, Any]) -> list[Section]:
    stats = tuple(characteristic(name, score, _STATS[name]) for name, score in Stats()._asdict().items())
    carried = "Larger shields and two-handed weapons are slung on the back."
    sections = [
        Section("Figure", "Characteristics", stats, len(stats)),
        Section("Figure", "Build", _build(armoury, figure), 4),
        Section("Figure", "Traits", (Field("traits", "", "several", (), TRAITS, glosses=_TRAITS),)),
        Section("Figure", "Load and damage", _load(figure), 4, _load_note(state, figure)),
        Section("Skills", "Skills", _skills(), 4, "Final percentages. A dim one is still at its base."),
        Section("Skills", "With one weapon", _weapon_skills(state, figure), 4),
        Section("Weapons", "Ready", (HELD,), note="What it holds, main hand first, and its natural weapons."),
        Section("Weapons", "Spare", (SPARE,), note=carried),
        Section("Weapons", "Ammunition", _ammunition(state, figure), 4),
        _armour(armoury, state, figure, entry),
        Section("Spells", "Spells", (SPELLS,), note="Each point of a spell costs a magic point and a strike rank."),
        Section("Spells", "The most points that it can put into each", _points(state, figure), 4),
        Section("Look", "Painted miniature", (Field("art", "", "body art", figure.profile.art),)),
    ]
    return [section for section in sections if section.fields]


def _build(armoury: Armoury, figure: Figure) -> tuple[Field, ...]:
    profile = figure.profile
    mounts = tuple(name for name, one in armoury.stock.items() if {"mount", "vehicle"} & set(one.get("traits", ())))
    bodies = tuple(name for name in dict.fromkeys([*armoury.stores.bodies, profile.body]) if name != OWN_BODY)
    return (
        Field("species", "Species", "text", "human", hint="A mount is named after it."),
        Field("shape", "Shape", "choice", "upright", SHAPES, hint="With SIZ, this sets its base."),
        Field("body", "Hit locations", "choice", profile.body, bodies),
        Field("mount", "Rides", "choice", "", ("", *mounts), hint="A mount needs a greater SIZ than its rider."),
        Field("move", "Metres a rank", "number", USUAL_MOVE, high=30),
        Field("fly", "Flies, metres a rank", "number", 0, high=30),
        reach_field(profile.size),
        base_field(profile.size),
    )


def _load(figure: Figure) -> tuple[Field, ...]:
    usual = replace(figure.profile, stated_modifier=None).damage_modifier().signed
    return (
        Field("enc", "Other ENC", "number", 0, high=1000, hint="What it carries besides armour and weapons."),
        Field("damage_modifier", "Damage modifier", "text", usual, hint="Clear it to let it follow STR and SIZ."),
    )


def _load_note(state: RankState, figure: Figure) -> str:
    ranks = sheet.enc_rank(state, figure)
    slowed = "everything that it does" if state.edition.load_slows_all else "its moves"
    cost = f"delays {slowed} by {ranks} rank{'s' * (ranks > 1)}" if ranks else "does not slow it"
    load = f"It carries {round(sheet.load(state, figure), 1):g} ENC against STR + CON of {figure.profile.stamina}"
    return f"{load}, which {cost}. {slow_blow(state, figure)}".strip()


def _skill(name: str, usual: int | None, hint: str = "") -> Field:
    return Field(name, name.capitalize(), "number", usual, (), 0, 1000, hint, "skills")


def _skills() -> tuple[Field, ...]:
    return (
        _skill("combat", USUAL_COMBAT, "For any weapon that has no skill of its own."),
        _skill("parry", None, "Left empty, each weapon parries as well as it attacks."),
        *(_skill(name, base) for name, base in SKILLS.items()),
    )


def _weapon_skills(state: RankState, figure: Figure) -> tuple[Field, ...]:
    skills = figure.profile.skills
    names = [state.weapon(item).name for item in figure.gear] + [name.removesuffix(" parry") for name in skills]
    fields = []
    for weapon in (state.weapons[name] for name in dict.fromkeys(names) if name in state.weapons):
        usual = skills["throw" if weapon.kind == "grenade" else "combat"]
        fields.append(_skill(weapon.name, usual))
        if weapon.can_parry:
            fields.append(_skill(f"{weapon.name} parry", usual_parry(weapon, skills)))
    return tuple(fields)


def _ammunition(state: RankState, figure: Figure) -> tuple[Field, ...]:
    fields = []
    for item in figure.gear:
        if usual := usual_shots(weapon := state.weapon(item)):
            is_thrown = weapon.kind in ("thrown", "grenade")
            hint = "Besides what is loaded." * bool(weapon.load)
            label = item.name.capitalize()
            fields.append(Field(item.name, label, "number", usual, (), is_thrown, MOST_SHOTS, hint, "ammunition"))
    return tuple(fields)


def _points(state: RankState, figure: Figure) -> tuple[Field, ...]:
    names = (name for name in figure.profile.spells if not state.spells[name].points)
    return tuple(Field(name, name.capitalize(), "number", 1, (), 1, MOST_POINTS, "", "spell_points") for name in names)


def _armour(armoury: Armoury, state: RankState, figure: Figure, entry: Mapping[str, Any]) -> Section:
    materials = armoury.stores.materials
    glosses = {name: f"{one.points} AP{', hard' * one.is_hard}" for name, one in materials.items()}
    glosses |= {"0": "no armour"} | {str(points): "AP" for points in range(1, 13)}

    def elsewhere(key: str, part: Part | None, usual: Any) -> Any:
        value = entry[key].get("all", usual) if part and isinstance(entry.get(key), dict) else usual
        material = materials.get(plain(str(value)))
        return usual if part and material and not material.fits(part) else value

    def row(part: Part | None, full: int | None) -> tuple[Field, ...]:
        key, label = (part.name, part.name.capitalize()) if part else ("all", "Any not set below")
        fitting = [name for name, one in materials.items() if part is None or one.fits(part)]
        choices = {
            "armour": ("0", *fitting, *map(str, range(1, 13))),
            "underneath": ("0", *(name for name in fitting if not materials[name].is_hard)),
        }
        layers = (
            Field(key, label, "choice", str(elsewhere(within, part, 0)), names, within=within, glosses=glosses)
            for within, names in choices.items()
        )
        natural = "Natural armour. It weighs nothing."
        return (
            *layers,
            Field(key, label, "number", elsewhere("hide", part, 0), high=100, hint=natural, within="hide"),
            Field(key, label, "number", elsewhere("hit_points", part, full), low=1, high=1000, within="hit_points"),
        )

    fields, usual = row(None, None), replace(figure.profile, stated_hit_points=())
    for part, full in reversed(list(zip(usual.parts, usual.hit_points, strict=True))):
        fields += row(part, full)
    note = f"An inner layer must be soft and thinner than the outer, and weighs double. {_load_note(state, figure)}"
    return Section("Armour", "By location", fields, 4, note, ("Worn", "Underneath", "Hide", "Hit points"))
