"""Makes docs/screenshot.png: `python docs/make_screenshot.py`. It needs no display."""

import os
import tempfile
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from game.bot.players import computer
from game.engine.battle import Battle
from game.engine.questions import Question
from game.files.saves import open_battle
from game.table.table import Table
from game.ui.battle import BattleScreen
from game.ui.window import Window

DOCS = Path(__file__).parent
SIZE = 1600, 900
SCENARIO, SEED, CHARGER, QUARRY = "the-dragon", 66, "Hob", "Ashmaw"
SCALE = 72  # pixels a square


def played_to_the_charge() -> Battle:
    """The computer plays both sides, and stops just short of it. If the rules have changed, a later seed may serve."""
    for seed in range(SEED, SEED + 100):
        battle = open_battle(DOCS.parent / "maps" / f"{SCENARIO}.toml", seed)
        player = computer("quick", battle)
        while isinstance(question := battle.question, Question):
            answer = player.decide(battle.view(question.side), question)
            if (question.figure, answer.verb, answer.target) == (CHARGER, "charge", QUARRY):
                return battle
            battle.answer(answer)
    raise SystemExit(f"{CHARGER} no longer charges {QUARRY} in {SCENARIO}.")


def photograph(battle: Battle) -> pygame.Surface:
    pygame.display.init()
    window = Window(pygame.display.set_mode(SIZE), Table(battle))
    settle(window)
    screen = window.top
    assert isinstance(screen, BattleScreen)
    camera, scene = screen.map_view.camera, screen.playback.scene
    while camera.scale < SCALE:
        screen.map_view.zoom(1)
    camera.centre_on(*scene.places[CHARGER].union(scene.places[QUARRY]).center)
    window.handle(pygame.Event(pygame.MOUSEMOTION, pos=scene.rect(camera, QUARRY).center, rel=(0, 0), buttons=(0,) * 3))
    settle(window)
    return window.canvas.surface


def settle(window: Window) -> None:
    while window.update(1 / 60):
        pass


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPEARPOINT_HOME"] = home  # the player's settings and autosave are left alone
        pygame.image.save(photograph(played_to_the_charge()), DOCS / "screenshot.png")
