from pathlib import Path

import pygame

from game.importers import import_file
from tests.editor.gm import Gm


def imported(name):
    pygame.image.save(pygame.Surface((1024, 512)), name)
    import_file(name).write("cave.toml")
    return Path("cave.toml")


def test_the_editor_opens_on_lining_up_a_guess_and_fits_the_map_to_it():
    gm = Gm(imported("cave.png"))
    assert (gm.context.map.width, gm.context.map.height) == (8, 4)
    gm.click((2.0, 2.0))
    gm.click((4.0, 2.0))  # two squares become five
    assert (gm.context.map.width, gm.context.map.height) == (20, 10)
    assert "guessed" not in gm.context.contents["map"]["picture"]


def test_a_guess_that_is_kept_is_not_asked_about_again():
    gm = Gm(imported("cave.png"))
    gm.press("Keep the guess")
    gm.key("Ctrl+S")
    assert "guessed" not in Path("cave.toml").read_text() and gm.context.map.width == 8


def test_a_picture_whose_name_gives_its_size_is_not_lined_up():
    gm = Gm(imported("cave 16x8.png"))
    gm.click((1.5, 1.5))
    gm.click((3.5, 1.5))
    assert gm.context.contents["map"]["picture"]["squares"] == 16
