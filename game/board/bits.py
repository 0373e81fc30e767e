"""Sets of squares as whole numbers, with one bit a square, row by row. They are quick to join, compare and store."""

from collections.abc import Iterable

import numpy as np

from game.board.base import Base, Square
from game.board.board import Board, Mask

Bits = int


def bits_of_mask(mask: Mask) -> Bits:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def mask_of_bits(board: Board, bits: Bits) -> Mask:
    size = board.width * board.height
    packed = np.frombuffer(bits.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").reshape(board.height, board.width).view(bool)


def bits_of_base(board: Board, base: Base) -> Bits:
    """Return the bit set of a base's squares. The base must lie wholly on the board."""
    x, y, width, height = base
    first_row = ((1 << width) - 1) << (y * board.width + x)
    return first_row if height == 1 else sum(first_row << (row * board.width) for row in range(height))


def bits_of_squares(board: Board, squares: Iterable[Square]) -> Bits:
    """Return the bit set of those of the squares that are on the board."""
    return sum(1 << y * board.width + x for x, y in set(squares) if (x, y) in board.map)


def with_neighbours(board: Board, bits: Bits) -> Bits:
    """Return the squares, and every square that touches one of them by a side or a corner."""
    first_column, everything = board.cached_for_map(_first_column), all_squares(board)
    wide = bits | (bits << 1) & ~first_column | (bits & ~first_column) >> 1
    return (wide | wide << board.width | wide >> board.width) & everything


def all_squares(board: Board) -> Bits:
    """Return the bit set of every square of the board."""
    return (1 << board.width * board.height) - 1


def _first_column(board: Board) -> Bits:
    """Return the first column's squares, and one more below it, where the last square's bit lands when shifted."""
    return bits_of_base(board, Base(0, 0, 1, board.height + 1))
