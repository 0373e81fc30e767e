"""A side's name is often a plural, so no label makes a possessive of it."""

from game.engine.events import GroundHeld
from game.rules.common.display.log import shared_line
from game.table.position import marked_zones
from tests.table import Fight, figure


def test_a_way_out_is_labelled_with_its_side():
    sides = [{"name": "Smugglers", "exit": [0, 0, 1, 3]}, {"name": "Watch"}]
    fight = Fight(figure("Ada", 2, 2, "Smugglers"), figure("Grub", 8, 2, "Watch"), sides=sides)
    assert [zone.label for zone in marked_zones(fight.state)] == ["Way out: Smugglers"]


def test_the_log_tells_of_ground_that_is_lost():
    assert shared_line(GroundHeld("Smugglers", 0, "victory")).text == "Smugglers lost hold of the ground."
