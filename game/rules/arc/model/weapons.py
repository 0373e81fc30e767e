"""Weapons and shields."""

from typing import NamedTuple

from game.rules.arc.model.numbers import BEST_SCORE, Numbers
from game.schema.reading import Table

BARE_HANDS = "bare hands"
WEAPON_SKILLS = ("dagger", "blade", "heavy blade", "axe", "blunt", "polearm", "vile weapons", "thrown", "bow")
OTHER_SKILLS = ("brawl", "wrestle", "dodge", "ride", "vile arts", "stealth", "perception")
BANDS = {"short": 0, "middle": -2, "long": -4}  # each is as deep as the weapon's range


class Weapon(NamedTuple):
    name: str
    skill: str
    pair: str  # a key of Numbers.pairs
    level: int
    hands: int  # none for a natural weapon
    type: str
    stun: int  # percent
    range: int  # of the short band, in metres; 0 for a close weapon
    is_thrown: bool
    is_shield: bool
    wounds: bool
    parries: bool
    stops_missiles: bool
    art: str

    @property
    def longest(self) -> int:
        """Return the far end of its long range band, in metres."""
        return self.range * len(BANDS)

    @property
    def verb(self) -> str:
        """Return the verb of an answer that attacks with it: "shoot" or "attack"."""
        return "shoot" if self.range else "attack"

    def band(self, metres: int) -> str:
        """Return the name of the range band that this distance falls in."""
        return list(BANDS)[min(max(metres - 1, 0) // self.range, len(BANDS) - 1)]


def read_weapon(name: str, entry: Table, numbers: Numbers) -> Weapon:
    is_natural, is_shield = entry.flag("natural"), entry.flag("shield")
    level, metres = entry.whole("level", 1, 0, BEST_SCORE), entry.whole("range", 0, 0, 1000)
    skill = entry.one_of("skill", WEAPON_SKILLS, "bow" if metres else "blade")
    hands, kind = entry.whole("hands", 1, 1, 2), entry.one_of("type", numbers.stun, "slash")
    close_pair = "brawl" if is_natural else "heavy" if level >= numbers.heavy_level else "light"
    weapon = Weapon(
        name=name,
        skill="brawl" if is_natural else skill,
        pair="shooting" if metres else close_pair,
        level=level,
        hands=0 if is_natural else hands,
        type=kind,
        stun=entry.whole("stun", numbers.stun[kind], 0, 100),
        range=metres,
        is_thrown=entry.flag("thrown"),
        is_shield=is_shield,
        wounds=entry.flag("wounds", True),
        parries=entry.flag("parries", not (is_natural or is_shield or metres)),
        stops_missiles=entry.flag("stops_missiles"),
        art=entry.art(),
    )
    if weapon.is_thrown and (is_natural or not metres):
        entry.fault("thrown", 'a thrown weapon needs a "range", and cannot be natural')
    if is_natural and is_shield:
        entry.fault("shield", "a shield is held, so it cannot be natural")
    entry.finish()
    return weapon
