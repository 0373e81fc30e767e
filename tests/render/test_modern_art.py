from itertools import combinations

import pygame
import pytest

from game.board.base import Base
from game.engine.display import Look, Miniature
from game.render.body_shapes import shapes_for
from game.render.miniature import draw_miniature
from game.render.miniature_art import paint_figure
from game.render.sides import side_styles

MODERN = ["soldier", "police", "riot-police", "gangster", "guerrilla", "civilian"]
GUNS = ["pistol", "revolver", "rifle", "assault-rifle", "submachine-gun", "machine-gun", "shotgun", "musket"]


def painted(look):
    return paint_figure(look, (200, 40, 40), False, 1)


def raw(look):
    return pygame.image.tobytes(painted(look), "RGBA")


@pytest.mark.parametrize("art", MODERN)
def test_modern_bodies_wear_one_vest_whatever_their_armour(art):
    bare, light, middling, heavy = (raw(Look(art, armour=points)) for points in (0, 2, 4, 6))
    assert bare != light == middling == heavy


@pytest.mark.parametrize("gun", GUNS)
@pytest.mark.parametrize(
    ("other", "two_handed", "pose"),
    [(None, False, "standing"), ("grenade", False, "standing"), ("grenade", True, "standing"), (None, False, "prone")],
)
def test_a_gun_points_forward_however_it_is_held(gun, other, two_handed, pose):
    image = painted(Look("soldier", (gun, other), two_handed, pose=pose))
    muzzle = image.get_bounding_rect(200).top
    across = image.subsurface(0, muzzle, image.width, 2).get_bounding_rect(200).centerx
    assert muzzle < image.height / 2 - 48
    assert 0 < across - image.width / 2 < 34  # between the nose and the right hand


@pytest.mark.parametrize("art", ["car", "field-car", "motorcycle"])
def test_a_wreck_is_more_than_a_skid(art):
    assert len({raw(Look(art, pose=pose)) for pose in ("standing", "prone", "dead")}) == 3


@pytest.mark.parametrize(
    ("art", "bleeds"), [("horse", True), ("car", False), ("field-car", False), ("motorcycle", False)]
)
def test_a_wreck_leaves_no_blood(art, bleeds):
    ground = pygame.Surface((96, 96))
    dead = Miniature("Ride", "Red", Base(0, 0, 1, 2), Look(art, pose="dead"))
    draw_miniature(ground, pygame.Rect(24, 0, 48, 96), dead, side_styles(["Red"])["Red"], 0)
    pixels = pygame.surfarray.array3d(ground).astype(int)
    assert (pixels[..., 0] - pixels[..., 1] > 30).any() == bleeds


def test_each_part_of_a_vehicle_has_its_own_place_on_the_diagram():
    names = ["front wheels", "rear wheels", "engine", "body"]
    boxes = {name: pygame.Rect(shape.box) for name, shape in shapes_for("vehicle", names).items()}
    assert sorted(boxes) == sorted(names)
    assert not any(one.colliderect(other) for one, other in combinations(boxes.values(), 2))
    assert boxes["front wheels"].right < boxes["rear wheels"].left


def test_a_rider_leaves_both_ends_of_a_one_square_mount_showing():
    ground = pygame.Surface((100, 100), pygame.SRCALPHA)
    rider = Miniature("Ada", "Red", Base(0, 0), Look("soldier"), mount="Ride")
    draw_miniature(ground, ground.get_rect(), rider, side_styles(["Red"])["Red"], 0)
    assert 25 < max(ground.get_bounding_rect(200).size) < 50


@pytest.mark.parametrize(("squares", "least", "most"), [(1, 1.2, 1.4), (2, 1.7, 2)])
def test_a_motorcycle_overhangs_one_square_to_show_from_under_its_rider_and_fits_two(squares, least, most):
    ground = pygame.Surface((400, 400), pygame.SRCALPHA)
    ride = Miniature("Ride", "Red", Base(0, 0, 1, squares), Look("motorcycle"))
    draw_miniature(ground, pygame.Rect(150, 100, 100, 100 * squares), ride, side_styles(["Red"])["Red"], 0)
    assert least < ground.get_bounding_rect(200).height / 100 <= most
