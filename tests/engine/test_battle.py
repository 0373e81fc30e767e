from copy import deepcopy

import pytest

from game.board.base import Base
from game.bot.players import RandomPlayer
from game.engine.battle import Battle
from game.engine.events import DoorChanged, GroundHeld, Moved
from game.engine.fog import apply_event
from game.engine.questions import Answer, RefusedError
from tests.checker import facts
from tests.table import Fight, figure, scenario

PAIR = figure("Ada", 1, 1), figure("Grub", 2, 1)


def snapshot(battle):
    return deepcopy(facts(battle.state)), list(battle.history), battle.record(), battle.answered


def assert_refused(battle, answer):
    before, question = snapshot(battle), battle.question
    with pytest.raises(RefusedError, match=r"\w"):
        battle.answer(answer)
    assert snapshot(battle) == before
    assert battle.question is question


def played_out(battle):
    player = RandomPlayer(battle.rules, 0)
    while battle.question:
        battle.answer(player.decide(battle.view(battle.question.side), battle.question))
    return battle


def test_an_illegal_choice_changes_nothing():
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 9, 1))
    move = fight.offers("move")[0]
    for answer in (
        Answer("juggle"),
        Answer("attack", target="Grub", using="war sword"),
        Answer("attack", target="Nobody"),
        move,
        move.moving(Base(19, 11)),
        move.moving(Base(-1, 1)),
        move.moving(Base(2, 2, 2, 2)),
        4,
    ):
        assert_refused(fight.battle, answer)
    assert fight.do("move", to=(2, 2))["Ada"].base == Base(2, 2)


@pytest.mark.parametrize("answer", [0, 11, 2.5, "3", Answer("attack")])
def test_an_impossible_roll_changes_nothing(answer):
    battle = Battle(scenario(*PAIR), seed=None)
    assert (battle.question.dice, battle.question.sides) == (1, 10)
    assert_refused(battle, answer)


def test_the_round_limit_is_a_draw_and_nothing_more_is_asked():
    battle = played_out(Battle(scenario(figure("Ada", 0, 0), figure("Grub", 3, 0), rows=["..#.."], round_limit=2), 1))
    assert (battle.outcome.winner, battle.state.round) == (None, 2)
    assert_refused(battle, Answer("attack"))


def test_the_seed_settles_the_battle_and_the_scenario_is_untouched():
    duel = scenario(*PAIR, round_limit=3)
    before = deepcopy(facts(duel.start))
    first, again, other = (played_out(Battle(duel, seed)).history for seed in (1, 1, 2))
    assert first == again != other
    assert facts(duel.start) == before


def test_a_copied_state_is_independent():
    duel = scenario(*PAIR, round_limit=5, map={"doors": [{"at": [9, 9, 9, 10]}]})
    events = [record.event for record in played_out(Battle(duel, 1)).history]
    state = duel.start.copy()
    for event in (*events, Moved("Ada", Base(7, 7)), DoorChanged(0, "broken"), GroundHeld("Ada", 1, "")):
        before, twin = deepcopy(facts(state)), state.copy()
        apply_event(twin, event)
        assert facts(state) == before, event
        state = twin


def test_a_side_does_not_see_a_hidden_enemy():
    battle = Battle(scenario(figure("Ada", 1, 1), figure("Grub", 9, 9, hidden=True)), 1)
    assert list(battle.view("Ada").figures) == ["Ada"]
    assert list(battle.view("Grub").figures) == ["Ada", "Grub"]
