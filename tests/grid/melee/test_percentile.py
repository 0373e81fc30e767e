import pytest

from game.rules.d100.skills import Skill
from game.rules.grid.model import rolls as percentile
from game.rules.grid.model.rolls import GRADES, grade, is_double, opposed_result
from tests.grid.melee.duel import ABDOMEN, attack, duel, evaded, gained, hit, parried, skill


def rolled(skill, roll):
    return percentile.Test(roll, grade(roll, skill), skill)


@pytest.mark.parametrize(
    ("skill", "criticals", "successes", "fumbles"),
    [
        (-20, 1, 5, 2),
        (3, 1, 5, 2),
        (10, 1, 10, 2),
        (11, 2, 11, 2),
        (60, 6, 60, 2),
        (99, 10, 95, 2),
        (100, 10, 95, 1),
        (102, 11, 95, 1),
        (150, 15, 95, 1),
    ],
)
def test_the_grade_of_every_roll(skill, criticals, successes, fumbles):
    assert [GRADES[grade(roll, skill)] for roll in range(1, 101)] == (
        ["critical"] * criticals
        + ["success"] * (successes - criticals)
        + ["failure"] * (100 - successes - fumbles)
        + ["fumble"] * fumbles
    )


def test_fifty_eight_less_twenty_fails_on_fifty_two():
    assert not rolled(Skill("persistence", 58).plus("difficult", -20, "").total, 52).succeeded


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ((75, 71), (60, 59)),
        ((60, 59), (75, 54)),
        ((35, 2), (95, 94)),
        ((46, 45), (65, 31)),
        ((61, 30), (60, 30)),
        ((20, 10), (80, 81)),
    ],
)
def test_grade_then_roll_then_skill_wins_an_opposed_test(winner, loser):
    assert opposed_result(rolled(*winner), rolled(*loser)) == 1
    assert opposed_result(rolled(*loser), rolled(*winner)) == -1


def test_nobody_wins_when_both_fail():
    assert opposed_result(rolled(50, 60), rolled(50, 100)) == 0


@pytest.mark.parametrize(("coin", "then"), [(1, ("Ada", "damage")), (2, ("Bo", "turn"))])
def test_a_coin_settles_a_dead_heat(coin, then):
    assert evaded(duel({"skills": {"combat": 50}}), 30, 30).roll(coin=coin).waiting_for == then


def test_doubles():
    assert [roll for roll in range(1, 101) if is_double(roll)] == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]


@pytest.mark.parametrize(
    ("defence", "before", "after"),
    [
        ("parry", (120, 60), (100, 40)),
        ("parry", (60, 130), (30, 100)),
        ("parry", (120, 130), (90, 100)),
        ("parry", (100, 100), (100, 100)),
        ("conditional-parry", (60, 130), (60, 130)),
        ("conditional-parry", (120, 60), (100, 40)),
        ("conditional-parry", (120, 130), (100, 110)),
    ],
)
def test_skill_over_100_in_a_parry(defence, before, after):
    fight = duel(*({"skills": {"combat": combat}} for combat in before))
    attack(fight, defence).roll(attack=25, parry=25)
    assert (skill(fight, "Ada"), skill(fight, "Bo")) == after


def test_skill_over_100_in_an_evade():
    fight = evaded(duel(bo={"skills": {"evade": 120}}))
    assert (skill(fight, "Ada"), skill(fight, "Bo")) == (40, 100)


def test_the_excess_is_taken_after_modifiers():
    fight = parried(duel({"skills": {"combat": 90}}, {"prone": True}), 30, 30)
    assert (skill(fight, "Ada"), skill(fight, "Bo")) == (100, 30)


def test_against_no_defence_the_whole_skill_counts():
    assert gained(hit(duel({"skills": {"combat": 150}}), 15)) == ("Ada", 2)


def test_the_excess_also_comes_off_the_resilience_that_resists_the_blow():
    fight = parried(duel({"skills": {"combat": 120}}), 30, 90).do("forgo")
    assert skill(fight.roll(damage=6, location=ABDOMEN, turns=1, resilience=35), "Bo") == 30
    assert fight["Bo"].out == "unconscious"
