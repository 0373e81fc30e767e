from itertools import combinations

import numpy as np
import pygame
import pytest

from game.board.base import Base
from game.engine.display import LightArea
from game.render import ruler_and_cursor
from game.render.camera import Camera
from game.render.light_areas import draw_light_area
from game.render.threats import KINDS, Threats

GROUND = 110
BLOCK = tuple(Base(3, 3, 5, 5).squares())


def in_grey(draw, scale=32):
    """The picture as [y, x], cut to the map."""
    surface = pygame.Surface((12 * scale + 12,) * 2, 0, 32)
    surface.fill((GROUND,) * 3)
    draw(surface, Camera(surface.get_rect(), 12, 12))
    return (pygame.surfarray.array3d(surface) @ (0.3, 0.59, 0.11)).T[6:-6, 6:-6]


def square(picture, x, y):
    scale = len(picture) // 12
    return picture[y * scale : (y + 1) * scale, x * scale : (x + 1) * scale]


def marked(picture):
    return {at for at in Base(0, 0, 12, 12).squares() if np.abs(square(picture, *at) - GROUND).max() > 12}


@pytest.mark.parametrize("scale", [16, 48])
def test_threats_mark_their_own_squares_and_differ_in_grey(scale):
    pictures = [in_grey(Threats({kind: [*BLOCK, (-1, 40)]}).draw, scale) for kind in KINDS]
    assert all(marked(picture) == set(BLOCK) for picture in pictures)
    for one, other in combinations(pictures, 2):
        assert np.abs(square(one, 5, 5) - square(other, 5, 5)).max() > 40


def test_a_square_shows_its_gravest_threat():
    assert (in_grey(Threats(dict.fromkeys(KINDS, BLOCK)).draw) == in_grey(Threats({"strike": BLOCK}).draw)).all()


@pytest.mark.parametrize(("kind", "sign"), [("light", 1), ("dark", -1)])
def test_a_patch_lightens_or_darkens_its_own_squares(kind, sign):
    picture = in_grey(lambda surface, camera: draw_light_area(surface, camera, LightArea(kind, BLOCK)))
    assert marked(picture) == set(BLOCK)
    assert sign * (square(picture, 5, 5).mean() - GROUND) > 40


def test_the_ruler_counts_a_diagonal_step_as_one_square():
    assert ruler_and_cursor.distance_text((1, 1), (4, 8), 2) == "7 squares, 14 m"
    assert ruler_and_cursor.distance_text((1, 1), (0, 0), 2) == "1 square, 2 m"
    assert ruler_and_cursor.distance_text((1, 1), (4, 0), 1.5) == "3 squares, 4.5 m"
    assert ruler_and_cursor.distance_text((1, 1), (5, 0), 1.5) == "4 squares, 6 m"


@pytest.mark.parametrize("end", [(2, 6), (9, 6), (11, 11)])
def test_the_ruler_runs_from_end_to_end(end):
    assert {(2, 6), end} <= marked(
        in_grey(lambda surface, camera: ruler_and_cursor.draw_ruler(surface, camera, (2, 6), end, 2))
    )


def test_the_cursor_frames_a_square_without_hiding_it():
    picture = in_grey(lambda surface, camera: ruler_and_cursor.draw_cursor(surface, camera, Base(5, 5)))
    assert (5, 5) in marked(picture) <= set(Base(5, 5).grown(1).squares())
    assert square(picture, 5, 5)[6:-6, 6:-6] == pytest.approx(GROUND)
