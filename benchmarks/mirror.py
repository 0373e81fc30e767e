"""Mirror battles: the side that the file lists first must win 45 to 55% of those that are decided.

Both sides have the same figures, and stand as each other's reflection. The first side is on the left, so a bias to
either hand shows here too.
"""

import argparse
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.fights import SIDES
from game.bot.simulation import play_batch
from game.engine.ruleset import Scenario
from game.scenario.reader import read_scenario

FAIR = (0.45, 0.55)
SIZES = (1, 3, 5)
ARMS = ("foot", "mounted", "missiles")
_TROOPS: dict[str, tuple[dict[str, Any], ...]] = {  # in the order of ARMS
    "grid": ({"like": "swordsman"}, {"like": "lancer"}, {"like": "archer"}),
    "ranks": ({"like": "swordsman"}, {"like": "lancer"}, {"like": "archer"}),
    "modern": (
        {"like": "civilian", "weapons": ["club"], "skills": {"combat": 60}},
        {"like": "biker"},
        {"like": "police officer"},
    ),
    "arc": ({"like": "soldier"}, {"like": "cavalier"}, {"like": "archer"}),
}
_WIDTH, _MARGIN = 16, 2


def mirror(rules: str, arms: str, size: int) -> Scenario:
    troops = _TROOPS[rules][ARMS.index(arms)]
    spacing = 2 if arms == "mounted" else 1
    rows = ["." * _WIDTH] * (size * spacing + 2 * _MARGIN)

    def battle(right: int) -> Scenario:
        figures = [
            troops | {"name": f"{side} {number + 1}", "side": side, "at": [x, _MARGIN + number * spacing]}
            for side, x in zip(SIDES, (_MARGIN, right), strict=True)
            for number in range(size)
        ]
        return read_scenario({"rules": rules, "map": {"rows": rows}, "figures": figures}, Path("mirror"))

    width = next(iter(battle(_WIDTH // 2).start.figures.values())).base.width
    return battle(_WIDTH - _MARGIN - width)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=_TROOPS, default=list(_TROOPS))
    parser.add_argument("--arms", nargs="+", choices=ARMS, default=ARMS)
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, help="figures a side")
    parser.add_argument("--count", type=int, default=1000, help="fights for each case")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    print("| Rules | Arms | A side | First wins | Second wins | Draws | First's share | Mean rounds | Verdict |")
    print("|---|---|--:|--:|--:|--:|--:|--:|---|")
    missed = 0
    for rules, arms, size in product(args.rules, args.arms, args.sizes):
        levels = dict.fromkeys(SIDES, "quick")
        fights = list(play_batch(mirror(rules, arms, size), levels, args.count, args.seed, args.jobs))
        wins = Counter(fight.winner for fight in fights)
        first, second = (wins[side] for side in SIDES)
        share, rounds = first / max(first + second, 1), sum(fight.rounds for fight in fights) / len(fights)
        is_fair = FAIR[0] <= share <= FAIR[1]
        missed += not is_fair
        cells = rules, arms, size, first, second, wins[None], f"{share:.1%}", f"{rounds:.1f}"
        print("|", " | ".join(map(str, (*cells, "even" if is_fair else "UNEVEN"))), "|", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
