"""The ground that a side sees, remembers, or has never seen. It needs no pygame, so text play can use it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.board.base import Base, Square
from game.board.board import Board, Mask
from game.board.map import SOLID
from game.board.sight import field_of_view
from game.engine.battle import HistoryEntry
from game.engine.state import State

SEEN, REMEMBERED, UNKNOWN = range(3)


class Explored:
    """It is worked out from the history alone, so a loaded save, an undo and a replay need nothing more.

    A side knows the ground where it may deploy from the start. With fog off, and once the battle is over, it sees all.
    """

    def __init__(self, start: State[Any], side: str) -> None:
        self.side, self._start = side, start
        self._followed: list[HistoryEntry]
        self._codes: NDArray[np.uint8] | None  # None until they are asked for
        self._begin()

    def follow(self, history: Sequence[HistoryEntry], shown: int | None = None) -> None:
        """Come to the moment after the first `shown` records, or after all of them. It may be an earlier one."""
        if not self._start.terms.fog:
            return
        records = list(history[:shown])
        if records[: len(self._followed)] != self._followed:
            self._begin()
        for record in records[len(self._followed) :]:
            record.event.apply(self._state)
            self._codes = None
            if record.event.changes_sight and record.is_known_to(self.side):
                self._look()
        if self._codes is None:
            self._look()
        self._followed = records

    def sees(self, square: Square) -> bool:
        """Whether the square is in sight now."""
        return self._code_at(square) == SEEN

    def knows(self, square: Square) -> bool:
        """Whether the square is in sight, or remembered."""
        return self._code_at(square) != UNKNOWN

    @property
    def _is_down(self) -> bool:
        return self._state.terms.fog and not self._state.outcome

    def _begin(self) -> None:
        self._state, board = self._start.copy(), self._start.board
        self._followed, self._codes = [], None
        self._eyes: tuple[Board, set[Base]] = board, set()
        self._remembered = np.zeros((board.height, board.width), bool)
        if zone := self._start.terms.sides[self.side].deploy:
            x, y, width, height = board.clipped(zone)
            self._remembered[y : y + height, x : x + width] = True
        if self._is_down:
            self._look()

    def _look(self) -> None:
        board, figures = self._state.board, self._state.figures.values()
        eyes = {figure.base for figure in figures if figure.side == self.side and not figure.out}
        new = eyes - self._eyes[1] if board is self._eyes[0] else eyes
        if new:
            self._remembered |= field_of_view(board, new)
        self._eyes = board, eyes

    def _code_at(self, square: Square) -> int:
        if square not in self._state.board.map:
            return UNKNOWN
        return int(self._shown()[square[1] + 2, square[0] + 2]) if self._is_down else SEEN

    def _shown(self) -> NDArray[np.uint8]:
        """SEEN, REMEMBERED or UNKNOWN for each square, with a border of two, of which one covers the mat's binding."""
        if self._codes is None:
            state = self._state
            seen = field_of_view(*self._eyes)
            for figure in state.figures.values():
                # The whole of a big enemy shows when any of it does.
                if figure.on_board and not figure.out and state.sees(self.side, figure.name):
                    x, y, width, height = figure.base
                    seen[y : y + height, x : x + width] = True
            known = _with_walls(state.board, seen | self._remembered)
            codes = np.where(_with_walls(state.board, seen), SEEN, np.where(known, REMEMBERED, UNKNOWN))
            self._codes = np.pad(codes.astype(np.uint8), 2, "edge")
        return self._codes


def _with_walls(board: Board, ground: Mask) -> Mask:
    """The ground, and each wall, tree or rock that touches it."""
    wide = np.pad(ground, 1)
    wide = wide[:-2] | wide[1:-1] | wide[2:]
    touched: Mask = (wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]) & (board.metres == SOLID)
    return ground | touched
