"""The stats, and the numbers and options that a scenario may replace."""

from collections.abc import Mapping
from typing import NamedTuple

BEST_SCORE = 10
MAIN_STATS = {"BU": "Build", "CO": "Control", "IN": "Intellect", "EM": "Empathy"}
PARENTS = {
    "Endurance": "BU", "Vigour": "BU", "Accuracy": "CO", "Agility": "CO",
    "Erudition": "IN", "Reasoning": "IN", "Presence": "EM",
}  # fmt: skip
STATS = (*MAIN_STATS, *PARENTS)
BODILY = ("BU", "CO")  # damage comes off these


class Numbers(NamedTuple):
    """The numbers that a scenario may replace. assets/rules/arc/numbers.toml explains each."""

    dice: tuple[int, ...]
    metres: tuple[int, ...]
    heavy_level: int
    defences: int
    prone: int
    stunned_turns: int
    low_cover: int
    earshot: int
    thresholds: Mapping[str, int]
    checks: Mapping[str, str]
    pairs: Mapping[str, str]
    armour: Mapping[str, int]
    stun: Mapping[str, int]
    notice: Mapping[str, int]

    def threshold(self, check: str) -> int:
        """Return the total that a kind of check, such as "silence", has to beat."""
        return self.thresholds[self.checks[check]]


class Options(NamedTuple):
    heavy_blows: bool = False
    strict_defence: bool = True
