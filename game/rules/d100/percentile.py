"""Percentile tests: grades, opposed tests and skills over 100."""

from typing import NamedTuple

from game.rules.common.arithmetic import divide

FUMBLE, FAILURE, SUCCESS, CRITICAL = range(4)
GRADES = ("fumble", "failure", "success", "critical")


class Modifier(NamedTuple):
    label: str
    amount: int
    rule: str


class Skill(NamedTuple):
    name: str
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        total = self.base
        for modifier in self.modifiers:
            total += modifier.amount
        return total

    def plus(self, label: str, amount: int, rule: str) -> "Skill":
        return Skill(self.name, self.base, (*self.modifiers, Modifier(label, amount, rule))) if amount else self

    def lowered(self, excess: int) -> "Skill":
        return self.plus("skill over 100", -excess, "over-100")


class Test(NamedTuple):
    roll: int
    grade: int
    skill: int
    excess: int = 0  # by which the skill topped 100 before anything was taken off for that

    @property
    def succeeded(self) -> bool:
        return self.grade >= SUCCESS


def critical_range(skill: int) -> int:
    return max(divide(skill, 10), 1)


def highest_success(skill: int) -> int:
    return min(max(skill, 5), 95)


def grade(roll: int, skill: int) -> int:
    if roll >= 96:
        return FUMBLE if roll == 100 or (roll == 99 and skill < 100) else FAILURE
    if roll <= critical_range(skill):
        return CRITICAL
    return SUCCESS if roll <= highest_success(skill) else FAILURE


def chance_of_success(skill: int) -> float:
    return sum(grade(roll, skill) >= SUCCESS for roll in range(1, 101)) / 100


def excess(*skills: int) -> int:
    """What everyone in an opposed test loses."""
    return max(0, max(skills) - 100)


def resisting_excess(skill: int, against: Test) -> int:
    """What comes off a skill that resists an earlier roll."""
    return max(excess(skill), against.excess)


def opposed(one: Test, other: Test) -> int | None:
    """1 if `one` wins, -1 if `other` does, 0 if both fail, and None if a coin must settle it."""
    if not one.succeeded and not other.succeeded:
        return 0
    mine, theirs = (one.grade, one.roll, one.skill), (other.grade, other.roll, other.skill)
    return None if mine == theirs else 1 if mine > theirs else -1


def is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100
