import pytest

from game.rules.grid.model.current_numbers import armour_penalty, encumbrance, mov, strike_rank
from tests.grid.melee.duel import duel, fighter, ground, miss, skill
from tests.table import Fight, figure

SAMPLE = {"STR": 12, "CON": 7, "SIZ": 14, "INT": 16, "POW": 14, "DEX": 13, "CHA": 10}


def alone(**keys):
    return Fight(figure("Ada", 1, 1, **keys), figure("Bo", 19, 11), initiative=[10, 1])


@pytest.mark.parametrize(
    ("shape", "smallest", "largest", "base"),
    [
        ("upright", 5, 30, (1, 1)),
        ("upright", 31, 60, (2, 2)),
        ("upright", 61, 90, (3, 3)),
        ("upright", 91, 300, (4, 4)),
        ("long", 5, 20, (1, 1)),
        ("long", 21, 40, (2, 1)),
        ("long", 41, 70, (3, 2)),
        ("long", 71, 100, (4, 3)),
        ("long", 101, 300, (5, 4)),
    ],
)
def test_siz_sets_the_base(shape, smallest, largest, base):
    for siz in (smallest, largest):
        assert alone(shape=shape, stats={"SIZ": siz})["Ada"].base[2:] == base


def test_the_species_siz_or_a_stated_base_overrides_the_figures_own():
    assert alone(stats={"SIZ": 33}, species_siz=28)["Ada"].base[2:] == (1, 1)
    assert alone(stats={"SIZ": 28}, species_siz=33)["Ada"].base[2:] == (2, 2)
    assert alone(base=[3, 1])["Ada"].base[2:] == (3, 1)


@pytest.mark.parametrize(
    ("keys", "reach"),
    [
        ({}, 1),
        ({"weapons": ["great sword"]}, 1),
        ({"weapons": ["long spear"]}, 2),
        ({"base": [2, 1]}, 1),
        ({"base": [2, 2]}, 2),
        ({"base": [2, 2], "weapons": ["long spear"]}, 3),
        ({"reach": 4}, 4),
    ],
)
def test_reach_counts_from_the_nearest_square_and_diagonals_are_no_further(keys, reach):
    width, height = keys.get("base", (1, 1))
    for gap in (reach, reach + 1):
        fight = Fight(figure("Ada", 1, 1, **keys), figure("Bo", width + gap, height + gap))
        assert bool(fight.offers("attack")) == (gap == reach)
    assert fight.refusal("attack").rule == "reach"


def test_a_long_weapon_passes_over_a_figure_but_not_through_a_wall():
    spear, bo = figure("Ada", 4, 5, weapons=["long spear"]), figure("Bo", 6, 5)
    assert Fight(spear, bo, figure("Cy", 5, 5, "Ada")).offers("attack", target="Bo")
    assert Fight(spear, bo, rows=ground("#", (5, 5))).refusal("attack").rule == "sight"


def test_the_sample_character():
    ada = alone(stats=SAMPLE)["Ada"]
    assert (ada.actions, strike_rank(ada), str(ada.profile.damage_modifier()), ada.magic_points) == (3, 15, "1D2", 14)
    assert ada.hit_points == (5, 5, 6, 7, 4, 4, 5)
    assert ada.profile.skills == {
        "combat": 25, "unarmed": 25, "athletics": 25, "acrobatics": 25, "ranged": 26, "evade": 26, "brawn": 26,
        "resilience": 14, "persistence": 28, "ride": 27, "drive": 27, "perception": 30, "stealth": 29,
        "first aid": 29, "swim": 19, "common magic": 24,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("dex", "intelligence", "actions"),
    [(1, 1, 1), (6, 6, 1), (6, 7, 2), (12, 12, 2), (12, 13, 3), (18, 18, 3), (18, 19, 4), (25, 25, 5)],
)
def test_actions_follow_dex_and_int(dex, intelligence, actions):
    assert alone(stats={"DEX": dex, "INT": intelligence})["Ada"].actions == actions


@pytest.mark.parametrize(
    ("con", "siz", "points"),
    [(1, 4, (1, 1, 2, 3, 1, 1, 1)), (12, 13, (5, 5, 6, 7, 4, 4, 5)), (13, 13, (6, 6, 7, 8, 5, 5, 6))],
)
def test_hit_points_follow_con_and_siz(con, siz, points):
    assert alone(stats={"CON": con, "SIZ": siz})["Ada"].hit_points == points


def test_a_winged_beasts_hit_points():
    dragon = alone(stats={"CON": 35, "SIZ": 50}, shape="long", body="winged")["Ada"]
    assert dragon.hit_points == (17, 17, 17, 18, 16, 16, 19, 17, 17, 17)


LADDER = {
    5: "-1D8", 10: "-1D6", 15: "-1D4", 20: "-1D2", 25: "0", 30: "1D2", 35: "1D4", 40: "1D6", 45: "1D8", 50: "1D10",
    60: "1D12", 70: "2D6", 80: "2D8", 90: "2D10", 100: "2D12", 120: "3D10", 140: "3D12", 160: "4D12", 180: "5D12",
}  # fmt: skip


@pytest.mark.parametrize(("below", "highest"), list(zip([1, *LADDER], LADDER, strict=False)))
def test_both_ends_of_each_rung_of_the_damage_modifier(below, highest):
    for build in (below + 1, highest):
        profile = alone(stats={"STR": build - 1, "SIZ": 1})["Ada"].profile
        assert str(profile.damage_modifier()) == LADDER[highest]


@pytest.mark.parametrize(
    ("armour", "penalty"),
    [
        ({"chest": 2, "head": 2}, 1),
        ({"chest": 5, "abdomen": 5, "head": 5}, 3),
        ({"all": 6, "head": 0}, 8),
        ("soft leather", 2),
        ("hard leather", 3),
        ("linen", 3),
        ("ring", 5),
        ("scale", 6),
        ("chain", 7),
        ("plate", 9),
    ],
)
def test_worn_armour_slows_the_strike_rank(armour, penalty):
    ada = alone(stats=SAMPLE, armour=armour)["Ada"]
    assert (armour_penalty(ada), strike_rank(ada)) == (penalty, 15 - penalty)


def test_hide_has_no_penalty():
    assert armour_penalty(alone(hide=6)["Ada"]) == 0


def test_a_penalty_of_five_leaves_five_metres():
    fight = alone(armour="ring")
    assert mov(fight.state, fight["Ada"]) == 5


@pytest.mark.parametrize(
    ("keys", "enc"),
    [
        ({"armour": "plate"}, 21),
        ({"armour": 2}, 7),
        ({"armour": "plate", "stats": {"SIZ": 5}}, 11),
        ({"armour": "plate", "stats": {"SIZ": 21}}, 42),
        ({"spare": ["great sword", "mace"]}, 5),
    ],
)
def test_load_is_armour_and_weapons(keys, enc):
    fight = alone(**keys)
    assert encumbrance(fight.state, fight["Ada"]) == enc + 2


@pytest.mark.parametrize(("maces", "combat", "metres"), [(2, 60, 8), (3, 40, 4)])
def test_a_load_over_str_and_siz_costs_twenty_and_half_the_pace(maces, combat, metres):
    fight = miss(duel({"spare": ["great sword"] * 5 + ["mace"] * maces}))
    assert (skill(fight, "Ada"), mov(fight.state, fight["Ada"])) == (combat, metres)


def test_each_point_short_of_a_weapons_str_or_dex_costs_five():
    assert skill(miss(duel({"weapons": ["great sword"], "stats": {"STR": 11, "DEX": 10}})), "Ada") == 45


def test_a_weapons_own_skill_comes_before_the_style():
    fight = Fight(fighter("Ada", 5, 5, skills={"war sword": 75}), fighter("Bo", 6, 5))
    assert skill(miss(fight), "Ada") == 75
