"""Aim that is lost on the move or behind a rock."""

from tests.ranks.modern.street import ROAD, SHOOT, Street, chance, ground, gunman, mark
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
