"""Weapons as the tables give them, and as things that a figure holds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import Dice, as_dice
from game.schema.reading import Table, known

SIZES = ("S", "M", "L", "H", "E")
REACHES = ("T", "S", "M", "L", "VL")
SMALL, MEDIUM, VERY_LONG = SIZES.index("S"), SIZES.index("M"), REACHES.index("VL")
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


class Arm(NamedTuple):
    """A weapon as a figure can use it at this moment."""

    weapon: Weapon
    item: Item | None = None  # none for a natural weapon
    in_style: bool = False  # one of the two that earn the bonus action


def read_weapon(name: str, entry: Table) -> Weapon:
    weapon = Weapon(
        name,
        entry.read("damage", as_dice, Dice(), needed=True),
        reach=REACHES.index(entry.one_of("reach", REACHES, "T")),
        enc=entry.whole("enc", 1, 0, 100),
        armour=entry.whole("ap", 4, 0, 100),
        hit_points=entry.whole("hp", 8, 1, 1000),
        hands=entry.whole("hands", 1, 1, 2),
        art=entry.art(),
        parries_as=SIZES.index(entry.one_of("parries_as", SIZES, "S", "size")) if "parries_as" in entry else None,
        shield=entry.one_of("shield", ("arm", "fist"), ""),
        can_be_set=entry.flag("set"),
        is_flexible=entry.flag("flexible"),
        guard=entry.whole("guard", 0, 0, 100),
        barbs=entry.whole("barbs", 0, 0, 100),
        limb=entry.one_of("limb", LIMBS, ""),
        load=entry.whole("load", 0, 0, 20),
        adds_modifier=entry.flag("damage_modifier", True),
        suits_riders=entry.flag("mounted", True),
        can_be_parried=entry.flag("parried", True),
    )
    weapon = _as_used(weapon, entry)
    two_hands = _other_use(replace(weapon, hands=2), entry.table("two_hands"))
    thrown = _other_use(weapon, entry.table("throw"))
    if thrown and not thrown.range:
        entry.fault("throw", 'a thrown weapon needs a "range"')
    if weapon.limb and (weapon.range or thrown):
        entry.fault("limb", "a natural weapon cannot be shot or thrown; make it a spell")
    entry.finish()
    return replace(weapon, in_two_hands=two_hands, when_thrown=thrown)


def _as_used(weapon: Weapon, entry: Table) -> Weapon:
    """The keys that may differ from one way of using a weapon to another."""
    manoeuvres = entry.each("manoeuvres", lambda value: known(value, MANOEUVRES, "manoeuvre"))
    return replace(
        weapon,
        damage=entry.read("damage", as_dice, weapon.damage),
        size=SIZES.index(entry.one_of("size", SIZES, SIZES[weapon.size])),
        manoeuvres=frozenset(manoeuvres) if "manoeuvres" in entry else weapon.manoeuvres,
        strength=entry.whole("STR", weapon.strength, 0, 1000),
        dexterity=entry.whole("DEX", weapon.dexterity, 0, 1000),
        range=entry.whole("range", 0, 1, 2000),
    )


def _other_use(weapon: Weapon, entry: Table) -> Weapon | None:
    used = _as_used(weapon, entry)
    entry.finish()
    return used if entry.data else None
