"""Rooms, and sets of squares as rectangles."""

import random

from game.board.bits import bits_of_squares
from game.board.board import Board
from game.board.map import Door, Map, Wall
from game.board.rooms import as_rectangles, room_around

ROWS = ("..#...", "......", "..#...")


def test_a_room_ends_at_a_door_even_if_that_is_open_and_has_the_walls_round_it():
    board = Board(Map(ROWS, doors=(Door(Wall(2, 1, 2, 2), "open"),)))
    floor = [(x, y) for x in (0, 1) for y in range(3)]
    assert room_around(board, (0, 0)) == bits_of_squares(board, [*floor, (2, 0), (2, 2)])


def test_a_gap_without_a_door_joins_two_rooms_and_a_wall_is_in_none():
    board = Board(Map(ROWS))
    assert [room_around(board, at).bit_count() for at in [(0, 0), (2, 0), (6, 0)]] == [18, 0, 0]


def test_a_room_does_not_wrap_round_the_edge_of_the_map():
    board = Board(Map(("...",) * 2, walls=(Wall(1, 0, 1, 2),)))
    assert room_around(board, (0, 1)) == bits_of_squares(board, [(0, 0), (0, 1)])


def test_rectangles_cover_each_square_once():
    board, chance = Board(Map(("." * 7,) * 5)), random.Random(1)
    for _ in range(50):
        squares = [(x, y) for x in range(7) for y in range(5) if chance.random() < 0.7]
        areas = as_rectangles(board, bits_of_squares(board, squares))
        assert sorted(at for area in areas for at in area.squares()) == squares
