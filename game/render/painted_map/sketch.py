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
    """Multiply a colour's brightness. Lighter colours also go warmer, and darker ones cooler."""
    return colour[0] * by**1.06, colour[1] * by, colour[2] * by**0.88


def polar(centre: Point, radius: float, angle: float) -> Point:
    """Return the point at this distance and angle, in radians, from the centre."""
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """Return the four corners of a rectangle."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def turned(points: Sequence[Point], angle: float, about: Point) -> list[Point]:
    """Rotate the points clockwise by `angle` radians about a point."""
    cos, sin = math.cos(angle), math.sin(angle)
    offsets = [(x - about[0], y - about[1]) for x, y in points]
    return [(about[0] + x * cos - y * sin, about[1] + x * sin + y * cos) for x, y in offsets]


def _average_point(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _hex_code(colour: Colour) -> str:
    return "#" + bytes(min(int(part), 255) for part in colour).hex()


class Sketch:
    def __init__(self, *seed: object, height: float = 0.0, quarters: int = 0, about: Point = (0.5, 0.5)) -> None:
        """Start a drawing that is turned clockwise by `quarters` of a turn. `height` is how far its shadow falls."""
        self.height = height
        self.random = Random(repr(seed))
        self._angle, self._about = quarters * math.pi / 2, about
        self._sun = turned([SUN], -self._angle, (0, 0))[0]
        self._parts: list[str] = []
        self._bounds = (0.5, 0.5, 0.5, 0.5)

    def uniform(self, low: float, high: float) -> float:
        """Return a random number from `low` to `high`. A sketch with the same seed always gets the same numbers."""
        return self.random.uniform(low, high)

    def spot(self, margin: float) -> Point:
        """Return a random point in the square, at least `margin` from its edges."""
        return self.uniform(margin, 1 - margin), self.uniform(margin, 1 - margin)

    def scatter(self, across: int, margin: float, stray: float = 0.35) -> list[Point]:
        """Return one random point in each cell of an `across` by `across` grid on the square, in random order."""
        step = (1 - 2 * margin) / across
        points = [
            (
                margin + step * (x + 0.5 + self.uniform(-stray, stray)),
                margin + step * (y + 0.5 + self.uniform(-stray, stray)),
            )
            for x in range(across)
            for y in range(across)
        ]
        self.random.shuffle(points)
        return points

    def sunward(self, point: Point, by: float) -> Point:
        """Move a point towards the light."""
        return point[0] + self._sun[0] * by, point[1] + self._sun[1] * by

    def lump(self, centre: Point, radius: float, corners: int = 7, rough: float = 0.2) -> list[Point]:
        """Return the corners of a random, roughly round shape."""
        start = self.uniform(0, math.tau)
        return [
            polar(
                centre,
                radius * self.uniform(1 - rough, 1 + rough / 2),
                start + math.tau * (n + self.uniform(-rough, rough)) / corners,
            )
            for n in range(corners)
        ]

    def fill(self, points: Sequence[Point], colour: Colour, alpha: float = 1.0, outline: float = 0.0) -> None:
        """Draw a filled polygon."""
        self.fills([points], colour, alpha, outline)

    def fills(
        self, shapes: Sequence[Sequence[Point]], colour: Colour, alpha: float = 1.0, outline: float = 0.0
    ) -> None:
        """Draw several filled polygons in one colour."""
        path = "".join(f"M{self._svg_points(points)}Z" for points in shapes)
        stroke = f' stroke="{_hex_code(shade(colour, 0.36))}" stroke-width="{outline * 1000:.0f}"' if outline else ""
        self._parts.append(f'<path d="{path}" fill="{_hex_code(colour)}" fill-opacity="{alpha:.2f}"{stroke}/>')

    def line(self, points: Sequence[Point], colour: Colour, width: float, alpha: float = 1.0) -> None:
        """Draw a line through the points."""
        self._stroke_path(f"M{self._svg_points(points)}", colour, width, alpha)

    def curve(self, start: Point, pull: Point, end: Point, colour: Colour, width: float, alpha: float = 1.0) -> None:
        """Draw a curve from `start` to `end` that bends towards `pull`."""
        self._stroke_path(f"M{self._svg_points([start])}Q{self._svg_points([pull, end])}", colour, width, alpha)

    def disc(self, centre: Point, radius: float, colour: Colour, alpha: float = 1.0) -> None:
        """Draw a filled circle."""
        x, y = self._svg_points([centre], radius).split()
        self._parts.append(
            f'<circle cx="{x}" cy="{y}" r="{radius * 1000:.0f}" fill="{_hex_code(colour)}" fill-opacity="{alpha:.2f}"/>'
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
        """Draw a rectangular stone with chipped corners."""
        a, b, c, d = (self.uniform(wear, wear * 3) for _ in range(4))
        corners = [
            (left, top + a), (left + a, top), (right - b, top), (right, top + b),
            (right, bottom - c), (right - c, bottom), (left + d, bottom), (left, bottom - d),
        ]  # fmt: skip
        stray = wear * 0.4
        self.slab(
            [(x + self.uniform(-stray, stray), y + self.uniform(-stray, stray)) for x, y in corners], colour, bevel
        )

    def slab(self, points: Sequence[Point], colour: Colour, bevel: float, outline: float = 0.0) -> None:
        """Draw a polygon as a flat stone, with a lit edge towards the sun and a dark edge away from it."""
        x, y = _average_point(points)
        width = max(p[0] for p in points) - min(p[0] for p in points)
        height = max(p[1] for p in points) - min(p[1] for p in points)

        def inset(by: float, shift: float) -> list[Point]:
            """Return the outline made smaller by `by`, and moved towards the light by `shift`."""
            across, down = max(1 - 2 * by / width, 0.2), max(1 - 2 * by / height, 0.2)
            return [self.sunward((x + (px - x) * across, y + (py - y) * down), shift) for px, py in points]

        self.fill(points, shade(colour, 0.7), outline=outline)
        self.fill(inset(bevel / 2, bevel * 0.7), shade(colour, 1.2))
        self.fill(inset(bevel, 0), colour)

    def boulder(self, centre: Point, radius: float, colour: Colour, corners: int = 7) -> None:
        """Draw a stone with facets, each lit according to the direction that it faces."""
        foot = self.lump(centre, radius, corners)
        peak = self.sunward(centre, radius * 0.16)
        shares = [self.uniform(0.42, 0.7) for _ in foot]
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
        """Return the drawing's left, top, right and bottom, with room for the widest stroke."""
        left, top, right, bottom = self._bounds
        return left - 0.06, top - 0.06, right + 0.06, bottom + 0.06

    def render(self, scale: int, area: pygame.Rect) -> pygame.Surface:
        """Paint the part of the drawing in `area`, which is in pixels from the square's corner."""
        text = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{area.width}" height="{area.height}">'
            f'<g stroke-linejoin="round" stroke-linecap="round" '
            f'transform="translate({-area.left} {-area.top}) scale({scale / 1000})">{"".join(self._parts)}</g></svg>'
        )
        return pygame.image.load(io.BytesIO(text.encode()), "sketch.svg")

    def _stroke_path(self, path: str, colour: Colour, width: float, alpha: float) -> None:
        """Draw a line along an SVG path."""
        self._parts.append(
            f'<path d="{path}" fill="none" stroke="{_hex_code(colour)}" '
            f'stroke-width="{width * 1000:.0f}" stroke-opacity="{alpha:.2f}"/>'
        )

    def _svg_points(self, points: Sequence[Point], radius: float = 0.0) -> str:
        """Return the points as SVG coordinates, and widen the drawing's bounds to hold them."""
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
