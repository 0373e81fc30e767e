"""Damage rolls, locations, armour, pulled blows and bare hands."""

import pytest

from tests.grid.melee.duel import (
    CHEST,
    CRITICAL,
    HEAD,
    LEFT_ARM,
    RIGHT_ARM,
    duel,
    hit,
    is_unhurt,
    miss,
    skill,
    wound,
)

HIND, FRONT = ("right hind leg", "left hind leg"), ("right front leg", "left front leg")
TRUNK = ("hindquarters", "forequarters")
BODIES = {
    "humanoid": (("right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head"), (3, 3, 3, 3, 3, 3, 2)),
    "quadruped": ((*HIND, *TRUNK, *FRONT, "head"), (3, 3, 3, 3, 3, 3, 2)),
    "horse": ((*HIND, *TRUNK, *FRONT, "head"), (3, 3, 3, 3, 2, 2, 4)),
    "wolf": ((*HIND, *TRUNK, *FRONT, "head"), (2, 2, 3, 3, 3, 3, 4)),
    "tailed": (("tail", *HIND, *TRUNK, *FRONT, "head"), (3, 2, 2, 3, 4, 2, 2, 2)),
    "winged": (("tail", *HIND, "hindquarters", "right wing", "left wing", "forequarters", *FRONT, "head"), (2,) * 10),
    "elephant": ((*HIND, *TRUNK, *FRONT, "trunk", "head"), (2, 2, 4, 4, 2, 2, 1, 3)),
}


@pytest.mark.parametrize("body", BODIES)
def test_where_each_face_of_the_d20_strikes(body):
    profile = duel(bo={"body": body})["Bo"].profile
    expected = [name for name, faces in zip(*BODIES[body], strict=True) for _ in range(faces)]
    assert [profile.parts[profile.part_struck(roll)].name for roll in range(1, 21)] == expected


def test_only_the_location_struck_is_hurt():
    assert wound(duel(), 3, HEAD)["Bo"].hit_points == (5, 5, 6, 7, 4, 4, 2)


def test_a_swarm_has_no_location_to_roll():
    fight = hit(duel(bo={"stats": {"SIZ": 0.5}, "weapons": ["gnawing"]})).do("forgo").roll(damage=1)
    assert (fight.waiting_for, fight["Bo"].hit_points) == (("Bo", "turn"), (4,))


@pytest.mark.parametrize(("strength", "damage", "modifier", "left"), [(18, 2, 4, 1), (2, 5, 3, 5), (2, 1, 4, 7)])
def test_the_damage_modifier_adds_or_takes_away_but_never_heals(strength, damage, modifier, left):
    fight = hit(duel({"stats": {"STR": strength}}), 20).do("forgo")
    assert fight.roll(damage=damage, damage_modifier=modifier, location=CHEST).hit_points("Bo", "chest") == left


def test_a_critical_adds_nothing_by_itself():
    assert hit(duel(), CRITICAL).do("forgo").roll(damage=2, location=CHEST).hit_points("Bo", "chest") == 5


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ({"armour": 2}, 3),
        ({"hide": 2}, 3),
        ({"armour": 2, "hide": 3}, 6),
        ({"armour": {"chest": 9}}, 7),
        ({"armour": {"head": 6}}, 1),
    ],
)
def test_armour_and_hide_on_that_location_come_off(keys, left):
    assert wound(duel(bo=keys), 6, CHEST).hit_points("Bo", "chest") == left


def test_a_sabre_guards_the_sword_arm():
    assert is_unhurt(wound(duel(bo={"weapons": ["sabre"]}), 1, RIGHT_ARM), "Bo")
    assert not is_unhurt(wound(duel(bo={"weapons": ["sabre"]}), 1, LEFT_ARM), "Bo")


def test_a_pulled_blow_is_halved_upwards_before_armour():
    assert wound(duel(bo={"armour": 1}), 7, CHEST, choice="pulled").hit_points("Bo", "chest") == 7 - (4 - 1)


@pytest.mark.parametrize(("weapons", "sides"), [(["longsword"], 10), (["longsword", "heater"], 8)])
def test_a_free_hand_goes_to_the_hilt(weapons, sides):
    assert hit(duel({"weapons": weapons})).do("forgo").asked.sides == sides


def test_a_bare_blow_is_1d3_on_the_unarmed_skill_and_mixes_with_a_sword():
    fight = hit(duel({"skills": {"unarmed": 35}}), using="unarmed").do("forgo")
    assert (skill(fight, "Ada"), fight.asked.dice, fight.asked.sides) == (35, 1, 3)
    miss(fight.roll(damage=3, location=CHEST))
    assert skill(miss(fight, using="war sword"), "Ada") == 60


def test_a_bare_parry_needs_a_free_hand():
    assert duel().do("attack").offers("parry", using="unarmed")
    assert not duel(bo={"weapons": ["war sword", "heater"]}).do("attack").offers("parry", using="unarmed")
