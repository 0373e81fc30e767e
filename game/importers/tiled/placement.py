"""Where Tiled puts a tile or a shape, after scaling, flipping and turning it. A point is x + y * 1j."""

import cmath
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from game.importers.values import point

_ARC_STEPS = 6  # to a quarter of a turn


class Placement(NamedTuple):
    """A picture as a parallelogram."""

    corner: complex  # where the picture's own top left corner is
    across: complex  # from there along its top
    down: complex  # from there along its left side

    def at(self, share: complex) -> complex:
        """The point that lies those shares of the way across and down the picture."""
        return self.corner + self.across * share.real + self.down * share.imag

    def mapped(self, move: Callable[[complex], complex]) -> "Placement":
        corner = move(self.corner)
        return Placement(corner, move(self.at(1)) - corner, move(self.at(1j)) - corner)

    def corners(self) -> list[complex]:
        return [self.at(share) for share in (0, 1, 1 + 1j, 1j)]


class Shape(NamedTuple):
    corners: list[complex]
    is_closed: bool = True  # a polyline is not

    def mapped(self, move: Callable[[complex], complex]) -> "Shape":
        return Shape(list(map(move, self.corners)), self.is_closed)


def bounds(corners: list[complex]) -> tuple[complex, complex]:
    """The top left and the bottom right."""
    xs, ys = [at.real for at in corners], [at.imag for at in corners]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def scaled(at: complex, by: complex) -> complex:
    return complex(at.real * by.real, at.imag * by.imag)


def divided(at: complex, by: complex) -> complex:
    return complex(at.real / by.real, at.imag / by.imag)


def positioning(thing: dict[str, Any]) -> Callable[[complex], complex]:
    """From an object's own pixels to its layer's. It turns clockwise about its x and y."""
    origin, turn = point({"x": 0, "y": 0} | thing), cmath.rect(1, math.radians(thing.get("rotation", 0)))
    return lambda at: origin + at * turn


def shape_of(thing: dict[str, Any]) -> Shape:
    """Of an object that is not a tile, in its layer's pixels. A point, or an object with no size, has one corner."""
    size = complex(thing.get("width", 0), thing.get("height", 0))
    is_closed = not thing.get("polyline")
    if points := thing.get("polyline") or thing.get("polygon"):
        corners = list(map(point, points))
    elif thing.get("point") or not size:
        corners = [0j]
    elif thing.get("ellipse"):
        corners = _rounded(size, size / 2)
    elif thing.get("capsule"):
        corners = _rounded(size, min(size.real, size.imag) / 2 * (1 + 1j))
    else:
        corners = Placement(0, size.real, size.imag * 1j).corners()
    return Shape(corners, is_closed).mapped(positioning(thing))


def _rounded(size: complex, radius: complex) -> list[complex]:
    """A rectangle whose corners are quarters of an ellipse."""
    corners = []
    for quarter, side in enumerate((1 + 1j, 1j, 0, 1)):
        centre = radius + scaled(size - 2 * radius, side)
        angles = ((quarter + step / _ARC_STEPS) * math.pi / 2 for step in range(_ARC_STEPS + 1))
        corners += [centre + scaled(radius, cmath.rect(1, angle)) for angle in angles]
    return [at for at, before in zip(corners, [corners[-1], *corners], strict=False) if abs(at - before) > 1e-9] or [0j]
