"""Eight buttons in a ring, to set which way a figure faces."""

from collections.abc import Callable
from functools import partial

from game.board.base import DIRECTIONS
from game.engine.display import COMPASS
from game.render.facing import DEGREES
from game.ui import theme
from game.ui.canvas import Column, Spot
from game.ui.controls import ROW, take_tile_grid
from game.ui.widgets import Button, chevron, text_tip


def draw_compass(column: Column, facing: int | None, choose: Callable[[str | None], object]) -> None:
    """Draw a button for each of the eight facings, and one in the middle that leaves the facing to the rules."""
    canvas = column.canvas
    rects = [rect.inflate(-canvas.px(4), -canvas.px(4)) for rect in take_tile_grid(column, 9, 3, ROW)]
    unset = text_tip("The rules choose which way it faces.")
    Button("Auto", partial(choose, None), tip=unset, is_on=facing is None).draw(canvas, rects[4])
    for way, (dx, dy) in enumerate(DIRECTIONS):
        rect, face = rects[4 + dx + 3 * dy], partial(choose, COMPASS[way])
        Button("", face, is_on=way == facing).draw(canvas, rect)
        colour = theme.GOLD if way == facing else theme.TEXT
        canvas.stamp(chevron(canvas.px(13), 180 + DEGREES * way, colour), rect.center)
        canvas.add(Spot(rect, f"Face {COMPASS[way]}", face, text_tip(COMPASS[way].capitalize())))
