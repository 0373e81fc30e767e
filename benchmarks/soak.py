"""Random battles through the checker: `python -m benchmarks.soak [--battles N] [--first N] [--jobs N]`.

`--rules NAME` plays only one ruleset, and `--square METRES` only one scale.

A battle's number settles its ruleset, scale, map, figures and play, so `--first N --battles 1` replays a failed one.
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
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import msgspec

from game.board.scale import SQUARE_SIZES, Metres
from game.rules import RULESETS
from game.scenario.maps import as_square_size
from tests.checker import check_battle
from tests.generated import odd_figures, random_scenario

LOT, REPEATED = 200, 8
_NAMES = list(RULESETS)


def play(number: int, rules: str | None = None, square: Metres | None = None) -> dict[str, object]:
    """Play one battle. Its number chooses the ruleset and the size of the squares, unless they are given."""
    rules = rules or _NAMES[number % len(_NAMES)]
    square = square or SQUARE_SIZES[number // len(_NAMES) % len(SQUARE_SIZES)]
    level = "quick" if number // len(_NAMES) % 20 == 0 else "random"
    found: dict[str, object] = {"number": number, "rules": rules, "square": square}
    try:
        scenario = random_scenario(number, rules, odd_figures(rules), square)
        battle = check_battle(scenario, number, thorough=0.003, level=level)
        assert battle.outcome, "the battle does not end"
    except Exception:
        return found | {"fault": traceback.format_exc(limit=-6)}
    digest = hashlib.sha256(msgspec.json.encode(battle.history)).hexdigest()
    return found | {"answers": battle.answered, "digest": digest}


def play_lot(numbers: range, hash_seed: int, flags: Sequence[str] = ()) -> list[dict]:
    """In a process of its own, since the hash seed is fixed as Python starts."""
    command = [
        sys.executable,
        "-m",
        "benchmarks.soak",
        "--lot",
        f"--first={numbers.start}",
        f"--battles={len(numbers)}",
        *flags,
    ]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    printed = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[1], text=True)
    return json.loads(printed)


def soak(numbers: range, jobs: int, flags: Sequence[str]) -> bool:
    lots = [range(start, min(start + LOT + REPEATED, numbers.stop)) for start in numbers[::LOT]]
    played: dict[int, dict] = {}
    faults = repeats = 0
    with ThreadPoolExecutor(jobs) as pool:
        for lot in pool.map(partial(play_lot, flags=flags), lots, range(1, len(lots) + 1)):
            for one in lot:
                earlier = played.setdefault(one["number"], one)
                repeats += earlier is not one
                if fault := one.get("fault") or (earlier != one and "it differs under another hash seed"):
                    faults += 1
                    print(f"Battle {one['number']} ({one['rules']}, {one['square']} m): {fault}", flush=True)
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
    parser.add_argument("--rules", choices=_NAMES)
    parser.add_argument("--square", type=as_square_size, choices=SQUARE_SIZES)
    parser.add_argument("--lot", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    wanted = range(given.first, given.first + given.battles)
    if given.lot:
        print(json.dumps([play(number, given.rules, given.square) for number in wanted]))
    else:
        flags = [f"--{name}={value}" for name in ("rules", "square") if (value := getattr(given, name))]
        sys.exit(not soak(wanted, given.jobs, flags))
