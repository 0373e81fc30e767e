"""Works out the ground as some sides know it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.engine.fog import explored, in_view
from game.engine.state import State
from game.view.ground import REMEMBERED, SEEN, UNKNOWN, Ground


def door_numbers(view: State[Any]) -> list[int]:
    """Return the true number of each door in the `Ground` of this view, in order."""
    return list(range(len(view.board.doors)))


def ground_of(state: State[Any], sides: Sequence[str]) -> Ground:
    """Return the ground as all of these sides know it. With no sides, it is the whole truth."""
    board, sight = state.told_to(*sides).board, b""
    if sides and state.terms.fog and not state.outcome:
        codes = np.where(in_view(state, *sides), SEEN, np.where(explored(state, *sides), REMEMBERED, UNKNOWN))
        sight = codes.astype(np.uint8).tobytes()
    return Ground(state.board.map, board.doors, sight)
