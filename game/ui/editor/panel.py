"""One tab of the editor: its controls on the left, and what the pointer does on the map."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

import pygame

from game.board.base import Square
from game.render.shapes import Point
from game.ui.canvas import Column
from game.ui.controls import choice
from game.ui.editor.context import EditorContext
from game.ui.widgets import Button, Scroll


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

    def draw_side_choice(self, column: Column, side: str, choose: Callable[[str], object]) -> None:
        choice(column, {name: name for name in self.context.sides}, side, choose)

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
