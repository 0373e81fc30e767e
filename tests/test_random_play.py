"""Seeded battles on generated maps, through the checker."""

import pytest

from benchmarks.soak import play_lot
from game.engine.events import Moved, TakenOut
from game.rules import RULESETS
from game.scenario.reader import load_scenario
from tests.checker import check_battle
from tests.generated import odd_figures, random_scenario


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", RULESETS)
def test_random_play_breaks_nothing(rules, seed):
    battle = check_battle(random_scenario(seed, rules, odd_figures(rules)), seed, thorough=0.05, most_answers=150)
    assert battle.answered > 20 or battle.outcome


@pytest.mark.parametrize("seed", range(20, 23))
@pytest.mark.parametrize("rules", RULESETS)
def test_the_quick_player_only_gives_legal_answers(rules, seed):
    scenario = random_scenario(seed, rules, odd_figures(rules))
    battle = check_battle(scenario, seed, thorough=0.02, most_answers=100, level="quick")
    assert battle.answered > 10 or battle.outcome


def test_a_battle_of_each_ruleset_goes_the_same_way_under_any_hash_seed():
    one, other = (play_lot(range(4, 4 + len(RULESETS)), hash_seed) for hash_seed in (1, 2))
    assert [battle.get("fault") for battle in one] == [None] * len(RULESETS)
    assert one == other


def test_the_strong_player_does_too_even_in_fog():
    assert check_battle(load_scenario("the-watchtower"), 1, thorough=0, most_answers=12, level="strong").answered > 12


def test_a_save_made_at_every_question_of_a_battle_resumes_identically():
    assert check_battle(load_scenario("the-duel"), 3, thorough=1, level="quick").outcome.winner


def test_the_checker_notices_a_change_that_no_event_made(monkeypatch):
    scenario = load_scenario("the-duel")
    honest = scenario.rules.next_procedure

    def meddling(state):
        next(iter(state.figures.values())).magic_points += 1
        return honest(state)

    monkeypatch.setitem(vars(scenario.rules), "next_procedure", meddling)
    with pytest.raises(AssertionError, match="do not rebuild"):
        check_battle(scenario, 1)


def test_the_checker_notices_overlapping_bases(monkeypatch):
    scenario = load_scenario("the-duel")
    honest = scenario.rules.next_procedure

    def careless(state):
        one, other = state.figures.values()
        if one.base != other.base:
            return (event for event in [Moved(one.name, other.base)])
        return honest(state)

    monkeypatch.setitem(vars(scenario.rules), "next_procedure", careless)
    with pytest.raises(AssertionError, match="overlap"):
        check_battle(scenario, 1)


def test_the_checker_notices_the_dead_walking(monkeypatch):
    scenario = load_scenario("the-duel")
    one = next(iter(scenario.start.figures.values()))
    events = [TakenOut(one.name, "dead", "terrain"), Moved(one.name, one.base.shifted(0, 1))]
    honest = scenario.rules.next_procedure

    def haunted(state):
        return honest(state) if state.figures[one.name].out else (event for event in events)

    monkeypatch.setitem(vars(scenario.rules), "next_procedure", haunted)
    with pytest.raises(AssertionError, match="is dead, but moves"):
        check_battle(scenario, 1)
