"""Lying down, cramped spots and numbers."""

import pytest

from tests.grid.melee.duel import FAILURE, duel, fighter, ground, miss, parried, skill
from tests.table import Fight


def skills(fight):
    parried(fight, FAILURE, FAILURE)
    return skill(fight, "Ada"), skill(fight, "Bo")


@pytest.mark.parametrize(
    ("ada", "bo", "expected"), [(True, False, (40, 60)), (False, True, (80, 40)), (True, True, (60, 40))]
)
def test_prone(ada, bo, expected):
    assert skills(duel({"prone": ada}, {"prone": bo})) == expected


def test_standing_up_takes_an_action():
    ada = duel({"prone": True}).do("stand-up")["Ada"]
    assert (ada.is_prone, ada.actions) == (False, 1)


@pytest.mark.parametrize(
    ("walls", "expected"),
    [
        ([(5, 4), (5, 6)], (50, 60)),
        ([(5, 4)], (60, 60)),
        ([(5, 4), (4, 5)], (60, 60)),
        ([(6, 4), (6, 6)], (60, 60)),
    ],
)
def test_walls_on_opposite_sides_hamper_only_the_attack_made_between_them(walls, expected):
    assert skills(duel(rows=ground("#", *walls))) == expected


def test_the_maps_edge_is_no_wall():
    assert skills(Fight(fighter("Ada", 5, 0), fighter("Bo", 6, 0), rows=ground("#", (5, 1)))) == (60, 60)


@pytest.mark.parametrize(("south", "expected"), [([(4, 7)], 60), ([(4, 7), (5, 7)], 50)])
def test_a_big_base_must_be_walled_along_both_whole_sides(south, expected):
    fight = Fight(fighter("Ada", 4, 5, base=[2, 2]), fighter("Bo", 6, 5), rows=ground("#", (4, 4), (5, 4), *south))
    assert skill(miss(fight), "Ada") == expected


def test_surrounding_gives_no_bonus():
    fight = miss(miss(duel(None, None, fighter("Cy", 7, 5, "Ada"))))
    assert skill(fight, "Cy") == 60


@pytest.mark.parametrize(
    ("known", "held", "expected"),
    [
        ("short spear", "long spear", 95 - 30),  # the worked example: another weapon, one size, one reach
        ("war sword", "scimitar", 95 - 10),
        ("war sword", "falchion", 95 - 15),  # a point of ENC
        ("dagger", "long spear", 60),  # 95 - 70 is worse than the general skill
        ("buckler", "short sword", 60),
    ],
)
def test_a_skill_with_one_weapon_serves_for_another_at_a_penalty(known, held, expected):
    assert skill(miss(duel({"weapons": [held], "skills": {known: 95}})), "Ada") == expected
