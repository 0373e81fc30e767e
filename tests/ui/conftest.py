import os
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import pytest

from game.ui.canvas import Canvas
from game.ui.players_window.window import current_window


@pytest.fixture(autouse=True)
def desk(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """A home and a working folder of the test's own, and a canvas that remembers the words drawn on it."""
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SPEARPOINT_LISTEN", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    pygame.display.init()
    draw_text = Canvas.text

    def remember(canvas: Canvas, text: str, rect: pygame.Rect, *style, **named) -> None:
        if canvas.shows(rect):
            vars(canvas).setdefault("words", []).append(text)
        draw_text(canvas, text, rect, *style, **named)

    monkeypatch.setattr(Canvas, "text", remember)


@pytest.fixture(autouse=True)
def close_players_window():
    """Random input can open it, and it would outlast the test."""
    yield
    if window := current_window():
        window.close()
