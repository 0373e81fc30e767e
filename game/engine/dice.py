"""Dice. The rules never roll: they ask for a roll, and the battle's dice, a script or a player answers."""

import random
import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from game.schema.reading import LONGEST_QUOTE, as_whole, quoted

MOST_DICE, MOST_SIDES = 100, 100
_MOST_ADDED = 1000  # to a roll
_SLOW_SUM = 5000  # pairs of totals
_TERM = re.compile(r"([+-]?)(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))")

# These bounds are for the dice that a save's events hold.
_Number = Annotated[int, Meta(ge=-10 * MOST_DICE, le=10 * MOST_DICE)]
_Sides = Annotated[int, Meta(ge=0, le=MOST_SIDES)]


class Roll(NamedTuple):
    """A request for the total of some dice."""

    purpose: str
    figure: str
    sides: int
    dice: int = 1
    at_most: int | None = None  # the highest total that succeeds, where a low roll is wanted

    def allows(self, total: int) -> bool:
        """Say whether the dice could come to this total."""
        return self.dice <= total <= self.dice * self.sides

    @property
    def needs(self) -> str:
        """Return a sentence that says what the roll succeeds on, or "" if it has no such number."""
        if self.at_most is None:
            return ""
        return f" It succeeds on {self.at_most} or less." if self.at_most >= self.dice else " It cannot succeed."


class Dice(NamedTuple):
    """A roll as it is written, such as 1D8+1 or 1D8+1D4. A negative number of dice is taken away.

    `number` and `sides` are only the first dice written, so rules read `groups` or `added`.
    """

    number: _Number = 0
    sides: _Sides = 0
    plus: int = 0
    more: Annotated[tuple[tuple[_Number, _Sides], ...], Meta(max_length=MOST_DICE)] = ()

    @classmethod
    def of(cls, groups: Iterable[tuple[int, int]], plus: int = 0) -> "Dice":
        """Build a roll from pairs of a number of dice and their sides, and a number to add."""
        first, *more = [(number, sides) for number, sides in groups if number] or [(0, 0)]
        return cls(*first, plus, tuple(more))

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read a roll such as "1D8+1". Raise ValueError if it is not one, or has too many dice or sides."""
        written = "".join(text.lower().split())
        terms = [_TERM.fullmatch(term) for term in re.split(r"(?<=.)(?=[+-])", written)]
        groups = [(int(term[1] + (term[2] or "1")), int(term[3])) for term in terms if term and term[3]]
        if not all(terms) or (len(terms) > 1 and not groups):  # "2-12" is a range of totals, not -10
            raise ValueError(f'"{text}" is not a roll such as 1D8+1')
        is_too_many = sum(abs(number) for number, _ in groups) > MOST_DICE
        if is_too_many or not all(number and 1 <= sides <= MOST_SIDES for number, sides in groups):
            raise ValueError(f'"{text}" is past the limit of 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides')
        return cls.of(groups, sum(int(term[0]) for term in terms if term and term[4]))

    def __str__(self) -> str:
        terms = [f"{number:+}D{sides}" for number, sides in self.groups] + [f"{self.plus:+}"] * bool(self.plus)
        return "".join(terms).removeprefix("+") or "0"

    @property
    def groups(self) -> tuple[tuple[int, int], ...]:
        """Return the number and sides of each kind of dice, in the order written."""
        return ((self.number, self.sides), *self.more) if self.number else ()

    @property
    def added(self) -> list[int]:
        """Return the sides of each die that is added, and not taken away, from the smallest to the largest."""
        return sorted(sides for number, sides in self.groups for _ in range(number))

    def without(self, dice: Iterable[int]) -> "Dice":
        """Return the roll with some of its added dice left out, each given by its sides."""
        left, groups = Counter(dice), []
        for number, sides in self.groups:
            taken = min(max(number, 0), left[sides])
            left[sides] -= taken
            groups.append((number - taken, sides))
        return Dice.of(groups, self.plus)

    def maximised(self, number: int) -> "Dice":
        """Return the roll with so many of its dice fixed at their highest face, the largest dice first."""
        largest = self.added[::-1][:number]
        return self.without(largest)._replace(plus=self.plus + sum(largest))

    def times(self, factor: int) -> "Dice":
        """Return the sum of so many of this roll."""
        return Dice.of(((number * factor, sides) for number, sides in self.groups), self.plus * factor)

    @property
    def signed(self) -> str:
        """Return the roll as text that starts with + or -."""
        return str(self) if str(self).startswith("-") else f"+{self}"

    @property
    def highest(self) -> int:
        """Return the highest possible total."""
        return self.plus + sum(number * sides if number > 0 else number for number, sides in self.groups)

    @property
    def average(self) -> float:
        """Return the average total."""
        first = self.plus + self.number * (self.sides + 1) / 2
        return first + sum(number * (sides + 1) / 2 for number, sides in self.more) if self.more else first


def as_dice(value: object) -> Dice:
    """Read a value from a file, either a whole number or text such as "1D8+1", as a roll."""
    if not isinstance(value, str):
        return Dice(plus=as_whole(value, -_MOST_ADDED, _MOST_ADDED))
    if len(value) > LONGEST_QUOTE or re.search(r"\d\s+\d", value):  # "1d8 1" is not 1D81
        raise ValueError(f"{quoted(value)} is not a roll such as 1D8+1")
    dice = Dice.parse(value.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-"))
    if abs(dice.plus) > _MOST_ADDED:
        raise ValueError(f"{quoted(value)} is past the limit of {_MOST_ADDED:,} points added or taken away")
    return dice


@cache
def chances(dice: Dice) -> dict[int, float]:
    """Return the chance of each total that the roll can come to."""
    totals = {dice.plus: 1.0}
    for number, sides in dice.groups:
        faces = {face if number > 0 else -face: 1 / sides for face in range(1, sides + 1)}
        for _ in range(abs(number)):
            totals = summed(totals, faces)
    return totals


def summed(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    """Return the chance of each total of two independent rolls added together, given the chances of each."""
    if len(one) * len(other) > _SLOW_SUM:
        return _convolved(one, other)
    totals: dict[int, float] = defaultdict(float)
    for first, chance in one.items():
        for second, other_chance in other.items():
            totals[first + second] += chance * other_chance
    return dict(totals)


def _convolved(*rolls: dict[int, float]) -> dict[int, float]:
    """Return the same as `summed`, by a method that is faster for rolls with many totals."""
    one, other = [np.bincount(np.fromiter(roll, int) - min(roll), list(roll.values())) for roll in rolls]
    totals = enumerate(np.convolve(one, other).tolist(), sum(map(min, rolls)))
    return {total: chance for total, chance in totals if chance}


def fresh_seed() -> int:
    """Return a random seed for a new battle's dice."""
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
        """Roll the dice that are asked for, and return their total."""
        self.position += roll.dice
        if roll.dice == 1:
            return int(self._next() * roll.sides) + 1
        return sum(int(self._next() * roll.sides) + 1 for _ in range(roll.dice))
