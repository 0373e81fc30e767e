"""Weapons and shields."""

from math import ceil
from typing import NamedTuple

from game.board.scale import Metres

BARE_HANDS = "bare hands"
HIGHEST_LEVEL = 4  # that the rules give a weapon; a scenario may go higher, and is warned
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
        """Return the far end of the weapon's long range band in metres, or 0 for a close weapon."""
        return self.range * len(BANDS)

    @property
    def needs_limbs(self) -> bool:
        """Say whether using it takes arms or legs. Only a piercing natural weapon, such as fangs or horns, does not."""
        return bool(self.hands) or self.type != "pierce"

    @property
    def verb(self) -> str:
        """Return the verb of an answer that attacks with the weapon: "shoot" or "attack"."""
        return "shoot" if self.range else "attack"

    def band(self, metres: Metres) -> str:
        """Return the name of the range band that this distance falls in."""
        return list(BANDS)[min(max(ceil(metres / self.range) - 1, 0), len(BANDS) - 1)]
