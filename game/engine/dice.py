"""Dice. The rules never roll: they ask for a roll, and the battle's dice, a script or a player answers."""

import random
import re
import secrets
from collections import defaultdict
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

MOST_DICE, MOST_SIDES = 100, 100
_SLOW_SUM = 5000  # pairs of totals
_WRITTEN = re.compile(r"(?:([+-]?)(\d{0,9})d(\d{1,9}))?([+-]\d{1,9}|^\d{1,9})?")


class Roll(NamedTuple):
    """A request for the total of some dice."""

    purpose: str
    figure: str
    sides: int
    dice: int = 1
    at_most: int | None = None  # the highest total that succeeds, where a low roll is wanted

    def allows(self, total: int) -> bool:
        return self.dice <= total <= self.dice * self.sides

    @property
    def needs(self) -> str:
        """A sentence to follow the request for it, or nothing."""
        if self.at_most is None:
            return ""
        return f" It succeeds on {self.at_most} or less." if self.at_most >= self.dice else " It cannot succeed."


class Dice(NamedTuple):
    """Such as 1D8+1. A negative number of dice is taken away. The bounds are for those that a save's events hold."""

    number: Annotated[int, Meta(ge=-10 * MOST_DICE, le=10 * MOST_DICE)] = 0
    sides: Annotated[int, Meta(ge=0, le=MOST_SIDES)] = 0
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        written = "".join(text.lower().split())
        match = _WRITTEN.fullmatch(written)
        if not written or not match:
            raise ValueError(f'"{text}" is not a roll such as 1D8+1')
        sign, number, sides, plus = match.groups()
        if sides is None:
            return cls(plus=int(plus))
        if not (1 <= int(number or 1) <= MOST_DICE and 1 <= int(sides) <= MOST_SIDES):
            raise ValueError(f'"{text}" is past the limit of 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides')
        return cls(int(sign + (number or "1")), int(sides), int(plus or 0))

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}D{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    def maximised(self, number: int) -> "Dice":
        """With that many of the dice at their highest."""
        return Dice(self.number - number, self.sides, self.plus + number * self.sides)

    @property
    def signed(self) -> str:
        return str(self) if str(self).startswith("-") else f"+{self}"

    @property
    def highest(self) -> int:
        return self.plus + (self.number * self.sides if self.number > 0 else self.number)

    @property
    def average(self) -> float:
        return self.plus + self.number * (self.sides + 1) / 2


@cache
def chances(dice: Dice) -> dict[int, float]:
    """The chance of each total."""
    totals = {dice.plus: 1.0}
    faces = {face if dice.number > 0 else -face: 1 / dice.sides for face in range(1, dice.sides + 1)}
    for _ in range(abs(dice.number)):
        totals = summed(totals, faces)
    return totals


def summed(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    """The chances for the sum of two independent rolls."""
    if len(one) * len(other) > _SLOW_SUM:
        return _convolved(one, other)
    totals: dict[int, float] = defaultdict(float)
    for first, chance in one.items():
        for second, other_chance in other.items():
            totals[first + second] += chance * other_chance
    return dict(totals)


def _convolved(*rolls: dict[int, float]) -> dict[int, float]:
    one, other = [np.bincount(np.fromiter(roll, int) - min(roll), list(roll.values())) for roll in rolls]
    totals = enumerate(np.convolve(one, other).tolist(), sum(map(min, rolls)))
    return {total: chance for total, chance in totals if chance}


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


class SeededDice:
    """A seed and a position settle every die to come, so reloading cannot change them."""

    def __init__(self, seed: int, position: int = 0) -> None:
        self.seed, self.position = seed, position
        # Of Python's generator, only random() is promised to give the same numbers in every version.
        self._next = random.Random(seed).random
        for _ in range(position):
            self._next()

    def roll(self, roll: Roll) -> int:
        self.position += roll.dice
        if roll.dice == 1:
            return int(self._next() * roll.sides) + 1
        return sum(int(self._next() * roll.sides) + 1 for _ in range(roll.dice))
