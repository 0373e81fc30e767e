"""Draws a see-through overlay on the map in tiles, which are painted from one small code for each square.

A tile is cached by the codes under it, so it is painted again only when those change, and equal tiles are shared.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import Square
from game.render.camera import Camera

Codes = NDArray[np.uint8]  # as [y, x]
# Takes the codes of some squares with a border of one square, and the scale. Paints all but the border.
TilePainter = Callable[[Codes, int], pygame.Surface]

_TILE = 160  # pixels
_TILES_KEPT = 360  # 37 MB

_tiles: OrderedDict[tuple[TilePainter, int, int, bytes], pygame.Surface] = OrderedDict()


def codes_of(columns: int, rows: int, groups: Iterable[tuple[int, Iterable[Square]]]) -> Codes:
    """Return an array with each group's code on its squares, later over earlier, and a border of one blank square."""
    codes = np.zeros((rows + 2, columns + 2), np.uint8)
    for code, squares in groups:
        xs, ys = np.array(list(squares), int).reshape(-1, 2).T
        on_map = (xs >= 0) & (xs < columns) & (ys >= 0) & (ys < rows)
        codes[ys[on_map] + 1, xs[on_map] + 1] = code
    return codes


def draw_tiled_overlay(
    surface: pygame.Surface, camera: Camera, codes: Codes, paint: TilePainter, corner: Square = (0, 0)
) -> None:
    """Draw the overlay for `codes`, which has a border of one square and inside that starts at `corner`.

    A tile whose codes are all 0 is not drawn.
    """
    scale, (left, top) = camera.scale, camera.to_screen(*corner)
    across = max(1, _TILE // scale)
    size = across * scale
    whole = pygame.Rect(0, 0, (codes.shape[1] - 2) * scale, (codes.shape[0] - 2) * scale)
    part = surface.get_clip().move(-left, -top).clip(whole)
    laid = []
    for row in range(part.top // size, (part.bottom - 1) // size + 1) if part else ():
        for column in range(part.left // size, (part.right - 1) // size + 1):
            under = codes[row * across : (row + 1) * across + 2, column * across : (column + 1) * across + 2]
            content = under.tobytes()
            if content.strip(b"\0"):
                key = paint, scale, len(under), content
                if key not in _tiles:
                    _tiles[key] = paint(under, scale)
                _tiles.move_to_end(key)
                laid.append((_tiles[key], (left + column * size, top + row * size)))
    surface.fblits(laid)
    # A large window may need several overlays, with more tiles than are usually kept.
    while len(_tiles) > max(_TILES_KEPT, 3 * surface.width * surface.height // _TILE**2):
        _tiles.popitem(last=False)
