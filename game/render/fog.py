"""Fog of war: the ground that a side sees, the ground that it remembers, and the ground that it has never seen."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import Base, Square
from game.board.board import Board, Mask
from game.board.map import SOLID
from game.board.sight import field_of_view
from game.engine.battle import Record
from game.engine.state import State
from game.render.camera import Camera
from game.render.mat.painter import BINDING_WIDTH
from game.render.sheets import Codes, lay

SEEN, REMEMBERED, UNKNOWN = range(3)

_MURK = (17, 16, 23)
_OPACITY = np.array((0, 138, 255), np.uint16)
_SAMPLES = 4  # to a square


class Fog:
    """One side's fog. Keep one for each side; with fog off, and once the battle is over, it draws nothing.

        fog = Fog(battle.scenario.start, side)
        fog.follow(battle.history, shown)   # before each frame: it costs nothing if nothing has happened
        fog.draw(surface, camera)           # over the ground and the marks on it, and under the figures

    It is worked out from the history alone, so a loaded save, an undo and a replay need nothing more.
    A side knows the ground where it may deploy from the start.
    """

    def __init__(self, start: State[Any], side: str) -> None:
        self.side, self._start = side, start
        self._followed: list[Record]
        self._codes: Codes | None  # None until they are asked for
        self._begin()

    def follow(self, history: Sequence[Record], shown: int | None = None) -> None:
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

    def draw(self, surface: pygame.Surface, camera: Camera, *others: "Fog") -> None:
        """With other sides' fogs, only what all of them see is clear, and only what all of them know is dim."""
        if self._is_down:
            codes = self._shown()
            for other in others:
                codes = np.maximum(codes, other._shown())
            clip, binding = surface.get_clip(), 2 * math.ceil(BINDING_WIDTH * camera.scale)
            surface.set_clip(camera.rect(Base(0, 0, camera.columns, camera.rows)).inflate(binding, binding).clip(clip))
            lay(surface, camera, codes, _paint, (-1, -1))
            surface.set_clip(clip)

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

    def _shown(self) -> Codes:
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


def _paint(codes: Codes, scale: int) -> pygame.Surface:
    size = (codes.shape[1] - 2) * scale, (codes.shape[0] - 2) * scale
    if codes.min() == UNKNOWN:
        plain = pygame.Surface(size, 0, 32)
        plain.fill(_MURK)
        return plain
    # Samples lie on the grid lines and between them. One on a line takes the clearer side, so that the blur
    # falls mostly on the darker, and a thin wall shows to whoever can see up to it.
    opacity = _OPACITY[codes]
    for _ in range(2):
        before, after = _sides(len(opacity))
        opacity = np.minimum(opacity[before], opacity[after]).T
    for _ in range(2):
        opacity = ((opacity[:-2] + opacity[1:-1] + opacity[2:]) // 3).T
    small = pygame.Surface(opacity.T.shape, pygame.SRCALPHA)
    small.fill(_MURK)
    pygame.surfarray.pixels_alpha(small)[:] = opacity.T
    return pygame.transform.smoothscale(small, size)


@cache
def _sides(squares: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The square before each sample and the square after it, from one sample outside the border to another."""
    samples = np.arange(_SAMPLES - 1, _SAMPLES * (squares - 1) + 2)
    return (samples - 1) // _SAMPLES, samples // _SAMPLES
