"""What `modern` takes from the rules of `ranks`, and the guns that a scenario may bring into `ranks`."""

from functools import partial

import pytest

from tests.ranks.blows import duels
from tests.ranks.blows.duels import (
    CHEST,
    CRITICAL,
    FUMBLE,
    HEAD,
    HIT,
    MISS,
    SPECIAL,
    STRONG,
    armed,
    chance,
    points,
    thrust,
    wounds,
)
from tests.ranks.modern.street import SHOOT, gunman, mark, through
from tests.ranks.table import Bout, fighter, says

duel = partial(duels.duel, rules="modern")  # Bo has 20 hit points: 7 in the head, and 8 in the chest
FRIEND = [fighter("Cy", 7, 5, "Bo", weapons=[], skills={"first aid": 50})]


def test_darkness():
    assert chance(duel(map={"light": "dim"}).roll(attack=MISS), "Ada") == 30


@pytest.mark.parametrize(
    ("weapon", "modifier", "expected"), [("light mace", 3, 1 + 2 + 3 + 6), ("broadsword", [3, 5], 1 + 1 + 3 + 5)]
)
def test_a_bash_or_chop_adds_to_the_modifier_and_throws_back(weapon, modifier, expected):
    bout = duel(armed(weapon, **STRONG), {"hide": 5}).roll(attack=SPECIAL, damage=1, damage_modifier=modifier)
    bout.roll(location=CHEST)
    assert (wounds(bout), bout["Bo"].base.corner) == ([("chest", expected - 5)], (7, 5))


@pytest.mark.parametrize(("armour", "through", "left"), [("chain", 6 - 2, 5), ("scale", 6 - 5, 4)])
def test_a_mace_halves_soft_armour_and_dents_hard(armour, through, left):
    bout = duel(armed("light mace"), {"armour": armour}).roll(attack=HIT, damage=4, location=CHEST)
    assert (wounds(bout), bout["Bo"].worn[3].points) == ([("chest", through)], left)


def test_serrations_add_a_point():
    assert wounds(duel(armed("serrated broadsword")).roll(attack=HIT, damage=1, location=CHEST)) == [("chest", 3)]


def test_barbs_halve_the_pull():
    bout = duel(armed("barbed broadsword"), {"hide": 8}, thrust()).roll(attack=SPECIAL, damage=1, location=CHEST)
    assert chance(bout.do("pull").roll(pull=MISS), "Ada") == 10


def test_a_war_flail_takes_25_off_a_parry_and_adds_25_to_a_fumble():
    bout = duel(armed("war flail"), armed("medium shield")).roll(attack=FUMBLE, parry=MISS, fumble=73 - 25)
    assert (chance(bout, "Bo"), "exposed" in bout["Ada"].conditions) == (25, True)


def test_parrying_a_miss_harms_the_weapon_but_a_poleaxe_needs_a_critical():
    assert points(duel(armed("knife"), armed("greatsword")).roll(attack=MISS, parry=HIT, damage=9), "Ada", "knife") == 7
    assert duel(armed("knife"), armed("poleaxe")).roll(attack=MISS, parry=SPECIAL).state.round == 2
    bout = duel(armed("knife"), armed("poleaxe")).roll(attack=MISS, parry=CRITICAL, damage=9)
    assert points(bout, "Ada", "knife") == 7


def test_a_scenarios_own_whip_can_be_torn_away():
    lash = {"lash": {"damage": "1", "aspects": ["cut"], "rank": 1, "traits": ["whip"]}}
    bout = duel(armed("lash"), armed("medium shield"), weapons=lash).roll(attack=HIT, parry=SPECIAL).do("wrest")
    assert (bout.rank, bout.roll(resistance=25)["Ada"].item("lash")) == (6 + 3, None)


def test_a_scenarios_own_swordbreaker_snaps_a_blade():
    hook = {"hook": {"damage": "1", "traits": ["swordbreaker"]}}
    bout = duel(armed("knife"), armed("hook"), weapons=hook).roll(attack=HIT, parry=SPECIAL, damage=1, resistance=40)
    assert not bout["Ada"].item("knife")


def test_heroism_and_first_aid():
    bout = duel(others=FRIEND).roll(attack=HIT, damage=6, location=HEAD, bleeding=18).do("heroic")
    assert bout["Bo"].out == ""
    bout.declare(Cy=says("first-aid", "Bo")).roll(first_aid=HIT, healing=2)
    assert (bout["Bo"].hit_points[6], bout["Bo"].bleeding, bout["Bo"].out) == (2, (), "")


def test_a_singer_who_is_knocked_senseless_drops_the_hymn():
    hymn = says("cast", "Cy", choice="1")
    bout = duels.pair(bo={"spells": ["warding hymn"]}, others=FRIEND, rules="modern")
    bout.declare(Ada=says("attack", "Bo"), Bo=hymn).roll(casting=HIT).until("Ada", "attack")
    assert bout.roll(attack=HIT, damage=6, location=HEAD)["Cy"].enchantments
    assert not bout.roll(bleeding=HIT)["Cy"].enchantments


OWN = {
    "repeater": {
        "kind": "firearm",
        "damage": "2",
        "range": 20,
        "load": 9,
        "fails_on": 98,
        "traits": ["bursts", "jams"],
    },
    "fire pot": {"kind": "grenade", "damage": "1D6"},
}


def test_a_scenarios_own_gun_fires_bursts_and_jams_under_ranks():
    bout = Bout(gunman("repeater"), mark(), weapons=OWN).declare(Ada=SHOOT | {"choice": "burst"})
    bout.roll(attack=70, location=CHEST, rounds_that_hit=2).roll(location=CHEST, attack=98)
    assert (wounds(bout), bout["Ada"].item("repeater").jammed) == ([("chest", 2)] * 2, True)


def test_a_scenarios_own_grenade_bursts_under_ranks():
    bout = Bout(gunman("fire pot"), mark(), weapons=OWN).declare(Ada=says("throw", squares=[(6, 1)]))
    bout.roll(throw=25, damage=4, locations=1, location=CHEST)
    assert (wounds(bout), through(bout).ranks_of("GrenadeBurst")) == ([("chest", 4)], [3 + 3 + 3])
