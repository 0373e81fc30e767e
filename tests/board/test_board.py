from dataclasses import replace

import pytest

from game.board.base import Base
from game.board.board import Board
from game.board.paths import Routes
from game.board.sight import in_sight
from game.board.steps import FLYING, ON_FOOT, step_metres
from tests.board import reference
from tests.board.maps import DOOR_STATES, SIZES, drawn, for_all, plain, random_map, random_place
from tests.board.reference import Ground


@for_all(25)
def test_where_a_base_fits_and_what_lies_round_it(rng):
    map = random_map(rng, span=(5, 7), clutter=rng.choice([0.4, 1, 2.5]))
    board, ground = Board(map), Ground(map)
    doors = [reference.edges_of([door.wall]) for door in map.doors]
    for size in [(1, 1), (2, 1), (1, 2), rng.choice(SIZES)]:
        for corner in Base(0, 0, map.width, map.height).grown(1).squares():
            base = Base(*corner, *size)
            assert board.fits(base) == ground.fits(base)
            if ground.fits(base):
                under = reference.squares(base)
                assert board.is_hemmed_in(base) == ground.is_hemmed_in(base)
                assert board.level(base) == ground.level(base)
                assert board.has("/", base) == any(ground.symbol[square] == "/" for square in under)
                edges = reference.outlines(under)
                assert board.doors_beside(base) == [number for number, door in enumerate(doors) if door & edges]


def test_hemmed_in_takes_the_whole_of_two_opposite_sides():
    board = Board(
        drawn("""
            + + + + + +
            :. # # . .:
            + + + + + +
            :. . . . .:
            + +-+-+-+ +
            :. . . . .:
            + + + + + +
        """)
    )
    assert [board.is_hemmed_in(Base(x, 1)) for x in range(5)] == [False, True, True, False, False]
    assert [board.is_hemmed_in(Base(x, 1, 2, 1)) for x in range(4)] == [False, True, False, False]
    assert not board.is_hemmed_in(Base(2, 2))  # the map's edge is no wall
    assert not board.is_hemmed_in(Base(0, 0))


@pytest.mark.parametrize(
    ("state", "passes"), [("open", True), ("broken", True), ("shut", False), ("locked", False), ("secret", False)]
)
def test_a_door_lets_feet_and_eyes_through_together(state, passes):
    shut = Board(drawn("+ + +\n:.D.:\n+ + +"))
    west, east = Base(0, 0), Base(1, 0)
    for board, expected in ((shut, False), (shut.with_door(0, state), passes), (shut, False)):
        assert in_sight(board, west, east) == expected
        assert (east in Routes(board, west, 2).stops) == expected
        assert board.fits(Base(0, 0, 2, 1)) == expected


def test_a_window_stops_feet_and_wings_but_not_eyes():
    board = Board(drawn("+ + +\n:.W.:\n+ + +"))
    assert in_sight(board, Base(0, 0), Base(1, 0))
    assert [step_metres(board, Base(0, 0), Base(1, 0), going) for going in (ON_FOOT, FLYING)] == [None, None]


def test_a_base_must_lie_on_the_map():
    board = Board(plain("...", "..."))
    assert board.fits(Base(0, 0, 3, 2))
    assert not board.fits(Base(0, 0, 2, 3))
    assert Routes(board, Base(0, 0, 3, 2), 9).stops == {}


@for_all(4)
def test_a_board_keeps_up_with_its_doors_however_often_they_move(rng):
    while len((map := random_map(rng, span=(4, 6), clutter=1.5)).doors) < 3:
        pass
    board, doors = Board(map), list(map.doors)
    for _ in range(30):
        number, state = rng.randrange(len(doors)), rng.choice(DOOR_STATES)
        board, doors[number] = board.with_door(number, state), doors[number]._replace(starts=state)
        ground = Ground(replace(map, doors=tuple(doors)))
        assert board.doors == tuple(door.starts for door in doors)
        assert board.with_doors(board.doors) is board
        for door in doors:
            one, other = (Base(*square) for square in door.wall.sides()[:2])
            if ground.fits(one) and ground.fits(other):
                assert in_sight(board, one, other) == ground.sees(one, other)
        anywhere = random_place(rng, ground)
        assert board.is_hemmed_in(anywhere) == ground.is_hemmed_in(anywhere)
