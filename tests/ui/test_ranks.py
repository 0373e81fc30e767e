"""The strike-rank rulesets in the window."""

from game.engine.battle import Battle
from game.rules.ranks.model.events import Declared
from game.ui.battle import BattleScreen
from tests.ranks.table import Bout, fighter
from tests.table import scenario
from tests.ui.player import Player


def duel(ada=None, bo=None, rules="ranks"):
    figures = fighter("Ada", 2, 2, INT=8, **ada or {}), fighter("Bo", **{"x": 3, "y": 2} | (bo or {}))
    return Player(Battle(scenario(*figures, rows=["." * 14] * 6, rules=rules), 1))


def deeds(player):
    return [(event.figure, event.intent.deed.verb) for event in player.events(Declared)]


def test_an_attack_shows_its_rank_and_space_declares_it_again_next_round():
    player = duel(bo={"armour": 30})
    player.point("Bo")
    assert "Lands on" in player.words and "rank 7" in player.words
    player.key("A")
    player.keys("1 Space")
    player.wait()
    assert "Again: attack Bo" in player.words
    player.key("Space")
    assert deeds(player) == [("Ada", "attack"), ("Bo", "defend"), ("Ada", "attack")]


def test_every_rank_is_lit_in_turn_and_the_result_waits_for_the_count():
    player = duel({"skills": {"combat": 95}, "STR": 90}, {"CON": 3, "weapons": ["long bow"]})
    player.keys("A 1 W 1")
    playback, lit = player.screen.playback, []
    assert player.battle.outcome
    while playback.is_behind:
        assert isinstance(player.window.screen, BattleScreen)
        lit.append(playback.track.now)
        player.window.update(0.1)
    assert list(dict.fromkeys(lit)) == [1, 2, 3, 4, 5, 6, 7]


def test_a_grenade_is_drawn_and_thrown_with_one_key_and_undo_puts_it_back():
    player = duel({"weapons": ["light pistol"], "spare": ["grenade"]}, {"x": 9}, "modern")
    player.key("X")
    assert "Ada will draw the grenade." in player.words
    player.key("Ctrl+Z")
    assert "What will Ada do this round?" in player.words
    player.keys("X X")
    player.point("Bo")
    assert "Bo taken out" in player.words
    player.click("Bo")
    assert deeds(player) == [("Ada", "throw")]


def test_eight_figures_have_a_lane_each_in_the_smallest_usual_window():
    figures = [fighter(f"Man {n}", n, 2 * (n % 2), "RB"[n % 2]) for n in range(8)]
    player = Player(Battle(scenario(*figures, rules="ranks"), 1))
    top = player.screen.field.camera.viewport.top
    rows = {spot.rect.top for n in range(8) for spot in player.spots(f"Man {n}") if spot.rect.bottom <= top}
    assert len(rows) == 8


def test_a_click_on_one_who_is_coming_to_meet_it_declares_no_charge():
    bout = Bout(fighter("Ada", 3, 5, INT=18, SIZ=16), fighter("Bull", 11, 5, DEX=17)).do("attack", target="Ada")
    assert bout.offers("charge")
    player = Player(bout.battle)
    player.wait()
    player.click("Bull")
    assert deeds(player) == [("Bull", "attack"), ("Ada", "attack")]
