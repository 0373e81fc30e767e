"""The picture that is kept of the panels must be the one that drawing them afresh would give."""

import os
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import pygame

from game.engine.battle import Battle
from game.scenario.reader import read_scenario
from game.table.table import Table
from game.ui.battle.panels import Panels
from game.ui.window import Window


def move(pixel):
    return pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))


def test_the_panels_are_drawn_again_only_when_they_might_differ(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))
    figures = [
        {"name": "Ada", "side": "Red", "like": "spearman", "at": [1, 1]},
        {"name": "Grub", "side": "Blue", "like": "goblin", "at": [28, 1]},
    ]
    battle = Battle(read_scenario({"map": {"rows": ["." * 30] * 3}, "figures": figures}, Path("pair")), 1)
    pygame.display.init()
    window = Window(pygame.Surface((1280, 720), 0, 32), Table(battle))
    draws, draw = [], Panels.draw
    monkeypatch.setattr(Panels, "draw", lambda *given: draws.append(1) or draw(*given))

    def after(event):
        window.handle(event)
        while window.update(1):
            pass
        return window.canvas.surface.get_buffer().raw, [(spot.rect, spot.label) for spot in window.canvas.spots]

    after(move((0, 0)))
    camera, scene = window.screen.map_view.camera, window.screen.playback.scene
    ground, ada, grub = camera.viewport.center, *(scene.rect(camera, name).center for name in ("Ada", "Grub"))
    for pixel in ground, ada, grub:
        after(move(pixel))
        before = len(draws)
        kept = after(move(pixel))
        assert len(draws) == before
        assert kept == after(pygame.Event(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0))
        assert len(draws) == before + 1
