"""A figure in terms that belong to no ruleset, so that it can be carried from one to another.

Numbers are on the percentile scale: a human's characteristics are about 11, and skills are percentages.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from game.engine.dice import Dice

WeaponKind = Literal["close", "shield", "natural", "shot", "thrown", "explosive"]


class WeaponDescription(NamedTuple):
    name: str
    kind: WeaponKind
    damage: Dice
    harms: tuple[str, ...]  # any of "cut", "thrust" and "blunt"
    hands: int
    metres: int  # its effective range, if it is a missile
    art: str
    length: int = 2  # from 0 for a fist to 4 for a pike
    skill: int = 0
    is_held: bool = False
    is_stock: bool = True


class Suit(NamedTuple):
    material: str  # empty if only its points are known
    points: int


class Description(NamedTuple):
    stats: Mapping[str, int]  # STR, CON, SIZ, INT, POW, DEX and CHA
    # "combat", "dodge", "unarmed", "athletics", "ride", "stealth", "perception", and any of the ruleset's own
    skills: Mapping[str, int]
    trained: frozenset[str]  # the skills that were given, and are not merely at their base
    weapons: tuple[WeaponDescription, ...]  # without bare hands and feet
    body: str
    locations: tuple[tuple[str, str, int], ...]  # name, kind and highest roll; none where the rules have none
    armour: Mapping[str, Suit]  # by location, or under "all"
    hide: Mapping[str, int]  # likewise
    spells: Mapping[str, int]  # with the most points that it can put in, or 0 where the rules set no limit
    metres: int | None  # in one move, where a human has 8; None if it is as fast as is usual
    flying_metres: int
    traits: frozenset[str]
    species: str
    shape: str
    base: tuple[int, int]
    reach: int
    art: str
    keys: frozenset[str]  # the keys of its entry that all this accounts for
