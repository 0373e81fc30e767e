"""Two battles that differ only in what a seat has not seen send it the same bytes."""

import pytest

from game.engine.state import State
from game.rules import RULESETS
from game.table import position
from tests.seats.twins import compare_twins


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", RULESETS)
def test_a_seat_is_sent_the_same_whatever_it_has_not_seen(rules, seed):
    questions, difference = compare_twins(rules, seed, most_answers=12)
    assert not difference
    assert questions >= 5


def test_the_comparison_notices_unseen_ground(monkeypatch):
    whole = position.ground_of
    monkeypatch.setattr(position, "ground_of", lambda state, sides: whole(state, ()))
    assert "rows" in compare_twins("arc", 0)[1]


def test_the_comparison_notices_an_unseen_figure(monkeypatch):
    monkeypatch.setattr(State, "unseen_by", lambda state, *sides: frozenset())
    assert compare_twins("arc", 1)[1]


@pytest.mark.parametrize(("rules", "seed"), [("grid", 7), ("grid", 14), ("ranks", 6), ("ranks", 20)])
def test_mounts_facing_and_the_number_of_an_enemys_questions_give_nothing_away(rules, seed):
    assert not compare_twins(rules, seed, most_answers=14)[1]
