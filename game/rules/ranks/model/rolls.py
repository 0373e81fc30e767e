"""How a percentile roll is graded."""

from functools import cache
from typing import NamedTuple

from game.rules.ranks.model.edition import Edition

FUMBLE, FAILURE, SUCCESS, SPECIAL, CRITICAL = range(5)
GRADES = ("fumble", "failure", "success", "special", "critical")


class Test(NamedTuple):
    """The roll that was made against a skill, and its grade."""

    roll: int
    grade: int

    @property
    def succeeded(self) -> bool:
        """Say whether the grade is a success or better."""
        return self.grade >= SUCCESS


def grade(edition: Edition, roll: int, skill: int, *, is_hopeless: bool = False) -> int:
    """Return the grade of a D100 roll, FUMBLE to CRITICAL. A skill `is_hopeless` if it was 0 before modifiers."""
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
    """Return the chance of each grade at this skill, from FUMBLE to CRITICAL."""
    grades = [grade(edition, roll, skill, is_hopeless=is_hopeless) for roll in range(1, 101)]
    return tuple(grades.count(one) / 100 for one in range(len(GRADES)))


@cache
def highest_success(edition: Edition, skill: int, is_hopeless: bool = False) -> int:
    """Return the highest roll that succeeds, allowing for the rolls that always fail or succeed."""
    return round(100 * sum(grade_chances(edition, skill, is_hopeless)[SUCCESS:]))


def resistance_chance(active: int, passive: int) -> int:
    """Return the chance in a hundred that the active score overcomes the passive one."""
    return min(max(50 + 5 * (active - passive), 5), 95)
