"""One tab of the editor: its controls on the left, and what the pointer does on the map."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import pygame

from game.board.base import Square
from game.render.shapes import Point
from game.ui import theme
from game.ui.canvas import Action, Canvas, Column, Content, Spot, cut_left, cut_right
from game.ui.editor.context import EditorContext
from game.ui.widgets import Button, Scroll, share_row

ROW = 28


class Panel(ABC):
    """Points are in squares. A stroke is a press, any number of drags, and a release."""

    name: str

    def __init__(self, context: EditorContext) -> None:
        self.context, self.host, self.scroll = context, context.host, Scroll()

    @abstractmethod
    def draw(self, column: Column) -> None: ...

    @property
    @abstractmethod
    def hint(self) -> str: ...

    def keys(self) -> Sequence[Button]:
        """The buttons that have one."""
        return ()

    def drag(self, start: Point, point: Point) -> None:  # noqa: B027
        """Called for the press too."""

    def release(self, start: Point, end: Point) -> None:  # noqa: B027
        """The stroke is done."""

    def cancel(self) -> bool:
        """Drop whatever is half done, and say whether there was anything."""
        return False

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:  # noqa: B027
        """`start` is where the stroke in hand began."""

    def square(self, point: Point) -> Square:
        """The nearest on the map."""
        size = self.context.map
        return min(max(math.floor(point[0]), 0), size.width - 1), min(max(math.floor(point[1]), 0), size.height - 1)

    def is_on_map(self, point: Point) -> bool:
        return (math.floor(point[0]), math.floor(point[1])) in self.context.map


class ToolPanel(Panel):
    """One of several tools is in hand."""

    tools: ClassVar[Mapping[str, tuple[str, str]]]  # by name: its key and its hint

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._tool = next(iter(self.tools))

    @property
    def hint(self) -> str:
        return self.tools[self._tool][1]

    def keys(self) -> list[Button]:
        return [
            Button(tool, partial(setattr, self, "_tool", tool), key, is_on=tool == self._tool)
            for tool, (key, _) in self.tools.items()
        ]


def tip(text: str) -> Content | None:
    return partial(Column.paragraph, text=text) if text else None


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
    buttons(column, *(Button(label, partial(choose, one), is_on=one == value) for label, one in named.items()))


def labelled(column: Column, label: str, width: int, hint: str = "") -> pygame.Rect:
    """Gives the room to the right of the label."""
    canvas = column.canvas
    row = column.take(canvas.px(ROW - 2))
    column.skip(5)
    room = cut_right(row, canvas.px(width))
    canvas.text(label, row)
    canvas.add(Spot(row, tip=tip(hint)))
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
    canvas.add(Spot(rect, label, action, tip(hint)))


def side_choice(column: Column, context: EditorContext, side: str, choose: Callable[[str], object]) -> None:
    choice(column, {name: name for name in context.sides}, side, choose)
