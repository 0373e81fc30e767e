"""Figures that start a battle out of the fight."""

from pathlib import Path

import pytest

from game.disk.errors import FileError
from game.engine.battle import Battle
from game.engine.rulings import Ruling
from game.files import saves
from game.rules import RULESETS
from tests.checker import check_battle
from tests.table import entry, scenario

ADA, CY, FOE = entry("Ada", 1, 1, "Red"), entry("Cy", 1, 3, "Red"), entry("Foe", 15, 1, "Blue")
FALLEN = entry("Bo", 3, 3, "Red", out="incapacitated")


def until_round(battle, number):
    """Everyone waits."""
    while battle.question and battle.state.round < number:
        answers = battle.question.answers
        battle.answer(next((one for one in answers if one.verb in ("hold", "pass", "wait", "stay")), answers[-1]))
    return battle


@pytest.mark.parametrize("rules", RULESETS)
def test_it_is_neither_deployed_nor_asked_and_stays_down(rules):
    sides = [{"name": "Red", "deploy": [0, 0, 6, 6]}]
    battle = check_battle(scenario(ADA, FALLEN, FOE, rules=rules, sides=sides), 1, thorough=0.1, most_answers=40)
    assert battle.scenario.start.to_deploy == ("Ada",)
    assert battle.state.round >= 1 and battle.state.figures["Bo"].out in ("incapacitated", "dead")
    assert saves.decode(saves.encode(battle), Path("again")).scenario.start.figures["Bo"].starts_out


@pytest.mark.parametrize("rules", RULESETS)
def test_it_counts_for_neither_part_of_a_rout(rules):
    def after_losing_cy(rout):
        battle = Battle(scenario(ADA, CY, FALLEN, FOE, rules=rules, sides=[{"name": "Red", "rout": rout}]), 1)
        assert not battle.outcome
        battle.rule(Ruling("remove", figure="Cy"))
        return battle.outcome and battle.outcome.winner

    # One of the two who could fight is 50%. Counting Bo as lost would make 67%, and as present 33%.
    assert [after_losing_cy(rout) for rout in (30, 50, 51)] == ["Blue", "Blue", None]


@pytest.mark.parametrize("rules", RULESETS)
def test_it_does_not_keep_its_side_in_the_battle(rules):
    battle = Battle(scenario(ADA, FALLEN, entry("Nag", 5, 5, "Red", riderless=True), FOE, rules=rules), 1)
    battle.rule(Ruling("remove", figure="Ada"))
    assert battle.outcome.winner == "Blue"


@pytest.mark.parametrize(
    ("rules", "keys", "out"),
    [
        ("grid", {"wounds": {"head": 10}}, "unconscious"),  # 5 hit points, so -5 is a major wound
        ("grid", {"wounds": {"left leg": 10}}, "incapacitated"),
        ("grid", {"wounds": {"left leg": 10}, "out": False}, ""),
        ("grid", {"wounds": {"head": 9}}, ""),
        ("grid", {"wounds": {"head": 6}, "useless": ["head"]}, "unconscious"),
        ("ranks", {"wounds": {"head": 4}}, "unconscious"),
        ("ranks", {"wounds": {"chest": 5}}, ""),
        ("ranks", {"total_wounds": 10}, "unconscious"),  # 2 of 12 are left
        ("ranks", {"total_wounds": 9}, ""),
        ("arc", {"wounds": {"BU": 5}}, "incapacitated"),
    ],
)
def test_its_wounds_say_whether_it_starts_out(rules, keys, out):
    figures = scenario(ADA | keys | {"count": 2}, rules=rules).start.figures
    assert [one.out for one in figures.values()] == [out, out]


@pytest.mark.parametrize(("rules", "keys"), [("grid", {"wounds": {"head": 10}}), ("ranks", {"total_wounds": 12})])
def test_the_dying_live_for_as_many_rounds_as_are_given(rules, keys):
    battle = Battle(scenario(ADA, entry("Bo", 3, 3, "Red", dying=2, **keys), FOE, rules=rules), 1)
    assert until_round(battle, 2).state.figures["Bo"].out == "unconscious"
    assert until_round(battle, 3).state.figures["Bo"].out == "dead"


def test_a_riderless_survivor_may_be_pasted_in_as_anothers_mount():
    figures = scenario(ADA | {"mount": {"like": "horse", "name": "Nag", "riderless": True}}).start.figures
    assert figures["Nag"].rider == "Ada"


def test_several_from_one_entry_lie_on_separate_squares():
    assert len({one.base for one in scenario(FALLEN | {"count": 3}).start.figures.values()}) == 3


def test_one_that_is_unconscious_without_a_wound_does_not_come_round_by_itself():
    battle = Battle(scenario(ADA, FALLEN | {"out": "unconscious"}, FOE, rules="ranks"), 1)
    assert (until_round(battle, 3).state.round, battle.state.figures["Bo"].out) == (3, "unconscious")


@pytest.mark.parametrize(
    ("keys", "top", "fault"),
    [
        ({"mount": "horse"}, {}, "can neither ride nor be ridden"),
        ({"out": False, "riderless": True, "mount": "horse"}, {}, "it is a mount, so it cannot ride another"),
        ({"arrives": 3}, {}, "cannot arrive in a later round"),
        ({}, {"sides": [{"name": "Blue", "fell": "Bo"}]}, "Blue, which wins by felling it, would win at once"),
        ({"out": "dead"}, {}, "choose from unconscious, incapacitated"),
        ({"out": False, "dying": 3}, {}, "a dying figure is out of the fight"),
        ({"total_wounds": 12}, {"rules": "modern"}, "11 hit points at most, or it is dead"),
    ],
)
def test_what_cannot_be_is_refused(keys, top, fault):
    with pytest.raises(FileError, match=fault):
        scenario(ADA, FALLEN | keys, FOE, **top)
