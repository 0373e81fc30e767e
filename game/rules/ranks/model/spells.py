"""Spells as the table gives them."""

from dataclasses import dataclass
from typing import Literal

from game.engine.dice import Dice

Effect = Literal[
    "edge",  # a cutting or thrusting weapon
    "weight",  # a blunt one
    "dart",  # the next missile
    "fire",  # `dice` replace the weapon's
    "harm",  # `dice` to a random location, past any armour
    "heal",
    "armour",
    "fanaticism",
    "demoralise",
    "befuddle",
    "countermagic",
    "mobility",
    "shimmer",
    "invisibility",
    "fend",  # worn armour counts against a critical hit
]
HOSTILE: tuple[Effect, ...] = ("harm", "demoralise", "befuddle")
DEFENSIVE: tuple[Effect, ...] = ("heal", "armour", "countermagic", "shimmer", "invisibility", "fend")


@dataclass(frozen=True, eq=False)
class Spell:
    """One spell. Its `skill`, `damage` and `armour` are the bonuses for each point put into it."""

    name: str
    effect: Effect
    points: int = 0  # 0: as many as the caster likes, up to what it knows
    metres: int = 50  # 0 is by touch
    skill: int = 0
    damage: int = 0
    armour: int = 0
    dice: Dice = Dice()  # noqa: RUF009
    is_maintained: bool = False  # it lasts only while its caster is conscious
    stops_criticals: bool = False
    is_rune: bool = False  # it takes one rank and no magic points, and works once in a battle
    text: str = ""

    def cost(self, points: int) -> int:
        """Return the magic points that it takes to cast the spell at this strength."""
        return 0 if self.is_rune else points

    @property
    def is_hostile(self) -> bool:
        return self.effect in HOSTILE
