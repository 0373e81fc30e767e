"""Checking a scenario: its warnings, and overlays that answer a GM's questions about the ground."""

from functools import partial
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import LARGEST_BASE, Base
from game.board.board import Board, running_count
from game.board.sight import field_of_view
from game.render.overlays import BANDS, GOLD, LANE, Shading
from game.render.shapes import INK, Point
from game.scenario.warnings import Concern
from game.ui import theme
from game.ui.canvas import Column, Spot
from game.ui.controls import buttons, heading, remark, stepper
from game.ui.editor.context import EditorContext
from game.ui.editor.map_preview import draw_box, tint
from game.ui.editor.panel import Panel
from game.ui.widgets import Button

SIGHT, ROOM, CHARGE = "Seen from here", "Where a base fits", "Where it can charge from"
_OVERLAYS = {
    SIGHT: ("V", "Point at a square or a figure. What it cannot see is dark."),
    ROOM: ("B", "A base of this size can cover the pale squares. Click a figure to take its size."),
    CHARGE: ("C", "Click a figure. From the gold squares it could charge an enemy."),
}
_UNSEEN = Shading(INK, 0.62, is_edged=False)


class TrialPanel(Panel):
    name = "Check"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._overlay, self._width, self._height = "", 2, 2
        self._known: tuple[object, NDArray[Any]] | None = None
        self._board = Board(context.map)

    @property
    def hint(self) -> str:
        return _OVERLAYS[self._overlay][1] if self._overlay else "Click a warning to go to it, or choose an overlay."

    def keys(self) -> list[Button]:
        return [
            Button(name, partial(self._switch, name), key, is_on=name == self._overlay)
            for name, (key, _) in _OVERLAYS.items()
        ]

    def _switch(self, overlay: str) -> None:
        self._overlay = "" if overlay == self._overlay else overlay

    def cancel(self) -> bool:
        had_overlay, self._overlay = bool(self._overlay), ""
        return had_overlay

    def draw(self, column: Column) -> None:
        canvas, context = column.canvas, self.context
        heading(column, "Overlays")
        for button in self.keys():
            buttons(column, button)
        if self._overlay == ROOM:
            for label, name in ("Base width", "_width"), ("Base length", "_height"):
                stepper(column, label, getattr(self, name), range(1, LARGEST_BASE + 1), partial(setattr, self, name))
        if self._overlay == CHARGE and not context.scenario:
            remark(column, "Charges can be shown once the faults below are mended.")
        heading(column, "Warnings")
        if context.review and not context.review.concerns:
            column.paragraph("None. It is ready to play.", colour=theme.GOOD)
        for concern in context.review.concerns if context.review else ():
            text = column.marked_paragraph(concern.text, theme.GRAVE if concern.is_fault else theme.GOLD)
            canvas.add(Spot(text, concern.text, partial(self._go_to, concern)))
            column.skip(8)

    def _go_to(self, concern: Concern) -> None:
        if concern.at:
            self.context.camera.centre_on(*concern.at.centre)
            stand = self.context.stand_at(concern.at.corner)
            self.context.chosen = stand.name if stand else None

    def release(self, start: Point, end: Point) -> None:
        stand = self.context.stand_at(self.square(end))
        self.context.chosen = stand.name if stand else None
        if stand:
            self._width, self._height = stand.base[2:]

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        context, camera = self.context, self.context.camera
        if self._board.map is not context.map:
            self._board = Board(context.map)
        board = self._board
        if self._overlay == SIGHT and point and self.is_on_map(point):
            stand = context.stand_at(self.square(point))
            eye = board.clipped(stand.base if stand else Base(*self.square(point)))
            tint(surface, camera, ~field_of_view(board, [eye]), _UNSEEN)
            draw_box(surface, camera.rect(eye), GOLD)
        elif self._overlay == ROOM:
            tint(surface, camera, board.remembered(_room, self._width, self._height), BANDS[0])
        elif self._overlay == CHARGE and (scenario := context.scenario) and context.chosen in scenario.start.figures:
            about = context.review, context.chosen
            if not self._known or self._known[0] != about:
                mask = np.zeros((board.height, board.width), bool)
                for x, y in scenario.rules.display.charge_origins(scenario.start, str(context.chosen)):
                    mask[y, x] = True
                self._known = about, mask
            tint(surface, camera, self._known[1], LANE)


def _room(board: Board, width: int, height: int) -> NDArray[np.bool_]:
    """The squares that the base can cover, lying either way."""
    count, covered = running_count(board.stops_feet), np.zeros((board.height, board.width), bool)
    for across, down in {(width, height), (height, width)}:
        top, left = 2 * np.arange(board.height - down + 1)[:, None] + 1, 2 * np.arange(board.width - across + 1) + 1
        bottom, right = top + 2 * down - 1, left + 2 * across - 1
        fits = count[bottom, right] - count[top, right] == count[bottom, left] - count[top, left]
        for x, y in Base(0, 0, across, down).squares():
            covered[y : y + fits.shape[0], x : x + fits.shape[1]] |= fits
    return covered
