"""The keys of a figure and of [options], and the numbers that a scenario may replace."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from game.engine.ruleset import Entry
from game.rules.arc.model.numbers import BEST_SCORE, MAIN_STATS, PARENTS, Numbers, Options
from game.rules.arc.model.state import SIZES
from game.rules.common.figure_keys import SPECIES
from game.schema.keys import Key, choice, flag, number, read_inner_table, several, with_defaults_from
from game.schema.reading import Table, as_whole

AVERAGE = 5  # a human's score
FREE_LOAD = 3  # items, besides one for each point of Build

_TRAITS = {
    "beast": "Has no hands.",
    "mount": "A friend may ride it.",
    "war mount": "A mount that never shies.",
}
TRAITS = several("traits", "trait", _TRAITS)
SIZE = choice("size", "Size", SIZES, "Larger is easier to hit and harder to hurt.", default="medium")
MOV = number("mov", "Move, metres", 0, 0, 100, "If not by Control.")
SHEET = (MOV, SPECIES)  # each is read into the attribute of Sheet that has its name, and written for a survivor
_USES = {
    "Vigour": "Heavy weapons, brawling and wrestling.",
    "Accuracy": "Shooting.",
    "Agility": "Light weapons, dodging and riding, and how late it declares.",
    "Reasoning": "Noticing an enemy.",
}
# 1D8+2 is a D10 with ones and twos rolled again.
MAIN_STAT_KEYS = [
    number(short, f"{name} ({short})", AVERAGE, 1, BEST_SCORE, within="stats", roll="1D8+2")
    for short, name in MAIN_STATS.items()
]

OPTIONS = with_defaults_from(
    Options(),
    flag("heavy_blows", "Heavy blows", "A weapon's level is added to damage twice."),
    flag("strict_defence", "Strict defence", "A figure that attacks has only its Agility. Off, it keeps a defence."),
)


def lesser_stat_keys(main_stats: Mapping[str, int]) -> list[Key]:
    """Return the keys of the lesser stats, whose defaults follow from the main ones."""
    hints = {name: f"At most {parent}. {_USES.get(name, '')}".strip() for name, parent in PARENTS.items()}
    return [
        number(name, name, min(AVERAGE, main_stats[parent]), 0, BEST_SCORE, hints[name], within="stats")
        for name, parent in PARENTS.items()
    ]


def skill_key(name: str, default: int = 0, hint: str = "") -> Key:
    """Return one key of a figure's `skills`."""
    return number(name, name.capitalize(), default, 0, BEST_SCORE, hint, within="skills")


COMBAT = skill_key("combat", 0, "For each weapon skill left out.")


def read_numbers(stock: Entry, own: Table) -> Numbers:
    """Return the stock numbers, but for those that the scenario's [numbers] gives."""
    ranges = {
        "heavy_level": (0, BEST_SCORE), "defences": (0, 10), "prone": (-10, 0), "stunned_turns": (1, 10),
        "low_cover": (0, 90), "earshot": (0, 1000),
    }  # fmt: skip
    percent = number("", "", 0, 0, 100)
    tables = {
        "thresholds": percent,
        "checks": choice("", "", tuple(stock["thresholds"]), noun="threshold"),
        "pairs": choice("", "", tuple(PARENTS), noun="stat"),
        "armour": percent.but(high=BEST_SCORE),
        "stun": percent,
        "notice": percent,
    }
    values: dict[str, Any] = {}
    for name, low in ("dice", 2), ("metres", 0):
        values[name] = own.read(name, partial(_as_number_for_each_score, low), tuple(stock[name]))
    values |= {name: own.whole(name, stock[name], low, high) for name, (low, high) in ranges.items()}
    for name, key in tables.items():
        values[name] = read_inner_table(own, name, [key.but(name=row, default=one) for row, one in stock[name].items()])
    own.finish()
    return Numbers(**values)


def _as_number_for_each_score(low: int, value: object) -> tuple[int, ...]:
    """Check that the value lists a number from `low` to 100 for each score from 0 to the best."""
    if not isinstance(value, list) or len(value) != BEST_SCORE + 1:
        raise ValueError(f"this should be a list of {BEST_SCORE + 1} numbers, one for each score from 0")
    return tuple(as_whole(one, low, 100) for one in value)
