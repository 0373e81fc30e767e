from game.board.areas import block, circle, cone, is_joined
from game.board.base import Base
from game.board.board import Board
from tests.board import reference
from tests.board.maps import SIZES, drawn, for_all, plain, random_map, random_place, symmetries
from tests.board.reference import Ground

FIELD = Board(plain(*["." * 5] * 5))


def marked(*rows):
    return sorted((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*")


@for_all(30)
def test_circles_and_blocks_agree_with_the_reference(rng):
    map = random_map(rng, clutter=0.6)
    board, ground = Board(map), Ground(map)
    centre, metres, side = random_place(rng, ground).corner, rng.randint(1, 10), rng.randint(1, 8)
    assert sorted(circle(board, centre, metres)) == sorted(ground.circle(centre, metres))
    assert sorted(block(board, centre, side)) == sorted(ground.block(centre, side))


@for_all(60)
def test_cones_agree_with_the_reference_whichever_way_they_point(rng):
    map = random_map(rng, span=(9, 12), clutter=0.4)
    ground = Ground(map)
    source = random_place(rng, ground, rng.choice(SIZES[:8])) or random_place(rng, ground)
    towards, metres, width = rng.choice(sorted(ground.symbol)), rng.randint(4, 16), rng.randint(0, 16)
    expected = ground.cone(source, towards, metres, width)
    assert sorted(cone(Board(map), source, towards, metres, width)) == sorted(expected)
    turn = rng.choice(symmetries(map.width, map.height))
    image = cone(Board(turn.map(map)), turn.base(source), turn.square(towards), metres, width)
    assert set(image) == {turn.square(square) for square in expected}


@for_all(20)
def test_is_joined_agrees_with_the_reference(rng):
    map = random_map(rng)
    board, ground = Board(map), Ground(map)
    for _ in range(10):
        shape = [rng.choice(sorted(ground.free))]
        for _ in range(rng.randint(1, 8)):
            (x, y), (dx, dy) = rng.choice(shape), rng.choice(reference.COMPASS[::2] * 4 + reference.COMPASS)
            if (x + dx, y + dy) in ground.free and (x + dx, y + dy) not in shape:
                shape.append((x + dx, y + dy))
        rng.shuffle(shape)
        assert is_joined(board, shape) == ground.is_joined(shape)


def test_a_circle_of_four_metres():
    assert sorted(circle(FIELD, (2, 2), 4)) == marked(
        "..*..",
        ".***.",
        "*****",
        ".***.",
        "..*..",
    )


def test_an_even_block_has_its_spare_row_to_the_south_and_east():
    assert sorted(block(FIELD, (1, 1), 2)) == marked("...", ".**", ".**")


def test_a_cone_as_wide_as_it_is_long():
    assert sorted(cone(FIELD, Base(0, 2), (4, 2), 8, 8)) == marked(
        ".....",
        "..**.",
        ".****",
        "..**.",
        ".....",
    )


def test_a_cone_aimed_at_its_own_source_covers_nothing():
    assert cone(FIELD, Base(1, 1, 2, 2), (2, 2), 8, 8) == []


def test_the_largest_areas_cover_the_map():
    assert len(circle(FIELD, (0, 0), 100)) == len(block(FIELD, (4, 4), 50)) == 25


def test_walls_and_shut_doors_stop_an_area():
    board = Board(
        drawn("""
            + + + + +
            :. .|. .:
            + + + + +
            :. .D. .:
            + + + + +
        """)
    )
    assert sorted(circle(board, (1, 1), 9)) == sorted(block(board, (1, 1), 9)) == marked("**..", "**..")
    assert cone(board, Base(0, 1), (3, 1), 8, 2) == [(1, 1)]
    assert not is_joined(board, [(1, 1), (2, 1)])
    opened = board.with_door(0, "open")
    assert sorted(cone(opened, Base(0, 1), (3, 1), 8, 2)) == marked("....", ".***")
    assert is_joined(opened, [(1, 1), (2, 1)])
    assert not is_joined(opened, [(0, 0), (1, 1)])
