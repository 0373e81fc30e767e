"""A creature as another game printed it, before a ruleset turns it into a figure's keys."""

from typing import NamedTuple

from game.engine.dice import Dice


class Location(NamedTuple):
    name: str
    highest: int  # on a D20
    hit_points: int
    armour: int


class Attack(NamedTuple):
    name: str
    skill: int | None
    damage: Dice
    two_handed_damage: Dice | None  # if it may be used in one hand or in two
    use: str  # "one hand", "two hands", "missile" or "shield"
    size: str  # S, M, L, H, E or C; empty if none is printed
    reach: str  # T, S, M, L, VL or U; empty if none is printed
    metres: int | None  # its effective range; a close weapon that has one can be thrown
    longest_metres: int | None
    armour: int | None
    hit_points: int | None
    effects: tuple[str, ...]
    adds_modifier: bool


class StatBlock(NamedTuple):
    name: str
    about: str
    stats: dict[str, int]
    skills: dict[str, int]
    locations: tuple[Location, ...]
    is_armour_natural: bool
    attacks: tuple[Attack, ...]
    spells: tuple[str, ...]
    actions: int | None
    strike_rank: int | None
    damage_modifier: Dice | None
    magic_points: int | None
    metres: int | None
    flying_metres: int | None
    swimming_metres: int | None
