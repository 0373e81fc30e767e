"""Text fields, and the paths that are typed into file dialogs."""

import os
from pathlib import Path

import pygame
import pytest

from game.disk.typed_paths import typed_path
from game.engine.dice import Roll
from game.ui.editor.text_dialogs import TextDialog
from game.ui.input_dialogs import RollDialog
from tests.ui.fights import fight
from tests.ui.player import Player


@pytest.fixture
def raid(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "my games").mkdir()
    (path := tmp_path / "my games" / "raid.toml").write_text(fight().replace("Trial", "Raid"), encoding="utf-8")
    return path


def asked(text, is_long=False):
    player, given = Player(), []
    player.window.ask(TextDialog(player.window, "Name", "", text, given.append, is_long=is_long))
    player.window.update(0)
    return player, given


def shift(player, key):
    player.send(pygame.KEYDOWN, key=key, mod=pygame.KMOD_LSHIFT, unicode="")


@pytest.mark.parametrize("form", ["{path}", '"{path}"', "'{path}' ", "~/my games/raid.toml", "{address}"])
@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_whole_path_opens(raid, form, is_pasted):
    player, text = Player(), form.format(path=raid, address=raid.as_uri())
    player.keys("Ctrl+O Down")
    if is_pasted:
        pygame.scrap.put_text(text + "\r\n")
        player.key("Ctrl+V")
    else:
        player.type(text)
    player.key("Enter")
    assert player.battle.scenario.title == "Raid"


def test_a_whole_path_opens_saves_and_exports_in_the_editor(raid):
    player = Player()
    player.window.edit()
    player.key("Ctrl+O")
    player.type(f'"{raid}"')
    player.key("Enter")
    player.press("Save as")
    player.type("~/copy")
    player.keys("Enter Ctrl+E")
    player.type('"~/my games/raid.png"')
    player.key("Enter")
    player.wait()
    assert "Raid" in Path("copy.toml").read_text(encoding="utf-8")
    assert raid.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_a_file_is_found_by_the_arrows_or_by_double_clicks(raid):
    player = Player()
    player.key("Ctrl+O")
    for _ in range(2):
        player.press("my games/")
    player.keys("Down Down Enter")
    assert player.battle.scenario.title == "Raid"


@pytest.mark.skipif(os.name != "nt", reason="only Windows has drive letters")
def test_a_drive_letter_means_the_top_of_that_drive():
    assert typed_path("d:", Path("D:/games")) == Path("D:/")
    assert typed_path('"E:\\my games\\raid.toml"', Path("D:/games")) == Path("E:/my games/raid.toml")


def test_selecting_cutting_and_pasting():
    player, given = asked("Old Tom")
    player.key("End")
    for _ in "Tom":
        shift(player, pygame.K_LEFT)
    player.keys("Ctrl+X Backspace Home Ctrl+V")
    player.type(" the ")
    player.key("Enter")
    assert given == ["Tom the Old"]


def test_hebrew_begins_at_the_right():
    player, given = asked("דוד")
    field = player.spots("text")[0].rect
    player.click_at((field.right - 1, field.centery))
    player.type("ש")
    player.key("Left")
    player.type("ר")
    player.key("Enter")
    assert given == ["שדרוד"]


def test_backspace_takes_a_whole_emoji_and_a_non_joiner_is_typed():
    player, given = asked("")
    for text in "نیزه", "\u200c", "دار", "👩\u200d🚀":
        player.type(text)
    player.keys("Backspace Enter")
    assert given == ["نیزه\u200cدار"]


def test_a_long_text_is_edited_by_lines_and_keeps_its_spaces():
    long = "  two  spaces " * 30
    player, given = asked(f"first\n{long}\nlast", is_long=True)
    player.keys("PgUp End Enter")
    player.type("second")
    player.keys("PgDn Home Delete Ctrl+S")
    assert given == [f"first\nsecond\n{long}\nast"]


def test_altgr_types_and_ctrl_does_not():
    player, given = asked("", is_long=True)
    player.send(pygame.KEYDOWN, key=pygame.K_s, mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT, unicode="ś")
    player.type("ś")
    player.send(pygame.KEYDOWN, key=ord("ф"), scancode=pygame.KSCAN_A, mod=pygame.KMOD_LCTRL, unicode="ф")
    player.type("ф")
    player.key("Ctrl+S")
    assert given == ["ś"]


def test_a_roll_is_typed_on_a_french_digit_row_without_shift():
    player, given = Player(), []
    player.window.ask(RollDialog(player.window, Roll("attack", "Ada", 100), "", "", given.append))
    for place, typed in (pygame.KSCAN_6, "-"), (pygame.KSCAN_2, "é"):
        player.send(pygame.KEYDOWN, key=ord(typed), scancode=place, mod=0, unicode=typed)
        player.type(typed)
    player.key("Enter")
    assert given == [62]
