"""A screen with two pixels to a point. SDL's dummy driver has none, so the desktop's window is a stand-in."""

import pygame
import pytest

from game.files.settings import Settings
from game.ui.desktop_window import DesktopWindow
from tests.ui.fights import fight
from tests.ui.player import Player


class Retina:
    def __init__(self, title, size, resizable, allow_high_dpi=False):
        self.size, self._density = size, 2 if allow_high_dpi else 1
        self._surface = pygame.Surface((0, 0))

    def set_icon(self, icon):
        pass

    def get_surface(self):
        size = self.size[0] * self._density, self.size[1] * self._density
        if self._surface.size != size:
            self._surface = pygame.Surface(size)
        return self._surface


@pytest.fixture
def frame(monkeypatch):
    monkeypatch.setattr(pygame, "Window", Retina)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1440, 900)])
    return DesktopWindow(Settings(window_size=(1280, 720)), pygame.Surface((1, 1)))


def test_the_interface_is_as_large_as_on_a_plain_screen_and_answers_the_pointer(frame):
    player = Player.at(fight())
    plain = player.spots("Briefing")[0].rect
    frame.fit(player.window)
    player.window.update(0)
    assert (player.window.canvas.rect.size, player.window.canvas.scale) == ((2560, 1440), 2)
    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=plain.center, button=pygame.BUTTON_LEFT)
    for event in frame.prepare(player.window, [click]):
        player.window.handle(event)
    player.window.update(0)
    assert "Ada has come for Grub." in player.words


def test_labels_on_the_map_keep_their_least_size_in_points(frame):
    player = Player.at(fight())
    frame.fit(player.window)
    player.keys("- - - - - - - -")
    assert player.screen.map_view.camera.type_size(1 / 4, 12, 30) == 24
