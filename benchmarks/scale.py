"""Time and memory at ten times the usual map area and figure count: `python -m benchmarks.scale [RULES ...]`.

Each battle is played by `quick` in a process of its own. Times are processor time.
"""

import multiprocessing
import resource
import sys
import time
from pathlib import Path
from statistics import quantiles

from benchmarks.fights import mixed_arms
from game import Battle, Question, computer
from game.files import saves
from game.rules import RULESETS

STRONG_DECISIONS = 10  # in each of the first two rounds


def measure(rules: str, times: int) -> str:
    scenario = mixed_arms(1, rules, times)
    battle, decisions, pondered = Battle(scenario, 1), [], []
    quick, strong = computer("quick", battle), computer("strong", battle)
    while isinstance(question := battle.question, Question):
        view = battle.view(question.side)
        if len(pondered) < STRONG_DECISIONS * min(battle.state.round, 2):
            began = time.process_time()
            strong.decide(view, question)
            pondered.append(time.process_time() - began)
        began = time.process_time()
        battle.answer(quick.decide(view, question))
        decisions.append(time.process_time() - began)
    began = time.process_time()
    saves.decode(saves.encode(battle), Path("benchmark"))
    saving = time.process_time() - began
    board = scenario.start.board.map
    cells = (
        f"`{rules}`",
        f"{len(scenario.start.figures)} on {board.width} x {board.height}",
        f"{sum(decisions):.1f} s",
        f"{1000 * quantiles(decisions, n=20)[-1]:.0f} ms",
        f"{max(pondered):.2f} s",
        f"{saving:.2f} s",
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB",
    )
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print("| Rules | Figures | The battle | `quick`, 95% | `strong`, worst | Save and load | Memory |")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in sys.argv[1:] or RULESETS:
            for size in (1, 10):
                print(pool.apply(measure, (name, size)), flush=True)
