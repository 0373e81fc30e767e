"""The ground that a seat is sent holds only what its sides have seen."""

import base64
import io
from pathlib import Path

import msgspec
import numpy as np
import pytest
from PIL import Image

from game.board.base import Base
from game.board.map import Wall
from game.engine.events import DoorChanged, Ended, Moved
from game.engine.fog import apply_event
from game.scenario.reader import read_scenario
from game.table.ground import door_numbers, ground_of
from game.view.ground import Ground

# Ada's room is 4 squares wide. A wall with a door parts it from Grub's, which is 6 wide.
DOOR = {"at": [4, 1, 4, 2]}
PLAN = {"rows": ["." * 10] * 4, "walls": [[4, 0, 4, 4]], "doors": [DOOR]}


def picture(far_colour, name="rooms.png", scale=40, **place):
    """Return the keys of a picture that is noise in Ada's room and one colour in Grub's."""
    image, file = Image.new("RGB", (10 * scale, 4 * scale), far_colour), io.BytesIO()
    image.paste(Image.fromarray(np.random.default_rng(1).integers(0, 256, (4 * scale, 4 * scale, 3), np.uint8)))
    image.save(file, "PNG")
    return {"file": name, "data": base64.b64encode(file.getvalue()).decode(), **place}


def rooms(*events, fog=True, **plan):
    figures = [
        {"name": "Ada", "side": "Red", "like": "swordsman", "at": [3, 1]},
        {"name": "Grub", "side": "Blue", "like": "goblin", "at": [9, 3]},
    ]
    state = read_scenario({"fog": fog, "map": PLAN | plan, "figures": figures}, Path("rooms")).start.copy()
    for event in events:
        apply_event(state, event)
    return state


def sent(state):
    return msgspec.json.encode(ground_of(state, ["Red"]))


SECRETS = [
    {"walls": [[4, 3, 4, 4], [4, 0, 4, 3]]},
    {"doors": [{"at": [4, 3, 4, 4], "state": "secret", "kind": "iron"}, DOOR]},
    {"notes": [{"at": [1, 1], "text": "A pit"}]},
]
UNSEEN = [
    {"rows": ["......~w#."] * 3 + ["." * 10]},
    {"heights": ["0000001230"] * 4},
    {"walls": [[4, 0, 4, 4], [7, 0, 7, 2]], "windows": [[7, 2, 7, 3]]},
    {"doors": [{"at": [7, 0, 7, 1], "state": "locked"}, DOOR]},
    {"lights": [{"at": [6, 1], "radius": 8}]},
]


@pytest.mark.parametrize("change", SECRETS + UNSEEN)
@pytest.mark.parametrize("light", ["lit", "dark"])
def test_under_fog_nothing_unseen_changes_what_is_sent(change, light):
    assert sent(rooms(light=light, **change)) == sent(rooms(light=light))


@pytest.mark.parametrize("change", SECRETS)
def test_without_fog_no_secret_changes_what_is_sent(change):
    assert sent(rooms(fog=False, **change)) == sent(rooms(fog=False))


@pytest.mark.parametrize("scale", [5, 40, 333])
def test_the_unseen_part_of_a_picture_is_not_sent(scale):
    red, blue = picture("red", "ambush.png", scale), picture("blue", scale=scale)
    assert sent(rooms(picture=red)) == sent(rooms(picture=blue))
    assert sent(rooms(DoorChanged(0, "open"), picture=red)) != sent(rooms(DoorChanged(0, "open"), picture=blue))


def test_a_pictures_name_is_not_sent_even_without_fog():
    assert sent(rooms(fog=False, picture=picture("red", "ambush.png"))) == sent(
        rooms(fog=False, picture=picture("red"))
    )


def test_each_explored_square_has_its_piece_of_the_picture_and_keeps_it():
    state = rooms(picture=picture("red", scale=20))
    before = ground_of(state, ["Red"]).picture_pieces
    assert {piece.at for piece in before} == set(Base(0, 0, 4, 4).squares())
    apply_event(state, DoorChanged(0, "open"))
    after = {piece.at: piece for piece in ground_of(state, ["Red"]).picture_pieces}
    assert all(after[piece.at].data is piece.data for piece in before)
    assert Image.open(io.BytesIO(after[9, 1].data)).getcolors() == [(400, (255, 0, 0))]


def test_a_piece_is_transparent_where_the_picture_ends():
    ground = ground_of(rooms(picture=picture("red", scale=20, x=1.5, squares=10)), ["Red"])
    pieces = {piece.at: piece for piece in ground.picture_pieces}
    assert (0, 0) not in pieces
    assert (pieces[1, 0].is_opaque, pieces[2, 0].is_opaque) == (False, True)
    assert np.asarray(Image.open(io.BytesIO(pieces[1, 0].data)))[0, :, 3].tolist() == [0] * 10 + [255] * 10


def test_a_seat_numbers_only_the_doors_that_it_knows():
    state = rooms(doors=[{"at": [7, 0, 7, 1]}, {"at": [4, 3, 4, 4], "state": "secret"}, DOOR | {"state": "locked"}])
    ground = ground_of(state, ["Red"])
    assert ([door.wall for door in ground.map.doors], ground.doors) == ([Wall(4, 1, 4, 2)], ("locked",))
    assert (door_numbers(state.told_to("Red")), door_numbers(state)) == ([2], [0, 1, 2])


def test_the_map_is_the_same_object_while_nothing_new_is_known():
    state = rooms()
    before = ground_of(state, ["Red"]).map
    apply_event(state, Moved("Ada", Base(1, 1)))
    assert ground_of(state, ["Red"]).map is before


def test_the_gm_and_a_finished_battle_have_all_the_ground():
    rows = ("......~w#.",) * 3 + ("." * 10,)
    for ground in (
        ground_of(rooms(rows=list(rows)), []),
        ground_of(rooms(Ended("Red", "", ""), rows=list(rows)), ["Red"]),
    ):
        assert (ground.map.rows, ground.sight) == (rows, b"")


def test_the_ground_comes_back_from_json():
    ground = ground_of(rooms(picture=picture("red"), light="dark", lights=[{"at": [1, 1], "radius": 4}]), ["Red"])
    assert (1, 2) in ground.lamplit
    assert msgspec.json.decode(msgspec.json.encode(ground), type=Ground) == ground
