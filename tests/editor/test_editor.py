from pathlib import Path

import pygame
import pytest

from game.board.base import Base
from game.board.map import Door, Wall
from game.files.drafts.recovery import left_behind
from game.files.folders import scenarios_folder
from game.files.scenarios import load_scenario, shipped
from game.ui.menu import Menu
from tests.editor.gm import Gm


def test_a_gm_builds_saves_reopens_and_plays_a_scenario():
    gm = Gm()
    gm.press("Flags")
    gm.key("O")
    gm.drag((2, 2), (6, 5))
    gm.press("Shallows")
    gm.key("B")
    gm.drag((12, 0), (12, 15))
    gm.keys("3 D")
    gm.click((7.0, 3.5))
    gm.key("N")
    gm.click((3, 3))
    gm.fill_in("A loose flagstone", "Ctrl+S")
    gm.place("Swordsman", "Red", (4, 4))
    gm.place("Archer", "Blue", (15, 4))
    gm.drag((15, 4), (16, 6))
    gm.key("6")
    gm.press("Holding ground")
    gm.drag((2, 2), (3, 3))
    gm.key("7")
    gm.press("Title")
    gm.fill_in("The toll house")
    gm.key("Ctrl+S")
    gm.key("Enter")

    path = scenarios_folder() / "the-toll-house.toml"
    start = load_scenario(path).start
    assert start.board.map.rows[3] == ".._____.....~..........."
    assert start.board.map.doors == (Door(Wall(7, 3, 7, 4)),)
    assert sum(len(wall.edges()) for wall in start.board.map.walls) == 17
    assert start.board.map.notes == (((3, 3), "A loose flagstone"),)
    assert [(one.side, one.base.corner) for one in start.figures.values()] == [("Red", (4, 4)), ("Blue", (16, 6))]
    assert start.terms.sides["Blue"].hold == Base(2, 2, 2, 2)

    gm.key("Esc")
    assert isinstance(gm.window.screen, Menu)
    gm = Gm(path)
    gm.key("F9")
    assert gm.battle.scenario.title == "The toll house"
    for _ in range(12):
        gm.wait()
        if gm.battle.state.round > 1:
            break
        gm.key("Space")
    assert gm.battle.answered
    gm.key("F9")
    assert gm.window.screen is gm.editor


def test_closing_asks_first_and_a_crash_loses_nothing():
    gm = Gm()
    gm.click((1, 1))
    gm.send(pygame.QUIT)
    assert "Save your changes?" in gm.words
    gm.key("Esc")
    assert gm.window.is_open
    gm.rest()

    gm = Gm()
    gm.press("Recover")
    assert gm.bench.map.symbol((1, 1)) == "t"
    gm.send(pygame.QUIT)
    gm.press("Discard")
    assert not gm.window.is_open
    assert left_behind() is None


def test_saving_never_replaces_a_file_unasked():
    scenarios_folder().mkdir(parents=True)
    (theirs := scenarios_folder() / "mine.toml").write_text("precious")
    gm = Gm()
    gm.key("Ctrl+S")
    gm.fill_in("mine")
    assert "Replace this file?" in gm.words
    assert theirs.read_text() == "precious"
    gm.press("Replace it")
    assert load_scenario(theirs).title == "New battle"


def test_a_copy_is_turned_pasted_and_undone():
    gm = Gm()
    gm.drag((1, 1), (3, 1))
    gm.key("4")
    gm.drag((1, 1), (3, 1))
    gm.keys("Ctrl+C Ctrl+V R")
    gm.click((10, 10))
    assert [row[10] for row in gm.bench.map.rows[8:13]] == list(".ttt.")
    gm.key("Ctrl+Z")
    assert "".join(gm.bench.map.rows).count("t") == 3


def test_a_dropped_picture_is_imported_and_lined_up_by_two_clicks():
    pygame.image.save(pygame.Surface((700, 490)), "cave.png")
    gm = Gm()
    gm.drop(Path("cave.png"))
    assert not scenarios_folder().exists()
    gm.key("Enter")
    width = gm.bench.contents["map"]["picture"].get("squares", gm.bench.map.width)
    gm.key("1")
    gm.press("Line up by two clicks")
    gm.click((1.25, 2.0))
    gm.click((5.25, 2.0))
    gm.key("Ctrl+S")
    picture = load_scenario(scenarios_folder() / "cave.toml").start.board.map.picture
    assert picture.squares == pytest.approx(width * 5 / 4, rel=0.02)
    assert picture.x + 1.25 * 5 / 4 == pytest.approx(2, abs=0.05)


def test_balance_shows_wins_risks_and_where_figures_fall():
    gm = Gm(shipped()["the-duel"])
    gm.key("9")
    gm.press("20")
    gm.key("B")
    batch = gm.editor.balance.batch
    while batch.is_running and not batch.tally.falls:
        gm.window.update(0)
        pygame.time.wait(50)
    gm.press("Stop")
    assert "RISK OF GOING DOWN" in gm.words
    downed = sum(figure["downed"] for figure in batch.report["figures"].values()) * batch.report["battles"]
    assert batch.tally.falls.total() == round(downed) > 0
