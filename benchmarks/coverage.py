"""How much of each rule book the shipped scenarios bring into play: `python -m benchmarks.coverage [RULES ...]`.

Both sides answer at random. An entry counts only when an event of a battle cites it.
"""

import argparse
import sys
import textwrap
from collections import Counter

from game.bot.simulation import play_batch
from game.rules import RULESETS
from game.scenario.reader import load_scenario, shipped_scenarios
from game.scenario.rulesets import load_ruleset

TARGETS = {"ranks": 0.9, "modern": 0.9}  # every entry, for the others


def citing(rules: str, count: int, seed: int, jobs: int) -> Counter[str]:
    """For each entry, the battles that cite it, of `count` for each scenario."""
    found: Counter[str] = Counter()
    for scenario in map(load_scenario, shipped_scenarios()):
        if scenario.rules.name == rules:
            levels = dict.fromkeys(scenario.start.terms.sides, "random")
            for battle in play_batch(scenario, levels, count, seed, jobs):
                found.update(battle.rules_applied.keys())
    return found


def report(rules: str, found: Counter[str]) -> bool:
    book, target = load_ruleset(rules).book, TARGETS.get(rules, 1.0)
    used = [name for name, _ in found.most_common() if name in book]
    strays = [name for name in found if name not in book]
    is_met = len(used) >= target * len(book) and not strays
    share = f"{len(used)} of {len(book)} entries, {len(used) / len(book):.0%}"
    print(f"{'met   ' if is_met else 'MISSED'} {rules}: {share} (target: {target:.0%})")
    for heading, names in (
        ("used, in so many battles", [f"{name}={found[name]}" for name in used]),
        ("unused", [name for name in book if name not in found]),
        ("cited, but not in the book", strays),
    ):
        if names:
            text = f"{heading}: {', '.join(names)}"
            print(textwrap.fill(text, 120, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coverage", description=__doc__)
    parser.add_argument("rules", nargs="*", metavar="RULES", help=f"of {', '.join(RULESETS)}; all unless stated")
    parser.add_argument("-n", "--battles", type=int, default=100, help="for each scenario; 100 unless stated")
    parser.add_argument("--seed", type=int, default=1, help="1 unless stated")
    parser.add_argument("--jobs", type=int, default=1, help="processes; 1 unless stated")
    asked = parser.parse_args()
    if unknown := [name for name in asked.rules if name not in RULESETS]:
        parser.error(f"no such ruleset: {unknown[0]} (choose from {', '.join(RULESETS)})")
    if min(asked.battles, asked.jobs) < 1:
        parser.error("--battles and --jobs must be at least 1")
    met = [report(rules, citing(rules, asked.battles, asked.seed, asked.jobs)) for rules in asked.rules or RULESETS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
