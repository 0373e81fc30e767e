"""Spells as the tables give them."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.engine.dice import Dice, as_dice
from game.schema.reading import Table

BONUSES = ("attack", "damage", "fire", "pierce", "parry", "weapon_ap", "armour", "mov", "ward")
FIVE_MINUTES = 50


@dataclass(frozen=True, slots=True, eq=False)
class Spell:
    name: str
    about: str
    magnitude: int
    grows: bool  # may be cast at a greater Magnitude, for as many times the effect
    reach: str
    is_hostile: bool
    resist: str
    outdoors: bool
    shape: str  # empty for a spell at one figure
    area: int
    length: int
    damage: Dice | None
    strikes: str
    armour: str  # the armour that counts
    heals: int
    rests: int
    counters: bool
    mood: str
    bonus: Mapping[str, int]
    weapons: str  # the kind that its bonus needs, if any
    light: str
    rounds: int

    @property
    def is_physical(self) -> bool:
        """Say whether the spell is evaded like a missile, and not resisted."""
        return self.resist == "evade"

    @property
    def affects_figures(self) -> bool:
        """Say whether the spell does anything to figures, and not only to the light."""
        return bool(self.damage or self.heals or self.rests or self.counters or self.mood or self.bonus)

    def times(self, magnitude: int) -> int:
        """Return how many times the spell's effect applies when it is cast at this Magnitude."""
        return magnitude if self.grows else 1


def read_spell(name: str, entry: Table) -> Spell:
    bonus = entry.table("bonus")
    spell = Spell(
        name,
        about=entry.text("about"),
        magnitude=entry.whole("magnitude", 1, 1, 20),
        grows=entry.flag("grows"),
        reach=entry.one_of("reach", ("ranged", "touch", "self"), "ranged"),
        is_hostile=entry.one_of("for", ("enemy", "friend"), "enemy") == "enemy",
        resist=entry.one_of("resist", ("persistence", "resilience", "evade"), ""),
        outdoors=entry.flag("outdoors"),
        shape=entry.one_of("shape", ("round", "cone", "painted", "map"), ""),
        area=entry.whole("area", 2, 1, 40),
        length=entry.whole("length", 10, 2, 100),
        damage=entry.read("damage", as_dice, None),
        strikes=entry.one_of("strikes", ("random", "chosen", "all"), "random"),
        armour=entry.one_of("armour", ("all", "magic", "none"), "all"),
        heals=entry.whole("heals", 0, 0, 100),
        rests=entry.whole("rests", 0, 0, 10),
        counters=entry.flag("counters"),
        mood=entry.one_of("mood", ("befuddled", "demoralised", "fanatical"), ""),
        bonus={key: amount for key in BONUSES if (amount := bonus.whole(key, 0, 0 if key == "fire" else -100, 100))},
        weapons=entry.one_of("weapons", ("edged", "blunt"), ""),
        light=entry.one_of("light", ("lit", "dark"), ""),
        rounds=entry.whole("rounds", FIVE_MINUTES, 1, 1000),
    )
    if spell.light and not spell.shape:
        entry.fault("light", 'light or darkness needs a "shape"')
    bonus.finish("bonus")
    entry.finish()
    return spell
