import os
from dataclasses import replace
from itertools import combinations

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import numpy as np
import pygame
import pytest
from numpy.typing import NDArray

from game.board.base import Square
from game.board.map import TERRAIN, Door, DoorState, Lamp, Map, Surface, Wall
from game.render.budget import Budget
from game.render.camera import Camera
from game.render.painted_map import PaintedMap, chunks, doors, thumbnail, view
from game.render.painted_map.painter import Painter
from game.render.painted_map.terrain import EAST, NORTH, SOUTH, SURFACES, WEST, TerrainArrays
from game.view.ground import Ground

Pixels = NDArray[np.int16]

SCALE = 32
VIEW = pygame.Rect(20, 10, 560, 400)
DOORWAY = Wall(8, 2, 8, 3)
EVERYTHING = Map(
    ("t.:%.~w~.###", ".r,,=====#_#", ";ooo.~w~___o", "../..~~~.###", ".....~w~..t.", "%:,,.~w~.#.."),
    walls=(Wall(0, 0, 3, 0), Wall(8, 3, 8, 5)),
    doors=(Door(DOORWAY),),
    windows=(Wall(8, 5, 10, 5),),
    heights=("000000000000",) * 3 + ("000100000000", "011200000000", "011100000000"),
    light="dim",
    lamps=(Lamp((4, 2), 6),),
)


def pixels(surface: pygame.Surface) -> Pixels:
    return pygame.surfarray.array3d(surface).astype(np.int16)


def painted(map: Map) -> Pixels:
    painter = Painter(map)
    return pixels(painter.paint(painter.map_rect(SCALE), SCALE))


def grey(picture: Pixels, square: Square) -> NDArray[np.float64]:
    x, y = square
    return np.asarray(picture[x * SCALE : (x + 1) * SCALE, y * SCALE : (y + 1) * SCALE] @ np.array((0.3, 0.59, 0.11)))


def frame(mat: PaintedMap, camera: Camera, state: DoorState = "shut") -> Pixels:
    surface = pygame.Surface((600, 420))
    surface.fill("magenta")
    mat.draw(surface, camera, Ground(EVERYTHING, (state,)))
    return pixels(surface)


@pytest.fixture
def camera() -> Camera:
    return Camera(VIEW, EVERYTHING.width, EVERYTHING.height)


def test_the_first_frame_fills_the_viewport_and_nothing_else(camera: Camera) -> None:
    mat = PaintedMap(EVERYTHING)
    drawn = (frame(mat, camera) != (255, 0, 255)).any(axis=2)
    assert drawn[VIEW.left : VIEW.right, VIEW.top : VIEW.bottom].all()
    assert drawn.sum() == VIEW.width * VIEW.height
    assert mat.is_settled


@pytest.mark.parametrize("scale", [6, 22, 56])
def test_pieces_painted_apart_meet_without_a_seam(scale: int) -> None:
    painter = Painter(EVERYTHING)
    extent, step = painter.extent(scale), scale * 2 - 3
    whole = pixels(painter.paint(extent, scale))
    for x in range(0, extent.width, step):
        for y in range(0, extent.height, step):
            item = painter.paint(extent.clip(extent.left + x, extent.top + y, step, step), scale)
            assert np.abs(pixels(item) - whole[x : x + step, y : y + step]).max() <= 3


@pytest.mark.parametrize("ground", ["grass", "stone"])
def test_terrains_differ_in_greyscale(ground: Surface) -> None:
    looks = {
        symbol: grey(painted(Map(("...", f".{symbol}.", "..."), ground=ground)), (1, 1))
        for symbol, terrain in TERRAIN.items()
        if terrain.surface != ground
    }
    for first, second in combinations(looks, 2):
        assert np.abs(looks[first] - looks[second]).mean() > 8, (first, second)
    assert looks["%"].mean() < looks[":"].mean() < looks["."].mean()
    assert looks["w"].mean() < looks["~"].mean() - 30


def test_scenery_lies_on_its_surroundings_but_not_through_a_wall() -> None:
    hut = Map((".......", ".o_.~~~", ".__.~r~", "....~~~"), walls=(Wall(1, 1, 3, 1), Wall(1, 1, 1, 3)))
    surface = TerrainArrays(hut).surface
    assert [SURFACES[surface[y, x]] for x, y in ((1, 1), (5, 2), (0, 0))] == ["stone", "water", "grass"]


def test_a_bridge_has_the_river_under_it_and_boards_across_it() -> None:
    terrain = TerrainArrays(Map((".~w~.", "=====", ".~w~.")))
    assert terrain.bridge[1].tolist() == [False, True, True, True, False]
    assert terrain.deep[1, 2]
    assert terrain.boards_run_south[1].all()


@pytest.mark.parametrize(
    ("heights", "side"),
    [("111 000 000", NORTH), ("001 001 001", EAST), ("000 111 111", SOUTH), ("111 100 111", WEST)],
)
def test_stairs_point_uphill(heights: str, side: int) -> None:
    assert TerrainArrays(Map(("...", "./.", "..."), heights=tuple(heights.split()))).uphill[1, 1] == side


def test_high_ground_is_lighter_and_shades_the_foot_of_its_cliff() -> None:
    flat = Map(("......",) * 3)
    before, after = painted(flat), painted(replace(flat, heights=("111000",) * 3))
    high, foot, low = (grey(after, (x, 1)).mean() / grey(before, (x, 1)).mean() for x in (1, 3, 5))
    assert high - 0.08 > low > foot + 0.08


def test_a_lamp_lights_the_dark_out_to_its_radius() -> None:
    night = Map((".........",), light="dark")
    day, dark, lit = (
        painted(map) for map in (replace(night, light="lit"), night, replace(night, lamps=(Lamp((0, 0), 8),)))
    )
    assert 0.45 < dark.mean() / day.mean() < 0.7
    assert grey(lit, (4, 0)).mean() > grey(dark, (4, 0)).mean() * 1.15
    assert np.array_equal(grey(lit, (6, 0)), grey(dark, (6, 0)))


def test_a_secret_door_is_exactly_a_thin_wall() -> None:
    secret = replace(EVERYTHING, doors=(Door(DOORWAY, "secret", "iron"),))
    wall = replace(EVERYTHING, doors=(), walls=(*EVERYTHING.walls, DOORWAY))
    assert np.array_equal(painted(secret), painted(wall))


def test_each_kind_and_state_of_door_has_its_own_look() -> None:
    looks = {
        painted(Map(("__",), doors=(Door(Wall(1, 0, 1, 1), state, kind),))).tobytes()
        for state in doors.STATES
        for kind in doors.KINDS
    }
    assert len(looks) == 4 * 3 + 1


def test_a_door_changes_in_the_very_next_frame(camera: Camera) -> None:
    mat = PaintedMap(EVERYTHING)
    shut, opened = frame(mat, camera), frame(mat, camera, "open")
    assert not np.array_equal(shut, opened)
    assert np.array_equal(opened, frame(PaintedMap(EVERYTHING), camera, "open"))


def test_a_zoom_shows_a_draft_and_then_settles(camera: Camera, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(view, "AT_REST", 99)
    mat = PaintedMap(EVERYTHING)
    frame(mat, camera)
    camera.zoom(3, VIEW.center)
    sharp = frame(PaintedMap(EVERYTHING), camera)
    assert 0 < np.abs(frame(mat, camera) - sharp).mean() < 8
    assert not mat.is_settled
    for _ in range(view.ZOOM_PAUSE):
        last = frame(mat, camera)
    assert mat.is_settled
    assert np.array_equal(last, sharp)


def test_only_so_many_chunks_are_kept(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(chunks, "KEPT", 3)
    store = chunks.ChunkCache(Painter(Map(("." * 200,))))
    keys = store.covering(pygame.Rect(0, 0, 1600, 8), 8)
    for key in keys:
        store.work_on([key], Budget())
        store.trim([key])
    assert [key for key in keys if key in store] == keys[-3:]


@pytest.mark.parametrize("map", [EVERYTHING, Map(("#",), heights=("3",)), Map(("=",)), Map(("t~" * 200,) * 3)])
def test_a_thumbnail_is_the_size_asked_for(map: Map) -> None:
    picture = thumbnail(map, (120, 80))
    assert picture.get_size() == (120, 80)
    assert pixels(picture).max() > 55
