"""How well a place is lit."""

from game.board.areas import circle
from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import Light


def light_on(board: Board, place: Base) -> Light:
    """By the best lit of its squares."""
    light = board.map.light
    return light if light == "lit" or board.remembered(_lamplit).isdisjoint(place.squares()) else "lit"


def _lamplit(board: Board) -> frozenset[Square]:
    return frozenset(square for lamp in board.map.lamps for square in circle(board, lamp.at, lamp.metres))
