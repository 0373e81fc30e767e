"""A GM at the editor, with nothing but a mouse and a keyboard."""

import time
from pathlib import Path

import pygame

from game.ui.editor import Editor
from tests.ui.player import Player


class Gm(Player):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.window.edit(path)
        assert isinstance(self.window.screen, Editor)
        self.editor, self.context = self.window.screen, self.window.screen.context
        self.window.update(0)

    def pixel(self, place):
        if self.window.screen is not self.editor:
            return super().pixel(place)
        return self.context.camera.to_screen(*(part + 0.5 if isinstance(part, int) else part for part in place))

    def rest(self) -> None:
        """Until the work in the background is done."""
        for _ in range(20_000):
            if not self.editor.is_moving:
                return
            self.window.update(1)
            time.sleep(0.003)
        raise AssertionError("the editor never comes to rest")

    def fill_in(self, text: str, key: str = "Enter") -> None:
        self.type(text)
        self.key(key)

    def drop(self, path: Path) -> None:
        self.window.handle(pygame.Event(pygame.DROPFILE, file=str(path)))
        self.window.update(0)

    def place(self, figure: str, side: str, square) -> None:
        self.key("5")
        self.press(side)
        self.press(figure)
        self.click(square)
        self.key("Esc")
