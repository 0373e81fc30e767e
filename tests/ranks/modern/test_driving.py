"""Aim that is lost on the move or behind a rock, and a vehicle that loses its driver."""

from tests.ranks.modern.street import HEAD, ROAD, SHOOT, Street, chance, ground, gunman, mark
from tests.ranks.table import says

AIM = says("steady", choice="4")


def test_a_driver_on_the_move_gains_nothing_by_aiming():
    bout = Street(gunman(mount="motorcycle", skills={"ride": 50}), mark(30, 4), rows=ROAD)
    bout.declare(Ada=[says("advance", to=(40, 1)), AIM, SHOOT])
    chance(bout)
    assert "deliberate-aim" not in {one.rule for one in bout.last_test("Ada").modifiers}


def test_aim_starts_again_if_the_target_passes_behind_a_rock_within_a_rank():
    """Bo steps to 9,4 on rank 3, and on rank 4 through 9,5, which the rock hides, to 9,6."""
    bout = Street(gunman(y=5, DEX=16), mark(9, 3), rows=ground(rock=[(8, 5)]))
    bout.declare(Ada=[AIM, SHOOT], Bo=says("move", via=[(9, 4), (9, 5), (9, 6)], to=(9, 7))).until("Ada", "attack")
    assert (bout.rank, "Ada's aim is spoilt." in bout.log) == (4 + 4, True)


def driver_shot(*intent, rows=ROAD):
    """Bo's machine makes 10 m a rank from rank 3, and Ada fells him on rank 4."""
    bo = mark(10, 3, mount="motorcycle", skills={"ride": 50})
    bout = Street(gunman("bolt-action rifle", DEX=8), bo, mark(1, 4, "Cy"), rows=rows)
    bout.declare(Ada=SHOOT, Bo=list(intent)).until("Ada", "attack")
    start = bout["Bo"].base.x
    bout.roll(attack=25, damage=2, location=HEAD).finish_round()
    return bout["Bo's motorcycle"].base.x - start, bout


def test_a_vehicle_that_loses_its_driver_coasts_to_a_stop():
    squares, bout = driver_shot(says("move", to=(45, 3)))
    assert squares == (5 + 2 + 1) // 2
    assert "Bo's motorcycle comes to a stop." in bout.log


def test_a_parked_one_stays_where_it_is():
    assert driver_shot(says("defend"))[0] == 0
