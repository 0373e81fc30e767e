"""The GM's panel, by mouse and by keyboard."""

from game.engine.battle import Battle
from game.ui.gm import open_gm_panel
from tests.table import figure, scenario
from tests.ui.player import Player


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
    for key in ("M", "Tab", "Tab", "E", "Tab", "-", "2", "5", "Enter"):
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
