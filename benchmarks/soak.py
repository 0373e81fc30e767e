"""Random battles through the checker: `python -m benchmarks.soak [--battles N] [--first N] [--jobs N]`.

A battle's number settles its ruleset, map, figures and play, so `--first N --battles 1` plays a failed one again.
Each lot runs under its own hash seed and repeats the next lot's first battles, which must come out the same.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from game.rules import RULESETS
from tests.checker import check_battle
from tests.generated import odd_figures, random_scenario

LOT, REPEATED = 200, 8
_NAMES = list(RULESETS)


def play(number: int) -> dict[str, object]:
    rules = _NAMES[number % len(_NAMES)]
    level = "quick" if number // len(_NAMES) % 20 == 0 else "random"
    found: dict[str, object] = {"number": number, "rules": rules}
    try:
        battle = check_battle(random_scenario(number, rules, odd_figures(rules)), number, thorough=0.003, level=level)
        assert battle.outcome, "the battle does not end"
    except Exception:
        return found | {"fault": traceback.format_exc(limit=-6)}
    digest = hashlib.sha256(msgspec.json.encode(battle.history)).hexdigest()
    return found | {"answers": battle.answered, "digest": digest}


def play_lot(numbers: range, hash_seed: int) -> list[dict]:
    """In a process of its own, since the hash seed is fixed as Python starts."""
    command = [
        sys.executable,
        "-m",
        "benchmarks.soak",
        "--lot",
        f"--first={numbers.start}",
        f"--battles={len(numbers)}",
    ]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    printed = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[1], text=True)
    return json.loads(printed)


def soak(numbers: range, jobs: int) -> bool:
    lots = [range(start, min(start + LOT + REPEATED, numbers.stop)) for start in numbers[::LOT]]
    played: dict[int, dict] = {}
    faults = repeats = 0
    with ThreadPoolExecutor(jobs) as pool:
        for lot in pool.map(play_lot, lots, range(1, len(lots) + 1)):
            for one in lot:
                earlier = played.setdefault(one["number"], one)
                repeats += earlier is not one
                if fault := one.get("fault") or (earlier != one and "it differs under another hash seed"):
                    faults += 1
                    print(f"Battle {one['number']} ({one['rules']}): {fault}", flush=True)
            print(f"{len(played):,} played", file=sys.stderr)
    counts = Counter(one["rules"] for one in played.values())
    print(", ".join(f"{count:,} {rules}" for rules, count in counts.items()), f"battles under {len(lots)} hash seeds")
    print(f"{sum(one.get('answers', 0) for one in played.values()):,} choices and rolls; {repeats} battles repeated")
    print(f"{faults} faults (target: 0)")
    return not faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--lot", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    wanted = range(given.first, given.first + given.battles)
    if given.lot:
        print(json.dumps([play(number) for number in wanted]))
    else:
        sys.exit(not soak(wanted, given.jobs))
