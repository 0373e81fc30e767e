"""Measures how much the players' window slows the GM's: `python -m benchmarks.second_screen`.

Both windows are 1920x1080, and the computer plays a fog battle while the GM pans without a pause. The clock is this
thread's CPU time, with each frame lasting at least a sixtieth of a second. SDL's dummy driver is used, so handing the
pictures to real displays is left out.
"""

import math
import os
import tempfile
from pathlib import Path
from time import thread_time
from unittest.mock import patch

import pygame

from benchmarks.frames import SIZE
from game.engine.battle import Battle
from game.engine.seating import Seating
from game.files.saves import open_battle
from game.files.settings import Settings
from game.table.table import Table
from game.ui.app import FRAMES_A_SECOND
from game.ui.battle import BattleScreen
from game.ui.players_window.window import PlayersWindow, choose_sides
from game.ui.window import Window

_SCENARIO = Path(__file__).parent.parent / "maps" / "the-watchtower.toml"
_SECONDS = 15
_FRAME = 1 / FRAMES_A_SECOND


def measure(what: str, settings: Settings, *, has_players_window: bool) -> None:
    """Play for a while, and print how often each window was drawn."""
    battle = Battle(open_battle(_SCENARIO).scenario, 3)
    table = Table(battle, Seating(dict.fromkeys(battle.state.terms.sides, "quick")))
    table.seat_gm(True)
    choose_sides(table, table.sides[:1])
    window = Window(pygame.display.set_mode(SIZE), table, settings)
    screen, players = window.screen, PlayersWindow(window, table) if has_players_window else None
    assert isinstance(screen, BattleScreen)
    times = [_FRAME]
    while sum(times[2:]) < _SECONDS:  # the first frame paints both maps whole
        began, seconds = thread_time(), min(times[-1], 0.1)
        screen.map_view.pan(4 * math.cos(len(times) / 20), 0)
        window.update(seconds)
        if players:
            players.run_frame(screen, table, seconds, began + _FRAME)
        times.append(max(thread_time() - began, _FRAME))
    times = sorted(times[2:])
    theirs = f", players' {players.frames_drawn / _SECONDS:.0f} a second" if players else ""
    slow = 1000 * times[len(times) * 95 // 100]
    print(f"{what:<26}GM's {len(times) / _SECONDS:.0f} frames a second, 95% within {slow:.1f} ms{theirs}", flush=True)
    if players:
        players.close()


def main() -> None:
    pygame.display.init()
    true_scale = Settings(players_true_scale=True, players_diagonal=64.5)  # 51.2 pixels to a square
    measure("The GM's window alone", Settings(), has_players_window=False)
    with (
        patch("game.ui.players_window.window.perf_counter", thread_time),
        patch("pygame.display.get_desktop_sizes", lambda: [(SIZE[0] * 3 // 2, SIZE[1] * 3 // 2)]),  # it takes 2/3
    ):
        measure("With the players' window", Settings(), has_players_window=True)
        measure("And that at true scale", true_scale, has_players_window=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPEARPOINT_HOME"] = home  # the player's settings and autosave are left alone
        main()
