import pytest

from tests.grid.melee.duel import CHEST, duel, fighter, ground, hit, miss, next_round


def beset(**keys):
    """Cy and Bo have each had a swing at Ada, and it is her turn."""
    return miss(miss(duel(None, None, fighter("Cy", 4, 5, "Bo"), **keys).do("hold")))


def may_attack(fight):
    """Which of the two may, as their turns come."""
    able = []
    for name in ("Cy", "Bo"):
        assert fight.waiting_for == (name, "turn")
        able += [name] * bool(fight.offers("attack", target="Ada"))
        fight.do("hold")
    return able


@pytest.mark.parametrize(
    ("rolls", "able"),
    [([30, 20, 40], ["Bo"]), ([30, 40, 90], ["Cy"]), ([30, 40, 3], ["Cy", "Bo"]), ([90, 90, 90], ["Cy", "Bo"])],
)
def test_one_roll_against_each_foes_keeps_the_beaten_off(rolls, able):
    fight = beset().do("outmanoeuvre").roll(evade=rolls)
    assert [fight[name].actions for name in ("Ada", "Bo", "Cy")] == [1, 1, 1]
    assert may_attack(fight) == able


def test_it_lasts_for_the_round():
    fight = next_round(beset().do("outmanoeuvre").roll(evade=[30, 20, 40]))
    assert may_attack(fight.do("hold")) == ["Cy", "Bo"]


def test_with_all_beaten_one_must_still_be_faced():
    assert may_attack(beset().do("outmanoeuvre").roll(evade=[30, 20, 20]).do("face", target="Bo")) == ["Bo"]


def test_unless_the_figure_gets_away():
    fight = beset().do("outmanoeuvre").roll(evade=[30, 20, 20]).do("slip-away").do("change-range", to=(5, 9))
    assert (fight["Ada"].base.corner, fight["Ada"].engaged, fight.waiting_for) == ((5, 9), (), ("Cy", "turn"))


def test_staying_put_is_not_getting_away():
    fight = beset().do("outmanoeuvre").roll(evade=[30, 20, 20]).do("slip-away").do("done")
    assert may_attack(fight.do("face", target="Cy")) == ["Cy"]


def test_nor_is_stepping_round_a_foe():
    fight = beset().do("outmanoeuvre").roll(evade=[30, 20, 20]).do("slip-away").do("change-range", to=(7, 5))
    assert may_attack(fight) == ["Bo"]


def test_a_gripped_figure_cannot_get_away():
    fight = miss(duel(None, {"weapons": []}, fighter("Cy", 4, 5, "Bo")).do("hold"))
    hit(fight).manoeuvre("grip").roll(damage=1, location=CHEST).do("outmanoeuvre").roll(evade=[30, 20, 20])
    assert {answer.verb for answer in fight.asked.answers} == {"face"}


def test_it_needs_room():
    assert beset(rows=ground("#", (5, 4), (5, 6))).refusal("outmanoeuvre").rule == "outmanoeuvre"


def test_it_needs_two_foes():
    assert not miss(duel()).offers("outmanoeuvre")
