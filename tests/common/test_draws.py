"""When several sides meet an objective at the same moment, the battle is a draw."""

import pytest

from game.engine.battle import Battle
from game.engine.questions import Answer
from game.rules import RULESETS
from game.rules.common.victory import judge, judge_round
from tests.ranks.table import Bout, fighter, says
from tests.table import entry, scenario

FIGURES = [entry(f"{side} {y}", x, y, side) for side, x in (("Red", 1), ("Blue", 5)) for y in (1, 2)]
RED_HOLDS, BLUE_HOLDS = {"hold": [1, 1, 1, 2]}, {"hold": [5, 1, 1, 2]}
ESCAPES = {"exit": [0, 0, 9, 9], "escape": 1}


def outcome(red, blue, fates, way, judging=judge_round):
    sides = [{"name": "Red"} | red, {"name": "Blue"} | blue]
    state = scenario(*FIGURES[::way], sides=sides[::way], round_limit=1).start
    return judged(state, fates, judging)


def judged(state, fates, judging=judge):
    state.round = 1
    for name, fate in fates.items():
        state.figures[name].out = fate
    for event in judging(state):
        event.apply(state)
    return state.outcome


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("red", "blue", "fates"),
    [
        ({"fell": "Blue 1"}, {"fell": "Red 1"}, {"Red 1": "dead", "Blue 1": "dead"}),
        (ESCAPES, ESCAPES, {"Red 1": "escaped", "Blue 1": "escaped"}),
        ({"rout": 50}, {"rout": 50}, {"Red 1": "dead", "Blue 1": "dead"}),
        ({"outlast": True}, {"outlast": True}, {}),
        ({"fell": "Blue 1"}, BLUE_HOLDS, {"Blue 1": "dead"}),
        ({"fell": "Blue 1"}, ESCAPES, {"Blue 1": "dead", "Blue 2": "escaped"}),
        ({"fell": "Blue 1"}, {}, {"Red 1": "dead", "Red 2": "dead", "Blue 1": "dead"}),
        ({"fell": "Blue 1", "rout": 50}, {}, {"Red 1": "dead", "Blue 1": "dead"}),
        (RED_HOLDS, {"outlast": True}, {}),
        (ESCAPES, {"outlast": True}, {"Red 1": "escaped"}),
    ],
)
def test_two_objectives_met_at_once(red, blue, fates, way):
    assert outcome(red, blue, fates, way).winner is None


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("red", "blue", "fates"),
    [
        (ESCAPES, {}, {"Red 1": "escaped", "Red 2": "dead"}),
        ({"fell": "Blue 1"} | RED_HOLDS, {"fell": "Red 1"}, {"Blue 1": "dead"}),
        ({}, {"outlast": True}, {"Blue 1": "dead", "Blue 2": "dead"}),
    ],
)
def test_only_red_has_met_one(red, blue, fates, way):
    assert outcome(red, blue, fates, way).winner == "Red"


def test_a_side_that_was_beaten_earlier_has_no_share_in_a_later_fall():
    state = scenario(*FIGURES, entry("Green", 9, 9), sides=[{"name": "Green", "fell": "Blue 1"}]).start
    assert judged(state, {"Green": "dead"}) is None
    assert judged(state, {"Blue 1": "dead", "Blue 2": "dead"}).winner == "Red"


@pytest.mark.parametrize("rules", RULESETS)
def test_both_sides_hold_their_ground_through_a_round(rules):
    sides = [{"name": "Red"} | RED_HOLDS, {"name": "Blue"} | BLUE_HOLDS]
    battle = Battle(scenario(*FIGURES, sides=sides, rules=rules), seed=1)
    while battle.question:
        battle.answer(Answer("hold" if rules == "grid" else "defend"))
    assert (battle.state.round, *battle.outcome) == (1, None, "Blue and Red met their objectives at the same moment.")


@pytest.mark.parametrize("rules", ["ranks", "modern"])
@pytest.mark.parametrize(("dex", "winner"), [(11, None), (12, "Bo")])
def test_two_who_leave_on_one_rank_draw_unless_one_has_the_higher_dex(rules, dex, winner):
    sides = [{"name": "Ada", "exit": [0, 0, 1, 1], "escape": 1}, {"name": "Bo", "exit": [9, 9, 1, 1], "escape": 1}]
    bout = Bout(fighter("Ada", 0, 0), fighter("Bo", 9, 9, DEX=dex), sides=sides, rules=rules)
    assert bout.declare(Ada=says("leave"), Bo=says("leave")).battle.outcome.winner == winner
