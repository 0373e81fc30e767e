from itertools import pairwise, product

from game.board.base import Base
from game.board.board import Board
from game.board.lines import sight_line, squares_crossed, straight_steps
from tests.board import reference
from tests.board.maps import SIZES, for_all, plain, random_base, random_map, random_place, symmetries
from tests.board.reference import Ground


def test_crossed_takes_the_same_squares_from_both_ends_and_in_mirror_image():
    one = (3, -2)
    for other in Base(*one).grown(8).squares():
        line = squares_crossed(one, other)
        assert line == reference.crossed(one, other)
        assert squares_crossed(other, one) == line[::-1]
        for turn in symmetries():
            assert squares_crossed(turn.square(one), turn.square(other)) == [turn.square(square) for square in line]


def test_a_line_through_a_corner_takes_neither_square_beside_it():
    assert squares_crossed((0, 0), (2, 2)) == [(1, 1)]
    assert squares_crossed((0, 0), (3, 1)) == [(1, 0), (2, 1)]
    assert squares_crossed((0, 0), (2, 1)) == [(1, 0), (1, 1)]


@for_all(60)
def test_a_sight_line_joins_the_nearest_squares_that_see_each_other(rng):
    map = random_map(rng, span=(8, 11), clutter=0.6)
    board, ground = Board(map), Ground(map)
    one, other = (random_place(rng, ground, size) or random_place(rng, ground) for size in rng.sample(SIZES[:8], 2))
    pairs = list(ground.seeing_pairs(one, other))
    least = min((reference.nearness(pair) for pair in pairs), default=None)
    nearest = [pair for pair in pairs if reference.nearness(pair) == least]
    line = sight_line(board, one, other)
    assert line in (nearest or [None])
    assert sight_line(board, other, one) == (line and line[::-1])
    for turn in rng.sample(symmetries(map.width, map.height), 3):
        # Between lines that are equally short, a mirror image may pick another.
        images = [(turn.square(here), turn.square(there)) for here, there in nearest]
        assert sight_line(Board(turn.map(map)), turn.base(one), turn.base(other)) in (images or [None])


def test_a_tie_between_sight_lines_is_settled_alike_from_both_ends():
    board = Board(plain(".......", ".......", ".......", ".t.t...", ".......", ".......", "......."))
    one, other = Base(5, 2, 2, 1), Base(1, 5, 2, 2)
    assert sight_line(board, one, other) == sight_line(board, other, one)[::-1]


def test_a_sight_line_leaves_from_a_square_that_can_see():
    assert sight_line(Board(plain("..#..", ".....")), Base(0, 0, 2, 2), Base(3, 0, 2, 2)) == ((1, 1), (3, 1))
    assert sight_line(Board(plain("..#..", "..#..")), Base(0, 0, 2, 2), Base(3, 0, 2, 2)) is None


def test_of_equally_short_sight_lines_the_most_central_is_taken():
    assert sight_line(Board(plain(*["." * 8] * 3)), Base(0, 0, 3, 3), Base(5, 0, 3, 3)) == ((2, 1), (5, 1))


@for_all(120)
def test_a_sweep_follows_the_line_by_single_steps(rng):
    base, target = random_base(rng), random_base(rng)
    lane = [set(places) for places in straight_steps(base, target)]
    assert lane == reference.sweep(base, target)
    for before, after in pairwise([{base}, *lane]):
        assert all(reference.kings_moves(*step) == 1 for step in product(before, after))
    assert not lane or all(reference.distance(place, target) == 1 for place in lane[-1])
    for turn in symmetries():
        image = [{turn.base(place) for place in places} for places in lane]
        assert [set(places) for places in straight_steps(turn.base(base), turn.base(target))] == image


def test_a_sweep_between_two_squares_is_the_same_from_both_ends():
    for square in Base(0, 0).grown(8).squares():
        assert straight_steps(Base(0, 0), Base(*square)) == straight_steps(Base(*square), Base(0, 0))[::-1]


def test_a_lane_that_runs_between_two_squares_offers_both():
    assert straight_steps(Base(0, 0), Base(4, 2)) == [(Base(1, 0), Base(1, 1)), (Base(2, 1),), (Base(3, 1), Base(3, 2))]


def test_a_big_base_runs_straight_at_a_target_level_with_any_of_its_rows():
    assert straight_steps(Base(0, 0, 2, 2), Base(4, 1)) == [(Base(1, 0, 2, 2),), (Base(2, 0, 2, 2),)]
