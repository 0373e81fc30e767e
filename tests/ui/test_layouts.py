"""Shortcuts under other keyboard layouts. Each press is what SDL reports for that key under X11."""

import pygame
import pytest

from game.engine.events import Moved
from game.ui.keys import key_name, standardised
from tests.ui.fights import fight
from tests.ui.player import Player

CTRL, SHIFT, CMD, ALT_GR = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LGUI, pygame.KMOD_RALT


def pressed(place, key, typed, mod=0):
    """`place` names the key on a US keyboard, and `key` is what it types unshifted."""
    return {"scancode": getattr(pygame, f"KSCAN_{place}"), "key": ord(key), "unicode": typed, "mod": mod}


@pytest.mark.parametrize(
    ("layout", "press", "name"),
    [
        ("Russian", pressed("F", "\u0430", "\u0430"), "F"),
        ("Russian", pressed("S", "ы", "ы", CTRL), "Ctrl+S"),
        ("Russian", pressed("RIGHTBRACKET", "ъ", "ъ"), "]"),
        ("Russian", pressed("7", "7", "?", SHIFT), "?"),
        ("Greek", pressed("Z", "ζ", "ζ", CTRL), "Ctrl+Z"),
        ("Greek", pressed("Q", ";", ";", CTRL), "Ctrl+Q"),
        ("French", pressed("Q", "a", "a"), "A"),
        ("French", pressed("W", "z", "\x1a", CTRL), "Ctrl+Z"),
        ("French", pressed("6", "6", "-"), "6"),
        ("French", pressed("MINUS", ")", ")"), "-"),
        ("Czech", pressed("1", "+", "+"), "1"),
        ("Czech", pressed("2", "ě", "2", SHIFT), "2"),
        ("Swiss", pressed("1", "1", "+", SHIFT), "+"),
        ("Dvorak", pressed("Z", ";", ";", CTRL), ""),
        ("German", pressed("8", "8", "[", ALT_GR), "["),
        ("German", pressed("7", "7", "{", ALT_GR), ""),
        ("Polish, with the Ctrl that Windows adds", pressed("S", "s", "ś", CTRL | ALT_GR), ""),
        ("US", pressed("Z", "z", "\x1a", CTRL | SHIFT), "Ctrl+Y"),
        ("US, on a Mac", pressed("Z", "z", "z", CMD | SHIFT), "Ctrl+Y"),
    ],
)
def test_a_press_is_named_as_the_buttons_name_it(layout, press, name):
    assert key_name(standardised(pygame.Event(pygame.KEYDOWN, press))) == name


def test_undo_and_redo_on_a_russian_keyboard():
    player = Player.at(fight())
    player.click((3, 4))
    player.wait()
    player.send(pygame.KEYDOWN, **pressed("Z", "я", "я", CTRL))
    assert not player.events(Moved)
    player.send(pygame.KEYDOWN, **pressed("Z", "я", "Я", CTRL | SHIFT))
    assert [step.to.corner for step in player.events(Moved)] == [(3, 4)]


def test_the_czech_digit_one_does_not_zoom():
    player = Player.at(fight())
    before = player.screen.map_view.camera.scale
    player.send(pygame.KEYDOWN, **pressed("1", "+", "+"))
    assert player.screen.map_view.camera.scale == before


def test_cmd_pans_and_sets_waypoints():
    player = Player.at(fight())
    player.send(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=CMD, unicode="")
    assert player.screen.map_view.held_keys == {pygame.K_RIGHT}
    player.send(pygame.KEYUP, key=pygame.K_RIGHT, mod=CMD)
    pygame.key.set_mods(CMD)
    player.click_at(player.pixel((2, 2)))
    player.click((4, 2))
    assert [step.to.corner for step in player.events(Moved)] == [(2, 3), (2, 2), (3, 2), (4, 2)]
