"""Which part of the map is on screen, and how large."""

import math
from bisect import bisect_left

import pygame

from game.board.base import Base, Square

# Pixels a square. The steps are close in the middle, so that a fitted map wastes little of the window.
SCALES = (
    6,
    8,
    10,
    12,
    14,
    16,
    18,
    20,
    22,
    24,
    26,
    28,
    30,
    32,
    36,
    40,
    44,
    48,
    52,
    56,
    64,
    72,
    80,
    96,
    112,
    128,
    160,
    192,
)
KEPT_IN_VIEW = 160  # pixels of the map, each way, that panning cannot push off screen
FIT_MARGIN = 6  # pixels of table left round a fitted map


class Camera:
    """Map positions are in squares: (0, 0) is the map's top left corner and (0.5, 0.5) the middle of that square."""

    def __init__(self, viewport: pygame.Rect, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.density = 1.0  # the screen's pixels to a point
        self._viewport = viewport.copy()
        self._scale = SCALES[0]
        # The map position in the middle of the viewport, unrounded so that zooming and resizing do not drift.
        self._x = self._y = 0.0
        self._origin = 0, 0
        self.fit()

    @property
    def viewport(self) -> pygame.Rect:
        """Return the rectangle of the window that the map is drawn in."""
        return self._viewport.copy()

    @viewport.setter
    def viewport(self, viewport: pygame.Rect) -> None:
        self._viewport = viewport.copy()
        self.centre_on(self._x, self._y)

    @property
    def scale(self) -> int:
        """Return the pixels to a square. Fitting and zooming choose one of SCALES, but any number can be set."""
        return self._scale

    @scale.setter
    def scale(self, scale: int) -> None:
        self._scale = scale
        self.centre_on(self._x, self._y)

    @property
    def origin(self) -> tuple[int, int]:
        """Return the pixel at the map's top left corner."""
        return self._origin

    def type_size(self, share: float, least: int, most: int) -> int:
        """Return a label's font size in pixels: `share` of a square, but from `least` to `most` points."""
        return int(min(max(self._scale * share, least * self.density), most * self.density))

    def fit(self) -> None:
        """Show the whole map as large as it fits, or the middle of one too big for the smallest scale."""
        room = self._viewport.inflate(-2 * FIT_MARGIN, -2 * FIT_MARGIN)
        most = min(room.width / self.columns, room.height / self.rows)
        self._scale = max((scale for scale in SCALES if scale <= most), default=SCALES[0])
        self.centre_on(self.columns / 2, self.rows / 2)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the map by so many pixels: positive `dx` moves it to the right."""
        self.centre_on(self._x - dx / self._scale, self._y - dy / self._scale)

    def zoom(self, steps: int, about: tuple[int, int]) -> None:
        """Zoom in, or out for negative steps, keeping what is under the pixel `about` in place."""
        across, down = about[0] - self._viewport.centerx, about[1] - self._viewport.centery
        x, y = self._x + across / self._scale, self._y + down / self._scale
        self._scale = SCALES[min(max(bisect_left(SCALES, self._scale) + steps, 0), len(SCALES) - 1)]
        self.centre_on(x - across / self._scale, y - down / self._scale)

    def centre_on(self, x: float, y: float) -> None:
        """Put this map position in the middle of the viewport, or as near as keeps some of the map on screen."""
        self._x = self._clamp_centre(x, self.columns, self._viewport.width)
        self._y = self._clamp_centre(y, self.rows, self._viewport.height)
        self._origin = (
            self._viewport.centerx - math.floor(self._x * self._scale + 0.5),
            self._viewport.centery - math.floor(self._y * self._scale + 0.5),
        )

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        """Convert a map position to a pixel."""
        left, top = self._origin
        return left + round(x * self._scale), top + round(y * self._scale)

    def to_map(self, pixel: tuple[float, float]) -> tuple[float, float]:
        """Convert a pixel to a map position, in squares."""
        left, top = self._origin
        return (pixel[0] - left) / self._scale, (pixel[1] - top) / self._scale

    def square_at(self, pixel: tuple[float, float]) -> Square | None:
        """Return the square under a pixel, or None if the pixel is off the map or outside the viewport."""
        x, y = self.to_map(pixel)
        if self._viewport.collidepoint(pixel) and 0 <= x < self.columns and 0 <= y < self.rows:
            return int(x), int(y)
        return None

    def rect(self, base: Base) -> pygame.Rect:
        """Return the pixels that a base covers."""
        return pygame.Rect(self.to_screen(base.x, base.y), (base.width * self._scale, base.height * self._scale))

    def _clamp_centre(self, middle: float, squares: int, pixels: int) -> float:
        """Limit one coordinate of the view's centre, so that some of the map always stays on screen."""
        kept = min(KEPT_IN_VIEW * self.density, squares * self._scale, pixels / 2)
        slack = (pixels / 2 - kept) / self._scale
        return min(max(middle, -slack), squares + slack)
