"""Keeps a picture of the panels round the map, since they take as long to draw as the map does."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import pygame

from game.render.mat.painter import around
from game.ui.canvas import Canvas, Spot

T = TypeVar("T")


class Surround:
    def __init__(self) -> None:
        self._showing: object = None
        self._strips: list[tuple[pygame.Surface, tuple[int, int]]] = []
        self._spots: list[Spot] = []
        self._result: Any = None

    def forget(self) -> None:
        self._showing = None

    def notice(self, event: pygame.Event, is_panning: bool) -> None:
        """Anything but looking about the map may change the panels."""
        is_looking = event.type == pygame.MOUSEMOTION and (is_panning or not any(getattr(event, "buttons", ())))
        if not is_looking and event.type != pygame.MOUSEWHEEL:
            self.forget()

    def draw(self, canvas: Canvas, room: pygame.Rect, showing: object, draw: Callable[[], T]) -> T:
        """Call `draw`, unless it was last called for an equal `showing`. With None it is always called."""
        showing = showing and (showing, canvas.rect, canvas.scale)
        if showing and showing == self._showing:
            canvas.surface.fblits(self._strips)
            canvas.spots += self._spots
        else:
            first = len(canvas.spots)
            self._result = draw()
            self._showing, self._spots = showing, canvas.spots[first:]
            strips = around(room, canvas.rect) if showing else []
            self._strips = [(canvas.surface.subsurface(strip).copy(), strip.topleft) for strip in strips]
        return cast(T, self._result)
