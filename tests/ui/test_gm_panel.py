"""The GM's panel, by mouse and by keyboard."""

from concurrent.futures import Future
from pathlib import Path

import pygame
import pytest

from game.engine.battle import Battle
from game.engine.fog import explored
from game.engine.questions import Refusal, RefusedError
from game.files.library_files import library_folder
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from game.table.seat import TableSeat
from game.table.table import Table
from game.ui.battle.playback import Playback
from game.ui.gm.panel import GmPanel
from game.view.requests import MakeRuling
from game.view.updates import Role
from tests.common.test_added_figures import hob
from tests.common.test_gm_powers import every_ruleset, log_of
from tests.seats.test_gm_seat import ambush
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


def at_the_ambush(rules="grid", size=(1280, 720)):
    player, battle = Player(size=size), ambush(rules)
    open_gm_panel(player.window, battle, (9, 2), lambda: None)
    player.move_to((0, 0))
    return player, battle, player.window.dialogs[-1]._map.camera


@every_ruleset
@pytest.mark.parametrize("size", [(1280, 720), (1024, 640)])
def test_no_rulings_label_or_choices_are_cut_off(rules, size):
    player, battle, _ = at_the_ambush(rules, size)
    for kind in battle.rulings:
        player.press(kind.label)
        assert player.spots(kind.label)[-1].rect.height == 26
        assert kind.label in vars(player.window.canvas)["words"]


def test_a_faulty_paste_is_explained_corrected_in_place_and_added_hidden(monkeypatch):
    player, battle, _ = at_the_ambush()
    monkeypatch.setattr("pygame.scrap.get_text", lambda: 'ame = "Hob"\nlike = "orc"')
    player.keys("Ctrl+V Enter")
    assert 'unknown key "ame"' in player.words
    player.key("Tab")
    player.type("n")
    for label in ("Bo", "hidden", "Rule"):
        player.press(label)
    added = battle.state.figures["Hob"]
    assert (added.side, added.hidden, added.base.corner) == ("Bo", True, (9, 2))


def test_a_figure_is_picked_from_the_library(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))
    (folder := library_folder() / "grid").mkdir(parents=True)
    for name in "Abe", "Hob":
        (folder / f"{name}.toml").write_text(hob("grid").replace("Hob", name))
    player, battle, _ = at_the_ambush()
    for label in ("Add from library", "Hob", "Rule"):
        player.press(label)
    assert [item.name for item in battle.state.figures["Hob"].items] == ["rake"]


def test_reinforcements_keep_their_own_square_whatever_was_picked_on_the_map():
    player, battle, _ = at_the_ambush()
    for label in ("Reinforcements", "cancel", "set the round", "-1", "Rule"):
        player.press(label)
    assert (battle.state.figures["Dot"].arrives, battle.state.figures["Dot"].base.corner) == (8, (15, 5))


def test_a_rectangle_of_ground_is_dragged_out():
    player, battle, camera = at_the_ambush()
    for label in ("Hide or reveal ground", "a rectangle"):
        player.press(label)
    start, end = camera.to_screen(17.5, 9.5), camera.to_screen(15.5, 8.5)
    player.move_to(start)
    player.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    player.move_to(end)
    player.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
    player.key("Enter")
    known = explored(battle.state, "Ada")
    assert (known[8:10, 15:18].all(), known[:, 5:].sum()) == (True, 6)


def test_dice_are_typed():
    player, battle, _ = at_the_ambush()
    player.press("Roll any dice")
    player.key("Tab")
    player.type("2d1+3")
    player.key("Enter")
    assert log_of(battle, "Ada")[-1] == "GM: 2D1+3 comes to 5 (1 + 1 + 3)."


@pytest.mark.parametrize(
    ("point", "words"),
    [
        ((2.5, 2.5), "A loose flagstone."),
        ((12, 1.5), "It looks like a wall to Ada, Bo."),
        ((15.5, 5.5), "Dot (Bo) arrives in round 9."),
    ],
)
def test_a_mark_on_the_gms_map_explains_itself_when_it_is_pointed_at(point, words):
    player, _, camera = at_the_ambush()
    assert words not in player.words
    player.move_to(camera.to_screen(*point))
    assert words in player.words


def test_the_scenarios_notes_are_at_hand():
    player, _, _ = at_the_ambush()
    player.key("F2")
    assert "Dot is late." in player.words


class SlowSeat:
    """Holds each request until the test lets it through or fails it."""

    def __init__(self, seat):
        self._seat, self.held = seat, []

    def send(self, request):
        self.held.append((request, reply := Future()))
        return reply

    def reply_until_idle(self, player):
        while self.held:
            [(request, reply)], self.held = self.held, []
            reply.set_result(self._seat.send(request).result())
            player.window.update(0)


def at_a_slow_panel():
    player, made = Player(), []
    seat = TableSeat(Table(ambush("grid")), Role(is_gm=True))
    player.window.ask(GmPanel(player.window, slow := SlowSeat(seat), Playback(seat).scene, "Ada", made.append))
    player.keys("Tab Enter")
    assert "Asking the host" in player.words
    slow.reply_until_idle(player)
    return player, slow, made


def test_what_is_typed_while_the_host_is_slow_all_goes_into_the_ruling():
    player, slow, made = at_a_slow_panel()
    player.press("Modifier")
    slow.reply_until_idle(player)
    player.keys("Tab Tab E Tab - 2 5 Enter")
    assert not made
    slow.reply_until_idle(player)
    assert [(one.figure, one.choice, one.amount) for one in made] == [("Ada", "evade", -25)]


def test_the_panel_closes_and_says_why_if_the_connection_drops():
    player, slow, made = at_a_slow_panel()
    player.keys("Down Enter")
    slow.held[0][1].set_exception(RefusedError(Refusal("", "There is no connection to the host.")))
    player.move_to((1, 1))
    assert (player.window.dialogs, made, "no connection" in player.words) == ([], [], True)
