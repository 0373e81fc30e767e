"""Turns the mouse's presses and movements over the map into clicks, drags, panning and painting."""

import math
from collections.abc import Callable

import pygame

from game.render.shapes import Point
from game.ui.battle.decision import Decision
from game.ui.battle.map_view import MapView
from game.ui.battle.placing import Painting, Route, square_of
from game.ui.canvas import Pixel
from game.ui.keys import CTRL_KEYS, is_ctrl_held

_TREMOR = 6  # points that a click may move without becoming a drag


class MapMouse:
    def __init__(self, map_view: MapView, click: Callable[[Point], None], right_click: Callable[[Point], None]) -> None:
        self._map_view, self._click, self._right_click = map_view, click, right_click
        self._pressed: Pixel | None = None
        self._button, self._last = 0, (0, 0)
        self._is_dragging = False
        self.is_panning = False

    def cancel_drag(self) -> None:
        self._pressed, self._is_dragging, self.is_panning = None, False, False

    def on_event(self, event: pygame.Event, decision: Decision | None) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT and not self._pressed:
            if self._map_view.camera.viewport.collidepoint(event.pos):
                self._pressed, self._button = event.pos, event.button
        elif event.type == pygame.MOUSEMOTION and self._pressed:
            self._drag(self._pressed, event, decision)
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed and event.button == self._button:
            self._finish_click_or_drag(self._map_view.point_at(event.pos), decision)
        elif event.type == pygame.KEYDOWN and event.key in CTRL_KEYS:
            point = self._map_view.point_at(self._last) if self._is_dragging else None
            if point and decision and decision.is_carrying and isinstance(decision.placing, Route):
                decision.placing.mark(point)

    def _drag(self, pressed: Pixel, event: pygame.Event, decision: Decision | None) -> None:
        placing = decision.placing if decision and self._button == pygame.BUTTON_LEFT else None
        if not self._is_dragging:
            if math.dist(pressed, event.pos) <= _TREMOR * self._map_view.camera.density:
                return
            self._is_dragging, self._last = True, pressed
            start = self._map_view.point_at(pressed)
            if decision and start and isinstance(placing, Route) and placing.area.start.covers(square_of(start)):
                decision.is_carrying = True
            elif not isinstance(placing, Painting):
                self.is_panning = True
        if self.is_panning:
            self._map_view.pan(event.pos[0] - self._last[0], event.pos[1] - self._last[1])
        elif isinstance(placing, Painting):
            self._paint(placing, self._last, event.pos)
        self._last = event.pos

    def _paint(self, painting: Painting, start: Pixel, end: Pixel) -> None:
        """Paint every square between two pixels, since a quick drag skips some between two mouse events."""
        steps = 1 + round(math.dist(start, end))
        for step in range(steps + 1):
            x, y = pygame.Vector2(start).lerp(end, step / steps)
            if point := self._map_view.point_at((round(x), round(y))):
                painting.paint(point)

    def _finish_click_or_drag(self, point: Point | None, decision: Decision | None) -> None:
        is_click, button = not self._is_dragging, self._button
        self.cancel_drag()
        if decision and decision.is_carrying:
            proposal = decision.proposal_at(point) if point else None
            decision.is_carrying = False
            if proposal:
                decision.carry_out(proposal)
        elif point and is_click and button == pygame.BUTTON_RIGHT:
            self._right_click(point)
        elif point and is_click and button == pygame.BUTTON_LEFT:
            if is_ctrl_held() and decision and isinstance(decision.placing, Route):
                decision.placing.mark(point)
            else:
                self._click(point)
