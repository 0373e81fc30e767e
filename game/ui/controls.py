"""The controls of a side panel, each drawn on the next row of a column: buttons, toggles, steppers and tiles."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pygame

from game.schema.keys import Key
from game.ui import theme
from game.ui.canvas import Action, Canvas, Column, Spot, cut_left, cut_right
from game.ui.widgets import Button, choice_buttons, share_row, text_tip

ROW = 28


def heading(column: Column, text: str) -> None:
    column.skip(4)
    column.caption(text)
    column.skip(2)


def remark(column: Column, text: str) -> None:
    column.paragraph(text, theme.SMALL, theme.QUIET)
    column.skip(4)


def buttons(column: Column, *all_of: Button) -> None:
    """In as few rows as hold them, evenly filled."""
    canvas = column.canvas
    for count in range(1, len(all_of) + 1):
        each = math.ceil(len(all_of) / count)
        rows = [all_of[first : first + each] for first in range(0, len(all_of), each)]
        if all(sum(one.width(canvas) + canvas.gap for one in row) - canvas.gap <= column.width for row in rows):
            break
    for row in rows if all_of else ():
        share_row(canvas, column.take(canvas.px(ROW)), row)
        column.skip(5)


def choice(
    column: Column, values: Mapping[str, Any] | Sequence[str], value: Any, choose: Callable[[Any], object]
) -> None:
    named = values if isinstance(values, Mapping) else {one.capitalize(): one for one in values}
    buttons(column, *choice_buttons(named, value, choose))


def labelled(column: Column, label: str, width: int, hint: str = "") -> pygame.Rect:
    """Gives the room to the right of the label."""
    canvas = column.canvas
    row = column.take(canvas.px(ROW - 2))
    column.skip(5)
    room = cut_right(row, canvas.px(width))
    canvas.text(label, row)
    canvas.add(Spot(row, tip=text_tip(hint)))
    return room


def toggle(column: Column, label: str, is_on: bool, choose: Callable[[bool], object], hint: str = "") -> None:
    room, flip = labelled(column, label, 56, hint), partial(choose, not is_on)
    Button("Yes" if is_on else "No", flip, is_on=is_on).draw(column.canvas, room)
    column.canvas.add(Spot(room, label, flip))


def stepper(
    column: Column, label: str, value: int, values: range, choose: Callable[[int], object], shown: str = ""
) -> None:
    canvas, room = column.canvas, labelled(column, label, 116)

    def step(by: float) -> None:
        choose(min(max(value + round(by) * values.step, values[0]), values[-1]))

    for sign, word, by, cut in ("\N{EN DASH}", "less", -1, cut_left), ("+", "more", 1, cut_right):
        action: Action | None = partial(step, by) if (value > values[0] if by < 0 else value < values[-1]) else None
        rect = cut(room, canvas.px(ROW + 2))
        Button(sign, action).draw(canvas, rect)
        canvas.add(Spot(rect, f"{label}: {word}", action))
    canvas.text(shown or str(value), room, theme.STRONG, theme.GOLD, "center")


def key_control(column: Column, key: Key, table: Mapping[str, Any], change: Callable[[str, Any], object]) -> None:
    """Draw the toggle, stepper or button that changes a key of `table`. The key's default is passed on as None."""
    value = table.get(key.name, key.default)

    def choose(chosen: Any) -> None:
        change(key.name, None if chosen == key.default else chosen)

    if key.kind == "flag":
        toggle(column, key.label, bool(value), choose, key.hint)
    elif key.kind == "number":
        number = value if isinstance(value, int) else key.default
        stepper(column, key.label, number, range(key.low, key.high + 1), choose)
    elif key.choices:
        following = key.choices[(key.choices.index(value) + 1) % len(key.choices) if value in key.choices else 0]
        room = labelled(column, key.label, 116, key.hint)
        Button(str(value).capitalize(), partial(choose, following)).draw(column.canvas, room)


def tiles(column: Column, count: int, across: int, height: int) -> list[pygame.Rect]:
    width, rects = column.width // across, []
    for _ in range(math.ceil(count / across)):
        row = column.take(column.canvas.px(height))
        rects += [cut_left(row, width) for _ in range(across)]
    return rects[:count]


def tile(canvas: Canvas, rect: pygame.Rect, label: str, is_on: bool, action: Action, hint: str) -> None:
    """The ground and the label of a thing to pick. Its picture goes above the label."""
    if is_on or canvas.is_pointed_at(rect):
        canvas.plate(rect, theme.LIT if is_on else theme.RAISED, theme.GOLD if is_on else None)
    words = pygame.Rect(rect.left + 1, rect.bottom - canvas.px(19), rect.width - 2, canvas.px(16))
    canvas.text(label, words, theme.SMALL, theme.GOLD if is_on else theme.TEXT, "center")
    canvas.add(Spot(rect, label, action, text_tip(hint)))
