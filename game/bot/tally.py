"""Counts the results of a batch of battles."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any

from game.board.base import Square
from game.bot.players import LEVELS
from game.bot.simulation import Summary, play_batch
from game.engine.ruleset import Scenario
from game.schema.reading import known

_Z = NormalDist().inv_cdf(0.975)
FATES = ("wounded", "downed", "killed")


def win_rate_interval(wins: int, battles: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a win rate, which stays valid near 0 and 100%."""
    if not battles:
        return 0.0, 1.0
    middle = (wins + _Z**2 / 2) / (battles + _Z**2)
    spread = _Z * sqrt(wins * (battles - wins) / battles + _Z**2 / 4) / (battles + _Z**2)
    return max(middle - spread, 0.0), min(middle + spread, 1.0)


class Tally:
    def __init__(self, scenario: Scenario) -> None:
        self._start = scenario.start
        self._summaries: list[tuple[str | None, int, int]] = []
        self._rules: Counter[str] = Counter()
        self._fates: dict[str, Counter[str]] = {fate: Counter() for fate in FATES}
        self.falls: Counter[Square] = Counter()  # how many figures went down on each square

    def add(self, summaries: Iterable[Summary]) -> "Tally":
        """Count these battles too, and return the tally."""
        for summary in summaries:
            self._summaries.append((summary.winner, summary.rounds, summary.answers))
            self._rules.update(summary.rules_applied)
            self.falls.update(summary.falls)
            for fate, names in self._fates.items():
                names.update(getattr(summary, fate))
        return self

    def report(self) -> dict[str, Any]:
        """Return the totals, as `simulate --json` prints them. The keys are a public format."""
        battles = len(self._summaries)
        winners = Counter(winner for winner, _, _ in self._summaries)
        rounds = [rounds for _, rounds, _ in self._summaries] or [0]
        sides = self._start.terms.sides

        def per_battle(number: float) -> float:
            return round(number / max(battles, 1), 4)

        return {
            "battles": battles,
            "wins": {side: winners[side] for side in sides},
            "draws": winners[None],
            "win_rates": {
                side: {
                    "rate": per_battle(winners[side]),
                    "interval": [round(end, 4) for end in win_rate_interval(winners[side], battles)],
                }
                for side in sides
            },
            "rounds": {"mean": per_battle(sum(rounds)), "min": min(rounds), "max": max(rounds)},
            "figures": {
                name: {"side": figure.side} | {fate: per_battle(self._fates[fate][name]) for fate in FATES}
                for name, figure in self._start.figures.items()
            },
            "answers": sum(answers for _, _, answers in self._summaries),
            "rules_applied": dict(sorted(self._rules.items())),
        }


def simulate(
    scenario: Scenario, n: int = 100, *, seed: int = 0, jobs: int = 1, levels: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """Play `n` battles and report as `spearpoint simulate --json` does. A side that `levels` leaves out is quick."""
    sides = scenario.start.terms.sides
    if not scenario.is_playable:
        raise ValueError("a battle needs figures on at least two sides")
    chosen = {known(side, sides, "side"): known(level, LEVELS, "level") for side, level in (levels or {}).items()}
    return Tally(scenario).add(play_batch(scenario, dict.fromkeys(sides, "quick") | chosen, n, seed, jobs)).report()
