"""The Check tab: the scenario's warnings, and overlays that show sight, room for a base and charges."""

from functools import partial
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.base import LARGEST_BASE, Base
from game.board.board import Board, summed_area_table
from game.board.sight import field_of_view
from game.render.overlays import BANDS, GOLD, LANE, Shading
from game.render.shapes import INK, Point
from game.scenario.warnings import ScenarioWarning
from game.ui import theme
from game.ui.canvas import Column, Spot
from game.ui.controls import draw_buttons, draw_heading, draw_remark, draw_stepper
from game.ui.editor.context import EditorContext
from game.ui.editor.map_preview import draw_outline, shade_mask
from game.ui.editor.tabs.base import EditorTab
from game.ui.widgets import Button

SIGHT, BASE_FITS, CHARGE = "Seen from here", "Where a base fits", "Where it can charge from"
_OVERLAYS = {
    SIGHT: ("V", "Point at a square or a figure. What it cannot see is dark."),
    BASE_FITS: ("B", "A base of this size can cover the pale squares. Click a figure to take its size."),
    CHARGE: ("C", "Click a figure. From the gold squares it could charge an enemy."),
}
_BASE_SIDES = range(1, LARGEST_BASE + 1)
_UNSEEN = Shading(INK, 0.62, is_edged=False)


class CheckTab(EditorTab):
    name = "Check"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._overlay, self._width, self._height = "", 2, 2
        self._cached_charges: tuple[object, NDArray[Any]] | None = None
        self._board = Board(context.map)

    @property
    def status_hint(self) -> str:
        return _OVERLAYS[self._overlay][1] if self._overlay else "Click a warning to go to it, or choose an overlay."

    def shortcut_buttons(self) -> list[Button]:
        return [
            Button(name, partial(self._toggle_overlay, name), key, is_on=name == self._overlay)
            for name, (key, _) in _OVERLAYS.items()
        ]

    def _toggle_overlay(self, overlay: str) -> None:
        self._overlay = "" if overlay == self._overlay else overlay

    def cancel_action(self) -> bool:
        had_overlay, self._overlay = bool(self._overlay), ""
        return had_overlay

    def draw_controls(self, column: Column) -> None:
        canvas, context = column.canvas, self.context
        draw_heading(column, "Overlays")
        for button in self.shortcut_buttons():
            draw_buttons(column, button)
        if self._overlay == BASE_FITS:
            for label, name in ("Base width", "_width"), ("Base length", "_height"):
                draw_stepper(column, label, getattr(self, name), _BASE_SIDES, partial(setattr, self, name))
        if self._overlay == CHARGE and not context.scenario:
            draw_remark(column, "Charges can be shown once the faults below are mended.")
        draw_heading(column, "Warnings")
        if context.last_check and not context.last_check.concerns:
            column.paragraph("None. It is ready to play.", colour=theme.GOOD)
        for warning in context.last_check.concerns if context.last_check else ():
            text = column.marked_paragraph(warning.text, theme.GRAVE if warning.is_fault else theme.GOLD)
            canvas.add(Spot(text, warning.text, partial(self._go_to_warning, warning)))
            column.skip(8)

    def _go_to_warning(self, warning: ScenarioWarning) -> None:
        """Centre the map on a warning's place, and select the figure there."""
        if warning.at:
            self.context.camera.centre_on(*warning.at.centre)
            figure = self.context.figure_at(warning.at.corner)
            self.context.chosen = figure.name if figure else None

    def on_release(self, start: Point, end: Point) -> None:
        """Select the figure that was clicked, and use its size for the overlay of where a base fits."""
        figure = self.context.figure_at(self.nearest_square(end))
        self.context.chosen = figure.name if figure else None
        if figure:
            self._width, self._height = figure.base[2:]

    def draw_on_map(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        """Shade the chosen overlay: what is out of sight, where a base fits, or where charges can start."""
        context, camera = self.context, self.context.camera
        if self._board.map is not context.map:
            self._board = Board(context.map)
        board = self._board
        if self._overlay == SIGHT and point and self.is_on_map(point):
            figure = context.figure_at(self.nearest_square(point))
            eye = board.clipped(figure.base if figure else Base(*self.nearest_square(point)))
            shade_mask(surface, camera, ~field_of_view(board, [eye]), _UNSEEN)
            draw_outline(surface, camera.rect(eye), GOLD)
        elif self._overlay == BASE_FITS:
            shade_mask(surface, camera, board.cached(_squares_base_can_cover, self._width, self._height), BANDS[0])
        elif self._overlay == CHARGE and (scenario := context.scenario) and context.chosen in scenario.start.figures:
            about = context.last_check, context.chosen
            if not self._cached_charges or self._cached_charges[0] != about:
                mask = np.zeros((board.height, board.width), bool)
                for x, y in scenario.rules.display.charge_origins(scenario.start, str(context.chosen)):
                    mask[y, x] = True
                self._cached_charges = about, mask
            shade_mask(surface, camera, self._cached_charges[1], LANE)


def _squares_base_can_cover(board: Board, width: int, height: int) -> NDArray[np.bool_]:
    """Return a mask of the squares that a base of this size can cover, lying either way."""
    count, covered = summed_area_table(board.stops_feet), np.zeros((board.height, board.width), bool)
    for across, down in {(width, height), (height, width)}:
        top, left = 2 * np.arange(board.height - down + 1)[:, None] + 1, 2 * np.arange(board.width - across + 1) + 1
        bottom, right = top + 2 * down - 1, left + 2 * across - 1
        fits = count[bottom, right] - count[top, right] == count[bottom, left] - count[top, left]
        for x, y in Base(0, 0, across, down).squares():
            covered[y : y + fits.shape[0], x : x + fits.shape[1]] |= fits
    return covered
