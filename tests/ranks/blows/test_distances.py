"""Reach, spells and blasts on squares of each size."""

import pytest

from game.board.base import Base
from game.rules.ranks.model.current_numbers import longest_reach
from game.rules.ranks.play.combat.grenades import blast_area, blast_dice
from game.rules.ranks.play.magic.casting import cannot_reach_with_spell
from tests.ranks.table import Bout, fighter

FIELD = ["." * 60] * 20


def apart(squares, square, rules="ranks", **ada):
    figures = fighter("Ada", 1, 1, **ada), fighter("Bo", 1 + squares, 1)
    return Bout(*figures, rules=rules, rows=FIELD, map={"square": square})


@pytest.mark.parametrize(("square", "reaches"), [(2, [1, 1, 2]), (1.5, [1, 1, 2]), (1, [1, 2, 3])])
def test_long_weapons_reach_further_on_small_squares(square, reaches):
    bouts = [apart(9, square, weapons=[weapon]) for weapon in ("broadsword", "long spear", "pike")]
    assert [longest_reach(bout.state, bout["Ada"]) for bout in bouts] == reaches


@pytest.mark.parametrize(
    ("spell", "square", "furthest"),
    [("disruption", 2, 25), ("disruption", 1.5, 33), ("disruption", 1, 50), ("heal", 2, 1), ("heal", 1, 1)],
)
def test_a_spell_carries_50_m_and_a_touch_one_square(spell, square, furthest):
    def reaches(squares):
        bout = apart(squares, square)
        return not cannot_reach_with_spell(bout.state, bout["Ada"], bout.state.spells[spell], bout["Bo"])

    assert reaches(furthest) and not reaches(furthest + 1)


@pytest.mark.parametrize(("square", "dice"), [(2, [4, 4, 2]), (1.5, [4, 4, 3, 2]), (1, [4, 4, 4, 4, 3, 2, 1])])
def test_a_blast_loses_a_die_for_each_metre_past_four(square, dice):
    state = apart(9, square, "modern").state
    grenade = state.weapons["grenade"]
    assert [blast_dice(state, grenade, (10, 10), Base(11 + n, 10)).number for n in range(len(dice) + 1)] == [*dice, 0]
    assert len(blast_area(state, grenade, (10, 10))) == (2 * len(dice) + 1) ** 2
