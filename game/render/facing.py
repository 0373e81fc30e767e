"""Draws which way a figure faces: a pointed band on the front of its base, and a shadow over its blind side."""

from functools import lru_cache

import pygame
from pygame import Vector2

from game.render.shapes import INK, draw_centred, svg_colour, svg_picture
from game.render.sides import Colour

DEGREES = 45  # from one direction to the next
_HALF_ARC = 67.5  # the front is three directions wide, and so is the blind side
_PALE: Colour = (255, 250, 232)
_STEPS = 18


def _point_outside_rim(size: tuple[int, int], degrees: float, beyond: float) -> Vector2:
    """Return the point `beyond` pixels outside a base's rim in this direction, measured from the base's centre."""
    way = Vector2(0, -1).rotate(degrees)
    spine = Vector2(size[0] - min(size), size[1] - min(size)) / 2
    ends = Vector2(*(0 if abs(part) < 1e-6 else 1 if part > 0 else -1 for part in way))
    return spine.elementwise() * ends + way * (min(size) / 2 + beyond)


def _arc_points(size: tuple[int, int], degrees: float, beyond: float) -> list[Vector2]:
    """Return points round a base, `beyond` pixels outside its rim, for the three directions about `degrees`."""
    return [
        _point_outside_rim(size, degrees + _HALF_ARC * (2 * step / _STEPS - 1), beyond) for step in range(_STEPS + 1)
    ]


def _svg_path(points: list[Vector2]) -> str:
    """Return the SVG path that joins the points."""
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def _centred_picture(markup: str, size: tuple[int, int], margin: int) -> pygame.Surface:
    """Paint SVG elements whose origin is the centre of a base, with a margin round the base."""
    whole = size[0] + 2 * margin, size[1] + 2 * margin
    return svg_picture(f'<g transform="translate({whole[0] / 2} {whole[1] / 2})">{markup}</g>', whole)


def paint_front(size: tuple[int, int], facing: int, colour: Colour = _PALE) -> pygame.Surface:
    """Return a picture of the band along the front of a base, with a point in its middle."""
    degrees, line = DEGREES * facing, 0.8 + 0.075 * min(size) ** 0.85
    way, root = Vector2(0, -1).rotate(degrees), _point_outside_rim(size, degrees, -0.4 * line)
    aside = way.rotate(90) * 2.3 * line
    arc, prow = (
        _svg_path(_arc_points(size, degrees, 0)),
        _svg_path([root + aside, root + way * 3.1 * line, root - aside]),
    )
    markup = "".join(
        f'<g stroke="{svg_colour(ink)}" stroke-linecap="round">'
        f'<path d="{arc}" fill="none" stroke-width="{line + edge}"/>'
        f'<path d="{prow}Z" fill="{svg_colour(ink)}" stroke-width="{edge + 0.1}"/></g>'
        for ink, edge in ((INK, 1.6 + line / 4), (colour, 0))
    )
    return _centred_picture(markup, size, round(4 * line) + 3)


def draw_front(surface: pygame.Surface, rect: pygame.Rect, facing: int, colour: Colour) -> None:
    """Draw the pointed band on the front of a figure's base."""
    draw_centred(surface, paint_front(rect.size, facing, colour), rect.center)


def draw_blind_side(surface: pygame.Surface, rect: pygame.Rect, facing: int, square: int) -> None:
    """Draw the shadow behind a figure's base. `square` is the size of a square in pixels."""
    draw_centred(surface, _paint_blind_side(rect.size, facing, square), rect.center)


@lru_cache(16)
def _paint_blind_side(size: tuple[int, int], facing: int, square: int) -> pygame.Surface:
    """Return a picture of the shadow behind a base."""
    behind, markup = DEGREES * facing + 180, ""
    for depth in 0.3, 0.6, 0.9:
        outer = _arc_points(size, behind, depth * square)
        outline = _svg_path(outer + _arc_points(size, behind, 0)[::-1])
        markup += f'<path d="{outline}Z" fill="{svg_colour(INK)}" opacity=".24"/>'
        markup += (
            f'<path d="{_svg_path(outer)}" fill="none" stroke="{svg_colour(_PALE)}" stroke-width="{0.7 + square / 90}" '
            f'stroke-dasharray="{square / 16} {square / 12}" opacity="{0.85 - depth / 2}"/>'
        )
    return _centred_picture(markup, size, square)
