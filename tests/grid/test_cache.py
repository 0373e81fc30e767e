"""What is cached about a figure follows the figure, however it is changed."""

from copy import copy

from game.rules.grid.model import current_numbers
from tests.table import Fight, figure


def test_a_changed_copy_gets_its_own_results_and_leaves_the_original_alone():
    fight = Fight(figure("Ada", 1, 1, mov=8), figure("Grub", 5, 5))
    assert current_numbers.mov(fight.state, fight["Ada"]) == 8
    exhausted = copy(fight["Ada"])
    exhausted.fatigue = current_numbers.EXHAUSTED  # which halves MOV
    assert (current_numbers.mov(fight.state, exhausted), current_numbers.mov(fight.state, fight["Ada"])) == (4, 8)


def test_a_flier_that_falls_prone_is_left_with_its_speed_on_foot():
    fight = Fight(figure("Ada", 1, 1, mov=4, fly=12), figure("Grub", 5, 5))
    assert current_numbers.mov(fight.state, fight["Ada"]) == 12
    fight["Ada"].conditions = {"prone": 1}
    assert current_numbers.mov(fight.state, fight["Ada"]) == 4
