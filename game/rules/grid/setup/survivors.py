"""Figures as they stand after a battle, written as a scenario's entries for the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from game.rules.common.bodies import keyed_by_part
from game.rules.common.figure_reader import Build
from game.rules.common.survivors import Keys, build_keys, entries, has_won, living
from game.rules.grid.model.arms import hand_for
from game.rules.grid.model.profile import base_skills
from game.rules.grid.model.sheet import FATIGUE, armour_penalty
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.weapons import Item
from game.rules.grid.setup.figure_reader import USUAL_AMMUNITION, Armoury, Suit, in_hands
from game.rules.grid.setup.wear import fate_by_wounds


def survivors(
    armoury: Armoury, state: GridState, side: str, past: Mapping[str, Sequence[Figure]]
) -> list[dict[str, Any]]:
    figures, loose = living(state, side, past), _recoverable(state, side)
    for figure in figures:
        # Holds and stuns end with the battle, and leave its hands free.
        figure.held = figure.holding = ()
        figure.impaired = tuple(one for one in figure.impaired if one.cause == "wound")
        for earlier in past.get(figure.name, ()):
            for item in (*earlier.items, *earlier.spare):
                if found := loose.pop(item.number, None):
                    _take_back(state, figure, found)
    return entries(figures, partial(_sheet, armoury, state))


def _recoverable(state: GridState, side: str) -> dict[int, Item]:
    """By number: the weapons left in wounds, and for the winners those on the ground or with the dead."""
    items = [stuck.item for one in state.figures.values() for stuck in one.stuck if stuck.item]
    if has_won(state, side):
        items += [dropped.item for dropped in state.dropped]
        items += [item for one in state.figures.values() if one.out == "dead" for item in (*one.items, *one.spare)]
    return {item.number: item for item in items}


def _take_back(state: GridState, figure: Figure, item: Item) -> None:
    hand = hand_for(state, figure, state.weapons[item.name])
    if hand is None:
        figure.spare += (item,)
    else:
        figure.hands = (figure.hands[0], item) if hand else (item, figure.hands[1])


def _sheet(armoury: Armoury, state: GridState, figure: Figure) -> Keys:
    profile, carried = figure.profile, (*figure.items, *figure.spare)
    bases = base_skills(profile.stats)
    bases["ranged"] = profile.skills["combat"] if profile.skills["combat"] != bases["combat"] else bases["ranged"]
    suits = [Suit(*suit) for suit in zip(figure.worn, profile.armour_enc, strict=True)]
    armour = [_suit(armoury, suit) for suit in suits]
    weights = {
        part.name: suit.enc
        for part, suit, written in zip(profile.parts, suits, armour, strict=True)
        if suit.points and armoury.suit(written) != suit
    }
    shooters = [item for item in carried if state.weapons[item.name].load]
    shots = shooters[0].shots if shooters else USUAL_AMMUNITION
    usual_hands, _ = in_hands([state.weapons[item.name] for item in figure.items], figure.items)
    dying = figure.conditions.get("dying")
    lost = [full - left for full, left in zip(profile.hit_points, figure.hit_points, strict=True)]
    useless = [profile.parts[one.part].name for one in figure.impaired]
    natural = [weapon.name for weapon in profile.natural if weapon.name != "unarmed" or not profile.has_hands]
    is_stock_body = armoury.bodies.get(profile.body) == profile.parts
    stated, by_part = profile.stated, partial(keyed_by_part, profile.parts)
    return {
        "out": (figure.out or False, None if fate_by_wounds(figure) else False),
        "dying": (max(dying - state.round, 1) if dying and figure.out else 0, 0),
        "bleeding": ("bleeding" in figure.conditions, False),
        "stats": (profile.stats._asdict(), None),
        "skills": ({name: score for name, score in profile.skills.items() if score != bases.get(name)}, {}),
        "weapons": ([item.name for item in figure.items] + natural, []),
        "spare": ([item.name for item in figure.spare], []),
        "swap_hands": (figure.hands != usual_hands, False),
        "ammunition": (shots, USUAL_AMMUNITION),
        "ammunition_left": (_by_name(shooters, lambda item: item.shots, shots), {}),
        "armour": (by_part(armour), {}),
        "armour_enc": (weights, {}),
        "hide": (by_part(figure.hide), {}),
        "spells": ([spell.name for spell in profile.spells], []),
        "traits": (sorted(profile.traits), []),
        "mov": (profile.mov, None),
        "fly": (profile.fly, 0),
        "species": (profile.species, "human"),
        "species_siz": (profile.species_siz, profile.stats.SIZ),
        **build_keys(figure, Build(profile.shape, profile.size, profile.reach), profile.species_siz, profile.picture),
        "body": (profile.body if is_stock_body else [list(part) for part in profile.parts], None),
        "art": (profile.art, None),
        "hit_points": (by_part(stated.hit_points) if stated.hit_points else {}, {}),
        "actions": (stated.actions, 0),
        "strike_rank": (None if stated.strike_rank is None else stated.strike_rank - armour_penalty(figure), None),
        "damage_modifier": (stated.damage_modifier and stated.damage_modifier.signed, None),
        "max_magic_points": (stated.magic_points, None),
        "wounds": (by_part(lost), {}),
        "useless": (useless, []),
        "fatigue": (FATIGUE[figure.fatigue].name, FATIGUE[0].name),
        "magic_points": (figure.magic_points, profile.magic_points),
        "weapon_damage": (_by_name(carried, lambda item: state.weapons[item.name].hit_points - item.hit_points, 0), {}),
    }


def _by_name(items: Sequence[Item], measure: Callable[[Item], int], usual: int) -> dict[str, int | list[int]]:
    """A number for each name whose items are not as usual, or a list where those of one name differ."""
    numbers = {item.name: [measure(one) for one in items if one.name == item.name] for item in items}
    return {name: each if len(set(each)) > 1 else each[0] for name, each in numbers.items() if set(each) != {usual}}


def _suit(armoury: Armoury, suit: Suit) -> int | str:
    """Points, unless only a material has this weight."""
    if not suit.points or armoury.suit(suit.points) == suit:
        return suit.points
    return next((name for name, material in armoury.materials.items() if material == suit), suit.points)
