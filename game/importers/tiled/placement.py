"""Works out where Tiled puts a tile or a shape after scaling, flipping and turning it. A point is x + y * 1j."""

import cmath
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from game.importers.validation import as_point

_ARC_STEPS = 6  # straight pieces in a quarter of an ellipse


class Placement(NamedTuple):
    """The parallelogram in which a picture is drawn."""

    corner: complex  # where the picture's own top left corner is
    across: complex  # from there along its top
    down: complex  # from there along its left side

    def at(self, share: complex) -> complex:
        """Return the point at these fractions of the way across (real part) and down (imaginary part) the picture."""
        return self.corner + self.across * share.real + self.down * share.imag

    def transformed(self, move: Callable[[complex], complex]) -> "Placement":
        """Return the placement with the function `move` applied to its corners."""
        corner = move(self.corner)
        return Placement(corner, move(self.at(1)) - corner, move(self.at(1j)) - corner)

    def corners(self) -> list[complex]:
        return [self.at(share) for share in (0, 1, 1 + 1j, 1j)]


class Shape(NamedTuple):
    corners: list[complex]
    is_closed: bool = True  # False for a polyline

    def transformed(self, move: Callable[[complex], complex]) -> "Shape":
        """Return the shape with the function `move` applied to its corners."""
        return Shape(list(map(move, self.corners)), self.is_closed)


def multiply_xy(at: complex, by: complex) -> complex:
    """Multiply x by x and y by y."""
    return complex(at.real * by.real, at.imag * by.imag)


def divide_xy(at: complex, by: complex) -> complex:
    """Divide x by x and y by y."""
    return complex(at.real / by.real, at.imag / by.imag)


def object_to_layer_transform(data: dict[str, Any]) -> Callable[[complex], complex]:
    """Return the function from an object's own pixels to its layer's. It rotates clockwise about the object's x, y."""
    origin, turn = as_point({"x": 0, "y": 0} | data), cmath.rect(1, math.radians(data.get("rotation", 0)))
    return lambda at: origin + at * turn


def shape_of(data: dict[str, Any]) -> Shape:
    """Return the outline of an object that is not a tile, in its layer's pixels. A point has one corner."""
    size = complex(data.get("width", 0), data.get("height", 0))
    is_closed = not data.get("polyline")
    if points := data.get("polyline") or data.get("polygon"):
        corners = list(map(as_point, points))
    elif data.get("point") or not size:
        corners = [0j]
    elif data.get("ellipse"):
        corners = _rounded_rectangle(size, size / 2)
    elif data.get("capsule"):
        corners = _rounded_rectangle(size, min(size.real, size.imag) / 2 * (1 + 1j))
    else:
        corners = Placement(0, size.real, size.imag * 1j).corners()
    return Shape(corners, is_closed).transformed(object_to_layer_transform(data))


def _rounded_rectangle(size: complex, radius: complex) -> list[complex]:
    """Return the outline of a rectangle whose corners are quarters of an ellipse."""
    corners = []
    for quarter, side in enumerate((1 + 1j, 1j, 0, 1)):
        centre = radius + multiply_xy(size - 2 * radius, side)
        angles = ((quarter + step / _ARC_STEPS) * math.pi / 2 for step in range(_ARC_STEPS + 1))
        corners += [centre + multiply_xy(radius, cmath.rect(1, angle)) for angle in angles]
    return [at for at, before in zip(corners, [corners[-1], *corners], strict=False) if abs(at - before) > 1e-9] or [0j]
