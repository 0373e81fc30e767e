"""Sends random input through every screen: `python -m benchmarks.clicks [--events N] [--seed S] [--jobs J]`.

It is cut into short runs with seeds S, S + 1 and so on, so a fault replays alone. An event is a whole click, drag,
key press or piece of typing, with the frames that follow it. Nothing is written outside a temporary folder.
"""

import argparse
import multiprocessing
import os
import sys
import time
from collections import Counter

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from tests.ui.monkey import run
from tests.ui.stage import Findings

RUN = 250  # events
_STEPS_SHOWN = 8


def _timed(task: tuple[int, int]) -> tuple[int, Findings, float]:
    start = time.process_time()
    return task[0], run(*task), time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    asked = parser.parse_args()
    tasks = [(asked.seed + done // RUN, min(RUN, asked.events - done)) for done in range(0, asked.events, RUN)]
    events, faults, seconds = Counter[str](), Counter[str](), 0.0
    with multiprocessing.get_context("spawn").Pool(asked.jobs) as pool:
        for seed, found, taken in pool.imap_unordered(_timed, tasks):
            events, seconds = events + found.events, seconds + taken
            for fault, details in found.faults.items():
                faults[fault] += 1
                if faults[fault] == 1:
                    print(f"{fault}. To replay: --seed {seed} --events {RUN}", *found.trail[-_STEPS_SHOWN:], sep="\n  ")
                    print(details, flush=True)
        pool.close()
        pool.join()
    for screen, number in sorted(events.items()):
        print(f"{number:8,}  {screen}")
    print(f"{events.total():8,}  events, at {1000 * seconds / max(1, events.total()):.1f} ms of processor time each")
    print(
        f"{len(faults):8,}  distinct faults", *(f"{runs:8,}  runs: {fault}" for fault, runs in faults.items()), sep="\n"
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
