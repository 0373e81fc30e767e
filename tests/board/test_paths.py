from itertools import pairwise

import pytest

from game.board.base import Base
from game.board.board import Board
from game.board.paths import NOBODY, Crowd, Routes, places_nearest_first, step_among
from game.board.steps import FLYING, ON_FOOT, Going, step_metres
from tests.board import reference
from tests.board.maps import GOINGS, SIZES, drawn, for_all, plain, random_crowd, random_map, random_place, symmetries
from tests.board.reference import Ground

every_size = pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)


def random_move(rng, size):
    """A map, and a start with room to go at least a few steps on foot."""
    while True:
        map = random_map(rng, size, span=(5, 8))
        ground = Ground(map)
        if start := random_place(rng, ground, size):
            crowd = random_crowd(rng, map, start)
            if len(ground.routes(start, 6, ON_FOOT, crowd)) > 4:
                return map, ground, start, crowd


def every_place(map, size):
    """In both lies, and a little way off the map too."""
    corners = Base(0, 0, map.width, map.height).grown(1).squares()
    return [Base(*corner, *lie) for corner in corners for lie in {size, size[::-1]}]


def costs(routes, places):
    return {place: metres for place in places if (metres := routes.metres_to(place)) is not None}


@every_size
@for_all(4)
def test_routes_are_the_cheapest_and_their_paths_are_legal(size, rng):
    map, ground, start, crowd = random_move(rng, size)
    board, taken, shunned = Board(map), reference.covered(crowd.taken), reference.covered(crowd.shunned)
    for going in GOINGS:
        allowance = rng.randint(3, 16)
        best = ground.routes(start, allowance, going, crowd)
        routes = Routes(board, start, allowance, crowd, going)
        assert costs(routes, every_place(map, size)) == {place: cost[0] for place, cost in best.items()}
        stops = {end: cost[0] for end, cost in best.items() if end != start and not reference.squares(end) & taken}
        assert routes.stops == stops
        for end in rng.sample(sorted(best), min(len(best), 12)):
            path = [start, *routes.path_to(end)]
            metres = [ground.step(*step, going, crowd) for step in pairwise(path)]
            assert path[-1] == end
            assert None not in metres
            assert metres == [step_among(board, *step, crowd, going) for step in pairwise(path)]
            in_reach = sum(bool(reference.squares(place) & shunned) for place in path[1:])
            assert (sum(metres), in_reach, sum(reference.is_diagonal(*step) for step in pairwise(path))) == best[end]


@every_size
@for_all(3)
def test_single_steps_cost_what_the_rules_say(size, rng):
    map, ground, _, crowd = random_move(rng, size)
    board, others = Board(map), reference.covered([*crowd.blocking, *crowd.taken])
    for going in rng.sample(GOINGS, 2) * 8:
        start = random_place(rng, ground, rng.choice([size, size[::-1]]))
        if start is None:
            continue
        assert crowd.allows_stop(start) == (not reference.squares(start) & others)
        for end in [*reference.neighbours(start), start, start.shifted(2, 0), Base(start.x + 2, start.y, *size[::-1])]:
            assert step_metres(board, start, end, going) == ground.step(start, end, going, NOBODY)
            assert step_among(board, start, end, crowd, going) == ground.step(start, end, going, crowd)


@every_size
@for_all(2)
def test_costs_are_the_same_on_a_turned_or_mirrored_map(size, rng):
    map, _, start, crowd = random_move(rng, size)
    going, allowance = rng.choice(GOINGS), rng.randint(6, 20)
    stops = Routes(Board(map), start, allowance, crowd, going).stops
    for turn in rng.sample(symmetries(map.width, map.height), 2):
        turned = Routes(Board(turn.map(map)), turn.base(start), allowance, turn.crowd(crowd), going)
        assert turned.stops == {turn.base(place): metres for place, metres in stops.items()}


@for_all(20)
def test_routes_stay_within_their_bounds(rng):
    size = rng.choice(SIZES)
    map, ground, start, crowd = random_move(rng, size)
    within = start.grown(2).shifted(rng.randint(-2, 2), rng.randint(-2, 2))
    best = ground.routes(start, 20, ON_FOOT, crowd, lambda place: reference.squares(place) <= reference.squares(within))
    routes = Routes(Board(map), start, 20, crowd, within=within)
    assert costs(routes, every_place(map, size)) == {place: cost[0] for place, cost in best.items()}


@for_all(15)
def test_spreading_meets_every_place_once_and_the_nearest_first(rng):
    map, ground, start, _ = random_move(rng, rng.choice(SIZES))
    steps, edge = {start: 0}, [start]
    for here in edge:
        for there in reference.neighbours(here):
            if there not in steps and ground.step(here, there, Going(climbs=True, swims=True), NOBODY):
                steps[there] = steps[here] + 1
                edge.append(there)
    found = list(places_nearest_first(Board(map), start))
    assert sorted(found) == sorted(steps)
    assert [steps[place] for place in found] == sorted(steps.values())


def along(map, going=ON_FOOT, crowd=NOBODY, allowance=99):
    """The cost from the first square to each square of the top row."""
    routes = Routes(Board(map), Base(0, 0), allowance, crowd, going)
    return [routes.metres_to(Base(x, 0)) for x in range(map.width)]


def test_ground_costs_two_four_or_six_metres():
    assert along(plain(".;:%~o/#.")) == [0, 2, 6, 12, 16, 20, 22, None, None]


def test_left_over_metres_are_lost():
    assert along(plain("....."), allowance=7) == [0, 2, 4, 6, None]
    assert along(plain(".."), allowance=1) == [0, None]


def test_no_allowance_is_big_enough_to_pass_a_wall():
    assert along(plain("..#."), allowance=10**6) == [0, 2, None, None]


def test_deep_water_is_for_swimmers():
    assert along(plain(".w.")) == [0, None, None]
    assert along(plain(".w."), Going(swims=True)) == [0, 2, 4]


def test_one_level_takes_stairs_or_a_climb_and_two_are_too_many():
    hill = plain("./....", heights=["001244"])
    assert along(hill) == [0, 2, 4, None, None, None]
    assert along(hill, Going(climbs=True)) == [0, 2, 4, 6, None, None]


def test_a_flier_ignores_ground_height_and_the_fallen_but_not_walls():
    map, fallen = plain(".%w.#.", heights=["050000"]), Crowd(rough=[Base(3, 0)])
    assert along(map, FLYING, fallen) == [0, 2, 4, 6, None, None]


def test_friends_are_passed_the_fallen_are_difficult_and_enemies_block():
    crowd = Crowd(taken=[Base(1, 0)], rough=[Base(2, 0), Base(3, 0)], blocking=[Base(4, 0)])
    assert Routes(Board(plain("...%..")), Base(0, 0), 99, crowd).stops == {Base(2, 0): 6, Base(3, 0): 12}


def test_figures_do_not_close_a_diagonal_but_one_solid_square_does():
    between = Crowd(blocking=[Base(1, 0), Base(0, 1)])
    assert Routes(Board(plain("..", "..")), Base(0, 0), 9, between).metres_to(Base(1, 1)) == 2
    assert Routes(Board(plain(".#", "..")), Base(0, 0), 9).path_to(Base(1, 1)) == [Base(0, 1), Base(1, 1)]
    assert Routes(Board(plain(".#", "#.")), Base(0, 0), 9).stops == {}


def test_the_end_of_a_thin_wall_is_rounded_by_straight_steps():
    map = drawn("""
        + + +
        :.|.:
        + + +
        :. .:
        + + +
    """)
    assert Routes(Board(map), Base(0, 0), 9).path_to(Base(1, 0)) == [Base(0, 1), Base(1, 1), Base(1, 0)]


def test_a_path_may_take_in_every_square_of_the_map():
    assert Routes(Board(plain("...")), Base(0, 0), 4).path_to(Base(2, 0)) == [Base(1, 0), Base(2, 0)]


def test_a_big_base_pays_for_the_worst_square_that_it_newly_covers():
    board = Board(plain("..:..", "..%.."))
    assert list(Routes(board, Base(0, 0, 2, 2), 99).stops.values()) == [6, 8, 10]


def test_a_horse_pivots_round_a_bend():
    board = Board(plain("...", "##.", "##."))
    path = Routes(board, Base(0, 0, 2, 1), 6).path_to(Base(2, 1, 1, 2))
    assert path == [Base(1, 0, 2, 1), Base(2, 0, 1, 2), Base(2, 1, 1, 2)]


def test_shunned_squares_are_avoided_only_where_that_is_free():
    crowd = Crowd(shunned=[Base(1, 0)])
    assert Routes(Board(plain("...", "...")), Base(0, 0), 9, crowd).path_to(Base(2, 0)) == [Base(1, 1), Base(2, 0)]
    assert Routes(Board(plain("...", ".:.")), Base(0, 0), 9, crowd).path_to(Base(2, 0)) == [Base(1, 0), Base(2, 0)]
