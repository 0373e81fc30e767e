from pathlib import Path

import numpy as np
import pygame
import pytest

from game.render import miniature_sprite
from game.render.camera import Camera
from game.render.miniature import draw_miniature
from game.render.painted_map import PaintedMap, view
from game.render.scene import Scene
from game.render.sprites import SpriteCache
from game.scenario.reader import read_scenario
from game.table.position import position_of

SIZE = 300, 200


@pytest.fixture
def scene(monkeypatch):
    monkeypatch.setattr(miniature_sprite, "_sprites", SpriteCache(10**7))
    figures = [
        {"name": "Ada", "side": "Red", "like": "spearman", "at": [3, 2]},
        {"name": "Grub", "side": "Blue", "like": "goblin", "at": [4, 3]},
    ]
    scenario = read_scenario({"map": {"rows": ["." * 8] * 6}, "figures": figures}, Path("pair"))
    return Scene(position_of(scenario.rules, scenario.start))


@pytest.fixture
def camera():
    return Camera(pygame.Rect((0, 0), SIZE), 8, 6)


def blank():
    surface = pygame.Surface(SIZE, 0, 32)
    surface.fill((90, 120, 70))
    return surface


def figures(scene, camera, mat, headings=None, shifts=None):
    scene.draw_ground(blank(), camera, mat)
    surface = blank()
    scene.draw_figures(surface, camera, headings or {}, shifts or {})
    return pygame.surfarray.array3d(surface).astype(int)


def piece_by_piece(scene, camera, heading=0, shift=(0, 0)):
    surface = blank()
    for name, mini in scene.miniatures.items():
        way, by = (heading, shift) if name == "Ada" else (0, (0, 0))
        draw_miniature(surface, scene.rect(camera, name, by), mini, scene.styles[mini.side], way)
    return pygame.surfarray.array3d(surface).astype(int)


def test_a_figure_as_one_sprite_looks_as_it_does_in_pieces_wherever_it_turns_or_moves(scene, camera):
    mat = PaintedMap(scene.ground.map)
    for heading, shift in (0, (0, 0)), (90, (0, 0)), (90, (0.4, -0.7)):
        whole = figures(scene, camera, mat, {"Ada": heading}, {"Ada": shift})
        assert np.abs(whole - piece_by_piece(scene, camera, heading, shift)).max() <= 6


def test_a_spear_shows_though_its_bearer_is_out_of_view(scene, camera):
    camera.pan(-camera.rect(scene.miniatures["Ada"].base).right, 0)
    whole = figures(scene, camera, PaintedMap(scene.ground.map), {"Ada": 90})
    assert np.abs(whole - piece_by_piece(scene, camera, 90)).max() <= 6


def test_after_a_zoom_figures_are_stretched_and_then_painted_again(scene, camera, monkeypatch):
    monkeypatch.setattr(view, "AT_REST", 99)
    mat = PaintedMap(scene.ground.map)
    figures(scene, camera, mat)
    camera.zoom(3, camera.viewport.center)
    stretched, sharp = figures(scene, camera, mat), piece_by_piece(scene, camera)
    assert np.abs(stretched - sharp).max() > 6
    assert np.abs(stretched - sharp).mean() < 2
    for _ in range(view.ZOOM_PAUSE + 2):
        if not mat.is_settled:
            last = figures(scene, camera, mat)
    assert mat.is_settled
    assert np.abs(last - sharp).max() <= 6
