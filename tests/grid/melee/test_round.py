"""Initiative, the cycle of actions, holding, delaying and the round limit."""

import pytest

from game.rules.grid.play.rounds import initiative
from tests.grid.melee.duel import QUICK, duel, fighter, miss, next_round, parried
from tests.table import Fight


def trio(**keys):
    return Fight(fighter("Ada", 5, 5), fighter("Bo", 6, 5), fighter("Cy", 5, 6), **keys)


def test_initiative_is_a_d10_and_the_strike_rank():
    fight = duel({"armour": "ring"}, initiative=[9, 5])
    assert (initiative(fight["Ada"]), initiative(fight["Bo"])) == (9 + 12 - 5, 5 + 12)
    assert fight.waiting_for == ("Bo", "turn")


def test_a_tie_goes_to_dex():
    assert duel(bo={"stats": {"DEX": 13, "INT": 11}}, initiative=[5, 5]).waiting_for == ("Bo", "turn")


def test_then_to_a_roll_until_it_is_broken():
    assert duel(initiative=[5, 5]).roll(tie=[40, 40, 10, 70]).state.order == ("Bo", "Ada")


def test_initiative_is_rolled_once_unless_the_scenario_says_otherwise():
    assert next_round(duel()).waiting_for == ("Ada", "turn")
    fight = next_round(duel(options={"reroll_initiative": True})).roll(initiative=[1, 10])
    assert fight.waiting_for == ("Bo", "turn")


def test_turns_go_round_one_action_at_a_time_until_all_are_spent():
    fight, turns = duel(bo={"stats": QUICK}), []
    while fight.state.round == 1:
        turns.append(fight.asked.figure)
        miss(fight)
    assert turns == ["Ada", "Bo", "Ada", "Bo", "Bo"]
    assert (fight["Ada"].actions, fight["Bo"].actions) == (2, 3)


def test_with_three_actions_each_the_faster_attacks_twice_and_parries_once():
    fight, attackers = duel({"stats": QUICK}, {"stats": QUICK}), []
    while fight.state.round == 1:
        attackers.append(fight.asked.figure)
        parried(fight, 90, 90)
    assert attackers == ["Ada", "Bo", "Ada"]


def test_a_figure_with_no_action_left_is_not_asked_to_defend():
    fight = parried(duel(), 90, 90)
    miss(fight)
    assert fight.do("attack").waiting_for == ("Ada", "attack")


def test_holding_keeps_the_action_and_the_turn_comes_round_again():
    fight = duel().do("hold")
    assert fight["Ada"].actions == 2
    assert miss(fight).waiting_for == ("Ada", "turn")
    assert fight.state.round == 1


def test_the_round_ends_when_all_hold_in_succession_and_nothing_is_carried_over():
    fight = trio().do("hold").do("hold")
    miss(fight).do("hold").do("hold")
    assert fight.state.round == 1
    fight.do("hold")
    assert (fight.state.round, fight["Ada"].actions, fight.waiting_for) == (2, 2, ("Ada", "turn"))


def test_delay_moves_a_figure_down_the_order_for_the_round():
    fight = trio().do("delay").do("wait-for", target="Bo")
    assert (fight["Ada"].actions, fight.state.order) == (2, ("Bo", "Ada", "Cy"))
    assert miss(fight).waiting_for == ("Ada", "turn")
    assert not fight.offers("delay")
    assert next_round(fight).state.order == ("Ada", "Bo", "Cy")


def test_the_last_in_the_order_has_nobody_to_wait_for():
    assert not miss(duel()).offers("delay")


@pytest.mark.parametrize(("keys", "rounds"), [({}, 50), ({"round_limit": 3}, 3)])
def test_the_round_limit_ends_it_in_a_draw(keys, rounds):
    fight = duel(**keys)
    for _ in range(rounds):
        assert fight.battle.outcome is None
        fight.do("hold").do("hold")
    assert (fight.asked, fight.state.round, fight.battle.outcome.winner) == (None, rounds, None)
