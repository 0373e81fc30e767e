"""Squares of 1 m and 1.5 m: bases keep their squares, and distances keep their metres."""

from pathlib import Path

import pytest

from game.files import saves
from tests.grid.field.kit import CHEST, MISS, archer, at, ground, mage, plan, rider, skill_of, soldier
from tests.table import Fight

WIDE = ground(width=70)


def on(square, *figures, rows=WIDE, **keys):
    return Fight(*figures, rows=rows, map={"square": square}, **keys)


@pytest.mark.parametrize(("square", "walk", "hustle", "run"), [(1, 4, 8, 12), (1.5, 2, 5, 8), (2, 2, 4, 6)])
def test_the_gaits_cover_the_same_metres(square, walk, hustle, run):
    fight = on(square, soldier("Ada", 0, 5), soldier("Grub", 60, 5))
    gaits = [plan(fight, (x, 5)).gait for x in range(1, run + 1)]
    assert gaits == ["walk"] * walk + ["hustle"] * (hustle - walk) + ["run"] * (run - hustle)
    assert max(fight.stops())[0] == run


@pytest.mark.parametrize(
    ("square", "weapon", "squares"),
    [(1, "war sword", 1), (1, "longsword", 2), (1, "long spear", 3), (1.5, "longsword", 1), (1.5, "long spear", 2)],
)
def test_reach(square, weapon, squares):
    for distance, reaches in ((squares, True), (squares + 1, False)):
        fight = on(square, soldier("Ada", 0, 5, weapons=[weapon]), soldier("Grub", distance, 5))
        assert bool(fight.offers("attack", using=weapon)) == reaches


@pytest.mark.parametrize(
    ("square", "make", "nearest"), [(1, soldier, 5), (1.5, soldier, 3), (1, rider, 10), (1.5, rider, 7)]
)
def test_a_run_up_is_more_than_4_m_for_each_square_of_the_long_side(square, make, nearest):
    for x, may in ((nearest - 1, False), (nearest, True)):
        assert bool(on(square, make("Ada", 0, 5), soldier("Grub", x, 5)).offers("charge")) == may


@pytest.mark.parametrize(("square", "x", "skill"), [(1, 30, 60), (1, 31, 30), (1.5, 20, 60), (1.5, 21, 30)])
def test_a_javelin_has_its_full_skill_to_30_m(square, x, skill):
    fight = on(square, archer("Ada", 0, 5, weapon="javelin"), soldier("Grub", x, 5))
    assert skill_of(fight.do("shoot").do("stand").roll(attack=MISS), "Ada") == skill


@pytest.mark.parametrize(("square", "furthest"), [(1, 55), (1.5, 36)])
def test_a_spell_carries_5_m_for_each_point_of_pow(square, furthest):
    for x, may in ((furthest, True), (furthest + 1, False)):
        assert bool(on(square, mage("Ada", 0, 5, "slow"), soldier("Grub", x, 5)).offers("cast")) == may


@pytest.mark.parametrize(("square", "side"), [(1, 4), (1.5, 3), (2, 2)])
def test_a_block_of_area_2_is_4_m_across(square, side):
    fight = on(square, mage("Ada", 0, 5, "darkwall"), soldier("Grub", 60, 5), options={"areas": "squares"})
    assert len(fight.do("cast", squares=[(10, 5)]).roll(casting=50).state.enchanted_ground[0].squares) == side**2


@pytest.mark.parametrize(("square", "squares"), [(1, 2), (1.5, 2), (2, 1)])
def test_a_knockback_of_2_m(square, squares):
    fight = on(square, soldier("Ada", 4, 5, weapons=["great club"]), soldier("Grub", 5, 5, hide=20))
    fight.do("attack").do("stand").roll(attack=30).manoeuvre("bash-opponent").roll(damage=10, location=CHEST)
    assert at(fight, "Grub") == (5 + squares, 5)


def test_half_metres_are_logged_and_saved():
    fight = on(1.5, soldier("Ada", 0, 5), soldier("Grub", 60, 5)).do("move", to=(3, 5)).do("move", to=(56, 5))
    assert fight.log[-2:] == ["Ada hustles 4.5 m.", "Grub hustles 6 m."]
    assert saves.decode(saves.encode(fight.battle), Path("save")).state.figures["Ada"].strides == ((1, 4.5),)
