"""Finds the room that a square is in, and describes any set of squares as rectangles."""

import numpy as np

from game.board.base import Base, Square
from game.board.bits import Bits, bits_of_mask, bits_of_squares, mask_of_bits, with_neighbours
from game.board.board import Board
from game.board.map import DoorState


def room_around(board: Board, square: Square) -> Bits:
    """Return the floor that can be walked to from a square without passing a door, and the solid squares round it.

    A square that is solid or off the map is in no room.
    """
    if square not in board.map or board.map.terrain(square).is_solid:
        return 0
    east, south = board.cached_for_map(_squares_open_to_east_and_south)
    room, before, row = bits_of_squares(board, [square]), 0, board.width
    while room != before:
        before = room
        room |= (room & east) << 1 | room >> 1 & east | (room & south) << row | room >> row & south
    return room | with_neighbours(board, room) & bits_of_mask(board.solid)


def _squares_open_to_east_and_south(board: Board) -> tuple[Bits, Bits]:
    """Return the squares from which one can step east, and those from which one can step south, with all doors shut."""
    all_shut: tuple[DoorState, ...] = tuple("shut" for _ in board.doors)
    closed = board.with_doors(all_shut).stops_feet
    east, south = ~closed[1::2, 2::2], ~closed[2::2, 1::2]
    east[:, -1] = south[-1] = False
    return bits_of_mask(east), bits_of_mask(south)


def as_rectangles(board: Board, squares: Bits) -> tuple[Base, ...]:
    """Return rectangles that cover exactly these squares, without overlapping."""
    found: list[Base] = []
    above: dict[tuple[int, int], int] = {}  # for each run of squares in the last row, its rectangle's place in `found`
    for y, row in enumerate(mask_of_bits(board, squares)):
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False)).tolist()
        runs = {}
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            runs[left, right] = number = above.get((left, right), len(found))
            if number == len(found):
                found.append(Base(left, y, right - left, 0))
            found[number] = found[number]._replace(height=found[number].height + 1)
        above = runs
    return tuple(found)
