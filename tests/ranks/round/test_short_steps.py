"""Steps, fending and knockback of a metre, and turning in melee, on squares of each size."""

import pytest

from tests.ranks.blows.duels import CHEST, HIT, armed, duel, swing
from tests.ranks.table import Bout, fighter, says

DEFEND, PLATED = says("defend"), {"SIZ": 10, "STR": 11, "armour": 20}


def pair(square=2, **keys):
    return Bout(fighter("Ada", 5, 2, INT=5), fighter("Grub", 6, 2), map={"square": square}, **keys)


def at(bout, name="Ada"):
    return bout[name].base.corner


def step_back(bout):
    return bout.do("step", squares=[(at(bout)[0] - 1, 2)])


@pytest.mark.parametrize(("square", "places"), [(2, [5, 4, 4, 3]), (1.5, [5, 4, 3, 3]), (1, [4, 3, 2, 1])])
def test_steps_of_a_metre_add_up_to_squares(square, places):
    bout, found = pair(square), []
    for _ in places:
        found.append(at(step_back(bout).do("follow"))[0])
        bout.declare()
    assert found == places
    assert at(bout, "Grub") == (places[-1] + 1, 2)


def test_two_steps_back_that_are_not_followed_end_the_melee():
    bout = step_back(step_back(pair()).do("stand-fast").declare()).do("stand-fast")
    assert (bout["Ada"].foes, bout["Grub"].foes) == ((), ())
    assert bout.offers("move")


def test_so_does_a_step_back_by_each():
    bout = step_back(pair()).do("step", squares=[(7, 2)])
    assert (at(bout), at(bout, "Grub"), bout["Ada"].foes) == ((5, 2), (7, 2), ())
    assert bout.offers("move")


def test_also_when_the_second_steps_as_it_declares():
    bout = step_back(pair()).do("stand-fast").do("defend").do("step", squares=[(7, 2)]).do("stand-fast")
    assert not bout["Grub"].foes


@pytest.mark.parametrize("square", [2, 1.5, 1])
def test_nobody_fends_with_its_back_to_a_wall(square):
    assert pair(square, rows=[".......#"] * 5).declare(Ada=says("close"))["Ada"].closing == ("Grub",)


def test_on_squares_of_a_metre_each_press_and_fend_is_a_square():
    bout = pair(1, rows=[".........#"] * 5).declare(Ada=says("close")).do("fend").do("press").do("fend").do("press")
    assert (at(bout), at(bout, "Grub"), bout["Ada"].closing) == ((7, 2), (8, 2), ("Grub",))


def test_an_about_face_takes_three_turns():
    bout = pair()
    for square in ((6, 3), (5, 3), (4, 2)):
        bout.do("turn", squares=[square]).declare()
    assert bout["Ada"].facing == bout["Grub"].facing


def test_no_single_turn_is_more_than_one_step_to_begin_with():
    bout = pair()
    assert set(bout.asked.placing[bout.offers("turn")[0]].squares) == {(6, 1), (6, 3)}


def knock(bout, metres):
    return bout.roll(attack=HIT, damage=6 + 5 * metres, location=CHEST, footing=[1] * metres)


def test_a_knockback_of_a_metre_leaves_the_two_in_melee_and_a_second_parts_them():
    bout = knock(duel(armed("greatsword"), PLATED), 1)
    assert (at(bout, "Bo"), bout["Bo"].foes) == ((6, 5), ("Ada",))
    assert (at(knock(swing(bout), 1), "Bo"), bout["Bo"].foes) == ((7, 5), ())


@pytest.mark.parametrize(("square", "metres", "squares"), [(1, 1, 1), (1, 2, 2), (1.5, 1, 0), (1.5, 2, 1)])
def test_knockback_is_in_metres(square, metres, squares):
    assert at(knock(duel(armed("greatsword"), PLATED, map={"square": square}), metres), "Bo") == (6 + squares, 5)


@pytest.mark.parametrize(("square", "wall", "dice"), [(2, 7, 2), (1, 8, 1), (1.5, 8, 1)])
def test_a_wall_does_a_die_for_each_metre_or_part_still_to_go(square, wall, dice):
    bout = duel(armed("greatsword"), PLATED, map={"square": square}, rows=["." * wall + "#"] * 8)
    bout.roll(attack=HIT, damage=16, location=CHEST)
    for _ in range(dice):
        bout.roll(collision=1, location=CHEST)
    assert bout.waiting_for == ("Bo", "footing")
