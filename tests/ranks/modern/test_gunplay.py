"""Bracing, glass, snap shots, placed attacks, deliberate aim, and vehicles."""

import pytest

from tests.ranks.modern.street import (
    CHEST,
    LEG,
    ROAD,
    SHOOT,
    Street,
    chance,
    ground,
    gunman,
    lost,
    mark,
    shots,
    through,
)
from tests.ranks.table import fighter, says

BRACE, SNAP = says("brace"), says("snap")
LOW_WALL = ground(o=[(2, 1)])
WINDOW = {"windows": [[3, 1, 3, 2]]}
AT_ADA = says("shoot", "Ada", choice=None)


def placed(part, using="medium pistol"):
    return says("place", "Bo", choice=part, using=using)


def steady(ranks):
    return says("steady", choice=str(ranks))


def test_bracing_adds_3_ranks_and_25_and_halves_the_range():
    bout = Street(gunman(), mark(19), rows=LOW_WALL).declare(Ada=[BRACE, SHOOT])
    assert chance(bout) == 75
    assert shots(bout) == [3 + 3]


def test_bracing_halves_the_range_for_point_blank_too():
    assert chance(Street(gunman("machine gun"), mark(4)).declare(Ada=[BRACE, SHOOT])) == 125


@pytest.mark.parametrize(("brace", "skill"), [([], 50 - 20), ([BRACE], 50 + 25)])
def test_a_shot_braced_on_the_ground_loses_nothing_for_lying_down(brace, skill):
    assert chance(Street(gunman(prone=True), mark(10)).declare(Ada=[*brace, SHOOT])) == skill


def test_bracing_does_not_lengthen_the_reach():
    bout = Street(gunman(prone=True), mark(42), rows=ROAD).do("brace")
    assert bout.refusal("shoot").rule == "range"


def test_bracing_needs_a_rest_and_forbids_moving():
    assert Street(gunman(x=3, y=3), mark()).refusal("brace").rule == "bracing"
    assert Street(gunman("machine gun", 3, 3), mark()).do("brace").refusal("move").rule == "bracing"
    assert Street(gunman(x=3, y=3), mark(), rows=ground(rock=[(3, 4)])).offers("brace")


def test_bracing_takes_its_3_ranks_in_each_round():
    bout = Street(gunman("musket"), mark(), rows=LOW_WALL).declare(Ada=[BRACE, SHOOT])
    through(through(bout).declare(Ada=says("reload")), 4)
    assert chance(bout.declare(Ada=[BRACE, SHOOT])) == 75
    assert shots(bout, last_round=5) == [6, 6]


@pytest.mark.parametrize(("stop", "may_move"), [("3", True), ("4", False)])
def test_a_change_of_action_gives_no_move_after_a_braced_shot(stop, may_move):
    bout = Street(gunman("machine gun", DEX=16), mark(12))
    bout.declare(Ada=[says("stop-after", choice=stop), BRACE, SHOOT]).until("Ada", "called").do("reconsider")
    assert bout.ranks_of("Attacked", "Ada") == [1 + 3] * (not may_move)
    assert [bool(bout.offers(verb)) for verb in ("move", "advance", "then-move", "attack")] == [may_move] * 4
    assert bout.do("carry-on").finish_round().offers("move")


def test_moving_loses_the_brace():
    bout = Street(gunman("machine gun"), mark(12)).declare(Ada=[BRACE, SHOOT]).finish_round()
    assert chance(bout.declare(Ada=[says("advance", to=(2, 1)), SHOOT])) == 50


def test_glass_takes_20_off_one_shot_and_is_gone():
    bout = Street(gunman(), mark(), map=WINDOW).declare(Ada=SHOOT)
    assert [chance(bout), chance(bout)] == [30, 50]


def driver(name, x, y=1, vehicle="car", **keys):
    return gunman(x=x, y=y, name=name, mount=vehicle, skills={"ride": 90}, **keys)


@pytest.mark.parametrize(("roll", "damage"), [(20, 2), (1, 3 + 8)])
def test_a_windscreen_takes_30_off_and_is_a_point_of_armour_but_not_against_a_critical(roll, damage):
    bout = Street(gunman(), driver("Bo", 6, CON=40)).declare(Ada=SHOOT).until("Ada", "attack")
    assert lost(bout.roll(attack=roll, damage=3, location=CHEST)) == damage
    assert chance(bout) == 20


@pytest.mark.parametrize(("vehicle", "skill"), [("field car", 50), ("car", 50 - 20)])
def test_a_windscreen_covers_only_the_front_and_a_closed_car_has_plain_glass_elsewhere(vehicle, skill):
    bout = Street(gunman(), driver("Bo", 6, vehicle=vehicle, facing="east"))
    bout.declare(Ada=SHOOT, Bo=[says("turn", squares=[(6, 0)]), says("wait")])
    assert chance(bout) == skill


def test_a_driver_shoots_through_its_own_windscreen():
    assert chance(Street(driver("Ada", 1), mark()).declare(Ada=SHOOT)) == 50 - 30


def test_a_wrecked_vehicle_throws_its_driver():
    bout = Street(gunman("machine gun"), driver("Bo", 6, vehicle="motorcycle"))
    vehicle = bout["Bo"].mount
    bout.declare(Ada=says("shoot", vehicle, choice=None)).until("Ada", "attack").roll(attack=40, damage=12, location=10)
    assert (bout[vehicle].out, bout["Bo"].mount, bout["Bo"].is_prone) == ("wrecked", None, True)


def test_a_vehicle_with_its_engine_shot_out_goes_nowhere():
    bout = Street(gunman("machine gun"), driver("Bo", 6, vehicle="motorcycle", INT=5))
    bout.declare(Ada=says("shoot", bout["Bo"].mount, choice=None)).until("Ada", "attack")
    bout.roll(attack=40, damage=5, location=20).finish_round()
    assert bout.refusal("move").rule == "movement"
    assert any("is stopped by a hit in the engine" in line for line in bout.log)


def test_nothing_stays_stuck_in_a_vehicle():
    bout = Street(gunman("self bow"), driver("Bo", 6, vehicle="motorcycle"))
    vehicle = bout[bout["Bo"].mount]
    bout.declare(Ada=says("shoot", vehicle.name)).until("Ada", "attack").roll(attack=10, damage=1, location=10)
    assert (lost(bout, vehicle.name), bout[vehicle.name].stuck) == (2 + 7 - 2, ())


def test_snap_shots_come_a_rank_late_at_20_less_with_no_defence():
    bout = Street(gunman(skills={"dodge": 50}), mark(), rows=LOW_WALL).declare(Ada=[SNAP, SHOOT])
    assert not bout["Ada"].guards
    assert [chance(bout), chance(bout)] == [30, 30]
    assert shots(bout) == [4, 4 + 5 + 3]


@pytest.mark.parametrize(("dex", "rank"), [(16, 4), (7, 4), (5, 5)])
def test_a_snap_shooter_is_exposed_for_two_ranks(dex, rank):
    bout = Street(gunman(), gunman(x=6, name="Bo", DEX=dex), rows=LOW_WALL).declare(Ada=[SNAP, SHOOT], Bo=AT_ADA)
    assert bout.until("Bo", "attack").rank == rank


def test_a_snap_shooter_is_hidden_again_on_the_third_rank():
    bout = Street(gunman(), gunman("machine gun", 6, name="Bo"), rows=LOW_WALL)
    assert shots(bout.declare(Ada=[SNAP, SHOOT], Bo=[BRACE, AT_ADA]), "Bo") == [12]


def test_low_cover_is_no_help_from_the_flank():
    bout = Street(gunman(), gunman(x=1, y=7, name="Bo"), rows=LOW_WALL).declare(Ada=[SNAP, SHOOT], Bo=AT_ADA)
    assert shots(bout, "Bo") == [3, 11]


def test_two_snap_shooters_do_not_wait_for_each_other_for_ever():
    bout = Street(gunman(DEX=14), gunman(x=6, name="Bo"), rows=ground(o=[(2, 1), (5, 1)]))
    bout.declare(Ada=[SNAP, SHOOT], Bo=[SNAP, AT_ADA]).finish_round()
    assert bout.ranks_of("Attacked")[:2] == [4, 4]


def test_a_snap_shot_round_a_corner():
    assert Street(gunman(y=3), mark(y=3)).refusal("snap").rule == "snap-shot"
    corner = ground(rock=[(2, 0), (2, 1), (2, 2)])
    bout = Street(gunman(y=3), gunman(x=8, y=3, name="Bo", DEX=16), rows=corner)
    assert bout.declare(Ada=[SNAP, SHOOT], Bo=AT_ADA).until("Bo", "attack").rank == 4


def test_a_snap_throw_exposes_the_thrower():
    bout = Street(gunman("grenade", skills={"throw": 50}), gunman(x=6, name="Bo", DEX=7), rows=LOW_WALL)
    bout.declare(Ada=[SNAP, says("throw", squares=[(6, 1)])], Bo=AT_ADA)
    assert chance(bout, purpose="throw") == 30
    assert bout.until("Bo", "attack").rank == 7


def test_a_change_of_action_does_not_undo_a_snap_shot():
    ada = gunman(DEX=19, skills={"dodge": 50})
    bout = Street(ada, mark(), mark(8, 3, "Cy"), rows=LOW_WALL).declare(Ada=[SNAP, SHOOT])
    bout.until("Ada", "attack").roll(attack=5, damage=8, location=CHEST).do("shoot", target="Cy")
    assert not bout["Ada"].guards
    assert chance(bout) == 30


@pytest.mark.parametrize(("pips", "penalty"), [(2, 15), (3, 25), (4, 50), (5, 75)])
def test_placing_costs_3_ranks_and_more_skill_for_more_pips(pips, penalty):
    shift = [says("shift", choice=str(pips))] * (pips != 2)
    bout = Street(gunman(skills={"combat": 80}), mark()).declare(Ada=[*shift, placed("head")])
    assert chance(bout) == 80 - penalty
    assert shots(bout) == [6]


@pytest.mark.parametrize(
    ("part", "roll", "where"),
    [("head", 17, "head"), ("head", 16, "left arm"), ("chest", 13, "chest"), ("head", 1, "right leg")],
)
def test_a_placed_hit_shifts_the_location_roll_towards_the_part(part, roll, where):
    bout = Street(gunman(), mark()).declare(Ada=placed(part)).until("Ada", "attack")
    assert bout.roll(attack=30, damage=1, location=roll).ranks_of("Wounded", "Bo", where=where)


def test_a_penalty_greater_than_the_skill_is_barred():
    assert Street(gunman(), mark()).do("shift", choice="4").offers("place")
    assert Street(gunman(), mark()).do("shift", choice="5").refusal("place").rule == "placed-attack"


def test_a_placed_shot_is_a_single_round():
    bout = Street(gunman("assault rifle"), mark()).declare(Ada=placed("head", "assault rifle"))
    assert (chance(bout), bout["Ada"].item("assault rifle").loaded) == (35, 29)


def test_a_placed_blow():
    bout = Street(fighter("Ada", 1, 1), mark(2)).declare(Ada=placed("head", "broadsword"))
    assert (chance(bout), shots(bout)) == (35, [10])


@pytest.mark.parametrize(("ranks", "skill", "bonus"), [(1, 50, 10), (2, 50, 20), (3, 50, 40), (4, 90, 80), (4, 50, 50)])
def test_deliberate_aim_and_its_cap(ranks, skill, bonus):
    bout = Street(gunman(skills={"combat": skill}), mark()).declare(Ada=[steady(ranks), SHOOT])
    assert bout.until("Ada", "attack").rank == 3 + ranks
    assert chance(bout) == skill + bonus


def test_aim_may_be_held_to_the_end_of_the_round():
    bout = Street(gunman(skills={"combat": 30}), mark()).declare(Ada=[steady("to the end of the round"), SHOOT])
    assert (chance(bout), shots(bout)) == (60, [12])


def test_each_shot_is_aimed_afresh_after_the_gun_is_ready_and_the_last_goes_by_rank_12():
    bout = Street(gunman(DEX=14), mark()).declare(Ada=[steady(2), SHOOT])
    assert [chance(bout), chance(bout)] == [70, 60]
    assert shots(bout) == [2 + 2, 4 + 5 + 2 + 1]


def test_deliberate_aim_in_melee():
    bout = Street(fighter("Ada", 1, 1), mark(2)).declare(Ada=[steady(2), says("attack", "Bo")])
    assert (chance(bout), shots(bout)) == (70, [9])


def test_a_round_of_aiming_in_melee_tires_like_any_other():
    bout = Street(fighter("Ada", 1, 1), mark(2), options={"tiring": True})
    assert through(bout.declare(Ada=[steady(4), says("attack", "Bo")]))["Ada"].tired == 1


@pytest.mark.parametrize(("tiring", "aim", "tired"), [(True, [steady(2)], 1), (True, [], 0), (False, [steady(2)], 0)])
def test_with_the_tiring_option_aiming_a_shot_costs_a_fatigue_point_in_that_round(tiring, aim, tired):
    bout = Street(gunman(), mark(), options={"tiring": tiring}).declare(Ada=[*aim, SHOOT])
    assert through(bout)["Ada"].tired == tired
    assert through(bout, 2)["Ada"].tired == tired


def test_aim_starts_again_when_the_target_is_lost_to_sight():
    # Bo is in sight on rank 3, behind the rock on 4, and in sight again on 5.
    bout = Street(gunman(y=3), mark(8, 0), rows=ground(rock=[(7, 3)]))
    bout.declare(Ada=[steady(2), SHOOT], Bo=says("move", via=[(8, y) for y in range(1, 6)], to=(8, 6)))
    assert bout.until("Ada", "attack").rank == 5 + 2


def test_a_wound_spoils_the_aim():
    bout = Street(gunman(), gunman(x=6, name="Bo", DEX=7)).declare(Ada=[steady(3), SHOOT], Bo=AT_ADA)
    bout.until("Bo", "attack").roll(attack=40, damage=1, location=LEG)
    assert bout.until("Ada", "attack").rank == 5 + 3


def test_a_parry_spoils_the_aim():
    bout = Street(fighter("Ada", 1, 1, DEX=12), fighter("Bo", 2, 1))
    bout.declare(Ada=[steady(2), says("attack", "Bo")], Bo=says("attack", "Ada"))
    assert bout.until("Ada", "attack").rank == 8 + 2


@pytest.mark.parametrize(("aim", "expected"), [([], 60), ([steady(2)], 70)])
def test_a_prepared_attack_does_not_add_to_deliberate_aim(aim, expected):
    bout = Street(gunman(), mark()).declare(Ada=says("prepare", "Bo")).finish_round()
    assert chance(bout.declare(Ada=[*aim, SHOOT])) == expected


@pytest.mark.parametrize(("body", "aims"), [("humanoid", True), ("quadruped", False)])
def test_a_beast_bites_without_taking_aim(body, aims):
    bout = Street(fighter("Ada", 1, 1, INT=5, body=body, weapons=["bite"]), mark(2))
    assert bout.offers("attack")
    assert bool(bout.offers("steady")) == bool(bout.offers("shift")) == aims


def test_one_who_will_duck_is_offered_no_guard():
    bout = Street(gunman("assault rifle", INT=8, skills={"dodge": 30}), mark(), rows=LOW_WALL)
    assert bout.offers("guard")
    assert not bout.do("snap").offers("guard")
