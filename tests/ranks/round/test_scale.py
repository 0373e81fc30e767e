"""Moves, ranges and jumps are in metres, whatever the size of a square."""

import pytest

from tests.ranks.table import MISS, Bout, fighter, says

LONG = ["." * 100] * 5


def apart(square, x, rows=LONG, **ada):
    return Bout(fighter("Ada", 0, 2, **ada), fighter("Grub", x, 2, weapons=[]), map={"square": square}, rows=rows)


@pytest.mark.parametrize(("square", "squares"), [(1, 24), (1.5, 16), (2, 12)])
def test_eight_ranks_of_three_metres(square, squares):
    bout = apart(square, 99)
    assert max(x for x, _ in bout.stops()) == squares
    assert bout.declare(Ada=says("move", to=(squares, 2))).ranks_of("Moved")[-1] == 10


@pytest.mark.parametrize(("square", "gap", "rank"), [(1, 3, 8), (1, 4, 9), (1.5, 2, 8), (1.5, 3, 9)])
def test_each_three_metres_or_part_puts_off_a_blow_by_a_rank(square, gap, rank):
    assert apart(square, gap + 1).declare(Ada=says("attack")).ranks_of("Attacked", "Ada") == [rank]


@pytest.mark.parametrize(("square", "x", "skill"), [(1, 20, 50), (1, 21, 25), (1.5, 13, 50), (1.5, 14, 25)])
def test_a_javelin_has_full_skill_to_twenty_metres(square, x, skill):
    test = apart(square, x, weapons=["javelin"]).declare(Ada=says("shoot")).roll(attack=MISS).last_test("Ada")
    assert test.base + sum(one.amount for one in test.modifiers) == skill


@pytest.mark.parametrize(("square", "can_jump"), [(1, True), (1.5, False), (2, False)])
def test_a_jump_clears_two_metres(square, can_jump):
    assert bool(apart(square, 9, rows=[".ww......."] * 5).offers("vault")) == can_jump
