"""Guesses what lies just inside the fog, whose soft edge lets a little of the unseen squares show."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from game.board.map import TERRAIN
from game.render.painted_map.region import PerSquare
from game.render.painted_map.terrain import BARE, CORNERS, SIDES, character_codes, shifted
from game.view.ground import REMEMBERED, SEEN, UNKNOWN, Ground

_FLOORS = [ord(symbol) for symbol, terrain in TERRAIN.items() if terrain.surface or symbol == "."]


def ground_to_paint(ground: Ground) -> Ground:
    """Return the ground with each unseen square beside an explored one given that neighbour's floor and height.

    Otherwise a river would seem to end at the fog, and high ground to drop away there. Only what affects the painting
    is kept, so two results are equal when nothing needs painting again.
    """
    if not ground.sight:
        return ground
    map, symbols = ground.map, character_codes(ground.map.rows)
    source, is_floor, is_wall = squares_to_copy(ground), np.isin(symbols, _FLOORS), symbols == ord("#")
    guesses = np.where(is_floor | is_wall, symbols, np.uint8(ord(BARE))).take(source)
    rows = _text_rows(np.where(known_squares(ground), symbols, guesses))
    heights = map.heights and _text_rows(character_codes(map.heights).take(source))
    sight = ground.sight.replace(bytes([SEEN]), bytes([REMEMBERED])) if ground.picture_pieces else b""
    return structs.replace(ground, map=replace(map, rows=rows, heights=heights), sight=sight)


def known_squares(ground: Ground) -> PerSquare:
    """Return a mask of the squares that have been seen, on ground that is under fog."""
    return np.asarray(np.frombuffer(ground.sight, np.uint8).reshape(ground.map.height, -1) != UNKNOWN)


def squares_to_copy(ground: Ground) -> PerSquare:
    """Return the flat index of a known neighbour for each unseen square that has one, and its own for any other."""
    symbols, known = character_codes(ground.map.rows), known_squares(ground)
    own = np.arange(known.size).reshape(known.shape)
    # Floor is preferred to scenery, and both to a wall, since a wall beside seen floor would be known.
    rank = np.where(np.isin(symbols, _FLOORS), 6, np.where(symbols == ord("#"), 2, 4))
    offers = (rank * known.size + own) * known
    by_side, by_corner = (np.max([shifted(offers, *way, outside=0) for way in ways], 0) for ways in (SIDES, CORNERS))
    best = np.maximum(by_side + known.size * (by_side > 0), by_corner)
    return np.where(known | (best == 0), own, best % known.size)


def _text_rows(codes: PerSquare) -> tuple[str, ...]:
    """Return an array of ASCII codes as rows of text."""
    return tuple(row.tobytes().decode("ascii") for row in codes)
