"""The base classes of the editor's tabs. A tab draws its controls on the left, and handles the pointer on the map."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

import pygame

from game.board.base import Base, Square
from game.render.shapes import Point
from game.ui.canvas import Column
from game.ui.controls import draw_choice
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts.shapes import box_between
from game.ui.widgets import Button, Scroll


class EditorTab(ABC):
    """One tab of the editor. Points are in squares. A stroke is a press, any number of drags, and a release."""

    name: str

    def __init__(self, context: EditorContext) -> None:
        self.context, self.host, self.scroll = context, context.host, Scroll()

    @abstractmethod
    def draw_controls(self, column: Column) -> None:
        """Draw the tab's controls."""

    @property
    @abstractmethod
    def status_hint(self) -> str:
        """Return the line of help that is shown under the map."""

    def shortcut_buttons(self) -> Sequence[Button]:
        """Return the tab's buttons that have a keyboard shortcut."""
        return ()

    def on_drag(self, start: Point, point: Point) -> None:  # noqa: B027
        """Handle the press that starts a click or a drag on the map, and each move of the pointer until the release."""

    def on_release(self, start: Point, end: Point) -> None:  # noqa: B027
        """Handle the end of a click or a drag on the map."""

    def cancel_action(self) -> bool:
        """Drop whatever is half done or selected, as Esc does, and say whether there was anything."""
        return False

    def draw_on_map(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:  # noqa: B027
        """Draw the tab's own marks over the map. `point` is the pointer, and `start` is where any drag began."""

    def nearest_square(self, point: Point) -> Square:
        """Return the square of the map that is nearest to a point."""
        size = self.context.map
        return min(max(math.floor(point[0]), 0), size.width - 1), min(max(math.floor(point[1]), 0), size.height - 1)

    def draw_side_choice(self, column: Column, side: str, choose: Callable[[str], object]) -> None:
        draw_choice(column, {name: name for name in self.context.sides}, side, choose)

    def dragged_box(self, start: Point, end: Point) -> Base:
        """Return the area of the map that has the squares nearest to these points as opposite corners."""
        return box_between(self.nearest_square(start), self.nearest_square(end))

    def is_on_map(self, point: Point) -> bool:
        return (math.floor(point[0]), math.floor(point[1])) in self.context.map


class ToolTab(EditorTab):
    """A tab with several tools, of which one is selected."""

    tools: ClassVar[Mapping[str, tuple[str, str]]]  # by name: its key and its hint

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._tool = next(iter(self.tools))

    @property
    def status_hint(self) -> str:
        return self.tools[self._tool][1]

    def shortcut_buttons(self) -> list[Button]:
        return [
            Button(tool, partial(setattr, self, "_tool", tool), key, is_on=tool == self._tool)
            for tool, (key, _) in self.tools.items()
        ]
