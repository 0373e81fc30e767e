"""The fights that the benchmarks play."""

import random
from math import isqrt
from pathlib import Path
from typing import NamedTuple

from game.engine.ruleset import Scenario
from game.scenario.reader import read_scenario

SIDES = ("Red", "Blue")


class _Troops(NamedTuple):
    plain: str
    mixed: tuple[str, ...]  # every mixed force has one of the first two


_TROOPS = {
    "grid": _Troops(
        "swordsman",
        ("swordsman", "spearman", "archer", "berserker", "halberdier", "orc", "skirmisher", "crossbowman", "mage"),
    ),
    "ranks": _Troops(
        "swordsman",
        ("swordsman", "hoplite", "archer", "barbarian", "halberdier", "duellist", "skirmisher", "shaman", "war priest"),
    ),
    "modern": _Troops(
        "police officer",
        ("police officer", "soldier", "gangster", "marksman", "enforcer", "guerrilla", "riot officer", "occultist"),
    ),
    "arc": _Troops(
        "soldier", ("soldier", "militiaman", "archer", "axeman", "knight", "skirmisher", "cutthroat", "wrestler")
    ),
}


def _mirrored(rules: str, troops: list[str], rows: list[str], gap: int) -> Scenario:
    """Two lines that are each other's image under a half turn."""
    width, height = len(rows[0]), len(rows)
    left, top = (width - gap) // 2, (height - len(troops)) // 2
    figures = []
    for number, like in enumerate(troops):
        x, y = left, top + number
        for side, at in zip(SIDES, ([x, y], [width - 1 - x, height - 1 - y]), strict=True):
            figures.append({"name": f"{side} {number + 1}", "side": side, "like": like, "at": at})
    return read_scenario({"rules": rules, "map": {"rows": rows}, "figures": figures}, Path("benchmark"))


def reference(rules: str = "grid") -> Scenario:
    """Four a side on 20x20, with sword and shield or with pistols."""
    return _mirrored(rules, [_TROOPS[rules].plain] * 4, ["." * 20] * 20, gap=14)


def crowd(figures: int, rules: str = "grid") -> Scenario:
    """The reference fight with longer lines, on a map that is as much deeper."""
    return _mirrored(rules, [_TROOPS[rules].plain] * (figures // 2), ["." * 20] * (figures // 2 + 16), gap=14)


def mixed_arms(seed: int, rules: str = "grid", times: int = 1) -> Scenario:
    """The same four figures of different arms on each side, among trees, scrub and low walls.

    `times` multiplies both the figures and the map's area.
    """
    chance, width = random.Random(seed), 20 * isqrt(times)
    left = (width - 14) // 2
    north = [
        "".join(
            "." if x in (left, width - 1 - left) else chance.choices(".t:o", (88, 4, 5, 3))[0] for x in range(width)
        )
        for _ in range(140 * times // width)
    ]
    rows = north + [row[::-1] for row in reversed(north)]
    arms = _TROOPS[rules].mixed
    return _mirrored(rules, [chance.choice(arms[:2]), *chance.sample(arms[1:], 3)] * times, rows, gap=14)
