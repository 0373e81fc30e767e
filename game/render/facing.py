"""Which way a figure faces: a prow on the rim of its base, and a shadow over its blind side."""

from functools import lru_cache

import pygame
from pygame import Vector2

from game.render.shapes import INK, paint, picture, stamp
from game.render.sides import Colour

DEGREES = 45  # from one direction to the next
_HALF_ARC = 67.5  # the front is three directions wide, and so is the blind side
_PALE: Colour = (255, 250, 232)
_STEPS = 18


def _rim(size: tuple[int, int], degrees: float, beyond: float) -> Vector2:
    """From the middle of a base, the point so many pixels outside its rim that looks this way."""
    way = Vector2(0, -1).rotate(degrees)
    spine = Vector2(size[0] - min(size), size[1] - min(size)) / 2
    ends = Vector2(*(0 if abs(part) < 1e-6 else 1 if part > 0 else -1 for part in way))
    return spine.elementwise() * ends + way * (min(size) / 2 + beyond)


def _arc(size: tuple[int, int], degrees: float, beyond: float) -> list[Vector2]:
    return [_rim(size, degrees + _HALF_ARC * (2 * step / _STEPS - 1), beyond) for step in range(_STEPS + 1)]


def _path(points: list[Vector2]) -> str:
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def _centred(markup: str, size: tuple[int, int], margin: int) -> pygame.Surface:
    whole = size[0] + 2 * margin, size[1] + 2 * margin
    return picture(f'<g transform="translate({whole[0] / 2} {whole[1] / 2})">{markup}</g>', whole)


def paint_front(size: tuple[int, int], facing: int, colour: Colour = _PALE) -> pygame.Surface:
    """A band along the front of a base of `size`, drawn out to a point."""
    degrees, line = DEGREES * facing, 0.8 + 0.075 * min(size) ** 0.85
    way, root = Vector2(0, -1).rotate(degrees), _rim(size, degrees, -0.4 * line)
    aside = way.rotate(90) * 2.3 * line
    arc, prow = _path(_arc(size, degrees, 0)), _path([root + aside, root + way * 3.1 * line, root - aside])
    markup = "".join(
        f'<g stroke="{paint(ink)}" stroke-linecap="round"><path d="{arc}" fill="none" stroke-width="{line + edge}"/>'
        f'<path d="{prow}Z" fill="{paint(ink)}" stroke-width="{edge + 0.1}"/></g>'
        for ink, edge in ((INK, 1.6 + line / 4), (colour, 0))
    )
    return _centred(markup, size, round(4 * line) + 3)


def draw_front(surface: pygame.Surface, rect: pygame.Rect, facing: int, colour: Colour) -> None:
    stamp(surface, paint_front(rect.size, facing, colour), rect.center)


def draw_blind_side(surface: pygame.Surface, rect: pygame.Rect, facing: int, square: int) -> None:
    stamp(surface, _blind_side(rect.size, facing, square), rect.center)


@lru_cache(16)
def _blind_side(size: tuple[int, int], facing: int, square: int) -> pygame.Surface:
    behind, markup = DEGREES * facing + 180, ""
    for depth in 0.3, 0.6, 0.9:
        outer = _arc(size, behind, depth * square)
        markup += f'<path d="{_path(outer + _arc(size, behind, 0)[::-1])}Z" fill="{paint(INK)}" opacity=".24"/>'
        markup += (
            f'<path d="{_path(outer)}" fill="none" stroke="{paint(_PALE)}" stroke-width="{0.7 + square / 90}" '
            f'stroke-dasharray="{square / 16} {square / 12}" opacity="{0.85 - depth / 2}"/>'
        )
    return _centred(markup, size, square)
