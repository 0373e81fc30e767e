import pytest

from game.rules.ranks.model.edition import RANKS
from game.rules.ranks.model.rolls import GRADES, grade, resistance_chance
from tests.ranks.blows.duels import (
    CHEST,
    CRITICAL,
    HEAD,
    HIT,
    MISS,
    SPECIAL,
    STRONG,
    Duel,
    armed,
    chance,
    dice,
    duel,
    pair,
    swing,
    wounds,
)
from tests.ranks.table import fighter, says


@pytest.mark.parametrize(
    ("skill", "last_rolls"),
    [(30, (1, 6, 30, 97)), (50, (2, 10, 50, 98)), (59, (2, 11, 59, 98)), (140, (7, 28, 95, 99)), (-20, (1, 1, 1, 95))],
)
def test_success_levels_round_down_and_there_is_always_hope_and_always_failure(skill, last_rolls):
    critical, special, success, failure = last_rolls
    expected = ["critical"] * critical + ["special"] * (special - critical) + ["success"] * (success - special)
    expected += ["failure"] * (failure - success) + ["fumble"] * (100 - failure)
    assert [GRADES[grade(RANKS, roll, skill)] for roll in range(1, 101)] == expected


def test_a_skill_of_nothing_fails_even_on_01():
    assert not wounds(duel({"skills": {"combat": 0}}).roll(attack=1).play_out())


def test_resistance_is_five_in_a_hundred_for_each_point():
    assert [resistance_chance(active, 12) for active in (1, 9, 12, 14, 30)] == [5, 35, 50, 60, 95]


@pytest.mark.parametrize(
    ("ada", "bo", "keys", "expected", "rule"),
    [
        ({}, {}, {}, 50, "attack"),
        ({}, {"prone": True}, {}, 70, "prone"),
        ({}, {"surprised": True}, {}, 60, "surprise"),
        ({}, {"prone": True, "surprised": True}, {}, 80, "surprise"),
        ({"prone": True}, {}, {}, 30, "prone"),
        ({}, {"SIZ": 29}, {}, 50, "attack"),
        ({}, {"SIZ": 30}, {}, 55, "target-size"),
        ({}, {"SIZ": 2}, {}, 30, "target-size"),
        ({}, {}, {"map": {"light": "dim"}}, 30, "darkness"),
        ({}, {}, {"map": {"light": "dark"}}, -25, "darkness"),
        ({"traits": ["night sight"]}, {}, {"map": {"light": "dark"}}, 50, "attack"),
        ({}, {}, {"map": {"heights": ["1" * 6 + "0" * 14] * 12}}, 60, "from-above"),
    ],
)
def test_modifiers_to_the_attack(ada, bo, keys, expected, rule):
    bout = duel(ada, bo, **keys).roll(attack=95)
    assert chance(bout, "Ada") == expected
    assert rule in bout.applied


def test_an_unaware_target_struck_from_behind_gives_both_bonuses():
    bout = pair(bo={"unaware": True, "facing": "east"}).declare(Ada=says("attack", "Bo")).until("Ada", "attack")
    assert chance(bout.roll(attack=95), "Ada") == 50 + 20 + 10


def test_a_helpless_target_gives_25():
    bout = duel(others=[fighter("Cy", 15, 5, "Bo")]).roll(attack=HIT, damage=5, location=HEAD).play_out()
    bout.declare(Ada=says("finish", "Bo")).until("Ada", "attack").roll(attack=95)
    assert chance(bout, "Ada") == 75


def test_a_round_of_preparing_gives_10_once():
    bout = pair().declare(Ada=says("prepare", "Bo")).play_out()
    assert chance(swing(bout).roll(attack=MISS), "Ada") == 60
    assert chance(swing(bout).roll(attack=MISS), "Ada") == 50


def test_only_the_first_half_of_a_split_attack_is_prepared():
    bout = pair({"DEX": 20, "skills": {"combat": 100}}).declare(Ada=says("prepare", "Bo"))
    assert chance(swing(bout, says("split", "Bo")).roll(attack=MISS), "Ada") == 60
    assert chance(bout.roll(attack=MISS), "Ada") == 50


def test_a_rider_loses_10_is_limited_by_ride_and_strikes_high():
    rider = fighter("Ada", 4, 5, mount={"stats": {"SIZ": 26}, "shape": "long"}, skills={"ride": 40})
    bout = swing(Duel(rider, fighter("Bo", 6, 5, weapons=[]))).roll(attack=30, damage=1)
    assert (chance(bout, "Ada"), dice(bout)) == (30, "1D10")
    assert wounds(bout.roll(location=2)) == [("chest", 2)]


def test_a_normal_hit_is_weapon_and_modifier_less_armour_and_hide():
    bout = duel(STRONG, {"armour": "stiff leather", "hide": 1}).roll(
        attack=HIT, damage=4, damage_modifier=3, location=CHEST
    )
    assert wounds(bout) == [("chest", 5)]
    assert (bout["Bo"].total, bout["Bo"].hit_points[3]) == (13, 3)


def test_a_critical_is_maximum_damage_with_the_modifier_rolled_and_ignores_armour():
    bout = duel(armed("hatchet", **STRONG), {"armour": "plate", "hide": 3})
    assert wounds(bout.roll(attack=CRITICAL, damage_modifier=2, location=CHEST)) == [("chest", 9)]


@pytest.mark.parametrize(
    ("weapon", "aspect", "attack", "rolls", "expected"),
    [
        ("light mace", None, SPECIAL, {"damage": 2, "damage_modifier": 3}, 2 + 3 + 6),
        ("light mace", None, CRITICAL, {"damage_modifier": 1}, 8 + 1 + 6),
        ("broadsword", "cut", SPECIAL, {"damage": 2, "damage_modifier": [3, 4]}, 3 + 3 + 4),
        ("broadsword", "cut", CRITICAL, {"damage_modifier": [1, 2]}, 9 + 1 + 2),
        ("broadsword", "thrust", SPECIAL, {"damage": 9, "damage_modifier": 3}, 9 + 2 + 3),
        ("dagger", "thrust", CRITICAL, {"damage_modifier": 3}, 12 + 3),
        ("rapier", "thrust", SPECIAL, {"damage": 17, "damage_modifier": 1}, 17 + 3 + 1),
        ("rapier", "thrust", CRITICAL, {"damage_modifier": 1}, 21 + 1),
        ("halberd", "thrust", SPECIAL, {"damage": 4, "damage_modifier": 1}, 4 + 1),
        ("halberd", "thrust", CRITICAL, {"damage_modifier": 1}, 24 + 1),
        ("serrated broadsword", "cut", HIT, {"damage": 2, "damage_modifier": 1}, 3 + 1 + 1),
        ("serrated broadsword", "cut", SPECIAL, {"damage": 2, "damage_modifier": [1, 1]}, 3 + 2 + 2),
        ("serrated broadsword", "cut", CRITICAL, {"damage_modifier": [1, 1]}, 9 + 2 + 3),
        ("club", None, SPECIAL, {"damage": 2, "damage_modifier": 3}, 5),
        ("knife", "thrust", SPECIAL, {"damage": 2, "damage_modifier": 3}, 6),
        ("quarterstaff", None, SPECIAL, {"damage": 2, "damage_modifier": 3}, 5),
    ],
)
def test_the_damage_of_each_special_effect(weapon, aspect, attack, rolls, expected):
    bout = duel(armed(weapon, **STRONG), deed=says("attack", "Bo", choice=aspect))
    assert wounds(bout.roll(attack=attack, **rolls, location=CHEST)) == [("chest", expected)]


def test_a_modifier_below_zero_counts_once_in_a_chop():
    bout = duel({"STR": 4, "SIZ": 8, "DEX": 20}).roll(attack=SPECIAL, damage=5, damage_modifier=2, location=CHEST)
    assert wounds(bout) == [("chest", 4)]


@pytest.mark.parametrize(("rules", "left"), [("ranks", 8), ("modern", 18)])
def test_barbs_weigh_and_serrations_weaken(rules, left):
    weapons = pair(rules=rules).state.weapons
    assert (weapons["barbed short spear"].enc, weapons["serrated broadsword"].armour) == (2.5, left)


@pytest.mark.parametrize(
    ("armour", "damage", "through", "left"),
    [("ring mail", 6, 4, 5), ("scale", 7, 1, 5), ("scale", 6, 0, 6), (["stiff leather", "cuirbouilli"], 7, 2, 4)],
)
def test_a_mace_halves_soft_armour_and_dents_hard(armour, damage, through, left):
    bout = duel(armed("light mace"), {"armour": armour}).roll(attack=HIT, damage=damage, location=CHEST)
    assert (wounds(bout), bout["Bo"].worn[3].points) == ([("chest", through)], left)


def test_layers_add_their_points_and_the_inner_weighs_double():
    bout = duel(bo={"armour": ["soft leather", "ring mail"]}).roll(attack=HIT, damage=8, location=CHEST)
    assert (wounds(bout), bout["Bo"].profile.burden) == ([("chest", 3)], 2 * 4 + 12)
    assert "layered-armour" in bout.applied


def test_a_split_attack_is_two_at_half_skill_six_ranks_apart_less_the_weapons():
    bout = duel({"DEX": 20, "skills": {"combat": 111}}, deed=says("split", "Bo")).play_out()
    assert (bout.ranks_of("Attacked", "Ada"), chance(bout, "Ada")) == ([5, 9], 55)
    assert not pair({"DEX": 20, "skills": {"combat": 99}}).offers("split")


def test_skill_over_100_comes_off_the_other_sides_roll():
    bout = duel({"skills": {"combat": 130}}, armed("heater", skills={"combat": 115})).roll(attack=96, parry=96)
    assert (chance(bout, "Ada"), chance(bout, "Bo")) == (115, 85)


@pytest.mark.parametrize(("dex", "parries"), [(16, 2), (12, 1)])
def test_a_split_parry_rounds_up_and_cannot_be_used_twice_on_a_rank(dex, parries):
    bo = armed("heater", skills={"combat": 111})
    bout = pair(bo=bo, others=[fighter("Cy", 5, 6, "Ada", DEX=dex)])
    split = [says("guard", choice="split"), says("defend")]
    bout.declare(Ada=says("attack", "Bo"), Cy=says("attack", "Bo"), Bo=split)
    bout.until("Bo", "defence").do("parry").play_out()
    assert (len(bout.ranks_of("Tested", "Bo")), chance(bout, "Bo")) == (parries, 56)


ARTIST = armed("quarterstaff", DEX=16, skills={"martial arts": 30})


def test_a_special_for_martial_arts_too_earns_another_blow_until_rank_10():
    bout = duel(ARTIST)
    for _ in range(3):
        bout.roll(attack=6, damage=1, location=CHEST).do("chain", choice="attack")
    bout.roll(attack=6, damage=1, location=CHEST)
    assert (bout.ranks_of("Attacked", "Ada"), bout.state.round) == ([5, 7, 9, 10], 2)


def test_a_special_that_is_only_a_success_for_martial_arts_bashes_but_earns_nothing():
    bout = duel(ARTIST).roll(attack=7, damage=1, location=CHEST)
    assert "bash" in bout.applied
    assert bout.state.round == 2


def test_a_martial_artist_parries_bare_handed_and_may_answer_with_a_blow():
    bout = duel(bo={"skills": {"martial arts": 50}}).roll(attack=HIT, parry=SPECIAL, damage=7, location=CHEST)
    bout.do("chain", choice="attack").play_out()
    assert (wounds(bout), bout.ranks_of("Attacked", "Bo")) == ([("chest", 2)], [10])
