"""The GM's panel, by mouse and by keyboard."""

from pathlib import Path

import pygame
import pytest

from game.engine.battle import Battle
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from game.table.seat import TableSeat
from game.table.table import Table
from game.ui.battle.playback import Playback
from game.ui.gm.panel import GmPanel
from game.view.requests import MakeRuling
from game.view.updates import Role
from tests.table import figure, scenario
from tests.ui.player import Player


def open_gm_panel(window, battle, picked, on_change):
    seat = TableSeat(Table(battle), Role(is_gm=True))
    window.ask(
        GmPanel(window, seat, Playback(seat).scene, picked, lambda one: (seat.send(MakeRuling(one)), on_change()))
    )


def at_the_panel(picked=None):
    battle = Battle(scenario(figure("Ada", 2, 2), figure("Grub", 9, 2)), seed=1)
    player, changes = Player(), []
    open_gm_panel(player.window, battle, picked, lambda: changes.append(len(battle.history)))
    player.move_to((0, 0))
    return player, battle, changes


def test_hit_points_are_set_by_mouse():
    player, battle, changes = at_the_panel("Grub")
    for label in ("Hit points", "chest", "-1", "-1", "Rule"):
        player.press(label)
    grub = battle.state.figures["Grub"]
    assert grub.hit_points[grub.profile.part_named("chest")] == 5
    assert changes == [len(battle.history)]
    assert not player.window.dialogs


def test_a_modifier_is_typed():
    player, battle, _ = at_the_panel("Ada")
    for key in ("M", "M", "Tab", "Tab", "E", "Tab", "-", "2", "5", "Enter"):
        player.key(key)
    assert battle.state.figures["Ada"].modifiers == {"evade": -25}


def test_a_refused_ruling_says_why_and_cannot_be_made():
    player, battle, changes = at_the_panel((9, 2))
    player.press("Ada")
    player.key("Enter")
    assert "Grub stands there." in player.words
    assert not changes
    for key in ("Tab", "Down", "Enter"):
        player.key(key)
    assert battle.state.figures["Ada"].base.corner == (9, 3)


def test_every_kind_can_be_shown_and_escape_changes_nothing():
    player, battle, changes = at_the_panel()
    for kind in battle.rulings:
        player.press(kind.label)
        assert kind.label in player.words
    player.key("Esc")
    assert not changes
    assert not player.window.dialogs


def on_a_wide_map(rules="grid"):
    """Far wider than the panel can show."""
    figures = [{"name": "Ada", "side": "Red", "at": [190, 1]}, {"name": "Grub", "side": "Blue", "at": [1, 1]}]
    ground = {"rows": ["." * 200] * 3, "doors": [{"at": [x, 1, x, 2]} for x in (5, 180, 186)]}
    battle = Battle(read_scenario({"rules": rules, "map": ground, "figures": figures}, Path()), seed=1)
    player = Player()
    open_gm_panel(player.window, battle, "Ada", lambda: None)
    player.move_to((0, 0))
    return player, battle, player.window.dialogs[-1]._map.camera


def click_at(player, pixel):
    player.move_to(pixel)
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        player.send(kind, pos=pixel, button=pygame.BUTTON_LEFT)


def test_the_map_shows_the_figure_that_is_to_be_moved():
    player, battle, camera = on_a_wide_map()
    click_at(player, camera.to_screen(195.5, 2.5))
    player.key("Enter")
    assert battle.state.figures["Ada"].base.corner == (195, 2)


def test_a_door_is_picked_on_the_map():
    player, battle, camera = on_a_wide_map()
    player.press("Door")
    player.keys("Tab Down")
    click_at(player, camera.to_screen(186.5, 1.5))
    player.key("Enter")
    assert battle.state.board.doors == ("shut", "shut", "open")


@pytest.mark.parametrize("rules", RULESETS)
def test_every_kind_is_in_view_without_scrolling(rules):
    player, battle, _ = on_a_wide_map(rules)
    assert len({player.spots(kind.label)[-1].rect.height for kind in battle.rulings}) == 1
