from itertools import product

import pytest

from game.board.base import Base
from game.board.board import Board
from game.board.map import Map, Wall
from game.board.sight import in_sight, squares_see
from tests.board.maps import SIZES, drawn, for_all, plain, random_map, random_place, symmetries
from tests.board.reference import Ground


def sees(map, one, other):
    """The answer from both ends and on every turned or mirrored map, which must all agree."""
    one, other = Base(*one), Base(*other)
    views = [(map, one, other)]
    views += [(turn.map(map), turn.base(one), turn.base(other)) for turn in symmetries(map.width, map.height)]
    (answer,) = {in_sight(Board(map), *pair) for map, a, b in views for pair in ((a, b), (b, a))}
    return answer


@for_all(40)
def test_sight_between_squares_is_mutual_and_agrees_with_the_reference(rng):
    span, clutter = rng.choice([((6, 10), 1), ((15, 25), 0.2)])
    map = random_map(rng, span=span, clutter=clutter)
    board, ground = Board(map), Ground(map)
    squares = sorted(ground.symbol)
    for _ in range(40):
        one, other, level = rng.choice(squares), rng.choice(squares), rng.randint(0, 2)
        expected = ground.squares_see(one, other, level)
        assert squares_see(board, one, other, level) == squares_see(board, other, one, level) == expected


@for_all(30)
def test_a_big_base_sees_and_is_seen_from_any_of_its_squares(rng):
    map = random_map(rng, span=(10, 14), clutter=0.8)
    board, other_board, ground = Board(map), Board(map), Ground(map)  # two, since a board remembers its answers
    places = [place for size in rng.choices(SIZES[:2] + SIZES[4:8], k=4) if (place := random_place(rng, ground, size))]
    for n, one in enumerate(places):
        for other in places[:n]:
            expected = ground.sees(one, other)
            assert in_sight(board, one, other) == in_sight(other_board, other, one) == expected
            assert in_sight(board, other, one) == expected


@for_all(15)
def test_sight_is_the_same_on_a_turned_or_mirrored_map(rng):
    map = random_map(rng, span=(10, 16), clutter=0.5)
    board, free = Board(map), sorted(Ground(map).free)
    pairs = [[Base(*square) for square in rng.sample(free, 2)] for _ in range(40)]
    seen = [in_sight(board, *pair) for pair in pairs]
    for turn in symmetries(map.width, map.height):
        turned = Board(turn.map(map))
        assert [in_sight(turned, turn.base(one), turn.base(other)) for one, other in pairs] == seen


@for_all(15)
def test_nothing_is_seen_through_a_staircase_of_walls(rng):
    ends = sorted(rng.choices(range(1, 7), k=7))
    walls = [Wall(x, y, x, y + 1) for y, x in enumerate(ends)]
    walls += [Wall(ends[y - 1], y, ends[y], y) for y in range(1, 7) if ends[y - 1] != ends[y]]
    board, squares = Board(Map(("." * 7,) * 7, tuple(walls))), Base(0, 0, 7, 7).squares()
    west, east = ([Base(x, y) for x, y in squares if (x < ends[y]) == side] for side in (True, False))
    assert not any(in_sight(board, *pair) for pair in product(west, east))


@pytest.mark.parametrize("slant", [1, -1])
def test_nothing_is_seen_between_diagonal_solids(slant):
    board = Board(plain(*[("." * y + "#").ljust(8, ".")[::slant] for y in range(8)]))
    above = [(x, y) for x in range(8) for y in range(x)]
    sides = ([Base(x if slant > 0 else 7 - x, y) for x, y in side] for side in (above, [at[::-1] for at in above]))
    assert not any(in_sight(board, *pair) for pair in product(*sides))


def test_walls_and_shut_doors_stop_sight_but_windows_and_low_obstacles_do_not():
    map = drawn("""
        + + + + + + +
        :. oW.D.|. .:
        + + + + + + +
    """)
    assert [sees(map, (2, 0), (x, 0)) for x in range(6)] == [True, True, True, False, False, False]
    assert not sees(map, (3, 0), (4, 0))


def test_two_walls_that_meet_end_to_end_leave_no_gap():
    map = drawn("""
        + + +
        :.|.:
        +-+ +
        :. .:
        + + +
    """)
    assert not sees(map, (0, 0), (1, 1))
    assert sees(map, (0, 1), (1, 1))


def test_a_big_figure_shows_round_a_tree():
    map = plain("..t..", ".....", ".....")
    assert not sees(map, (0, 0), (4, 0))
    assert sees(map, (0, 0), (3, 0, 2, 3))


def test_only_ground_higher_than_both_stops_sight():
    map = plain(".....", heights=["01012"])
    assert [sees(map, (0, 0), (x, 0)) for x in range(5)] == [True, True, False, True, True]


@pytest.mark.parametrize("length", [1, 2, 3, 5, 11])
def test_a_line_may_graze_a_wall_on_one_hand_but_not_on_both(length):
    # The line falls one square in two, so it crosses the grid lines a quarter of a square from their corners.
    rows, end = ("." * (2 * length + 1),) * (length + 1), (2 * length, length)
    below = [Wall(x, (x + 1) // 2, x, length + 1) for x in range(1, 2 * length, 2)]
    above = [Wall(x, 0, x, x // 2) for x in range(2, 2 * length + 1, 2)]
    assert sees(Map(rows, tuple(below)), (0, 0), end)
    assert sees(Map(rows, tuple(above)), (0, 0), end)
    for walls in {(below[0], above[-1]), (below[-1], above[0]), (below[length // 2], above[length // 2])}:
        assert not sees(Map(rows, walls), (0, 0), end)
