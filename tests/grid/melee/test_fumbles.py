import pytest

from game.board.base import DIRECTIONS
from tests.grid.melee.duel import (
    CHEST,
    FAILURE,
    FUMBLE,
    HEAD,
    SUCCESS,
    duel,
    fighter,
    hit,
    holds,
    is_unhurt,
    lying,
    miss,
    next_round,
    parried,
)
from tests.table import Fight

NORTH = DIRECTIONS.index((0, -1)) + 1


def with_sword(result, *others, **ada):
    return hit(duel(ada, None, *others), FUMBLE).roll(fumble=result)


def with_fist(result, *others):
    return with_sword(result, *others, weapons=[])


def with_bow(result, *others, weapon="short bow"):
    fight = Fight(fighter("Ada", 5, 5, weapons=[weapon]), fighter("Bo", 12, 5), *others)
    return fight.do("shoot").do("stand").roll(attack=FUMBLE, fumble=result)


@pytest.mark.parametrize("result", [1, 3])
@pytest.mark.parametrize("fumble", [with_sword, with_fist])
def test_no_attack_next_turn(fumble, result):
    fight = miss(fumble(result))
    assert fight.refusal("attack").rule == "fumbles"
    assert miss(fight.do("hold")).offers("attack", target="Bo")


@pytest.mark.parametrize(("result", "metres", "y"), [(4, 1, 4), (6, 4, 3)])
def test_the_sword_lands_1d4_metres_off(result, metres, y):
    fight = with_sword(result)
    assert fight.asked.sides == 4
    fight.roll(metres=metres, direction=NORTH)
    assert (holds(fight, "Ada"), lying(fight)) == ([], [("war sword", (5, y))])


@pytest.mark.parametrize("result", [7, 9])
@pytest.mark.parametrize("fumble", [with_sword, with_fist, with_bow])
def test_1d3_actions_are_lost(fumble, result):
    fight = fumble(result)
    assert fight.asked.sides == 3
    assert (fight.roll(actions=1)["Ada"].actions, fight["Ada"].is_prone) == (0, False)


def test_actions_that_it_no_longer_has_come_off_the_next_round():
    fight = next_round(with_sword(7).roll(actions=2))
    assert fight["Ada"].actions == 1
    assert next_round(fight)["Ada"].actions == 2


@pytest.mark.parametrize("result", [10, 12])
def test_the_sword_takes_its_own_damage_with_no_ap(result):
    fight = with_sword(result)
    assert fight.asked.sides == 8
    assert fight.roll(damage=4)["Ada"].items[0].hit_points == 6


def test_or_that_of_the_weapon_that_parried_it():
    fight = (
        parried(duel({"weapons": ["club"]}, {"weapons": ["great axe"]}), FUMBLE, SUCCESS).do("forgo").roll(fumble=10)
    )
    assert fight.asked.sides == 12
    assert holds(fight.roll(damage=2), "Ada") == lying(fight) == []


@pytest.mark.parametrize("result", [13, 14])
@pytest.mark.parametrize("fumble", [with_sword, with_fist])
def test_a_fall_costs_actions_too(fumble, result):
    ada = fumble(result).roll(actions=1)["Ada"]
    assert (ada.is_prone, ada.actions) == (True, 0)


@pytest.mark.parametrize("result", [15, 16])
def test_armour_falls_from_a_location_that_has_some(result):
    fight = with_sword(result, armour={"head": 3, "legs": 1}).roll(location=[CHEST, HEAD])
    assert fight["Ada"].worn == (1, 1, 0, 0, 0, 0, 0)


def test_with_no_armour_there_is_none_to_lose():
    assert with_sword(15).waiting_for == ("Bo", "turn")


@pytest.mark.parametrize("result", [17, 18])
@pytest.mark.parametrize("fumble", [with_sword, with_fist])
@pytest.mark.parametrize(("x", "victim"), [(4, "Cy"), (3, "Ada")])
def test_it_strikes_an_ally_in_reach_or_else_the_fumbler(fumble, result, x, victim):
    fight = fumble(result, fighter("Cy", x, 5, "Ada"))
    assert fight.roll(damage=3, location=CHEST).hit_points(victim, "chest") == 4


@pytest.mark.parametrize("fumble", [with_sword, with_fist, with_bow])
@pytest.mark.parametrize(("result", "times"), [(19, 2), (20, 3)])
def test_two_or_three_mishaps_with_the_top_results_rolled_again(fumble, result, times):
    fight = fumble(result).roll(fumble=[19, 20] + [1] * (times - 1))
    assert fight.waiting_for == ("Ada", "fumble")
    assert fight.roll(fumble=1).waiting_for != ("Ada", "fumble")


def test_a_fumbled_parry_rolls_too():
    fight = parried(duel(), FAILURE, FUMBLE).roll(fumble=1)
    assert fight.waiting_for == ("Bo", "turn")
    assert fight.refusal("attack").rule == "fumbles"


@pytest.mark.parametrize("result", [4, 6])
def test_a_limb_is_numb_until_resilience_succeeds(result):
    fight = miss(with_fist(result)).roll(resilience=51)
    assert [fight["Ada"].profile.parts[one.part].name for one in fight["Ada"].impaired] == ["right arm"]
    assert not miss(fight.do("hold")).roll(resilience=50)["Ada"].impaired


@pytest.mark.parametrize("result", [10, 12])
def test_a_limb_takes_its_own_damage(result):
    assert with_fist(result).roll(damage=3).hit_points("Ada", "right arm") == 1


@pytest.mark.parametrize("result", [15, 16])
def test_a_limb_is_seriously_hurt(result):
    fight = with_fist(result).roll(turns=1, resilience=51)
    assert fight.hit_points("Ada", "right arm") == 0
    assert fight["Ada"].impaired


@pytest.mark.parametrize("result", [1, 3])
def test_an_archer_loses_an_action(result):
    assert with_bow(result)["Ada"].actions == 0


@pytest.mark.parametrize("result", [4, 6])
def test_the_bow_lands_1d2_metres_off(result):
    fight = with_bow(result)
    assert fight.asked.sides == 2
    assert lying(fight.roll(metres=2, direction=NORTH)) == [("short bow", (5, 4))]


@pytest.mark.parametrize("result", [10, 12])
def test_the_string_breaks(result):
    assert with_bow(result)["Ada"].items[0].shots == 0


def test_a_javelin_is_lost():
    fight = with_bow(10, weapon="javelin")
    assert holds(fight, "Ada") == lying(fight) == []


@pytest.mark.parametrize("result", [13, 14])
def test_the_bow_takes_its_own_damage(result):
    assert with_bow(result).roll(damage=3)["Ada"].items[0].hit_points == 1


@pytest.mark.parametrize("result", [15, 16])
def test_the_arrow_finds_a_nearby_ally(result):
    fight = with_bow(result, fighter("Cy", 5, 8, "Ada")).roll(damage=3, location=CHEST)
    assert fight.hit_points("Cy", "chest") == 4
    assert is_unhurt(with_bow(result), "Ada")


@pytest.mark.parametrize("result", [17, 18])
def test_the_arrow_finds_the_archer(result):
    assert with_bow(result).roll(damage=3, location=CHEST).hit_points("Ada", "chest") == 4


def test_a_fumbled_charge_hits_with_the_weight_of_the_charge():
    fight = Fight(fighter("Ada", 2, 5), fighter("Bo", 6, 5), fighter("Cy", 5, 6, "Ada"))
    fight.do("charge").do("stand").roll(attack=FUMBLE, fumble=17, damage=3, damage_modifier=2, location=CHEST)
    assert fight.hit_points("Cy", "chest") == 7 - (3 + 2)


def test_a_fumble_hits_with_the_spell_on_the_blade():
    fight = duel({"spells": ["bladesharp"]}).do("cast").do("pick", choice="2").roll(casting=20).do("done").do("hold")
    hit(fight, FUMBLE).roll(fumble=17, damage=3, location=CHEST)
    assert fight.hit_points("Ada", "chest") == 7 - (3 + 2)
