"""Where a computer player goes to look for the enemy, when it sees none that it can get at."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.board.base import Base
from game.board.bits import mask_of_bits
from game.board.board import Board, Mask
from game.board.exploration import Exploration
from game.board.fields import FAR, metres_from
from game.board.steps import Going
from game.engine.state import Piece, State

_UNEXPLORED = 12  # unexplored ground is as interesting as ground that was last seen so many rounds ago
_ENEMY_GROUND = 4  # how many times more interesting the ground is that an enemy starts on, or must get to
_SURROUNDINGS = 2  # squares round a place that count towards its interest, so that a nook draws nobody
_NEARBY = 30  # metres at which a place is half as attractive as one at hand


def places_to_look(view: State[Any], mover: Piece, board: Board, goings: Sequence[Going]) -> Iterator[Base]:
    """Yield places to search for the enemy, the best first. `board` is the view's board with its doors open."""
    yield from (orders.exit for side, orders in view.terms.sides.items() if orders.exit and side != mover.side)
    if view.viewer_ground:
        interest = _interest_by_square(view, mover.side, view.viewer_ground)
        for going in goings:
            if place := _most_attractive_square(interest, metres_from(board, mover.base, going)):
                yield place
    yield from _landmarks(view)


def _landmarks(view: State[Any]) -> Iterator[Base]:
    """Yield places spread over the map. They change every third round, and all sides share them, so as to meet."""
    board, first = view.board, view.round // 3
    for number in range(first, first + 3):
        x, y = int((0.5 + number * 0.618) % 1 * board.width), int((0.5 + number * 0.382 * 0.618) % 1 * board.height)
        yield board.clipped(Base(x, y).grown(1))


def _interest_by_square(view: State[Any], side: str, ground: Exploration) -> NDArray[np.float64]:
    """Rate each square by how long the side has not seen it, and by how likely an enemy is to be or come there."""
    board = view.board
    rounds = np.where(mask_of_bits(board, ground.explored), _UNEXPLORED - 2.0, _UNEXPLORED)
    for round, seen in list(enumerate(ground.by_round))[2 - _UNEXPLORED :]:
        rounds[mask_of_bits(board, seen)] = min(view.round - round, _UNEXPLORED - 2)
    rounds[mask_of_bits(board, ground.in_view)] = 0
    for enemy, orders in view.terms.sides.items():
        for zone in filter(None, (orders.deploy, orders.hold) if enemy != side else ()):
            x, y, width, height = board.clipped(zone)
            rounds[y : y + height, x : x + width] *= _ENEMY_GROUND
    landmark = next(_landmarks(view)).centre
    rows, columns = np.ogrid[: board.height, : board.width]
    remoteness = np.hypot(columns - landmark[0], rows - landmark[1]) / max(board.width, board.height)
    interest: NDArray[np.float64] = rounds / (1 + 4 * remoteness)
    return interest


def _most_attractive_square(interest: NDArray[np.float64], metres: NDArray[Any]) -> Base | None:
    """Return the reachable square with the most interest around it for its distance, or None if none has any."""
    reachable: Mask = metres < FAR
    interest = interest * reachable
    side = 2 * _SURROUNDINGS + 1
    sums = np.pad(interest, (_SURROUNDINGS + 1, _SURROUNDINGS)).cumsum(0).cumsum(1)
    around = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
    attraction = np.round(around, 6) * (interest > 0) * (metres > 0) / (metres + _NEARBY)
    y, x = np.unravel_index(attraction.argmax(), attraction.shape)
    return Base(int(x), int(y)) if attraction[y, x] else None
