"""Stuck weapons, useless legs, whips, fliers, several wounds at once, and the spells that the text names."""

import pytest

from tests.ranks.blows.duels import (
    CHEST,
    CRITICAL,
    HEAD,
    HIT,
    MISS,
    RIGHT_ARM,
    SPECIAL,
    armed,
    chance,
    duel,
    pair,
    swing,
    wounds,
)
from tests.ranks.blows.test_spells import bo_under
from tests.ranks.table import fighter, says


def spear_stuck_and_arm_struck(bo, **rolls):
    """Ada impales Bo or his shield, and then Cy disables the arm that holds the spear."""
    bout = pair(armed("short spear", DEX=16), bo, [fighter("Cy", 5, 6, "Bo")])
    bout.declare(Ada=says("attack", "Bo"), Cy=says("attack", "Ada")).until("Ada", "attack").roll(
        attack=SPECIAL, **rolls
    )
    bout.until("Cy", "attack").roll(attack=HIT).until("Cy", "damage").roll(damage=3, location=RIGHT_ARM)
    assert not bout["Ada"].item("short spear")
    return bout


def test_a_spear_that_its_wielder_loses_stays_in_the_wound_and_nowhere_else():
    bout = spear_stuck_and_arm_struck(None, damage=2, location=CHEST)
    assert [(one.item.name, one.holder) for one in bout["Bo"].stuck] == [("short spear", None)]
    assert not bout.state.dropped


def test_a_spear_that_its_wielder_loses_still_halves_the_skill_of_the_shield_that_it_is_in():
    bout = spear_stuck_and_arm_struck(armed("kite"), parry=HIT, damage=2).play_out()
    swing(bout, says("attack", "Bo", using="kick")).roll(attack=MISS, parry=MISS)
    assert (chance(bout, "Bo"), bout.state.dropped) == (25, ())


def test_a_stuck_weapon_is_not_put_away_to_draw_another():
    bout = duel(armed("long spear", spare=["dagger"])).roll(attack=SPECIAL, damage=2, location=CHEST).play_out()
    bout.declare(Ada=[says("draw", using="dagger"), says("defend")]).play_out()
    assert (bout["Ada"].item("long spear"), bout["Bo"].stuck[0].item.name) == (None, "long spear")


@pytest.mark.parametrize(
    ("hurt", "kicks"), [({"right leg": 6}, True), ({"right leg": 6, "left leg": 6}, False), ({"abdomen": 6}, False)]
)
def test_a_kick_needs_a_leg(hurt, kicks):
    bout = pair(bo={"wounds": hurt, "INT": 5})
    assert bout.waiting_for == ("Bo", "intent")
    assert bool(bout.offers("attack", using="kick")) == kicks


def test_a_whip_maims_but_does_not_sever():
    bout = duel(armed("whip", STR=40)).roll(attack=HIT, damage=3, damage_modifier=12, location=RIGHT_ARM)
    assert (list(bout["Bo"].maimed), bout["Bo"].severed) == ([4], ())


@pytest.mark.parametrize(("ada", "bo", "skill"), [(6, 0, 60), (6, 6, 50), (0, 6, 50)])
def test_a_flier_strikes_from_above(ada, bo, skill):
    assert chance(duel({"fly": ada}, {"fly": bo}).roll(attack=MISS), "Ada") == skill


def wounded_twice():
    """Bo has a disabled abdomen and head, and 6 hit points left. Cy keeps the battle going."""
    bout = duel(bo={"wounds": {"abdomen": 6}, "bleeding": ["abdomen"]}, others=[fighter("Cy", 15, 5, "Bo")])
    return bout.roll(attack=HIT, damage=5, location=HEAD)


@pytest.mark.parametrize(("rolls", "lost"), [([91, 91], 2), ([90, 91], 1), ([90, 90], 0)])
def test_two_grave_wounds_bleed_as_two(rolls, lost):
    bout = wounded_twice()
    assert bout.roll(bleeding=rolls)["Bo"].total == 18 - 12 - lost


def test_stopping_one_wound_leaves_the_other_bleeding():
    bout = wounded_twice()
    bout.roll(bleeding=18).do("staunch").roll(bleeding=91)
    assert (bout["Bo"].bleeding, bout["Bo"].total) == ((6,), 5)


def test_an_invisible_target_is_at_75_less_until_it_attacks_and_then_at_20_less():
    bout = swing(bo_under("invisibility", {"skills": {"combat": 90}}, {"DEX": 20}).declare()).roll(attack=MISS)
    assert chance(bout, "Ada") == 90 - 75
    bout = duel(bo={"traits": ["invisible"], "DEX": 20}, reply=says("attack", "Ada")).roll(attack=MISS)
    assert chance(bout, "Ada") == 50 - 20


@pytest.mark.parametrize(("spell", "stopped"), [("protection 2", 0), ("fend blow", 4), ("damage resistance 2", 2)])
def test_only_fend_blow_and_damage_resistance_hold_against_a_critical(spell, stopped):
    bout = swing(bo_under(spell, armed("hatchet"), {"armour": 4, "DEX": 20}))
    assert wounds(bout.roll(attack=CRITICAL, location=CHEST)) == [("chest", 7 - stopped)]
