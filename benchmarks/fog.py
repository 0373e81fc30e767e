"""How battles under fog end between quick computer players, and how long they take to play.

python -m benchmarks.fog [BATTLES] [RULES ...]
"""

import sys
import time
from collections import Counter
from pathlib import Path

from game.board.generator import KINDS, generate
from game.bot.simulation import play_one
from game.engine.ruleset import Scenario
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset

WIDTH, HEIGHT = 32, 20


def fog_scenario(rules: str, seed: int) -> Scenario:
    """Return three figures against three, at opposite corners of a generated map."""
    map = generate(KINDS[seed % len(KINDS)], WIDTH, HEIGHT, seed)
    rows = map["rows"].split()
    floor = sorted(((x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in ".,;_"), key=sum)
    stock = list(load_ruleset(rules).setup.stock)[:3]
    figures = [
        {"name": f"{side} {like}", "side": side, "like": like, "at": list(at)}
        for side, squares in (("Red", floor), ("Blue", floor[::-1]))
        for like, at in zip(stock, squares, strict=False)
    ]
    return read_scenario({"rules": rules, "fog": True, "map": map, "figures": figures}, Path("fog"))


def main(battles: int, rulesets: list[str]) -> None:
    for rules in rulesets:
        scenarios = [fog_scenario(rules, seed) for seed in range(battles)]
        totals, began = Counter[str](), time.process_time()
        for seed, scenario in enumerate(scenarios):
            battle = play_one(scenario, {"Red": "quick", "Blue": "quick"}, 0, seed)
            totals.update(wins=bool(battle.outcome and battle.outcome.winner), rounds=battle.state.round)
        seconds = (time.process_time() - began) / battles
        rounds = totals["rounds"] / battles
        print(f"{rules}: {totals['wins']} of {battles} won, in {rounds:.1f} rounds and {seconds:.2f} s each")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40, sys.argv[2:] or list(RULESETS))
