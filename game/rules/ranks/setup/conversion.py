"""Describes a figure for other rulesets, and writes out one that they have described."""

from collections.abc import Mapping
from typing import Any

from game.engine.description import Description, Suit, WeaponDescription, WeaponKind
from game.rules.common import conversion
from game.rules.common.arithmetic import half
from game.rules.ranks.model.gear import SHORTEST, Weapon
from game.rules.ranks.model.profile import SKILLS, TRAITS
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.setup.figure_reader import USUAL_MOVE
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.reading.rows import LONGEST_RANGE, MOST_POINTS

_KEYS = conversion.DESCRIBED | {"slung", "underneath", "hide", "spells", "spell_points", "move", "fly", "body"}
_SKILLS = {"athletics" if name == "jump" else name: name for name in (*SKILLS, "combat", "parry")} | {"unarmed": "fist"}
_KINDS: dict[str, WeaponKind] = {
    "melee": "close",
    "shield": "shield",
    "natural": "natural",
    "bow": "shot",
    "firearm": "shot",
    "thrown": "thrown",
    "grenade": "explosive",
}
_FASTEST = 30  # metres a rank


def describe(state: RankState, figure: Figure, tables: Mapping[str, Any]) -> Description:
    profile, skills = figure.profile, figure.profile.skills
    names = [part.name for part in profile.parts]
    materials = [str(layers[0]) if len(layers) == 1 else "" for layers in profile.layers]
    gear = [(item, state.weapon(item)) for item in figure.gear if item.weapon not in ("fist", "kick")]
    return Description(
        stats=profile.stats._asdict(),
        skills={name: skills.get(ours, skills["combat"]) for name, ours in _SKILLS.items()},
        trained=frozenset(name for name, ours in _SKILLS.items() if skills.get(ours) != SKILLS.get(ours)),
        weapons=tuple(
            _described(weapon)._replace(
                name=item.weapon,
                skill=skills.get(weapon.name, skills["combat"]),
                is_held=item.place in ("right", "left", "both"),
                is_stock=not conversion.in_weapons_table(weapon.name, tables),
            )
            for item, weapon in gear
        ),
        body=profile.body,
        locations=tuple((part.name, part.kind, part.melee) for part in profile.parts),
        armour=dict(zip(names, map(Suit, materials, profile.new_armour), strict=True)),
        hide=dict(zip(names, profile.hide, strict=True)),
        spells=profile.spells,
        metres=None if profile.move == USUAL_MOVE else 2 * profile.move,
        flying_metres=2 * profile.fly,
        traits=profile.traits | (set() if profile.arms else {"beast"}),
        species=profile.species,
        shape=profile.shape,
        base=profile.size,
        reach=profile.reach,
        art=profile.art,
        keys=_KEYS,
    )


def figure_from(
    armoury: Armoury, figure: Description, like: Mapping[str, Any], tables: dict[str, Any], notes: list[str]
) -> dict[str, Any]:
    stores = armoury.plain
    stock = [_described(weapon) for weapon in stores.weapons.values()]
    weapons = conversion.carried_weapons(figure, stock, _row, tables, notes)
    skills = conversion.shared_skills(figure, _SKILLS, notes)
    particular = [name for name in like.get("skills", ()) if name not in SKILLS]  # or the stock figure's would hold
    skills |= {name: skills["combat"] for name in particular if name not in skills}
    skills |= {one.name: one.skill for one in weapons if one.skill != skills["combat"] or one.name in skills}
    spells = [
        name
        if stores.spells[name].points
        else f"{name} {min(figure.spells[name] or conversion.USUAL_POINTS, MOST_POINTS)}"
        for name in conversion.shared("spell", figure.spells, stores.spells, notes)
    ]
    stats = {name: max(score, 1) for name, score in figure.stats.items()}
    return {
        "stats": stats,
        "skills": skills,
        **conversion.gear_keys(weapons),
        **conversion.armour_keys(figure, [name for name, one in stores.materials.items() if not one.covers]),
        "spells": spells,
        "traits": conversion.traits_of(figure, TRAITS, notes),
        "move": USUAL_MOVE if figure.metres is None else min(half(figure.metres), _FASTEST),
        "fly": min(half(figure.flying_metres), _FASTEST),
        "body": conversion.body_of(figure, stores.bodies, {"trunk": "tail", "swarm": "chest"}),
        **conversion.build_of(figure, stats["SIZ"]),
    }


def _described(weapon: Weapon) -> WeaponDescription:
    metres, length = weapon.bands[0].metres if weapon.bands else 0, SHORTEST - weapon.rank
    return WeaponDescription(
        weapon.name, _KINDS[weapon.kind], weapon.damage, weapon.aspects, weapon.hands, metres, weapon.art, length
    )


def _row(weapon: WeaponDescription) -> dict[str, Any]:
    kind = next(ours for ours, theirs in _KINDS.items() if theirs == weapon.kind)
    row: dict[str, Any] = {"kind": kind, "damage": str(weapon.damage), "aspects": list(weapon.harms)}
    if weapon.metres:
        row["range"] = min(max(weapon.metres, 2), LONGEST_RANGE)
    else:
        row["rank"] = SHORTEST - weapon.length
    if weapon.kind == "natural":
        return row | {"traits": ["martial"]}
    if weapon.kind == "shield":
        row |= {"covers": 1, "traits": ["no special"]}
    return row | {"hands": weapon.hands} | ({"art": weapon.art} if weapon.art else {})
