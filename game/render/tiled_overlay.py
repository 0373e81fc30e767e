"""Lays a see-through sheet over the map, painted in pieces from one small number a square.

A piece is known by the numbers under it, so it is painted again only when those change, and like pieces are shared.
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
Paint = Callable[[Codes, int], pygame.Surface]

_PIECE = 160  # pixels
_PIECES_KEPT = 360  # 37 MB

_pieces: OrderedDict[tuple[Paint, int, int, bytes], pygame.Surface] = OrderedDict()


def codes_of(columns: int, rows: int, groups: Iterable[tuple[int, Iterable[Square]]]) -> Codes:
    """Each group's code on its squares, the later over the earlier, with a blank border round the map."""
    codes = np.zeros((rows + 2, columns + 2), np.uint8)
    for code, squares in groups:
        xs, ys = np.array(list(squares), int).reshape(-1, 2).T
        on_map = (xs >= 0) & (xs < columns) & (ys >= 0) & (ys < rows)
        codes[ys[on_map] + 1, xs[on_map] + 1] = code
    return codes


def lay(surface: pygame.Surface, camera: Camera, codes: Codes, paint: Paint, corner: Square = (0, 0)) -> None:
    """`codes` has a border of one square, inside which it starts at `corner`. Where all are 0, nothing is drawn."""
    scale, (left, top) = camera.scale, camera.to_screen(*corner)
    across = max(1, _PIECE // scale)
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
                if key not in _pieces:
                    _pieces[key] = paint(under, scale)
                _pieces.move_to_end(key)
                laid.append((_pieces[key], (left + column * size, top + row * size)))
    surface.fblits(laid)
    # A large window may need several sheets of more pieces than are usually kept.
    while len(_pieces) > max(_PIECES_KEPT, 3 * surface.width * surface.height // _PIECE**2):
        _pieces.popitem(last=False)
