"""Steps, routes, fields and areas on squares of 1, 1.5 and 2 m."""

import pytest

from game.board.areas import circle, cone, lamplit_squares
from game.board.base import Base
from game.board.bits import bits_of_base
from game.board.board import Board
from game.board.exploration import Exploration, known_board
from game.board.fields import FAR, DistanceField, metres_from
from game.board.map import Lamp, Map
from game.board.paths import Crowd, Routes, step_among
from game.board.scale import metres_text
from game.board.steps import ON_FOOT, step_metres


def board_of(square, *rows, **more):
    return Board(Map(rows or ("." * 21,) * 21, square=square, **more))


@pytest.mark.parametrize("square, costs", [(1, [1, 2, 3]), (1.5, [1.5, 3, 4.5]), (2, [2, 4, 6])])
def test_a_step_costs_one_two_or_three_times_the_squares_size(square, costs):
    board = board_of(square, "..:%")
    found = [step_metres(board, Base(x, 0), Base(x + 1, 0)) for x in range(3)]
    assert repr(found) == repr(costs)  # a whole number is an int
    assert step_among(board, Base(0, 0), Base(1, 0), Crowd(rough=[Base(1, 0)])) == costs[1]


@pytest.mark.parametrize("square, stops", [(1, [1, 3, 4, 5, 6, 7, 8]), (1.5, [1.5, 4.5, 6, 7.5]), (2, [2, 6, 8])])
def test_eight_metres_go_further_on_smaller_squares(square, stops):
    routes = Routes(board_of(square, "..:........"), Base(0, 0), 8)
    assert repr(list(routes.stops.values())) == repr(stops)
    assert routes.metres_to(Base(len(stops), 0)) == stops[-1]
    assert routes.metres_to(Base(len(stops) + 1, 0)) is None


def test_an_allowance_may_end_in_a_half():
    assert list(Routes(board_of(1.5, "......"), Base(0, 0), 4.5).stops.values()) == [1.5, 3, 4.5]


@pytest.mark.parametrize("square, clear, rough", [(1, 3, 4), (1.5, 4.5, 6), (2, 6, 8)])
def test_a_field_is_in_metres_with_or_without_a_search(square, clear, rough):
    start, goal = Base(0, 0), Base(3, 0)
    assert DistanceField(board_of(square, "...."), start, ON_FOOT, goal, 0)(start) == clear
    board = board_of(square, ".:..#.")
    field, metres = DistanceField(board, start, ON_FOOT, goal, 0), metres_from(board, start, ON_FOOT)
    assert (field(start), field(Base(5, 0))) == (metres[0, 3], metres[0, 5]) == (rough, FAR)


@pytest.mark.parametrize("square, radius, count", [(1, 3, 29), (1.5, 2, 13), (2, 1, 9)])
def test_a_three_metre_area_or_light_covers_more_of_the_smaller_squares(square, radius, count):
    board = board_of(square, lamps=(Lamp((10, 10), 3),))
    covered = circle(board, (10, 10), 3)
    assert (len(covered), max(covered)[0]) == (count, 10 + radius)
    assert lamplit_squares(board) == set(covered)
    assert max(cone(board, Base(10, 10), (20, 10), 3, 1)) == (10 + radius, 10)


def test_metres_become_whole_squares_by_rounding_down_or_up():
    board = board_of(1.5)
    assert repr([board.squares_within(metres) for metres in (1, 3, 4, 4.5)]) == "[0, 2, 2, 3]"
    assert repr([board.squares_to_cover(metres) for metres in (0, 1, 3, 4, 4.5)]) == "[0, 1, 2, 3, 3]"
    assert board.metres_between(Base(0, 0, 2, 2), Base(4, 3)) == 4.5
    assert [metres_text(metres) for metres in (1.5 + 1.5, 4.5, 12)] == ["3 m", "4.5 m", "12 m"]


def test_the_board_that_a_side_knows_has_the_maps_scale():
    board = board_of(1.5, "..#..")
    seen = bits_of_base(board, Base(0, 0, 3, 1))
    assert known_board(board, (), Exploration(seen, seen)).square == 1.5


def test_a_map_of_another_scale_cannot_be_made():
    with pytest.raises(ValueError, match="cannot be 0 m"):
        board_of(0)
