"""A figure's characteristics and hit locations, and how the numbers that follow from them can be overridden."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from game.engine.dice import Dice

VITAL_KINDS = ("head", "chest", "abdomen", "swarm")  # of hit location
_MOST_MODIFIER_STEPS = 110


class Stats(NamedTuple):
    """The seven characteristics. The defaults are those of an average human."""

    STR: int = 11
    CON: int = 11
    SIZ: int = 13  # 0 stands for under 1
    INT: int = 13
    POW: int = 11
    DEX: int = 11
    CHA: int = 11


class Body:
    """A base class for profiles, which finds hit locations. A location's number is its index in `parts`."""

    parts: Sequence[Any]  # each has a `name` and a `kind`

    @cached_property
    def arms(self) -> tuple[int, ...]:
        """Return the numbers of the locations that can hold things, the right arm first."""
        return self.parts_of("arm")

    def parts_of(self, kind: str) -> tuple[int, ...]:
        """Return the numbers of the hit locations of one kind, such as "leg"."""
        return tuple(number for number, part in enumerate(self.parts) if part.kind == kind)

    def part_named(self, name: str | None) -> int:
        """Return the number of the hit location that has this name."""
        return next(number for number, part in enumerate(self.parts) if part.name == name)

    def hit_points_by_part(self, stated: Sequence[int], usual: Callable[[str], int]) -> tuple[int, ...]:
        """Return each location's stated hit points, or `usual(kind)` where none or 0 is stated."""
        stated = stated or (0,) * len(self.parts)
        return tuple(own or usual(part.kind) for part, own in zip(self.parts, stated, strict=True))


def nearest_modifier_step(modifier: Dice, modifier_at: Callable[[int], Dice]) -> int:
    """Return the step of a table of damage modifiers whose average is nearest to that of this modifier."""
    return min(range(_MOST_MODIFIER_STEPS), key=lambda step: abs(modifier_at(step).average - modifier.average))


def with_part_set(by_part: Iterable[int], part: int, value: int) -> tuple[int, ...]:
    """Return a copy of `by_part`, which has a number for each hit location, with that of `part` set to `value`."""
    return tuple(value if number == part else old for number, old in enumerate(by_part))
