"""How scores out of ten stand to the percentile scale, for imported creatures and for a change of ruleset."""

from collections.abc import Iterable
from math import ceil
from statistics import mean

# The percentile characteristics from which each main stat is taken.
SOURCES = {"BU": ("STR", "CON", "SIZ"), "CO": ("DEX",), "IN": ("INT",), "EM": ("POW", "CHA")}
CHARACTERISTIC, PERCENT, ARMOUR = 2.2, 10, 1.5  # what one point of a stat, a skill and armour is worth
LARGEST_SIZ = (7, 20, 50)  # of each size but the last


def stat_from(characteristics: Iterable[int]) -> int:
    """Return the score for the mean of these percentile characteristics. A human's 11 becomes 5."""
    return round(mean(characteristics) / CHARACTERISTIC)


def armour_level(points: float) -> int:
    """Return the level of armour for this mean of armour points."""
    return ceil(points / ARMOUR)


def size_from(siz: int) -> int:
    """Return the place in SIZES of a figure with this percentile SIZ."""
    return sum(siz > largest for largest in LARGEST_SIZ)
