"""The controls of a side panel, each drawn on the next row of a column: buttons, toggles, steppers and tiles."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pygame

from game.schema.keys import Key
from game.ui import theme
from game.ui.canvas import Action, Canvas, Column, Spot, cut_left, cut_right
from game.ui.widgets import Button, choice_buttons, draw_buttons_across, text_tip

ROW = 28  # the height of a row of controls
TIMES = "\N{MULTIPLICATION SIGN}"


def draw_heading(column: Column, text: str) -> None:
    column.skip(4)
    column.caption(text)
    column.skip(2)


def draw_remark(column: Column, text: str) -> None:
    """Draw a paragraph in small, dim text."""
    column.paragraph(text, theme.SMALL, theme.QUIET)
    column.skip(4)


def draw_buttons(column: Column, *all_of: Button) -> None:
    """Draw the buttons in as few rows as hold them, with the rows evenly filled."""
    canvas = column.canvas
    for count in range(1, len(all_of) + 1):
        each = math.ceil(len(all_of) / count)
        rows = [all_of[first : first + each] for first in range(0, len(all_of), each)]
        if all(sum(one.width(canvas) + canvas.gap for one in row) - canvas.gap <= column.width for row in rows):
            break
    for row in rows if all_of else ():
        draw_buttons_across(canvas, column.take(canvas.px(ROW)), row)
        column.skip(5)


def draw_choice(
    column: Column, values: Mapping[str, Any] | Sequence[str], value: Any, choose: Callable[[Any], object]
) -> None:
    """Draw a button for each value, with the current one lit. A mapping gives the values by their labels."""
    named = values if isinstance(values, Mapping) else {one.capitalize(): one for one in values}
    draw_buttons(column, *choice_buttons(named, value, choose))


def draw_label(column: Column, label: str, width: int, hint: str = "") -> pygame.Rect:
    """Draw a label on a new row, and return a rectangle of this width at the right of it for a control."""
    canvas = column.canvas
    row = column.take(canvas.px(ROW - 2))
    column.skip(5)
    room = cut_right(row, canvas.px(width))
    canvas.text(label, row)
    canvas.add(Spot(row, tip=text_tip(hint)))
    return room


def draw_toggle(column: Column, label: str, is_on: bool, choose: Callable[[bool], object], hint: str = "") -> None:
    """Draw a label and a Yes or No button."""
    room, flip = draw_label(column, label, 56, hint), partial(choose, not is_on)
    Button("Yes" if is_on else "No", flip, is_on=is_on).draw(column.canvas, room)
    column.canvas.add(Spot(room, label, flip))


def draw_stepper(
    column: Column, label: str, value: int, values: range, choose: Callable[[int], object], shown: str = ""
) -> None:
    """Draw a label and a number between minus and plus buttons. `shown` replaces the number's text."""
    canvas, room = column.canvas, draw_label(column, label, 116)

    def step(by: float) -> None:
        """Choose the value that is this many steps away, staying within the range."""
        choose(min(max(value + round(by) * values.step, values[0]), values[-1]))

    for sign, word, by, cut in ("\N{EN DASH}", "less", -1, cut_left), ("+", "more", 1, cut_right):
        action: Action | None = partial(step, by) if (value > values[0] if by < 0 else value < values[-1]) else None
        rect = cut(room, canvas.px(ROW + 2))
        Button(sign, action).draw(canvas, rect)
        canvas.add(Spot(rect, f"{label}: {word}", action))
    canvas.text(shown or str(value), room, theme.STRONG, theme.GOLD, "center")


def draw_key_control(column: Column, key: Key, table: Mapping[str, Any], change: Callable[[str, Any], object]) -> None:
    """Draw the toggle, stepper or button that changes a key of `table`. The key's default is passed on as None."""
    value = table.get(key.name, key.default)

    def set_value(chosen: Any) -> None:
        change(key.name, None if chosen == key.default else chosen)

    if key.kind == "flag":
        draw_toggle(column, key.label, bool(value), set_value, key.hint)
    elif key.kind == "number":
        number = value if isinstance(value, int) else key.default
        draw_stepper(column, key.label, number, range(key.low, key.high + 1), set_value)
    elif key.choices:
        following = key.choices[(key.choices.index(value) + 1) % len(key.choices) if value in key.choices else 0]
        room = draw_label(column, key.label, 116, key.hint)
        Button(str(value).capitalize(), partial(set_value, following)).draw(column.canvas, room)


def take_tile_grid(column: Column, count: int, across: int, height: int) -> list[pygame.Rect]:
    """Take room from the column for a grid of tiles, and return each tile's rectangle."""
    width, rects = column.width // across, []
    for _ in range(math.ceil(count / across)):
        row = column.take(column.canvas.px(height))
        rects += [cut_left(row, width) for _ in range(across)]
    return rects[:count]


def draw_tile(canvas: Canvas, rect: pygame.Rect, label: str, is_on: bool, action: Action, hint: str) -> None:
    """Draw the background and the label of a tile that can be picked. The caller draws its picture above the label."""
    if is_on or canvas.is_pointed_at(rect):
        canvas.plate(rect, theme.LIT if is_on else theme.RAISED, theme.GOLD if is_on else None)
    words = pygame.Rect(rect.left + 1, rect.bottom - canvas.px(19), rect.width - 2, canvas.px(16))
    canvas.text(label, words, theme.SMALL, theme.GOLD if is_on else theme.TEXT, "center")
    canvas.add(Spot(rect, label, action, text_tip(hint)))
