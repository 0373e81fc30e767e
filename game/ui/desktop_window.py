"""The desktop's window: its size, full screen, and the pixels of a high-DPI screen."""

import time

import pygame

from game.files.settings import Settings
from game.ui import theme
from game.ui.native import with_positions_in_pixels
from game.ui.window import Window

_SETTLING = 0.7  # seconds after a change of mode in which a new size is not the player's doing


class DesktopWindow:
    """The system's window. On macOS and Wayland its size and the pointer are in points, and the game draws pixels."""

    def __init__(self, settings: Settings, icon: pygame.Surface) -> None:
        self._settings = settings
        self._native = pygame.Window("Spearpoint", _windowed_size(settings), resizable=True, allow_high_dpi=True)
        self._native.minimum_size = theme.SMALLEST_WINDOW
        self._native.set_icon(icon)
        self._mode, self._set_at = (False, settings.window_size), time.monotonic()
        self.is_dragged = False  # to a new size, which the settings should remember

    @property
    def surface(self) -> pygame.Surface:
        """Return the surface that the game draws on."""
        return self._native.get_surface()

    @property
    def density(self) -> float:
        """Return the number of pixels to a point, which is 2 on a Retina screen."""
        return self.surface.width / self._native.size[0]

    def prepare(self, window: Window, events: list[pygame.Event]) -> list[pygame.Event]:
        """Fit the game's window to any change of size, and return the events with their positions in pixels."""
        events = [self._convert_event(event) for event in events]
        self.fit(window)
        return events

    def fit(self, window: Window) -> None:
        """Apply any changed full-screen or size setting, and give the game's window the surface that results."""
        if self._mode != (mode := (self._settings.full_screen, self._settings.window_size)):
            self._mode, self._set_at = mode, time.monotonic()
            if self._settings.full_screen:
                self._native.set_fullscreen(desktop=True)
            else:
                self._native.set_windowed()
                self._native.restore()  # a maximised window cannot be resized
                self._native.size = _windowed_size(self._settings)
        canvas, surface = window.canvas, self.surface
        if surface is not canvas.surface or (surface.size, self.density) != (canvas.rect.size, canvas.density):
            window.resize(surface, self.density)

    def flip(self) -> None:
        """Show the frame that has been drawn."""
        self._native.flip()

    def close(self) -> None:
        self._native.destroy()

    def _convert_event(self, event: pygame.Event) -> pygame.Event:
        """Note any new window size, and return the event with its positions in pixels."""
        # The players' window may leave such an event behind when it closes.
        settings, is_own = self._settings, getattr(event, "window", self._native) is self._native
        if (
            event.type == pygame.WINDOWRESIZED
            and is_own
            and not self._mode[0]
            and time.monotonic() - self._set_at > _SETTLING
        ):
            settings.window_size, self.is_dragged = _at_least_minimum_size((event.x, event.y)), True
            self._mode = False, settings.window_size
        return with_positions_in_pixels(event, self.density)


def _windowed_size(settings: Settings) -> tuple[int, int]:
    """Return the window's size from the settings, or else most of the desktop, kept within the desktop."""
    width, height = pygame.display.get_desktop_sizes()[0]
    wanted = settings.window_size or (max(1280, width * 5 // 6), max(720, height * 5 // 6))
    return _at_least_minimum_size((min(wanted[0], width), min(wanted[1], height)))


def _at_least_minimum_size(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], theme.SMALLEST_WINDOW[0]), max(size[1], theme.SMALLEST_WINDOW[1])
