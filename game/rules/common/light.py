"""How well a place is lit."""

from game.board.areas import lamplit_squares
from game.board.base import Base
from game.board.board import Board
from game.board.map import Light


def light_on(board: Board, place: Base) -> Light:
    """Return the light on the best lit square of a place."""
    light = board.map.light
    return light if light == "lit" or board.cached(lamplit_squares).isdisjoint(place.squares()) else "lit"
