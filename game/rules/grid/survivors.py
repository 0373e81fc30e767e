"""Figures as they stand after a battle, written as a scenario's entries for the next."""

from functools import partial
from typing import Any

from game.rules.common.bodies import keyed_by_part
from game.rules.common.muster import Build, Keys, build_keys, surviving
from game.rules.grid.model.muster import USUAL_AMMUNITION, Armoury, Suit
from game.rules.grid.model.profile import base_skills
from game.rules.grid.model.sheet import FATIGUE, armour_penalty
from game.rules.grid.model.state import Figure, GridState


def survivors(armoury: Armoury, state: GridState, side: str) -> list[dict[str, Any]]:
    return surviving(state, side, partial(_sheet, armoury, state), lambda one: "dying" in one.conditions)


def _sheet(armoury: Armoury, state: GridState, figure: Figure) -> Keys:
    profile, carried = figure.profile, (*figure.items, *figure.spare)
    bases = base_skills(profile.stats)
    bases["ranged"] = profile.skills["combat"] if profile.skills["combat"] != bases["combat"] else bases["ranged"]
    suits = [_suit(armoury, Suit(*suit)) for suit in zip(figure.worn, profile.armour_enc, strict=True)]
    shots = min((item.shots for item in carried if state.weapons[item.name].load), default=USUAL_AMMUNITION)
    damage = {item.name: state.weapons[item.name].hit_points - item.hit_points for item in carried}
    lost = [full - left for full, left in zip(profile.hit_points, figure.hit_points, strict=True)]
    useless = [profile.parts[one.part] for one in figure.impaired if one.cause == "wound"]
    natural = [weapon.name for weapon in profile.natural if weapon.name != "unarmed" or not profile.has_hands]
    stated, by_part = profile.stated, partial(keyed_by_part, profile.parts)
    return {
        "stats": (profile.stats._asdict(), None),
        "skills": ({name: score for name, score in profile.skills.items() if score != bases.get(name)}, {}),
        "weapons": ([item.name for item in figure.items] + natural, []),
        "spare": ([item.name for item in figure.spare], []),
        "ammunition": (shots, USUAL_AMMUNITION),
        "armour": (by_part(suits), {}),
        "hide": (by_part(figure.hide), {}),
        "spells": ([spell.name for spell in profile.spells], []),
        "traits": (sorted(profile.traits), []),
        "mov": (profile.mov, None),
        "fly": (profile.fly, 0),
        "species": (profile.species, "human"),
        "species_siz": (profile.species_siz, profile.stats.SIZ),
        **build_keys(figure, Build(profile.shape, profile.size, profile.reach), profile.species_siz, profile.picture),
        "body": (profile.body if profile.body in armoury.bodies else [list(part) for part in profile.parts], None),
        "art": (profile.art, None),
        "hit_points": (by_part(stated.hit_points) if stated.hit_points else {}, {}),
        "actions": (stated.actions, 0),
        "strike_rank": (None if stated.strike_rank is None else stated.strike_rank - armour_penalty(figure), None),
        "damage_modifier": (stated.damage_modifier and stated.damage_modifier.signed, None),
        "max_magic_points": (stated.magic_points, None),
        "wounds": (by_part(lost), {}),
        "useless": ([part.name for part in useless if not part.is_vital], []),
        "fatigue": (FATIGUE[figure.fatigue].name, FATIGUE[0].name),
        "magic_points": (figure.magic_points, profile.magic_points),
        "weapon_damage": ({name: points for name, points in damage.items() if points}, {}),
    }


def _suit(armoury: Armoury, suit: Suit) -> int | str:
    """Points, unless only a material has this weight."""
    if not suit.points or armoury.suit(suit.points) == suit:
        return suit.points
    return next((name for name, material in armoury.materials.items() if material == suit), suit.points)
