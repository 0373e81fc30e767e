"""A creature as another game printed it, before any ruleset has had its say."""

from typing import NamedTuple


class Location(NamedTuple):
    name: str
    highest: int  # on a D20
    hit_points: int
    armour: int


class Attack(NamedTuple):
    name: str
    skill: int | None
    damage: str
    use: str  # "one hand", "two hands", "missile" or "shield"
    size: str
    reach: str
    metres: int | None
    armour: int
    hit_points: int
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
    damage_modifier: str
    magic_points: int | None
    metres: int | None
    flying_metres: int | None
