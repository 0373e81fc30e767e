import pytest

from game.board.base import Base
from game.board.board import Board
from game.board.map import Map, Wall
from game.board.sight import Lookouts, in_sight
from tests.board.maps import for_all
from tests.table import figure, scenario


def test_a_crowd_sees_through_the_gap_in_a_wall_and_nowhere_else():
    reds = [figure(f"Red {x}", x, 5, "Red") for x in range(20)]
    blues = [figure(f"Blue {x} {y}", x, y, "Blue") for x in (24, 25) for y in (0, 1, 2, 5, 8, 9, 10)]
    wall = {"walls": [[22, 0, 22, 5], [22, 6, 22, 11]]}
    start = scenario(*reds, *blues, rows=["." * 26] * 11, map=wall, fog=True).start
    assert {name for name in start.known_to("Red").figures if "Blue" in name} == {"Blue 24 5", "Blue 25 5"}


@for_all(40)
def test_a_side_sees_exactly_the_places_that_one_of_its_figures_has_in_sight(rng):
    def rows(symbols, weights):
        return tuple("".join(rng.choices(symbols, weights, k=24)) for _ in range(16))

    def somewhere():
        return Base(rng.randrange(23), rng.randrange(15), *rng.choice([(1, 1), (1, 1), (2, 1), (2, 2)]))

    walls = Wall(4, 3, 20, 3), Wall(9, 6, 9, 12)
    heights = rows("012", (85, 10, 5)) if rng.random() < 0.5 else ()
    board = Board(Map(rows(".#", (90, 10)), walls, heights=heights))
    eyes, places = ([base for base in (somewhere() for _ in range(n)) if board.fits(base)] for n in (3, 150))
    lookouts = Lookouts(board, eyes)
    assert [place for place in places if lookouts.see(place) != any(in_sight(board, eye, place) for eye in eyes)] == []


@pytest.mark.parametrize("onlookers", [0, 40])
def test_a_line_that_grazes_the_end_of_a_wall_is_seen_along_from_both_ends_at_any_number_of_figures(onlookers):
    # The line between the two centres passes y = 6 at x = 20.9, clear of the wall, which ends at x = 20.
    crowd = [figure(f"Onlooker {n}", n % 20, 10 + n // 20, "Green") for n in range(onlookers)]
    pair = figure("Ada", 26, 7), figure("Bo", 0, 0)
    start = scenario(*pair, *crowd, rows=["." * 28] * 12, map={"walls": [[18, 6, 20, 6]]}, fog=True).start
    assert (start.sees("Ada", "Bo"), start.sees("Bo", "Ada")) == (True, True)
