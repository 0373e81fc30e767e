import pytest

from game.rules.grid.model.current_numbers import actions_per_round, mov, strike_rank
from game.rules.grid.model.events.combat import FatigueChanged
from tests.grid.melee.duel import duel, miss, next_round, parried, skill

FRAIL = {"stats": {"CON": 2}}


def tired(level, **ada):
    fight = duel(ada)
    FatigueChanged("Ada", level, 0).apply(fight.state)
    return fight


@pytest.mark.parametrize(("athletics", "level"), [(50, 0), (51, 1)])
def test_athletics_is_tested_after_con_actions_and_defences_count(athletics, level):
    fight = parried(miss(duel(FRAIL)), 90, 90)
    assert fight.roll(athletics=athletics)["Ada"].fatigue == level


def test_the_count_starts_again_after_each_test():
    fight = next_round(parried(miss(duel(FRAIL)), 90, 90).roll(athletics=90))
    assert miss(fight).waiting_for == ("Bo", "turn")
    assert parried(fight, 90, 90).roll(athletics=41)["Ada"].fatigue == 2


def test_holding_does_not_tire():
    assert next_round(next_round(duel(FRAIL))).waiting_for == ("Ada", "turn")


def test_the_undead_never_tire():
    assert parried(miss(duel(FRAIL | {"traits": ["undead"]})), 90, 90).waiting_for == ("Bo", "turn")


@pytest.mark.parametrize(
    ("level", "combat", "metres", "rank", "actions"),
    [(0, 60, 8, 15, 3), (1, 50, 8, 15, 3), (2, 40, 7, 15, 3), (3, 30, 7, 13, 3), (4, 20, 4, 11, 2), (5, 10, 4, 9, 2)],
)
def test_each_level(level, combat, metres, rank, actions):
    fight = miss(tired(level, stats={"DEX": 15, "INT": 14}))
    ada = fight["Ada"]
    assert (skill(fight, "Ada"), mov(fight.state, ada), strike_rank(ada), actions_per_round(ada)) == (
        combat,
        metres,
        rank,
        actions,
    )


def test_the_debilitated_count_ten_less_dex_for_actions():
    assert actions_per_round(tired(4)["Ada"]) == 2
    assert actions_per_round(tired(5, stats={"DEX": 11, "INT": 11})["Ada"]) == 1


def test_the_exhausted_test_persistence_once_a_minute():
    fight = tired(4)
    while fight.waiting_for[1] == "turn":
        fight.do("hold")
    assert fight.state.round == 10
    assert fight.roll(persistence=11)["Ada"].out == "unconscious"


def test_the_debilitated_test_it_each_round_at_twenty_less():
    fight = next_round(tired(5, skills={"persistence": 100})).roll(persistence=30)
    assert not fight["Ada"].out
    assert next_round(fight).roll(persistence=31)["Ada"].out == "unconscious"


def test_past_debilitated_is_unconscious():
    assert miss(tired(5, stats={"CON": 1})).roll(athletics=90)["Ada"].out == "unconscious"
