"""What a screen is, and what it may ask of the window."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Protocol

import pygame

from game.engine.battle import Battle
from game.ui.canvas import Action, Canvas


class Screen(ABC):
    """A screen, or a dialog over one. It is drawn afresh whenever something has happened."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def on_key(self, key: str) -> None:
        """`key` is named as buttons name it."""

    def on_event(self, event: pygame.Event) -> None:  # noqa: B027
        """Any input that no spot on the canvas has taken."""

    @property
    def is_moving(self) -> bool:
        """While this holds, `update` is called and the screen drawn every frame."""
        return False

    def update(self, seconds: float) -> None:  # noqa: B027
        """Let time pass."""

    def leave(self, then: Action) -> None:
        """Do `then`, unless the player would rather stay."""
        then()


class Host(Protocol):
    def show(self, screen: Screen) -> None: ...

    def ask(self, dialog: Screen) -> None: ...

    def dismiss(self, dialog: Screen) -> None: ...

    def tell(self, news: str) -> None:
        """A line that goes away by itself."""

    def menu(self) -> None: ...

    def play(self, battle: Battle) -> None: ...

    def open(self, path: Path) -> None:
        """Play a scenario or a save, or show what is wrong with it."""

    def browse(self) -> None:
        """Let the player pick a file to open."""

    def quit(self) -> None: ...
