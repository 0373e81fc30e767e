"""Describes a figure for other rulesets, and writes out one that they have described."""

from typing import Any

from game.engine.description import Description, WeaponDescription, WeaponKind, WornArmour
from game.engine.ruleset import Entry
from game.rules.common import conversion
from game.rules.common.arithmetic import half
from game.rules.d100.figure_keys import describe_profile
from game.rules.ranks.model.gear import SHORTEST, Weapon
from game.rules.ranks.model.profile import SKILLS
from game.rules.ranks.setup.figure_reader import read_alone
from game.rules.ranks.setup.item_keys import POINTS, RANGE, RankArmoury
from game.rules.ranks.setup.keys import FLY, MOVE, TRAITS

_KEYS = conversion.DESCRIBED_KEYS | {"slung", "underneath", "hide", "spells", "spell_points", "move", "fly", "body"}
_SKILLS = {"athletics" if name == "jump" else name: name for name in (*SKILLS, "combat", "parry")} | {"unarmed": "fist"}
_KINDS: dict[str, WeaponKind] = {
    "melee": "close", "shield": "shield", "natural": "natural", "bow": "shot", "firearm": "shot", "thrown": "thrown",
    "grenade": "explosive",
}  # fmt: skip


def describe(stock: RankArmoury, entry: Entry, tables: Entry) -> Description:
    """Return the figure in terms that belong to no ruleset, for a change of rules."""
    state, figure, _ = read_alone(stock, entry, tables)
    profile, skills = figure.profile, figure.profile.skills
    names = [part.name for part in profile.parts]
    materials = [str(layers[0]) if len(layers) == 1 else "" for layers in profile.layers]
    gear = [(item, state.weapon(item)) for item in figure.gear if item.weapon not in ("fist", "kick")]
    return describe_profile(
        profile,
        skills={name: skills.get(ours, skills["combat"]) for name, ours in _SKILLS.items()},
        trained=frozenset(name for name, ours in _SKILLS.items() if skills.get(ours) != SKILLS.get(ours)),
        weapons=tuple(
            _describe_weapon(weapon)._replace(
                name=item.weapon,
                skill=skills.get(weapon.name, skills["combat"]),
                is_held=item.place in ("right", "left", "both"),
                is_stock=not conversion.is_own_weapon(weapon.name, tables),
            )
            for item, weapon in gear
        ),
        locations=tuple((part.name, part.kind, part.melee) for part in profile.parts),
        armour=dict(zip(names, map(WornArmour, materials, profile.new_armour), strict=True)),
        hide=dict(zip(names, profile.hide, strict=True)),
        spells=profile.spells,
        metres=None if profile.move == MOVE.default else 2 * profile.move,
        flying_metres=2 * profile.fly,
        traits=profile.traits | (set() if profile.arms else {"beast"}),
        keys=_KEYS,
    )


def figure_from(
    armoury: RankArmoury, figure: Description, like: Entry, tables: dict[str, Any], notes: list[str]
) -> dict[str, Any]:
    """Return the keys for a figure that another ruleset has described, adding to `tables` and `notes` as it goes."""
    stock = [_describe_weapon(weapon) for weapon in armoury.weapons.values()]
    weapons = conversion.convert_weapons(figure, stock, _weapon_row, tables, notes)
    skills = conversion.convert_skills(figure, _SKILLS, notes)
    particular = [name for name in like.get("skills", ()) if name not in SKILLS]  # or the stock figure's would hold
    skills |= {name: skills["combat"] for name in particular if name not in skills}
    skills |= {one.name: one.skill for one in weapons if one.skill != skills["combat"] or one.name in skills}
    spells = [
        name
        if armoury.spells[name].points
        else f"{name} {min(figure.spells[name] or conversion.USUAL_POINTS, POINTS.high)}"
        for name in conversion.keep_known("spell", figure.spells, armoury.spells, notes)
    ]
    stats = {name: max(score, 1) for name, score in figure.stats.items()}
    return {
        "stats": stats,
        "skills": skills,
        **conversion.write_weapons(weapons),
        **conversion.write_armour(figure, [name for name, one in armoury.materials.items() if not one.covers]),
        "spells": spells,
        "traits": conversion.convert_traits(figure, TRAITS.choices, notes),
        "move": MOVE.default if figure.metres is None else min(half(figure.metres), MOVE.high),
        "fly": min(half(figure.flying_metres), FLY.high),
        "body": conversion.convert_body(figure, armoury.bodies, {"trunk": "tail", "swarm": "chest"}),
        **conversion.write_look_and_base(figure, stats["SIZ"]),
    }


def _describe_weapon(weapon: Weapon) -> WeaponDescription:
    """Return the weapon in terms that belong to no ruleset."""
    metres, length = weapon.bands[0].metres if weapon.bands else 0, SHORTEST - weapon.rank
    return WeaponDescription(
        weapon.name, _KINDS[weapon.kind], weapon.damage, weapon.aspects, weapon.hands, metres, weapon.art, length
    )


def _weapon_row(weapon: WeaponDescription) -> dict[str, Any]:
    """Return a described weapon as a row of [weapons]."""
    kind = next(ours for ours, theirs in _KINDS.items() if theirs == weapon.kind)
    row: dict[str, Any] = {"kind": kind, "damage": str(weapon.damage), "aspects": list(weapon.harms)}
    if weapon.metres:
        row["range"] = min(max(weapon.metres, RANGE.low), RANGE.high)
    else:
        row["rank"] = SHORTEST - weapon.length
    if weapon.kind == "natural":
        return row | {"traits": ["martial"]}
    if weapon.kind == "shield":
        row |= {"covers": 1, "traits": ["no special"]}
    return row | {"hands": weapon.hands} | ({"art": weapon.art} if weapon.art else {})
