"""The squares that enemies threaten, and the open ground on which area templates are laid out."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Generic

import numpy as np

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import Map
from game.board.scale import Metres
from game.board.sight import field_of_view, in_sight
from game.engine.display import ThreatKind
from game.engine.state import F, Piece, State
from game.rules.common.reach import squares_in_reach


class ThreatMap(Generic[F]):
    """Collects the squares where a side's `enemies` could attack. A ruleset adds what each of them can do."""

    def __init__(self, view: State[F], side: str) -> None:
        self.enemies = [one for one in view.fighters() if one.side != side]
        self.struck: set[Square] = set()
        self.charged: set[Square] = set()
        self._view = view
        self._struck_after_moving: set[Square] = set()
        self._shot = np.zeros_like(view.board.solid)

    def add_strikes(self, enemy: Piece, reach: int) -> None:
        """Add the squares that the enemy can strike from where it stands."""
        self.struck.update(squares_in_reach(self._view, enemy, reach))

    def add_strikes_after_moving(self, enemy: Piece, reach: int, places: Iterable[Base]) -> None:
        """Add the squares that the enemy could strike after moving to any of these places. They count as charges."""
        moved = copy(enemy)
        for place in places:
            if not self._struck_after_moving.issuperset(place.grown(reach).squares()):
                moved.base = place
                self._struck_after_moving.update(squares_in_reach(self._view, moved, reach))

    def add_shots(self, enemy: Piece, squares: int) -> None:
        """Add the squares that the enemy can see within a range of so many squares."""
        # A field of view settles most squares at once. Along its edges, where ties matter, the rules' own sight does.
        board = self._view.board
        seen = field_of_view(board, [enemy.base])
        x, y, width, height = board.clipped(enemy.base.grown(squares))
        in_range = np.zeros_like(self._shot)
        in_range[y : y + height, x : x + width] = True
        around = np.pad(seen, 1, mode="edge")
        beside = (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:])
        doubtful = np.any([one != seen for one in beside], axis=0) & in_range & ~self._shot & ~board.solid
        for y, x in np.argwhere(doubtful).tolist():
            seen[y, x] = in_sight(board, enemy.base, Base(x, y))
        self._shot |= seen & in_range

    def by_kind(self) -> dict[ThreatKind, frozenset[Square]]:
        """Return the threatened squares that a figure of the side could stand on, for each kind of attack."""
        taken, solid = {at for one in self.enemies for at in one.base.squares()}, self._view.board.solid
        found: dict[ThreatKind, set[Square]] = {
            "strike": self.struck,
            "charge": self.charged | (self._struck_after_moving - self.struck),
            "shoot": {(x, y) for y, x in np.argwhere(self._shot).tolist()},
        }
        return {kind: frozenset(at for at in squares - taken if not solid[at[::-1]]) for kind, squares in found.items()}


def area_on_open_ground(
    metres: Metres, area: Callable[[Board, Square], Iterable[Square]], *, square: Metres
) -> tuple[Square, ...]:
    """Return the squares that `area` covers on an empty board, relative to its origin.

    `metres` bounds its radius, and `square` is the size of the board's squares.
    """
    half = int(metres // square) + 1
    board = Board(Map(("." * (2 * half + 1),) * (2 * half + 1), square=square))
    return tuple((x - half, y - half) for x, y in area(board, (half, half)))
