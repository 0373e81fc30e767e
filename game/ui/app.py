"""Opens the window and runs it until it is closed."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from game.engine.battle import Battle
from game.engine.display import Look
from game.files.settings import Settings, load_settings
from game.render.miniature import portrait
from game.render.sides import side_styles
from game.ui import theme
from game.ui.window import Window

FRAMES_A_SECOND = 60
_LONGEST_FRAME = 0.1  # seconds, so that one slow frame does not swallow an animation
_SETTLING = 0.7  # seconds after a change of mode in which a new size is not the player's doing
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(Exception):
    def __init__(self) -> None:
        super().__init__("There is no display to open a window on. Run Spearpoint from a desktop.")


def run(battle: Battle | None) -> None:
    """Play a battle, or with None open the menu."""
    _show(lambda window: window.play(battle) if battle else None)


def replay(battle: Battle) -> None:
    """Watch a battle from its start."""
    _show(lambda window: window.replay(battle))


def edit(path: Path | None) -> None:
    """Open the editor on a scenario, on a file to import, or with None on a new map."""
    _show(lambda window: window.edit(path))


def _show(begin: Callable[[Window], None]) -> None:
    try:
        settings = load_settings()
        window = Window(_open_display(settings), None, settings)
        try:
            begin(window)
            window.greet()
        except Exception as error:
            window.survive(error)
        _loop(window)
    finally:
        pygame.display.quit()


def _open_display(settings: Settings) -> pygame.Surface:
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
        return _set_mode(settings)
    except pygame.error as error:
        raise NoDisplayError from error


def _set_mode(settings: Settings) -> pygame.Surface:
    width, height = desktop = pygame.display.get_desktop_sizes()[0]
    if settings.full_screen:
        return pygame.display.set_mode(desktop, pygame.FULLSCREEN)
    wanted = settings.window_size or (max(1280, width * 5 // 6), max(720, height * 5 // 6))
    return pygame.display.set_mode(_playable((min(wanted[0], width), min(wanted[1], height))), pygame.RESIZABLE)


def _playable(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], theme.SMALLEST_WINDOW[0]), max(size[1], theme.SMALLEST_WINDOW[1])


def _loop(window: Window) -> None:
    # Looking for events once a frame costs less than pygame.event.wait, which looks every millisecond.
    clock, frame = pygame.Clock(), _Frame(window)
    while window.is_open:
        try:
            for event in pygame.event.get():
                if event.type == pygame.VIDEORESIZE:
                    frame.follow_drag(event.size)
                else:
                    window.handle(event)
            frame.follow_settings()
            if window.update(min(clock.get_time() / 1000, _LONGEST_FRAME)):
                pygame.display.flip()
        except Exception as error:
            window.survive(error)
            pygame.display.flip()
        clock.tick(FRAMES_A_SECOND)
    if frame.is_dragged:
        window.change(window_size=window.settings.window_size)


class _Frame:
    """Keeps the window's size and the settings in step."""

    def __init__(self, window: Window) -> None:
        self._window, self._settings = window, window.settings
        self._mode, self._set_at = (self._settings.full_screen, self._settings.window_size), time.monotonic()
        self.is_dragged = False

    def follow_drag(self, size: tuple[int, int]) -> None:
        settings, surface = self._settings, pygame.display.get_surface()
        assert surface
        if not settings.full_screen and time.monotonic() - self._set_at > _SETTLING:
            settings.window_size, self.is_dragged = _playable(size), True
            self._mode = False, settings.window_size
            if surface.size != settings.window_size:
                surface = pygame.display.set_mode(settings.window_size, pygame.RESIZABLE)
        self._window.resize(surface)

    def follow_settings(self) -> None:
        if self._mode != (mode := (self._settings.full_screen, self._settings.window_size)):
            self._mode = mode
            self._window.resize(_set_mode(self._settings))
            self._set_at = time.monotonic()
