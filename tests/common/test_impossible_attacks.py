"""An attack that cannot happen is refused with its reason, and has no odds."""

import pytest

from game.engine.questions import RefusedError
from game.rules import RULESETS
from tests.ranks.table import Bout, fighter, says
from tests.table import entry, scenario

EDITIONS = ["ranks", "modern"]
LONG_FIELD = ["." * 60] * 3


def test_a_driver_cannot_drive_up_to_kick():
    driver = entry("Ada", 2, 2, like="gangster", mount="motorcycle", stats={"INT": 5})
    bout = Bout(driver, fighter("Bo", 8, 2), rules="modern")
    assert bout.offers("shoot")
    assert not bout.offers("attack")
    assert bout.refusal("attack").reason == "Bo is out of reach, and Ada cannot drive up to attack unarmed."


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(("door", "is_legal"), [("locked", False), ("open", True)])
def test_a_blow_needs_an_open_way_to_its_target(rules, door, is_legal):
    fence = {"walls": [[5, 0, 5, 5], [5, 6, 5, 12]], "doors": [{"at": [5, 5, 5, 6], "state": door}]}
    bout = Bout(fighter("Ada", 4, 4), fighter("Bo", 6, 4), map=fence, rules=rules)
    assert bool(bout.offers("attack")) == is_legal
    if not is_legal:
        assert bout.refusal("attack").reason == "There is no open way for Ada to reach Bo."
        assert not bout.offers("disarm")


@pytest.mark.parametrize("rules", EDITIONS)
def test_going_after_a_far_enemy_is_called_that_and_has_no_odds(rules):
    bout = Bout(fighter("Ada", 0, 1), fighter("Bo", 50, 1), rows=LONG_FIELD, rules=rules)
    words = bout.battle.rules.display.wording(bout.view, bout.asked, bout.offers("attack")[0])
    assert words.label.startswith("Go after Bo")
    assert words.hint.startswith("The way is 98 m")  # 49 squares of 2 m
    forecast = bout.forecast("attack")
    assert (forecast.chances, forecast.table) == ((), None)


@pytest.mark.parametrize("rules", EDITIONS)
def test_it_has_odds_once_the_enemy_has_declared_that_it_comes_to_meet_it(rules):
    bout = Bout(fighter("Bo", 4, 1), fighter("Ada", 0, 1), rows=LONG_FIELD, rules=rules)
    assert bout.do(**says("attack", "Ada")).forecast("attack").chances


@pytest.mark.parametrize("onlookers", [0, 20])
def test_a_forecast_allows_for_a_friend_who_gets_in_the_way_however_many_look_on(onlookers):
    rows = ["########", "........", "########", *["." * 8] * 3]
    crowd = [fighter(f"Onlooker {n}", n % 8, 3 + n // 8, "Red", INT=18) for n in range(onlookers)]
    bout = Bout(fighter("Cy", 3, 1, "Red"), fighter("Ada", 2, 1, "Red"), fighter("Bo", 5, 1), *crowd, rows=rows)
    assert bout.do("move", to=(4, 1)).forecast("attack", target="Bo").chances == ()


@pytest.mark.parametrize("rules", RULESETS)
def test_there_are_no_odds_against_a_figure_in_hiding(rules):
    fight = scenario(entry("Ada", 2, 2), entry("Bo", 3, 2, hidden=True), rules=rules)
    with pytest.raises(RefusedError, match="Bo is in hiding"):
        fight.rules.display.odds(fight.start, "Ada", "Bo", "none")


@pytest.mark.parametrize("rules", RULESETS)
def test_there_are_no_odds_for_a_figure_that_is_unaware(rules):
    fight = scenario(entry("Ada", 2, 2, unaware=True), entry("Bo", 3, 2), rules=rules)
    with pytest.raises(RefusedError, match="Ada"):
        fight.rules.display.odds(fight.start, "Ada", "Bo", "none")


@pytest.mark.parametrize("rules", ["grid", "ranks", "arc"])
def test_there_are_no_odds_for_a_riding_horse_under_its_rider(rules):
    rider = entry("Ada", 2, 2, mount={"like": "horse", "name": "Dobbin"})
    fight = scenario(rider, entry("Bo", 1, 2), rules=rules)
    with pytest.raises(RefusedError, match="Dobbin"):
        fight.rules.display.odds(fight.start, "Dobbin", "Bo", "none")
