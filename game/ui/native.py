"""What the main window and the players' window share: the main loop, an icon, and the pointer in pixels."""

from abc import ABC, abstractmethod
from typing import ClassVar

import pygame

from game.engine.display import Look
from game.render.miniature import portrait
from game.render.sides import side_styles
from game.table.table import Table
from game.ui.screen import Screen


class SecondWindow(ABC):
    """What the main loop needs of the players' window, whose code is too slow to load before the menu shows."""

    current: ClassVar["SecondWindow | None"] = None  # the one that is open

    @abstractmethod
    def take_own_events(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """Act on the events that happened in this window, and return those that are for the main window."""

    @abstractmethod
    def run_frame(self, main_screen: Screen, last_table: Table | None, seconds: float, ends_at: float) -> None:
        """Follow the main window, let time pass, and draw. The frame should end when `perf_counter` is `ends_at`."""


def app_icon() -> pygame.Surface:
    """Return the icon for a window's title bar and the task bar."""
    return portrait(Look("spearman", ("spear", "round-shield")), side_styles(["red"])["red"], 64)


def with_positions_in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """Return the event with any mouse position changed from points to pixels, of which a point has `density`."""
    if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        return event
    places = {name: event.dict[name] for name in ("pos", "rel") if name in event.dict}
    scaled = {name: (round(x * density), round(y * density)) for name, (x, y) in places.items()}
    return pygame.Event(event.type, event.dict | scaled)
