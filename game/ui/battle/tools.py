"""The rows of small buttons in the corner, for all that is not an answer."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.ui import theme
from game.ui.canvas import Canvas, Column, Spot, cut_bottom, cut_left
from game.ui.widgets import Button

_HEIGHT, _GAP = 25, 4


def draw_tools(canvas: Canvas, room: pygame.Rect, rows: Sequence[Sequence[Button]]) -> None:
    """Takes the room for them off the bottom of `room`."""
    gap = canvas.px(_GAP)
    cut_bottom(room, canvas.gap)
    for tools in reversed(rows):
        row = cut_bottom(room, canvas.px(_HEIGHT)).inflate(-2 * canvas.gap, 0)
        cut_bottom(room, gap)
        widths = [canvas.width_of(tool.label, theme.LABEL) for tool in tools]
        for number, tool in enumerate(tools):
            left = len(tools) - number
            spare = (row.width - gap * (left - 1) - sum(widths[number:])) // left
            _draw_tool(canvas, cut_left(row, widths[number] + spare), tool)
            cut_left(row, gap)
    cut_bottom(room, canvas.gap - gap)


def _draw_tool(canvas: Canvas, rect: pygame.Rect, tool: Button) -> None:
    is_lit = tool.is_on or (tool.action is not None and canvas.is_pointed_at(rect))
    fill = theme.LIT if is_lit else theme.RAISED if tool.action else theme.PANEL
    canvas.plate(rect, fill, theme.GOLD if is_lit else theme.EDGE)
    canvas.text(tool.label, rect, theme.LABEL, theme.TEXT if tool.action else theme.FAINT, "center")
    canvas.add(Spot(rect, tool.label, tool.action, partial(_describe, tool=tool)))


def _describe(column: Column, tool: Button) -> None:
    column.pair(tool.label, tool.key, theme.STRONG, theme.GOLD)
    column.paragraph(tool.gloss, theme.SMALL)
