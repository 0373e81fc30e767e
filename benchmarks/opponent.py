"""The rules' speed and the computer's strength: `python -m benchmarks.opponent [MEASURE ...]`.

Needs `pip install -e ".[benchmarks]"`. Times are processor time, but for the batch, which is by the clock.
"""

import multiprocessing
import random
import resource
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles

import chess

from benchmarks.fights import SIDES, crowd, mixed_arms, reference
from game import Battle, Question, computer, load_scenario, simulate
from game.bot.simulation import play_one
from game.bot.tally import interval
from game.engine.ruleset import Scenario
from game.files.scenarios import read_scenario, shipped


def report(measure: str, found: str, target: str, is_met: bool) -> None:
    print(f"{'met   ' if is_met else 'MISSED'} {measure}: {found} (target: {target})", flush=True)


def random_play() -> None:
    scenario, chance = reference(), random.Random(1)
    play_one(scenario, dict.fromkeys(SIDES, "random"), 0, 0)
    answers = moves = 0
    ours = theirs = 0.0
    for number in range(20):  # turn and turn about, so that both meet the same machine
        began = time.process_time()
        answers += play_one(scenario, dict.fromkeys(SIDES, "random"), 1, number).answered
        between = time.process_time()
        for _ in range(10):
            board = chess.Board()
            while board.ply() < 200 and (legal := list(board.legal_moves)):
                board.push(chance.choice(legal))
                moves += 1
        ours, theirs = ours + between - began, theirs + time.process_time() - between
    ratio = answers / ours / (moves / theirs)
    report(
        "random play",
        f"{answers / ours:,.0f} answers a second, python-chess {moves / theirs:,.0f}: {ratio:.2f}x",
        "1x",
        ratio >= 1,
    )


def batch() -> None:
    began = time.perf_counter()
    found = simulate(reference(), 1000, seed=1, jobs=2)
    seconds = time.perf_counter() - began
    usage = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    megabytes = max(one.ru_maxrss for one in usage) / 1024
    report("1,000 reference fights on two cores", f"{seconds:.0f} s", "60 s", seconds < 60)
    report("memory of the largest process", f"{megabytes:.0f} MB", "200 MB", megabytes < 200)
    report("of those, fights that reach the round limit", str(found["draws"]), "under 10", found["draws"] < 10)


def _duel(job: tuple[str, str, bool, int]) -> str:
    """Each scenario is played twice, with the sides swapped."""
    level, other, is_mixed, number = job
    side = SIDES[number % 2]
    scenario = mixed_arms(1000 + number // 2) if is_mixed else reference()
    outcome = play_one(scenario, {one: level if one == side else other for one in SIDES}, 2, number).outcome
    return "draws" if not outcome or not outcome.winner else "wins" if outcome.winner == side else "losses"


def _match(level: str, other: str, is_mixed: bool, fights: int, target: float) -> None:
    with multiprocessing.Pool() as pool:
        score = Counter(pool.imap_unordered(_duel, [(level, other, is_mixed, number) for number in range(fights)]))
    low, high = interval(score["wins"], fights)
    found = f"{score['wins'] / fights:.1%} of {fights} ({low:.0%} to {high:.0%}), {score['draws']} drawn"
    report(f"{level} against {other}", found, f"{target:.0%}", score["wins"] >= target * fights)


def quick() -> None:
    _match("quick", "random", False, 1000, 0.97)


def strong() -> None:
    _match("strong", "quick", True, 200, 0.6)


def _decision_times(scenario: Scenario, level: str, seed: int, most: int) -> list[float]:
    """Each includes the rules' work to put the next question."""
    battle, times = Battle(scenario, seed), []
    player = computer(level, battle)
    while isinstance(question := battle.question, Question) and len(times) < most:
        began = time.process_time()
        battle.answer(player.decide(battle.view(question.side), question))
        times.append(time.process_time() - began)
    return times


def _with_walled_in_enemy(scenario: Scenario) -> Scenario:
    """The same, with one more enemy in a cell of bars added at the map's corner."""
    document, board = dict(scenario.document), scenario.start.board.map
    ground = {"rows": [row + "." for row in board.rows], "heights": [row + "0" for row in board.heights]}
    bars = [[board.width, 0, board.width, board.height]]
    document["map"] = document["map"] | {key: rows for key, rows in ground.items() if rows}
    document["map"]["windows"] = [*document["map"].get("windows", []), *bars]
    prisoner = {
        "name": "Prisoner",
        "side": list(scenario.start.terms.sides)[-1],
        "at": [board.width, 0],
        "like": "levy",
    }
    return read_scenario(document | {"figures": [*document["figures"], prisoner]}, Path("benchmark"))


def thinking() -> None:
    scenarios = {name: load_scenario(name) for name in shipped()}
    largest = {
        max(scenarios, key=lambda name: len(scenarios[name].start.figures)),
        max(scenarios, key=lambda name: scenarios[name].start.board.metres.size),
        "the-crypt",  # the most doors and spells
    }
    for name in sorted(largest):
        for note, scenario in (
            ("", scenarios[name]),
            (", with an unreachable enemy", _with_walled_in_enemy(scenarios[name])),
        ):
            times = _decision_times(scenario, "strong", 1, 300)
            most, worst = quantiles(times, n=20)[-1], max(times)
            report(
                f"strong on {name}{note}",
                f"95% under {most:.2f} s, worst {worst:.2f} s",
                "0.5 s, 2 s",
                most < 0.5 and worst < 2,
            )


def scaling() -> None:
    mean = {}
    for figures, battles in ((10, 20), (100, 2)):
        scenario = crowd(figures)
        _decision_times(scenario, "quick", 0, 300)
        times = [one for seed in range(battles) for one in _decision_times(scenario, "quick", seed + 1, 100_000)]
        mean[figures] = 1000 * sum(times) / len(times)
    ratio = mean[100] / mean[10]
    report(
        "a quick decision, 10 and 100 figures", f"{mean[10]:.2f} and {mean[100]:.2f} ms: {ratio:.1f}x", "3x", ratio <= 3
    )


def balance() -> None:
    stalled = total = 0
    for name in shipped():
        scenario = load_scenario(name)
        found = simulate(scenario, 200, seed=1, jobs=2)
        rates = {side: odds["rate"] for side, odds in found["win_rates"].items()}
        if len(rates) == 2:
            shares = ", ".join(f"{side} {rate:.1%}" for side, rate in rates.items())
            report(name, shares, "35 to 65%", all(0.35 <= rate <= 0.65 for rate in rates.values()))
        if not any(orders.outlast for orders in scenario.start.terms.sides.values()):
            stalled, total = stalled + found["draws"], total + found["battles"]
    report("shipped battles that are drawn", f"{stalled} of {total}", "under 1%", stalled < total / 100)


MEASURES = {measure.__name__: measure for measure in (batch, random_play, quick, strong, thinking, scaling, balance)}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or MEASURES:
        MEASURES[wanted]()
