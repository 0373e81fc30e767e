"""Knockback, collisions and falls."""

import pytest

from tests.grid.melee.duel import (
    ABDOMEN,
    CHEST,
    HEAD,
    LEFT_LEG,
    SUCCESS,
    duel,
    fighter,
    ground,
    is_unhurt,
    parried,
    wound,
)
from tests.table import Fight

GREAT = {"weapons": ["great sword"]}
PADDED = {"hide": {"chest": 20}}


@pytest.mark.parametrize(("siz", "damage", "x"), [(13, 14, 7), (5, 15, 7), (5, 16, 8)])
def test_a_metre_for_each_five_points_over_siz(siz, damage, x):
    fight = wound(duel(GREAT, PADDED | {"stats": {"SIZ": siz}}), damage, CHEST).roll(athletics=50)
    assert (fight["Bo"].base.corner, fight["Bo"].is_prone) == ((x, 5), False)


def test_damage_equal_to_siz_moves_nobody():
    fight = wound(duel(GREAT, PADDED), 13, CHEST)
    assert (fight["Bo"].base.corner, fight.waiting_for) == ((6, 5), ("Bo", "turn"))


def test_failed_athletics_means_a_fall_and_the_distance_ends_the_engagement():
    bo = wound(duel(GREAT, PADDED), 14, CHEST).roll(athletics=51)["Bo"]
    assert (bo.is_prone, bo.engaged) == (True, ())


def test_a_blow_that_is_wholly_parried_still_pushes():
    fight = parried(duel(GREAT, GREAT), SUCCESS, SUCCESS).roll(damage=14, athletics=50)
    assert fight["Bo"].base.corner == (7, 5)
    assert is_unhurt(fight, "Bo")


def test_the_push_is_straight_away_from_the_attacker():
    fight = Fight(fighter("Ada", 5, 5, **GREAT), fighter("Bo", 4, 6, **PADDED))
    assert wound(fight, 14, CHEST)["Bo"].base.corner == (3, 7)


def test_another_figure_stops_it_without_harm():
    fight = wound(duel(GREAT, PADDED, fighter("Cy", 7, 5, "Bo")), 14, CHEST).roll(athletics=50)
    assert fight["Bo"].base.corner == (6, 5)
    assert is_unhurt(fight, "Bo") and is_unhurt(fight, "Cy")


@pytest.mark.parametrize("obstacle", "#to")
def test_a_collision_is_1d6_to_one_location_less_armour(obstacle):
    fight = wound(duel(GREAT, PADDED | {"armour": {"head": 2}}, rows=ground(obstacle, (7, 5))), 14, CHEST)
    fight.roll(acrobatics=90)
    assert (fight.asked.dice, fight.asked.sides) == (1, 6)
    fight.roll(damage=5, location=HEAD)
    assert (fight.hit_points("Bo", "head"), fight["Bo"].base.corner, fight["Bo"].is_prone) == (2, (6, 5), True)


def test_a_collision_that_armour_stops_leaves_the_usual_chance_to_stand():
    fight = wound(duel(GREAT, PADDED, rows=ground("#", (7, 5))), 14, CHEST)
    assert not fight.roll(acrobatics=90, damage=6, location=CHEST, athletics=50)["Bo"].is_prone


def test_acrobatics_takes_the_whole_2_m_off_a_collision():
    fight = wound(duel(GREAT, PADDED, rows=ground("#", (7, 5))), 14, CHEST).roll(acrobatics=10)
    assert fight.waiting_for == ("Bo", "athletics")


def test_a_collision_is_too_short_a_fall_to_hurt_a_small_figure():
    fight = wound(duel(GREAT, PADDED | {"stats": {"SIZ": 9}}, rows=ground("#", (7, 5))), 14, CHEST)
    assert fight.waiting_for == ("Bo", "athletics")


def pushed_off(levels, **bo):
    heights = [str(levels) * 7 + "0" * 13] * 12
    return wound(duel(GREAT, PADDED | bo, map={"heights": heights}), 14, CHEST)


@pytest.mark.parametrize(("levels", "dice"), [(1, 1), (2, 1), (3, 2), (5, 2), (6, 3), (7, 3), (8, 4)])
def test_a_fall_is_a_d6_and_a_location_for_each_five_metres_and_armour_is_no_help(levels, dice):
    fight = pushed_off(levels, armour=1).roll(acrobatics=90)
    locations = (CHEST, ABDOMEN, HEAD, LEFT_LEG)[:dice]
    for location in locations:
        assert (fight.asked.dice, fight.asked.sides) == (dice, 6)
        fight.roll(damage=dice, location=location)
    assert sum(fight["Bo"].hit_points) == 36 - dice * dice
    assert (fight["Bo"].is_prone, fight.waiting_for) == (True, ("Bo", "turn"))


def test_acrobatics_takes_two_metres_off():
    assert pushed_off(1).roll(acrobatics=50).waiting_for == ("Bo", "athletics")
    assert pushed_off(3).roll(acrobatics=50).asked.dice == 1


@pytest.mark.parametrize(("siz", "harmless"), [(9, 1), (8, 1), (7, 2), (6, 2), (5, 3), (4, 3), (3, 4), (2, 4), (1, 5)])
def test_small_creatures_fall_further_unharmed(siz, harmless):
    assert pushed_off(harmless, stats={"SIZ": siz}).waiting_for == ("Bo", "athletics")
    assert pushed_off(harmless + 1, stats={"SIZ": siz}).waiting_for == ("Bo", "acrobatics")
