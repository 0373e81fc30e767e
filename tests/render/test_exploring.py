"""A map that is repainted as its ground changes looks the same as one that is painted afresh."""

import random

import numpy as np
import pygame
import pytest

from game.board.base import Base
from game.engine.events import DoorChanged, Moved
from game.engine.fog import apply_event
from game.render.camera import Camera
from game.render.painted_map import PaintedMap
from game.render.painted_map.fog_edge import ground_to_paint
from game.render.painted_map.painter import Painter
from game.scenario.reader import load_scenario
from game.table.ground import ground_of
from tests.generated import random_scenario
from tests.test_seat_ground import picture, rooms


def frame(mat, ground):
    surface = pygame.Surface((560, 400), 0, 32)
    mat.draw(surface, Camera(surface.get_rect(), ground.map.width, ground.map.height), ground)
    return pygame.surfarray.array3d(surface).astype(int)


def assert_each_frame_is_as_if_fresh(grounds):
    mat = PaintedMap(grounds[0].map)
    for ground in grounds:
        assert np.abs(frame(mat, ground) - frame(PaintedMap(ground.map), ground)).max() <= 3
        assert mat.is_settled


@pytest.mark.parametrize("source", ["the-watchtower", "the-crypt", 1, 2, 3])
def test_exploring_and_changing_sides_leave_no_trace(source):
    scenario = load_scenario(source) if isinstance(source, str) else random_scenario(source, "grid", fog=True)
    state, chance, grounds = scenario.start.copy(), random.Random(1), []
    scout = state.fighters()[0]
    places = [Base(*at) for at in Base(0, 0, state.board.width, state.board.height).squares()]
    for place in chance.sample([place for place in places if state.board.fits(place)], 4):
        grounds.append(ground_of(state, [scout.side]))
        apply_event(state, Moved(scout.name, place))
    assert_each_frame_is_as_if_fresh(
        [*grounds, ground_of(state, []), *(ground_of(state, [s]) for s in state.terms.sides)]
    )


def test_a_picture_and_a_lamp_appear_as_a_door_opens():
    plan = {"picture": picture("red", x=0.5, squares=8), "light": "dark", "lights": [{"at": [6, 1], "radius": 4}]}
    shut, opened = rooms(**plan), rooms(DoorChanged(0, "open"), **plan)
    views = (shut, ["Red"]), (opened, ["Red"]), (shut, ["Blue"]), (shut, []), (shut, ["Red"])
    assert_each_frame_is_as_if_fresh([ground_of(state, sides) for state, sides in views])


def test_explored_squares_show_the_same_picture_as_without_fog():
    state = rooms(DoorChanged(0, "open"), picture=picture("red", scale=32))
    area = pygame.Rect(0, 32, 320, 32)  # the row that runs through the door
    whole, pieced = (Painter(ground_of(state, sides)).paint(area, 32) for sides in ([], ["Red"]))
    assert np.array_equal(pygame.surfarray.array3d(whole), pygame.surfarray.array3d(pieced))


def test_water_and_high_ground_seem_to_go_on_under_the_fog():
    map = ground_to_paint(ground_of(rooms(rows=["~~~~......"] * 4, heights=["2222000000"] * 4), ["Red"])).map
    assert (map.rows[0], map.heights[0]) == ("~~~~~.....", "2222200000")
