import pygame
import pytest

from game.board.base import Base
from game.render.camera import SCALES, Camera

VIEW = pygame.Rect(40, 60, 1200, 700)


@pytest.mark.parametrize("size", [(1, 1), (30, 20), (7, 60), (150, 12)])
def test_fit_shows_the_whole_map_as_large_as_it_goes(size: tuple[int, int]) -> None:
    camera, whole = Camera(VIEW, *size), Base(0, 0, *size)
    assert VIEW.contains(camera.rect(whole))
    assert camera.rect(whole).center == VIEW.center
    camera.zoom(1, VIEW.center)
    assert camera.scale == SCALES[-1] or not VIEW.inflate(-12, -12).contains(camera.rect(whole))


def test_a_huge_map_opens_at_its_middle() -> None:
    camera = Camera(VIEW, 512, 512)
    assert (camera.scale, camera.square_at(VIEW.center)) == (SCALES[0], (256, 256))


def test_a_square_is_picked_exactly_where_it_is_drawn() -> None:
    camera = Camera(VIEW, 30, 20)
    camera.zoom(2, (333, 217))
    camera.pan(13, -7)
    rect = camera.rect(Base(9, 8, 2, 1))
    assert camera.square_at(rect.topleft) == (9, 8)
    assert camera.square_at((rect.right - 1, rect.bottom - 1)) == (10, 8)
    assert camera.square_at(rect.bottomright) == (11, 9)
    assert camera.to_map(camera.to_screen(9.5, 8.5)) == (9.5, 8.5)


def test_nothing_is_picked_on_the_table_or_under_a_panel() -> None:
    camera = Camera(VIEW, 30, 20)
    assert camera.square_at(camera.to_screen(-0.1, 3)) is None
    camera.zoom(99, VIEW.center)
    assert camera.square_at((VIEW.right + 5, VIEW.centery)) is None


def test_zoom_keeps_the_point_under_the_pointer_and_does_not_drift() -> None:
    camera, pointer = Camera(VIEW, 30, 20), (400, 250)
    origin, point = camera.origin, camera.to_map(pointer)
    for steps in (1, 4, 3, -2, -6):
        camera.zoom(steps, pointer)
        assert camera.to_map(pointer) == pytest.approx(point, abs=0.05)
    assert camera.origin == origin


def test_panning_drags_the_map_but_cannot_lose_it() -> None:
    camera = Camera(VIEW, 30, 20)
    left, top = camera.origin
    camera.pan(25, -10)
    assert camera.origin == (left + 25, top - 10)
    for far in (10**6, -(10**6)):
        camera.pan(far, far)
        assert min(VIEW.clip(camera.rect(Base(0, 0, 30, 20))).size) >= 100


def test_resizing_keeps_the_middle() -> None:
    camera = Camera(VIEW, 30, 20)
    camera.centre_on(4.5, 6.5)
    camera.viewport = pygame.Rect(0, 0, 640, 480)
    assert camera.to_screen(4.5, 6.5) == (320, 240)
