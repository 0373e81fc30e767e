"""How a percentile roll is graded."""

from functools import cache
from typing import NamedTuple

from game.rules.ranks.model.edition import Edition

FUMBLE, FAILURE, SUCCESS, SPECIAL, CRITICAL = range(5)
GRADES = ("fumble", "failure", "success", "special", "critical")


class Test(NamedTuple):
    roll: int
    grade: int

    @property
    def succeeded(self) -> bool:
        return self.grade >= SUCCESS


def grade(edition: Edition, roll: int, skill: int, *, is_hopeless: bool = False) -> int:
    """A skill `is_hopeless` if it was 0 before any modifier."""
    skill = max(skill, 0)
    fumbles = 5 - max(skill - 1, 0) // 20 if edition.has_old_results else (100 - skill) // 20
    if roll > 100 - max(fumbles, 1):
        return FUMBLE
    if roll >= 96 or (is_hopeless and roll > skill):
        return FAILURE
    if roll <= max(skill // 20, 1):
        return CRITICAL
    if roll <= skill // 5:
        return SPECIAL
    return SUCCESS if roll <= skill or (edition.has_old_results and roll <= 5) else FAILURE


@cache
def grade_chances(edition: Edition, skill: int, is_hopeless: bool = False) -> tuple[float, ...]:
    """By grade."""
    grades = [grade(edition, roll, skill, is_hopeless=is_hopeless) for roll in range(1, 101)]
    return tuple(grades.count(one) / 100 for one in range(len(GRADES)))


@cache
def highest_success(edition: Edition, skill: int, is_hopeless: bool = False) -> int:
    """It differs from a very high or very low skill, since some rolls always fail or succeed."""
    return round(100 * sum(grade_chances(edition, skill, is_hopeless)[SUCCESS:]))


def resistance(active: int, passive: int) -> int:
    """The chance in a hundred that one score overcomes another."""
    return min(max(50 + 5 * (active - passive), 5), 95)
