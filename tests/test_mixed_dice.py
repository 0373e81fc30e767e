"""Damage such as 1D8+1D4 is rolled and shown as it is written, and has exact odds."""

import re

import pytest
from pytest import approx

from game.rules.grid.play.combat.blow import trampling_blow
from game.rules.ranks.play.combat.odds import odds
from tests.checker import check_battle
from tests.grid.melee import duel as grid
from tests.ranks.blows import duels as ranks
from tests.ranks.modern.test_firearms import gunman, lob, mark
from tests.ranks.test_odds import blow_in
from tests.table import Play, entry, scenario

FORK = {"fork": {"damage": "1d4 + 1d8", "size": "M", "manoeuvres": ["impale"]}}
RANKS_FORK = {"fork": {"damage": "1d4 + 1d8", "aspects": ["thrust"]}}


def forked(roll=grid.SUCCESS, **bo):
    return grid.hit(grid.duel({"weapons": ["fork"]}, bo, weapons=FORK), roll)


def test_each_kind_of_dice_is_asked_for_in_turn():
    fight = forked().do("forgo")
    assert ranks.dice(fight) == "1D4"
    assert ranks.dice(fight.roll(damage=2)) == "1D8"
    assert fight.roll(damage=3, location=grid.CHEST).hit_points("Bo", "chest") == 7 - 5
    assert "Fork 1D4+1D8 gives 5" in str([record.event for record in fight.battle.history])


def test_maximise_damage_may_be_taken_for_each_die_and_takes_the_largest_first():
    fight = forked(grid.CRITICAL, hide=8).manoeuvre("maximise-damage").do("forgo")
    assert ranks.dice(fight) == "1D4"
    assert fight.roll(damage=1, location=grid.CHEST).hit_points("Bo", "chest") == 7 - 1
    fight = forked(grid.CRITICAL, hide=8).manoeuvre("maximise-damage").manoeuvre("maximise-damage")
    assert fight.roll(location=grid.CHEST).hit_points("Bo", "chest") == 7 - 4


def test_an_impale_takes_the_better_of_two_whole_rolls():
    fight = forked().manoeuvre("impale").roll(damage=[4, 1, 1, 5], location=grid.CHEST)
    assert fight.hit_points("Bo", "chest") == 7 - 6


@pytest.mark.parametrize(
    ("manoeuvre", "chance"),
    [(None, 6 / 32), ("impale", 1 - (26 / 32) ** 2), ("maximise-damage", 3 / 4)],
)
def test_the_odds_of_getting_through_9_points_of_armour(manoeuvre, chance):
    fight = forked(grid.CRITICAL, hide=9)
    forecast = fight.forecast("manoeuvre", choice=manoeuvre) if manoeuvre else fight.forecast("forgo")
    assert dict(forecast.chances)["Wound"] == approx(chance)


def test_a_trample_doubles_every_die_of_a_mixed_modifier():
    fight = grid.duel({"damage_modifier": "+1D8+1D6"})
    assert str(trampling_blow(fight["Ada"], fight["Bo"]).weapon.damage) == "2D8+2D6"


def test_an_impale_under_ranks_rolls_every_die_twice():
    bout = ranks.duel(ranks.armed("fork"), weapons=RANKS_FORK).roll(attack=ranks.SPECIAL)
    assert ranks.dice(bout) == "2D4"
    assert ranks.dice(bout.roll(damage=2)) == "2D8"
    assert ranks.wounds(bout.roll(damage=3, location=ranks.CHEST)) == [("chest", 5)]


def test_the_odds_under_ranks():
    ada = entry("Ada", 5, 5, weapons=["fork"], skills={"combat": 50}, stats={"STR": 11, "SIZ": 12})
    weapons = {"fork": {"damage": "1D8-1D4", "aspects": ["blunt"], "traits": ["no special"]}}
    state = Play(ada, entry("Bo", 6, 5), rules="ranks", weapons=weapons).state
    # The D8 beats the D4 in 22 of 32 falls, and a critical always wounds.
    assert odds(state, blow_in(state)).wounds == approx(0.48 * 22 / 32 + 0.02)


@pytest.mark.parametrize(("x", "rolls"), [(8, ["1D8", "3D4"]), (9, ["1D8", "1D4"])])
def test_a_blast_loses_its_smallest_dice_first(x, rolls):
    weapons = {"bomb": {"kind": "grenade", "damage": "1D8+3D4"}}
    bout = lob(mark(x), thrower=gunman("bomb", skills={"throw": 50}), weapons=weapons).roll(throw=30)
    assert [ranks.dice(bout), ranks.dice(bout.roll(damage=1))] == rolls


@pytest.mark.parametrize("rules", ["grid", "ranks", "modern"])
def test_a_seeded_battle_plays_saves_and_resumes(rules):
    keys = {"weapons": ["fork"], "damage_modifier": "+1D6-1D4", "skills": {"combat": 70}}
    figures = entry("Ada", 5, 5, **keys), entry("Bo", 6, 5, **keys)
    fight = scenario(*figures, rules=rules, weapons=FORK if rules == "grid" else RANKS_FORK)
    battle = check_battle(fight, 1, thorough=0.2, level="quick")
    assert re.search(r"1D4\+1D8|2D4\+2D8", str([record.event for record in battle.history]))
