"""A small vector drawing of one square's scenery, which SDL's SVG reader makes sharp at any scale."""

import io
import math
from collections.abc import Sequence
from random import Random

import pygame

Point = tuple[float, float]  # in squares, from the square's top left corner
Colour = tuple[float, float, float]

INK: Colour = (24, 20, 18)
WHITE: Colour = (255, 250, 232)
SUN: Point = (-0.6, -0.8)  # the way to the light


def shade(colour: Colour, by: float) -> Colour:
    """Lighter or darker as a painter would: lights go warm and darks go cool."""
    return colour[0] * by**1.06, colour[1] * by, colour[2] * by**0.88


def polar(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def turned(points: Sequence[Point], angle: float, about: Point) -> list[Point]:
    cos, sin = math.cos(angle), math.sin(angle)
    offsets = [(x - about[0], y - about[1]) for x, y in points]
    return [(about[0] + x * cos - y * sin, about[1] + x * sin + y * cos) for x, y in offsets]


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _hex(colour: Colour) -> str:
    return "#" + bytes(min(int(part), 255) for part in colour).hex()


class Sketch:
    def __init__(self, *seed: object, height: float = 0.0, quarters: int = 0, about: Point = (0.5, 0.5)) -> None:
        """`height` is how far its shadow falls. It is turned clockwise by `quarters`, but the light stays put."""
        self.height = height
        self.dice = Random(repr(seed))
        self._angle, self._about = quarters * math.pi / 2, about
        self._sun = turned([SUN], -self._angle, (0, 0))[0]
        self._parts: list[str] = []
        self._bounds = (0.5, 0.5, 0.5, 0.5)

    def between(self, low: float, high: float) -> float:
        return self.dice.uniform(low, high)

    def spot(self, margin: float) -> Point:
        return self.between(margin, 1 - margin), self.between(margin, 1 - margin)

    def scatter(self, across: int, margin: float, stray: float = 0.35) -> list[Point]:
        """`across` squared points in no order, which cover the square more evenly than chance would."""
        step = (1 - 2 * margin) / across
        points = [
            (
                margin + step * (x + 0.5 + self.between(-stray, stray)),
                margin + step * (y + 0.5 + self.between(-stray, stray)),
            )
            for x in range(across)
            for y in range(across)
        ]
        self.dice.shuffle(points)
        return points

    def sunward(self, point: Point, by: float) -> Point:
        return point[0] + self._sun[0] * by, point[1] + self._sun[1] * by

    def lump(self, centre: Point, radius: float, corners: int = 7, rough: float = 0.2) -> list[Point]:
        start = self.between(0, math.tau)
        return [
            polar(
                centre,
                radius * self.between(1 - rough, 1 + rough / 2),
                start + math.tau * (n + self.between(-rough, rough)) / corners,
            )
            for n in range(corners)
        ]

    def fill(self, points: Sequence[Point], colour: Colour, alpha: float = 1.0, outline: float = 0.0) -> None:
        self.fills([points], colour, alpha, outline)

    def fills(
        self, shapes: Sequence[Sequence[Point]], colour: Colour, alpha: float = 1.0, outline: float = 0.0
    ) -> None:
        path = "".join(f"M{self._path(points)}Z" for points in shapes)
        stroke = f' stroke="{_hex(shade(colour, 0.36))}" stroke-width="{outline * 1000:.0f}"' if outline else ""
        self._parts.append(f'<path d="{path}" fill="{_hex(colour)}" fill-opacity="{alpha:.2f}"{stroke}/>')

    def line(self, points: Sequence[Point], colour: Colour, width: float, alpha: float = 1.0) -> None:
        self._stroke(f"M{self._path(points)}", colour, width, alpha)

    def curve(self, start: Point, pull: Point, end: Point, colour: Colour, width: float, alpha: float = 1.0) -> None:
        self._stroke(f"M{self._path([start])}Q{self._path([pull, end])}", colour, width, alpha)

    def disc(self, centre: Point, radius: float, colour: Colour, alpha: float = 1.0) -> None:
        x, y = self._path([centre], radius).split()
        self._parts.append(
            f'<circle cx="{x}" cy="{y}" r="{radius * 1000:.0f}" fill="{_hex(colour)}" fill-opacity="{alpha:.2f}"/>'
        )

    def block(
        self,
        left: float,
        top: float,
        right: float,
        bottom: float,
        colour: Colour,
        bevel: float = 0.02,
        wear: float = 0.012,
    ) -> None:
        """A dressed stone, with chipped corners."""
        a, b, c, d = (self.between(wear, wear * 3) for _ in range(4))
        corners = [
            (left, top + a), (left + a, top), (right - b, top), (right, top + b),
            (right, bottom - c), (right - c, bottom), (left + d, bottom), (left, bottom - d),
        ]  # fmt: skip
        stray = wear * 0.4
        self.slab(
            [(x + self.between(-stray, stray), y + self.between(-stray, stray)) for x, y in corners], colour, bevel
        )

    def slab(self, points: Sequence[Point], colour: Colour, bevel: float, outline: float = 0.0) -> None:
        """A flat top, with a lit edge towards the sun and a dark edge away from it."""
        x, y = _middle(points)
        width = max(p[0] for p in points) - min(p[0] for p in points)
        height = max(p[1] for p in points) - min(p[1] for p in points)

        def inset(by: float, shift: float) -> list[Point]:
            across, down = max(1 - 2 * by / width, 0.2), max(1 - 2 * by / height, 0.2)
            return [self.sunward((x + (px - x) * across, y + (py - y) * down), shift) for px, py in points]

        self.fill(points, shade(colour, 0.7), outline=outline)
        self.fill(inset(bevel / 2, bevel * 0.7), shade(colour, 1.2))
        self.fill(inset(bevel, 0), colour)

    def boulder(self, centre: Point, radius: float, colour: Colour, corners: int = 7) -> None:
        """A stone cut into facets, each lit by the way it faces."""
        foot = self.lump(centre, radius, corners)
        peak = self.sunward(centre, radius * 0.16)
        shares = [self.between(0.42, 0.7) for _ in foot]
        top = [
            (peak[0] + (x - centre[0]) * k, peak[1] + (y - centre[1]) * k)
            for (x, y), k in zip(foot, shares, strict=True)
        ]
        self.fill(foot, shade(colour, 0.8), outline=min(0.034, radius * 0.28))
        for n in range(corners):
            dx, dy = foot[n][0] - foot[n - 1][0], foot[n][1] - foot[n - 1][1]
            facing = (dy * self._sun[0] - dx * self._sun[1]) / math.hypot(dx, dy)
            self.fill([foot[n - 1], foot[n], top[n], top[n - 1]], shade(colour, 0.86 + 0.34 * facing))
        self.fill(top, shade(colour, 1.06))

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, with room for the widest stroke."""
        left, top, right, bottom = self._bounds
        return left - 0.06, top - 0.06, right + 0.06, bottom + 0.06

    def render(self, scale: int, area: pygame.Rect) -> pygame.Surface:
        """The pixels of `area`, which is measured from the square's corner."""
        text = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{area.width}" height="{area.height}">'
            f'<g stroke-linejoin="round" stroke-linecap="round" '
            f'transform="translate({-area.left} {-area.top}) scale({scale / 1000})">{"".join(self._parts)}</g></svg>'
        )
        return pygame.image.load(io.BytesIO(text.encode()), "sketch.svg")

    def _stroke(self, path: str, colour: Colour, width: float, alpha: float) -> None:
        self._parts.append(
            f'<path d="{path}" fill="none" stroke="{_hex(colour)}" '
            f'stroke-width="{width * 1000:.0f}" stroke-opacity="{alpha:.2f}"/>'
        )

    def _path(self, points: Sequence[Point], radius: float = 0.0) -> str:
        if self._angle:
            points = turned(points, self._angle, self._about)
        xs, ys = zip(*points, strict=True)
        left, top, right, bottom = self._bounds
        self._bounds = (
            min(left, min(xs) - radius),
            min(top, min(ys) - radius),
            max(right, max(xs) + radius),
            max(bottom, max(ys) + radius),
        )
        return " ".join([f"{round(x * 1000)} {round(y * 1000)}" for x, y in points])
