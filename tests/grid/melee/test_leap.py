import pytest

from tests.grid.melee.duel import duel, is_unhurt, miss, skill


@pytest.mark.parametrize("turns", [1, 3])
def test_the_loser_is_down_unhurt_for_1d3_turns(turns):
    fight = duel({"stats": {"INT": 26}}).do("leap").do("evade").roll(attack=40)
    fight.do("roll-evade").roll(evade=30, turns=turns)
    assert skill(fight, "Ada") == 50
    assert is_unhurt(fight, "Bo")
    for _ in range(turns):
        assert fight.refusal("stand-up").rule == "leap"
        miss(fight.do("hold"))
    assert fight.offers("stand-up")


def test_only_a_shield_parries_it_and_that_is_opposed():
    fight = duel(bo={"weapons": ["war sword", "heater"]}).do("leap")
    assert [answer.using for answer in fight.offers("parry")] == ["heater"]
    assert not fight.do("parry").roll(attack=30, parry=40)["Bo"].is_prone
    assert fight.waiting_for == ("Bo", "turn")


def test_four_legs_resist_with_athletics_and_twenty():
    fight = duel(bo={"shape": "long", "weapons": ["bite"]}).do("leap").do("evade").roll(attack=40)
    fight.do("roll-evade").roll(evade=70)
    assert (skill(fight, "Bo"), fight["Bo"].is_prone) == (70, False)


@pytest.mark.parametrize(("siz", "may"), [(25, True), (26, False)])
def test_the_target_must_be_under_twice_the_siz(siz, may):
    assert bool(duel(bo={"stats": {"SIZ": siz}}).offers("leap")) == may


def test_not_from_the_ground():
    assert duel({"prone": True}).refusal("leap").rule == "leap"
