import pytest

from tests.ranks.blows.duels import (
    ABDOMEN,
    CHEST,
    CRITICAL,
    FUMBLE,
    HEAD,
    HIT,
    LEFT_ARM,
    LEFT_LEG,
    MISS,
    RIGHT_ARM,
    SPECIAL,
    armed,
    duel,
    pair,
    swing,
    wounds,
)
from tests.ranks.table import fighter, says

MEDIC = {"skills": {"first aid": 50}, "spells": ["heal 6"], "DEX": 20, "POW": 18}


def struck(damage, location, bo=None, *, cuts=False, friend=(7, 5)):
    """Cy stands by, so that the battle goes on. The weapon is one that never knocks back below 19."""
    tool = {"tool": {"damage": str(damage), "aspects": ["cut" if cuts else "thrust"], "rank": 2}}
    others = [fighter("Cy", *friend, "Bo", weapons=[], **MEDIC)]
    return duel(armed("tool"), {"INT": 3} | (bo or {}), others=others, weapons=tool).roll(attack=HIT, location=location)


def next_round(bout, **intents):
    return bout.declare(**intents).play_out()


def test_each_face_of_the_d20_and_the_hit_points_of_each_location():
    profile = pair(bo={"CON": 13, "SIZ": 14})["Bo"].profile
    assert (profile.total_hit_points, profile.hit_points) == (13, (5, 5, 5, 6, 4, 4, 5))
    for from_afar, faces in ((False, [4, 4, 3, 1, 3, 3, 2]), (True, [3, 3, 4, 5, 2, 2, 1])):
        expected = [part for part, count in enumerate(faces) for _ in range(count)]
        assert [profile.part_struck(roll, from_afar=from_afar) for roll in range(1, 21)] == expected


@pytest.mark.parametrize(("damage", "out"), [(1, ""), (2, "unconscious")])
def test_two_hit_points_or_fewer_is_unconscious(damage, out):
    assert struck(damage, CHEST, {"total_wounds": 14})["Bo"].out == out


def test_cormac_with_4_hit_points_takes_7_to_the_head_and_dies_7_rounds_later():
    bout = struck(7, HEAD, {"total_wounds": 14})
    for _ in range(6):
        next_round(bout)
    assert (bout.state.round, bout["Bo"].total, bout["Bo"].out) == (8, 0, "unconscious")
    assert next_round(bout)["Bo"].out == "dead"


@pytest.mark.parametrize(("damage", "rank"), [(14, 10), (15, 7)])
def test_more_than_the_total_and_ten_kills_at_once(damage, rank):
    assert struck(damage, CHEST, {"total_wounds": 14}).ranks_of("TakenOut", "Bo", why="dead") == [rank]


def test_healing_saves_the_dying():
    bout = struck(4, CHEST, {"total_wounds": 14}).declare(Cy=says("cast", "Bo", choice="3")).roll(casting=HIT)
    assert (bout["Bo"].total, bout["Bo"].dies_at, bout["Bo"].out, bout["Bo"].is_prone) == (3, None, "", True)


@pytest.mark.parametrize(("damage", "location"), [(6, HEAD), (8, CHEST), (6, ABDOMEN)])
@pytest.mark.parametrize(("roll", "lost"), [(90, 0), (91, 1)])
def test_a_disabled_vital_part_bleeds_unless_con_x_5_is_rolled(damage, location, roll, lost):
    assert struck(damage, location).roll(bleeding=roll)["Bo"].total == 18 - damage - lost


def test_96_bleeds_whatever_the_con():
    assert wounds(struck(7, HEAD, {"CON": 21}).roll(bleeding=96))[-1] == ("", 1)


def test_con_x_1_may_stop_the_bleeding_for_good():
    bout = struck(6, HEAD).roll(bleeding=18).do("staunch").declare()
    assert (bout.state.round, bout["Bo"].out, bout["Bo"].total) == (3, "unconscious", 12)


def test_or_be_heroic_for_a_round_with_the_weapon_still_in_hand():
    bout = duel(bo=armed("dagger"), others=[fighter("Cy", 15, 5, "Bo")])
    bout.roll(attack=HIT, parry=MISS, damage=5, location=HEAD, bleeding=18).do("heroic")
    next_round(bout, Bo=says("attack", "Ada", using="dagger"))
    assert (len(bout.ranks_of("Attacked", "Bo")), bout["Bo"].out) == (1, "unconscious")


def test_a_hero_wakes_on_the_ground_and_must_roll_as_well_again_to_stay_awake():
    bout = struck(6, HEAD).roll(bleeding=18).do("heroic")
    assert (bout["Bo"].out, bout["Bo"].is_prone) == ("", True)
    assert bout.declare().roll(bleeding=18).do("heroic")["Bo"].out == ""
    assert bout.declare().roll(bleeding=19)["Bo"].out == "unconscious"


def test_healing_gives_back_no_lost_blood():
    bout = struck(6, ABDOMEN).roll(bleeding=91).declare(Cy=says("cast", "Bo", choice="6")).roll(casting=HIT)
    assert (bout.play_out().declare()["Bo"].hit_points[2], bout["Bo"].total) == (6, 17)


def test_another_grave_wound_ends_heroism():
    bout = swing(struck(6, ABDOMEN).roll(bleeding=1).do("heroic")).roll(attack=HIT, location=HEAD)
    assert bout.ranks_of("TakenOut", "Bo") == [7]


def test_with_a_disabled_chest_one_can_only_crawl_and_heal():
    bout = struck(8, CHEST, {"spells": ["heal 1", "disruption"]}).roll(bleeding=HIT)
    assert {bout.refusal("attack").rule, bout.refusal("cast", using="disruption").rule} == {"chest-wound"}
    assert bout["Bo"].is_prone
    assert all((bout.offers("move"), bout.offers("first-aid"), bout.offers("cast", using="heal")))
    assert not bout.offers("stand")


def test_a_side_with_nothing_but_disabled_chests_is_beaten():
    assert duel().roll(attack=HIT, damage=7, location=CHEST).state.outcome


@pytest.mark.parametrize(("weapon", "can_fight"), [("bastard sword", True), ("greatsword", False)])
def test_with_a_disabled_abdomen_one_fights_from_the_ground_but_not_with_two_hands(weapon, can_fight):
    bout = duel(bo=armed(weapon, INT=3)).roll(attack=HIT, parry=MISS, damage=5, location=ABDOMEN, bleeding=HIT)
    assert not bout.offers("stand")
    assert bool(bout.offers("attack", using=weapon)) == can_fight
    assert bool(swing(bout)["Bo"].spent) == can_fight


@pytest.mark.parametrize(
    ("weapons", "arm", "kept"),
    [
        (["dagger", "heater"], RIGHT_ARM, ["heater"]),
        (["dagger", "heater"], LEFT_ARM, ["dagger"]),
        (["greatsword"], LEFT_ARM, []),
        (["bastard sword"], LEFT_ARM, ["bastard sword"]),
    ],
)
def test_a_useless_arm_drops_what_it_held(weapons, arm, kept):
    bout = duel(bo=armed(*weapons)).roll(attack=HIT, parry=MISS, damage=4, location=arm)
    assert ([item.name for item in bout["Bo"].held], bout["Bo"].is_prone, bout["Bo"].bleeding) == (kept, False, ())


def test_a_useless_leg_needs_dex_x_3_when_hit_and_after_each_round_of_fighting():
    assert struck(6, LEFT_LEG).roll(footing=34)["Bo"].is_prone
    bout = struck(6, LEFT_LEG).roll(footing=[33, 33])
    assert not bout["Bo"].is_prone
    assert bout.declare().roll(footing=34)["Bo"].is_prone


@pytest.mark.parametrize(("damage", "location"), [(12, HEAD), (16, CHEST), (12, ABDOMEN)])
def test_a_vital_part_at_double_bleeds_with_no_roll_and_kills_ten_ranks_after_the_last_point(damage, location):
    bout = struck(damage, location, {"total_wounds": 0 if damage == 16 else 4})
    assert (bout["Bo"].out, bout["Bo"].total) == ("unconscious", 1)
    assert (bout.declare()["Bo"].total, bout["Bo"].out) == (0, "unconscious")
    assert bout.declare()["Bo"].out == "dead"


@pytest.mark.parametrize(("cuts", "fate"), [(False, "maiming"), (True, "severing")])
def test_a_limb_takes_twice_its_hit_points_at_most_and_bleeds_whatever_is_rolled(cuts, fate):
    bout = struck(15, RIGHT_ARM, cuts=cuts).roll(bleeding=19)
    assert (wounds(bout), bout["Bo"].out) == ([("right arm", 10), ("", 1)], "unconscious")
    assert (fate in bout.applied, bool(bout["Bo"].severed)) == (True, cuts)
    assert bout.declare().roll(bleeding=18)["Bo"].out == ""
    assert bout["Bo"].total == 6


def test_cuts_that_reach_double_only_together_maim():
    bout = swing(struck(6, RIGHT_ARM, cuts=True)).roll(attack=HIT, location=RIGHT_ARM)
    assert (wounds(bout), bout["Bo"].severed) == ([("right arm", 6), ("right arm", 4)], ())
    assert "maiming" in bout.applied


def test_a_limb_lost_in_an_earlier_battle_cannot_be_wounded():
    bout = struck(12, LEFT_ARM, {"severed": ["left arm"]}, cuts=True)
    assert (bout["Bo"].total, bout["Bo"].out, bout["Bo"].bleeding) == (18, "", ())


def test_healing_only_seals_a_severed_limb():
    bout = struck(10, RIGHT_ARM, cuts=True).roll(bleeding=HIT)
    bout.declare(Cy=says("cast", "Bo", choice="2")).roll(casting=HIT)
    assert (bout["Bo"].hit_points[4], bout["Bo"].bleeding) == (-5, ())


@pytest.mark.parametrize(("spent", "left"), [("2", -3), ("3", -5)])
def test_a_limb_maimed_on_rank_7_can_be_healed_until_rank_7_of_the_next_round(spent, left):
    bout = struck(10, RIGHT_ARM).roll(bleeding=HIT).declare(Cy=says("cast", "Bo", choice=spent)).roll(casting=HIT)
    assert (bout["Bo"].hit_points[4], bout["Bo"].scarred) == (left, (4,))
    assert "natural-healing" in bout.applied


@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        ({"first_aid": HIT, "healing": 3}, 4),
        ({"first_aid": SPECIAL, "healing": 6}, 7),
        ({"first_aid": CRITICAL, "healing": 1}, 5),
        ({"first_aid": MISS}, 1),
        ({"first_aid": FUMBLE, "botch": 3}, -2),
    ],
)
def test_first_aid(rolls, left):
    assert struck(7, CHEST).declare(Cy=says("first-aid", "Bo")).roll(**rolls)["Bo"].hit_points[3] == left


def test_first_aid_stops_bleeding_and_mends_each_wound_once():
    bout = struck(7, ABDOMEN, {"CON": 24, "SIZ": 18}).roll(bleeding=HIT)
    bout.declare(Cy=says("first-aid", "Bo")).roll(first_aid=HIT, healing=1)
    assert not bout["Bo"].bleeding
    assert not bout.offers("first-aid")
    assert swing(bout).roll(attack=HIT, location=ABDOMEN, bleeding=HIT)["Bo"].tended == ()
