"""Two battles that differ only in what a seat has not seen send it the same bytes."""

import pytest

from game.engine.battle import Battle
from game.engine.state import State
from game.rules import RULESETS
from game.table import position
from game.table.seat import TableSeat
from game.table.table import Table
from game.view.updates import Role
from tests.seats.twins import compare_twins
from tests.seats.wire import Wire
from tests.table import figure, scenario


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


def test_a_gap_in_a_wall_that_is_seen_edge_on_does_not_show():
    def sent(last_row):
        table = Table(
            Battle(scenario(figure("Ada", 0, 0), figure("Grub", 4, 0), rows=[".#.#.", ".#.#.", last_row], fog=True), 1)
        )
        seat = Wire(TableSeat(table, Role(("Ada",), ("Ada",))))
        assert list(iter(seat.receive, None))
        return seat.traffic

    assert sent("...#.") == sent(".#.#.")
