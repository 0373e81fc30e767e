"""How far off a thing is, and the squares that a figure can strike or shoot at."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from game.board.base import METRES_PER_SQUARE, Base, Square
from game.board.board import Board, Mask
from game.board.sight import field_of_view, in_sight
from game.engine.display import ThreatKind
from game.engine.state import Piece, State


def metres_between(one: Base, other: Base) -> int:
    return one.distance(other) * METRES_PER_SQUARE


def can_touch(state: State[Any], here: Base, there: Base, squares: int) -> bool:
    """A blow needs sight, passes over figures, and reaches across one level."""
    board = state.board
    return (
        here.distance(there) <= squares
        and in_sight(board, here, there)
        and (not board.map.heights or abs(board.level(here) - board.level(there)) <= 1)
    )


def within_reach(view: State[Any], figure: Piece, squares: int) -> list[Square]:
    near = view.board.clipped(figure.base.grown(squares)).squares() if not figure.out else []
    return [at for at in near if not figure.base.covers(at) and can_touch(view, figure.base, Base(*at), squares)]


def threat_map(
    view: State[Any],
    side: str,
    struck: Iterable[Square],
    charged: Iterable[Square],
    shooters: Iterable[tuple[Base, int]],
) -> dict[ThreatKind, frozenset[Square]]:
    """The threatened squares that one of the side could stand on. Each shooter comes with its range in squares."""
    board = view.board
    shot = np.zeros_like(board.metres, dtype=bool)
    for base, squares in shooters:
        shot |= _seen_from(board, base, squares, shot)
    taken = {at for one in view.fighters() if one.side != side for at in one.base.squares()}
    found: dict[ThreatKind, set[Square]] = {
        "strike": set(struck),
        "charge": set(charged),
        "shoot": {(x, y) for y, x in np.argwhere(shot).tolist()},
    }
    return {kind: frozenset(at for at in squares - taken if board.metres[at[::-1]]) for kind, squares in found.items()}


def _seen_from(board: Board, base: Base, squares: int, known: Mask) -> Mask:
    """A field of view settles most squares at once. Along its edges, where ties matter, the rules' own sight does."""
    seen = field_of_view(board, [base])
    x, y, width, height = board.clipped(base.grown(squares))
    in_range = np.zeros_like(known)
    in_range[y : y + height, x : x + width] = True
    around = np.pad(seen, 1, mode="edge")
    beside = (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:])
    doubtful = np.any([one != seen for one in beside], axis=0) & in_range & ~known & (board.metres > 0)
    for y, x in np.argwhere(doubtful).tolist():
        seen[y, x] = in_sight(board, base, Base(x, y))
    return seen & in_range
