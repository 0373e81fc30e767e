import base64
import cmath
import math
import random

import pytest

from tests.importers.sources import convert, listed, map_of, picture, points, reached, uvtt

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


@pytest.mark.parametrize("ambient, light", [("ff000000", "dark"), ("#ff808080", "dim"), ("ffffffff", "lit")])
def test_the_ambient_light_holds_without_any_lights(tmp_path, ambient, light):
    assert map_of(tmp_path, uvtt([BOX], environment={"ambient_light": ambient})).light == light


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


def rectangle(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def test_the_two_leaves_of_a_narrow_double_door_are_one_door(tmp_path):
    room = [(3, 3), (3, 2), (6, 2), (6, 4), (3, 4)]
    scenario, imported = convert(tmp_path, uvtt([room], [[(3, 3), (3, 3.5)], [(3, 3.5), (3, 4)]]))
    assert [door.wall for door in scenario.start.board.map.doors] == [(3, 3, 3, 4)]
    assert len(reached(scenario.start.board, (4, 3))) == 6
    assert not listed(imported, "Doors")


def test_two_doors_that_meet_at_a_corner_stay_two(tmp_path):
    content = uvtt([[(3, 2), *BOX[1:4], (2, 3)]], [[(2, 2), (3, 2)], [(2, 2), (2, 3)]])
    assert [door.wall for door in map_of(tmp_path, content).doors] == [(2, 2, 3, 2), (2, 2, 2, 3)]


def test_a_narrow_door_is_not_lost_to_the_window_beside_it(tmp_path):
    found = map_of(tmp_path, uvtt([[(4.4, 2), *BOX[1:], (3.2, 2)]], [[(3.7, 2), (4.4, 2)]], [[(3.2, 2), (3.7, 2)]]))
    assert ([door.wall for door in found.doors], found.windows) == ([(4, 2, 5, 2)], ((3, 2, 4, 2),))


def test_a_closet_with_no_centre_in_it_is_given_a_square(tmp_path):
    closet = [(3.6, 2), (3.6, 1.55), (4.4, 1.55), (4.4, 2)]
    scenario, imported = convert(tmp_path, uvtt([[(4.3, 2), *BOX[1:], (3.7, 2)], closet], [[(3.7, 2), (4.3, 2)]]))
    shut, opened = (reached(scenario.start.board, (3, 3), state) for state in ("shut", "open"))
    assert len(shut) == 16 and opened - shut in ({(3, 1)}, {(4, 1)})
    assert listed(imported, "given to") == list(map(list, opened - shut))


@pytest.mark.parametrize("key", ["line_of_sight", "objects_line_of_sight"])
@pytest.mark.parametrize("middle, squares", [((4, 4), [(3, 3), (4, 3), (3, 4), (4, 4)]), ((4.5, 4.5), [(4, 4)])])
def test_a_pillar_makes_one_square_solid(tmp_path, key, middle, squares):
    x, y = middle
    content = uvtt([BOX])
    content[key] = [*content.get(key, ()), points(rectangle(x - 0.4, y - 0.4, x + 0.4, y + 0.4))]
    scenario, imported = convert(tmp_path, content)
    [(x, y)] = listed(imported, "made solid")
    assert (x, y) in squares and scenario.start.board.map.symbol((x, y)) == "#"
    assert len(reached(scenario.start.board, (2, 2))) == 15
    assert "moved" not in str(imported.notes) or middle == (4.5, 4.5)


def test_a_pillar_never_stops_up_a_passage_that_it_leaves_room_in(tmp_path):
    walls = [[(0, 3.55), (10, 3.55)], [(0, 5.45), (10, 5.45)], rectangle(4.75, 4.55, 5.25, 5.05)]
    assert (9, 4) in reached(board_of(tmp_path, uvtt(walls)), (0, 4))


def test_a_post_is_listed_as_left_out(tmp_path):
    scenario, imported = convert(tmp_path, uvtt([BOX, rectangle(4.1, 3.1, 4.3, 3.3)]))
    assert listed(imported, "left out") == [[4, 3]] and len(reached(scenario.start.board, (2, 2))) == 16


@pytest.mark.parametrize("width", [0.1, 0.25, 0.39])
def test_a_gap_too_narrow_for_a_person_is_closed_and_listed(tmp_path, width):
    scenario, imported = convert(tmp_path, uvtt([[(3.5 + width / 2, 2), *BOX[1:], (3.5 - width / 2, 2)]]))
    assert len(reached(scenario.start.board, (3, 3))) == 16
    assert listed(imported, "too narrow") == [[3, 2, 4, 2]]


def test_a_gap_between_two_corners_is_closed_too(tmp_path):
    blocks = [rectangle(-1, 4, 4.37, 5.2), rectangle(4.63, 4, 11, 5.2)]
    scenario, imported = convert(tmp_path, uvtt(blocks))
    assert (4, 9) not in reached(scenario.start.board, (4, 0))
    assert [4, 4] in listed(imported, "made solid")


def test_a_gap_that_a_person_just_passes_is_listed_as_widened(tmp_path):
    scenario, imported = convert(tmp_path, uvtt([[(3.75, 2.1), (6, 2.1), *BOX[2:4], (2, 2.1), (3.25, 2.1)]]))
    assert (0, 0) in reached(scenario.start.board, (3, 3)) and listed(imported, "widened") == [[3, 2]]


def test_a_long_passage_with_no_centre_in_it_is_kept(tmp_path):
    upper = [(3, 4.7), (3, 3), (1, 3), (1, 7), (3, 7), (3, 5.3), (8, 5.3), (8, 7), (10, 7), (10, 3), (8, 3), (8, 4.7)]
    scenario, imported = convert(tmp_path, uvtt([[*upper, upper[0]]], size=(12, 10)))
    walked = reached(scenario.start.board, (1, 3))
    assert (9, 6) in walked and len(walked) == 8 + 5 + 8
    assert sorted(x for x, _ in listed(imported, "widened")) == [3, 4, 5, 6, 7]


def test_the_rock_between_two_rooms_takes_none_of_their_floor(tmp_path):
    scenario, imported = convert(tmp_path, uvtt([rectangle(2, 1, 8, 4.7), rectangle(2, 5.3, 8, 9)]))
    assert [len(reached(scenario.start.board, at)) for at in ((3, 2), (3, 7))] == [24, 24]
    [(x, y)] = listed(imported, "no room for")
    assert 2 <= x < 8 and y in (4, 5) and [note.at for note in scenario.start.board.map.notes] == [(x, y)]


@pytest.mark.parametrize("image", ["art/hall.jpg", "C:\\Maps\\Hall at night.PNG", "https://example.org/hall"])
def test_a_picture_that_is_only_named_is_a_warning(tmp_path, image):
    scenario, imported = convert(tmp_path, uvtt([BOX], image=image))
    assert len(reached(scenario.start.board, (3, 3))) == 16 and not scenario.start.board.map.picture
    assert any(image in note for note in imported.notes)


@pytest.mark.parametrize("y", [10.6, 11, 40])
def test_a_door_off_the_map_is_said_to_be(tmp_path, y):
    scenario, imported = convert(tmp_path, uvtt([BOX], [[(3, y), (4, y)]]))
    assert listed(imported, "off the map") == [[3, int(y)]] and not listed(imported, "no room for")
    assert not scenario.start.board.doors


def test_a_door_on_the_border_of_the_map_is_kept(tmp_path):
    assert [door.wall for door in map_of(tmp_path, uvtt([], [[(3, 10), (4, 10)]])).doors] == [(3, 10, 4, 10)]
