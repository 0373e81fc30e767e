import base64
import cmath
import math
import random

import pytest

from tests.importers.sources import convert, map_of, picture, points, reached, uvtt

BOX = [(2, 2), (6, 2), (6, 6), (2, 6), (2, 2)]


def board_of(folder, content):
    return convert(folder, content)[0].start.board


def test_a_cropped_export_is_shifted_and_clipped(tmp_path):
    content = uvtt(
        walls=[[(0, 23), (12, 23)], [(40, 40), (45, 40)], [(11, 21), (11, 21)]],
        doors=[[(12, 23), (14, 23)], [(50, 1), (51, 1)]],
        windows=[[(14, 23), (15, 23)]],
        size=(6, 5),
        origin=(10, 20),
        lights=[{"position": {"x": x, "y": 21.2}, "range": 2.5} for x in (12.7, 3)],
        environment={"ambient_light": "ff101020"},
        image=base64.b64encode(picture((48, 40), kind="WEBP")).decode(),
    )
    found = map_of(tmp_path, content)
    assert (found.width, found.height, found.walls, found.windows) == (6, 5, ((0, 3, 2, 3),), ((4, 3, 5, 3),))
    assert [door.wall for door in found.doors] == [(2, 3, 4, 3)]
    assert (found.lamps, found.light) == ((((2, 1), 5),), "dark")
    assert (found.picture.file, found.picture.x, found.picture.squares) == ("map.webp", 0, 6)


def test_a_map_with_no_lights_is_never_dark(tmp_path):
    assert map_of(tmp_path, uvtt([BOX], environment={"ambient_light": "ff000000"})).light == "lit"


@pytest.mark.parametrize("seed", range(30))
def test_a_room_at_any_angle_is_closed_until_its_door_opens(tmp_path, seed):
    dice = random.Random(seed)
    centre, turn, sides = complex(dice.uniform(5, 6), dice.uniform(5, 6)), dice.uniform(0, 7), dice.randint(4, 9)
    corners = [centre + cmath.rect(3.4, turn + math.tau * n / sides) for n in range(sides)]
    way = (corners[0] - corners[-1]) / abs(corners[0] - corners[-1])
    jamb = corners[-1] + way * dice.uniform(0.5, 1)
    other = jamb + way * dice.uniform(0.5, 1.1)
    wall = [other + way * 0.05, *corners, jamb - way * 0.05]  # neither end quite meets the door
    lines = [[(at.real, at.imag) for at in line] for line in (wall, [jamb, other])]
    board = board_of(tmp_path, uvtt(lines[:1], lines[1:], size=(11, 11)))
    assert (0, 0) not in reached(board, (5, 5))
    assert (0, 0) in reached(board, (5, 5), "open")


def test_walls_through_the_centres_of_squares_hold(tmp_path):
    diamond = [(4.5, 1.5), (7.5, 4.5), (4.5, 7.5), (1.5, 4.5), (4.5, 1.5)]
    assert (0, 0) not in reached(board_of(tmp_path, uvtt([diamond])), (4, 4))


def test_a_crack_is_no_way_out(tmp_path):
    assert len(reached(board_of(tmp_path, uvtt([[(3.55, 2), *BOX[1:], (3.45, 2)]])), (3, 3))) == 16


def test_a_narrow_archway_between_two_centres_stays_open(tmp_path):
    assert (0, 0) in reached(board_of(tmp_path, uvtt([[(4.4, 2), *BOX[1:], (3.6, 2)]])), (3, 3))


def test_a_narrow_diagonal_passage_can_be_walked_and_does_not_leak(tmp_path):
    passage = [(1.6, 1), (8, 7.4), (7.4, 8), (1, 1.6), (1.6, 1)]
    squares = reached(board_of(tmp_path, uvtt([passage])), (1, 1))
    assert (7, 7) in squares and all(abs(x - y) <= 1 for x, y in squares)


def test_doors_side_by_side_and_over_an_unbroken_wall(tmp_path):
    found = map_of(tmp_path, uvtt([BOX], [[(3, 2), (4, 2)], [(4, 2), (5, 2)]]))
    assert [door.wall for door in found.doors] == [(3, 2, 4, 2), (4, 2, 5, 2)]
    assert {(2, 2, 3, 2), (5, 2, 6, 2)} < set(found.walls)


def test_an_outlined_door_is_one_door_and_objects_are_walls(tmp_path):
    box = [(3, 1.9), (4, 1.9), (4, 2.1), (3, 2.1)]
    doors = [[box[n - 1], box[n]] for n in range(4)]
    board = board_of(
        tmp_path, uvtt(doors=doors, format=1.0, objects_line_of_sight=[points([(4, 2), *BOX[1:], (3, 2)])])
    )
    assert [door.wall for door in board.map.doors] == [(3, 2, 4, 2)]
    assert len(reached(board, (3, 3))) == 16
