"""Draws where the enemy could strike, charge or shoot, as crossed swords, chevrons and gunsights."""

from collections.abc import Iterable, Mapping

import numpy as np
import pygame

from game.board.base import Square
from game.engine.display import ThreatKind
from game.render.camera import Camera
from game.render.shapes import INK, svg_colour, svg_picture
from game.render.sides import Colour, mixed
from game.render.tiled_overlay import Codes, codes_of, draw_tiled_overlay

KINDS: tuple[ThreatKind, ...] = ("shoot", "charge", "strike")
_COLOURS: dict[ThreatKind, Colour] = {"shoot": (255, 226, 170), "charge": (255, 160, 70), "strike": (255, 84, 66)}
_WASH: dict[ThreatKind, float] = {"shoot": 0.1, "charge": 0.2, "strike": 0.4}
_MARKS: dict[ThreatKind, str] = {
    "shoot": "M7.8 10a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0M10 6.2V7.8M10 12.2V13.8M6.2 10H7.8M12.2 10H13.8",
    "charge": "M6.5 10 10 6.8 13.5 10M6.5 13.6 10 10.4 13.5 13.6",
    "strike": "M5 5 15 15M15 5 5 15M11.4 14.8 14.8 11.4M5.2 11.4 8.6 14.8",
}


class Threats:
    """Draws the threats to each square, of which only the worst shows. Make a new one when the position changes."""

    def __init__(self, squares: Mapping[ThreatKind, Iterable[Square]]) -> None:
        self._groups = [(code, list(squares.get(kind, ()))) for code, kind in enumerate(KINDS, 1)]
        self._codes: Codes | None = None

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        if self._codes is None:
            self._codes = codes_of(camera.columns, camera.rows, self._groups)
        draw_tiled_overlay(surface, camera, self._codes, _paint_tile)


def swatch(kind: ThreatKind, size: int) -> pygame.Surface:
    """Return a picture of one threatened square, for the map or for a legend."""
    colour = svg_colour(_COLOURS[kind])
    line = 0.7 + 10 / size
    strength = 0.6 + _WASH[kind]
    marks = "".join(
        f'<path d="{_MARKS[kind]}" fill="none" stroke="{ink}" stroke-width="{width}" opacity="{opacity}"'
        ' stroke-linecap="round"/>'
        for ink, width, opacity in (
            (svg_colour(INK), line + 1, 0.65 * strength),
            (svg_colour(mixed(_COLOURS[kind], (255, 255, 255), 0.6)), line, strength),
        )
    )
    wash = f'<rect width="20" height="20" fill="{colour}" opacity="{_WASH[kind]}"/>'
    return svg_picture(f'<g transform="scale({size / 20})">{wash}{marks}</g>', (size, size))


def _paint_tile(codes: Codes, scale: int) -> pygame.Surface:
    """Return one tile of threats, with a line round each kind's area."""
    inner = codes[1:-1, 1:-1]
    tile = pygame.Surface((inner.shape[1] * scale, inner.shape[0] * scale), pygame.SRCALPHA)
    width = 1 + scale // 32
    edges = (
        (codes[:-2, 1:-1], pygame.Rect(0, 0, scale, width)),
        (codes[2:, 1:-1], pygame.Rect(0, scale - width, scale, width)),
        (codes[1:-1, :-2], pygame.Rect(0, 0, width, scale)),
        (codes[1:-1, 2:], pygame.Rect(scale - width, 0, width, scale)),
    )
    for code, kind in enumerate(KINDS, 1):
        image, here = swatch(kind, scale), inner == code
        tile.fblits([(image, (x, y)) for y, x in (np.argwhere(here) * scale).tolist()], pygame.BLEND_RGBA_MAX)
        for beyond, line in edges:
            for y, x in (np.argwhere(here & (beyond < code)) * scale).tolist():
                tile.fill((*_COLOURS[kind], 130 + 40 * code), line.move(x, y))
    return tile
