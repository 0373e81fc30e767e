import random
from pathlib import Path

import pygame
import pytest

from game.board.base import Base
from game.board.board import Board
from game.board.map import Map, Wall
from game.board.sight import field_of_view, in_sight
from game.engine.battle import HistoryEntry
from game.engine.events import DoorChanged, Ended, Moved, TakenOut
from game.engine.fog import apply_event
from game.render.camera import Camera
from game.render.fog import draw_fog
from game.scenario.reader import read_scenario
from game.table.ground import ground_of

# Ada's room, a door in a thin wall, a second room, and beyond a thick wall a third.
ROOMS = ["....." + "...." + "##..."] * 5
OPENED, SHUT = HistoryEntry(DoorChanged(0, "open")), HistoryEntry(DoorChanged(0, "shut"))


def start(fog=True, grub=(13, 2)):
    document = {
        "fog": fog,
        "map": {"rows": ROOMS, "walls": [[5, 0, 5, 2], [5, 3, 5, 5]], "doors": [{"at": [5, 2, 5, 3]}]},
        "figures": [
            {"name": "Ada", "side": "Red", "like": "swordsman", "at": [4, 2]},
            {"name": "Grub", "side": "Blue", "like": "goblin", "at": list(grub)},
        ],
    }
    return read_scenario(document, Path("rooms")).start


def after(*history, sides=("Red",), **scenario):
    state = start(**scenario).copy()
    for entry in history:
        apply_event(state, entry.event)
    return ground_of(state, sides)


def drawn(ground):
    surface = pygame.Surface((14 * 40 + 12, 5 * 40 + 12), 0, 32)
    surface.fill("white")
    draw_fog(surface, Camera(surface.get_rect(), 14, 5), ground)
    return surface


def brightness(surface, x, y):
    return surface.get_at((6 + round(40 * x), 6 + round(40 * y))).g


@pytest.mark.parametrize("seed", range(6))
def test_the_field_of_view_is_what_is_in_sight(seed):
    chance = random.Random(seed)

    def rows(symbols, weights):
        return tuple("".join(chance.choices(symbols, weights, k=22)) for _ in range(17))

    walls = Wall(4, 3, 4, 12), Wall(9, 9, 20, 9)
    board = Board(Map(rows(".#", (92, 8)), walls, heights=rows("012", (90, 6, 4)) if seed % 2 else ()))
    for eye in Base(0, 0), Base(21, 16), Base(chance.randrange(20), chance.randrange(15), 2, 1):
        expected = [[in_sight(board, eye, Base(x, y)) for x in range(22)] for y in range(17)]
        assert field_of_view(board, [eye]).tolist() == expected


def test_ground_is_unknown_then_seen_then_remembered():
    assert not after().knows((7, 2))
    assert after(OPENED).sees((7, 2))
    assert after(OPENED, SHUT).knows((7, 2))
    assert not after(OPENED, SHUT).sees((7, 2))


def test_the_three_kinds_of_ground_differ_in_brightness():
    surface = drawn(after(OPENED, SHUT))
    seen, remembered, unknown = (brightness(surface, x, 2.5) for x in (2.5, 7.5, 12.5))
    assert seen == 255
    assert 90 < remembered < 170
    assert unknown < 25


def test_walls_show_from_the_seen_side_and_hide_what_is_behind():
    shut = drawn(after())
    assert brightness(shut, 5.05, 0.5) > 128
    assert brightness(shut, 5.55, 0.5) < 25
    assert after(OPENED).sees((9, 2))
    assert not after(OPENED).knows((10, 2))


def test_ground_seen_in_passing_is_remembered():
    there_and_back = [HistoryEntry(Moved("Ada", Base(x, 2))) for x in (5, 4)]
    assert not after(OPENED).knows((5, 0))
    assert after(OPENED, *there_and_back).knows((5, 0))


def test_the_fallen_see_nothing():
    fog = after(HistoryEntry(TakenOut("Ada", "dead", "")))
    assert fog.knows((1, 1))
    assert not fog.sees((1, 1))


def test_an_unseen_enemy_leaves_no_trace():
    assert drawn(after(grub=(7, 2))).get_buffer().raw == drawn(after(grub=(13, 0))).get_buffer().raw


def test_two_sides_share_only_what_both_see():
    red, shared = after(OPENED, grub=(8, 2)), drawn(after(OPENED, sides=("Red", "Blue"), grub=(8, 2)))
    assert brightness(shared, 6.5, 2.5) == 255
    assert brightness(drawn(red), 4.5, 0.5) == 255
    assert brightness(shared, 4.5, 0.5) < 25


def test_there_is_none_with_fog_off_or_once_the_battle_is_over():
    for fog in after(fog=False), after(HistoryEntry(Ended("Red", "", ""))):
        assert fog.sees((12, 2))
        assert brightness(drawn(fog), 12.5, 2.5) == 255
