"""Weapons as the tables give them, and as things that a figure holds."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import Dice

SIZES = ("S", "M", "L", "H", "E")
REACHES = ("T", "S", "M", "L", "VL")
SMALL, MEDIUM = SIZES.index("S"), SIZES.index("M")
MEDIUM_REACH, LONG = REACHES.index("M"), REACHES.index("L")
LIMBS = ("arm", "leg", "head", "tail", "wing", "trunk", "swarm")
MANOEUVRES = ("bleed", "impale", "stun-location", "sunder", "entangle", "pin-weapon")


@dataclass(frozen=True, slots=True, eq=False)
class Weapon:
    name: str
    damage: Dice
    size: int = SMALL
    reach: int = 0
    manoeuvres: frozenset[str] = frozenset()
    strength: int = 0
    dexterity: int = 0
    enc: int = 0
    armour: int = 4
    hit_points: int = 8
    hands: int = 1
    art: str = ""
    parries_as: int | None = None
    shield: str = ""  # "arm": strapped on, and stops missiles; "fist": neither
    can_be_set: bool = False
    is_flexible: bool = False
    guard: int = 0  # armour for the arm that holds it
    barbs: int = 0  # more damage when it is pulled out
    limb: str = ""  # the kind of body part, for a natural weapon
    range: int = 0  # in metres, for a missile weapon
    load: int = 0  # actions to reload; a missile weapon without any is thrown
    adds_modifier: bool = True
    suits_riders: bool = True
    can_be_parried: bool = True
    in_two_hands: "Weapon | None" = None
    when_thrown: "Weapon | None" = None

    @property
    def is_edged(self) -> bool:
        """Say whether the weapon cuts or pierces, which is so if it can cause bleeding or impale."""
        return "bleed" in self.manoeuvres or "impale" in self.manoeuvres


class Item(Struct, frozen=True, omit_defaults=True):
    """One particular weapon."""

    number: int
    name: str
    hit_points: int
    loading: int = 0  # actions until it can shoot
    shots: int = 0


class WieldedWeapon(NamedTuple):
    """A weapon as a figure can use it at this moment."""

    weapon: Weapon
    item: Item | None = None  # none for a natural weapon
    in_style: bool = False  # one of the two that earn the bonus action
