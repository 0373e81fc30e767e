"""Figures and items that are sent flying in a straight line, as by knockback or a fumble."""

from typing import NamedTuple

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import LOW_OBSTACLE
from game.board.scale import Metres
from game.board.steps import FLYING, step_metres
from game.engine.events import Moved
from game.engine.procedure import Procedure
from game.engine.state import F, State
from game.rules.common.room import in_the_way


class Pushed(NamedTuple):
    """How a push ended."""

    squares: int  # that the figure went
    collided: bool = False  # a wall, a low obstacle or higher ground stopped it
    levels_fallen: int = 0


def push(state: State[F], figure: F, source: Base, metres: Metres, *, over_edges: bool) -> Procedure[Pushed]:
    """Push the figure straight away from `source` until something stops it.

    With `over_edges` it goes onto any ground, and a drop ends the push. Without, it goes only where it could walk.
    """
    board, direction = state.board, figure.base.away_from(source)
    squares = board.squares_to_cover(metres) if direction != (0, 0) else 0
    for gone in range(squares):
        here, there = figure.base, figure.base.shifted(*direction)
        if not board.holds(there):
            return Pushed(gone)
        into_obstacle = any(board.map.symbol(at) == LOW_OBSTACLE and not here.covers(at) for at in there.squares())
        if into_obstacle or not step_metres(board, here, there, FLYING) or board.level(there) > board.level(here):
            return Pushed(gone, collided=True)
        if in_the_way(state, figure, there) or not (over_edges or step_metres(board, here, there)):
            return Pushed(gone)
        yield Moved(figure.name, there, forced=True)
        if over_edges and (levels := board.level(here) - board.level(there)):
            return Pushed(gone + 1, levels_fallen=levels)
    return Pushed(squares)


def where_item_lands(board: Board, start: Square, direction: Square, metres: Metres) -> Square:
    """Return the square where an item lands after flying so far in a direction. Walls stop it."""
    place = Base(*start)
    for _ in range(board.squares_to_cover(metres)):
        if step_metres(board, place, place.shifted(*direction), FLYING):
            place = place.shifted(*direction)
    return place.corner
