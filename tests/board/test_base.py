import pytest

from game.board.base import Base
from tests.board import reference
from tests.board.maps import SIZES, for_all, random_base


@for_all(60)
def test_distance_is_kings_moves_between_the_nearest_squares(rng):
    one, other = random_base(rng, 5), random_base(rng, 5)
    assert one.distance(other) == other.distance(one) == reference.distance(one, other)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_squares_and_steps_of_a_base(size):
    base = Base(3, -1, *size)
    assert sorted(base.squares()) == sorted(reference.squares(base))
    assert set(filter(base.covers, base.grown(2).squares())) == reference.squares(base)
    assert sorted(base.steps()) == sorted(reference.neighbours(base))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_away_from_is_the_nearest_of_the_eight_directions(size):
    other = Base(1, -2, *size)
    for corner in other.grown(12).squares():
        for base in (Base(*corner), Base(*corner, 3, 2)):
            assert base.away_from(other) == reference.away_from(base, other)


def test_away_from_goes_by_the_centres():
    giant = Base(0, 0, 3, 3)
    assert [Base(3, y).away_from(giant) for y in range(-1, 4)] == [(1, -1), (1, -1), (1, 0), (1, 1), (1, 1)]
    assert Base(5, 2).away_from(Base(0, 0)) == (1, 0)  # 21.8 degrees
