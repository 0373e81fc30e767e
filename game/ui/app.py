"""Opens the window and runs it until it is closed."""

import os
import sys

import pygame

from game.engine.battle import Battle
from game.engine.display import Look
from game.render.miniature import portrait
from game.render.sides import side_styles
from game.ui import theme
from game.ui.window import Window

FRAMES_A_SECOND = 60
_LONGEST_FRAME = 0.1  # seconds, so that one slow frame does not swallow an animation
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(Exception):
    def __init__(self) -> None:
        super().__init__("There is no display to open a window on. Run Spearpoint from a desktop.")


def run(battle: Battle | None) -> None:
    """Play a battle, or with None open the menu."""
    try:
        _loop(Window(_open_display(), battle))
    finally:
        pygame.display.quit()


def _open_display() -> pygame.Surface:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        raise NoDisplayError  # SDL would find that out too, but noisily
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _UNSEEN_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
            raise NoDisplayError
        pygame.display.set_caption("Spearpoint")
        pygame.display.set_icon(portrait(Look("spearman", ("spear", "round-shield")), side_styles(["red"])["red"], 64))
        return pygame.display.set_mode(_first_size(), pygame.RESIZABLE)
    except pygame.error as error:
        raise NoDisplayError from error


def _first_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    return max(min(width, 1280), width * 5 // 6), max(min(height, 720), height * 5 // 6)


def _loop(window: Window) -> None:
    # Looking for events once a frame costs less than pygame.event.wait, which looks every millisecond.
    clock = pygame.Clock()
    while window.is_open:
        for event in pygame.event.get():
            if event.type == pygame.VIDEORESIZE:
                window.resize(_resized(event.size))
            else:
                window.handle(event)
        if window.update(min(clock.get_time() / 1000, _LONGEST_FRAME)):
            pygame.display.flip()
        clock.tick(FRAMES_A_SECOND)


def _resized(size: tuple[int, int]) -> pygame.Surface:
    wanted = max(size[0], theme.SMALLEST_WINDOW[0]), max(size[1], theme.SMALLEST_WINDOW[1])
    surface = pygame.display.get_surface()
    return surface if surface and surface.size == wanted else pygame.display.set_mode(wanted, pygame.RESIZABLE)
