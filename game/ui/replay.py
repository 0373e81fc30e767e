"""The replay screen: the battle's own map and panels, with a timeline where the questions would be."""

from collections.abc import Callable
from functools import partial

import pygame

from game.render.shapes import Point
from game.ui import theme
from game.ui.battle.field import Field
from game.ui.battle.hand import Hand
from game.ui.battle.panels import Panels
from game.ui.book import show_book
from game.ui.canvas import Canvas, Column, Pixel, Spot, cut_bottom, cut_left, cut_right, cut_top
from game.ui.reel import ReplayCursor
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, press
from game.view.seat import Seat

_BAR = 128
_PANS = {"W": (0, 1), "A": (1, 0), "S": (0, -1), "D": (-1, 0)}


class ReplayScreen(Screen):
    def __init__(self, host: Host, seat: Seat, take_over: Callable[[int], None]) -> None:
        """`take_over` plays on from the stop with this number."""
        self._host, self._take_over_at = host, take_over
        self.reel = ReplayCursor(seat)
        playback = self.reel.playback
        self.field = Field(playback.scene.ground.map)
        self._open_book = partial(show_book, host, playback.welcome.ruleset, playback.welcome.book)
        self._panels = Panels(playback, self.field, self._open_book)
        self._hand = Hand(self.field, self._pin, self._pin)
        self._pointer: Pixel | None = None

    @property
    def is_moving(self) -> bool:
        return self.reel.is_moving or self.field.is_moving

    def update(self, seconds: float) -> None:
        self.field.update(seconds)
        self.reel.advance(seconds * self._host.settings.speed)
        if motion := self.reel.playback.motion:
            self.field.follow(pygame.FRect(motion.end, (0, 0)).inflate(1, 1))

    def on_key(self, key: str) -> None:
        if key in ("Up", "Down"):
            self.reel.jump_round(1 if key == "Down" else -1)
        elif key in ("+", "=", "-"):
            self.field.zoom(-2 if key == "-" else 2)
        elif key == "Tab":
            self._pin_next()
        elif key in _PANS:
            self.field.pan(*pygame.Vector2(_PANS[key]) * self.field.camera.viewport.height / 4)
        elif key in ("PgUp", "PgDn"):
            self._panels.log.scroll.move(-160 if key == "PgUp" else 160)
        else:
            press([*self._controls(), self._take_over_button(), *self._tools()], key)

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._pointer = event.pos
        if event.type != pygame.MOUSEWHEEL:
            self._hand.on_event(event, None)
        elif self._pointer and self.field.camera.viewport.collidepoint(self._pointer):
            self.field.zoom(event.y, self._pointer)

    def draw(self, canvas: Canvas) -> None:
        playback = self.reel.playback
        room = self._panels.room_left(canvas)
        bar = cut_bottom(room, canvas.px(_BAR))
        self.field.place(canvas, room)
        point = self.field.point_at(canvas.pointer)
        pointed = next(iter(playback.scene.figures_at(point)), None) if point else None
        pointed = self._panels.draw(canvas, None, pointed, [self._tools()])
        self.field.draw(canvas, playback, None, None, pointed, None)
        self._draw_bar(canvas, bar)

    def _controls(self) -> list[Button]:
        reel = self.reel
        has_begun, has_more = reel.stop > 0, reel.stop < reel.last
        return [
            Button("Start", partial(reel.go_to, 0) if has_begun else None, "Home"),
            Button("Back", partial(reel.go_to, reel.stop - 1) if has_begun else None, "Left"),
            Button("Pause" if reel.is_playing else "Play", reel.play_or_pause, "Space", is_main=True),
            Button("Step", reel.step if has_more else None, "Right"),
            Button("End", partial(reel.go_to, reel.last) if has_more else None, "End"),
        ]

    def _take_over_button(self) -> Button:
        is_over = self.reel.is_over and self.reel.stop == self.reel.last
        tip = partial(Column.paragraph, text="Play on from this moment, with the dice as they stood.")
        return Button("Take over", None if is_over else self._take_over, "T", tip=tip)

    def _tools(self) -> list[Button]:
        return [Button("Rule book", self._open_book, "B"), Button("Menu", self._host.menu, "Esc")]

    def _take_over(self) -> None:
        self._take_over_at(self.reel.stop)

    def _pin(self, point: Point) -> None:
        self._panels.pinned = next(iter(self.reel.playback.scene.figures_at(point)), None)

    def _pin_next(self) -> None:
        places, pinned = self.reel.playback.scene.places, self._panels.pinned
        if names := list(places):
            self._panels.pinned = name = names[(names.index(pinned) + 1) % len(names) if pinned in names else 0]
            self.field.follow(places[name])

    def _draw_bar(self, canvas: Canvas, room: pygame.Rect) -> None:
        canvas.fill(room, theme.PANEL)
        canvas.fill(cut_top(room, canvas.px(3)), theme.GOLD)
        room.inflate_ip(-2 * canvas.pad, -2 * canvas.px(9))
        head, row = cut_top(room, canvas.px(24)), cut_bottom(room, canvas.px(theme.BUTTON))
        keys = "Up, Down: rounds   Tab: figures   W A S D: pan"
        canvas.text(keys, cut_right(head, canvas.width_of(keys, theme.SMALL)), theme.SMALL, theme.QUIET)
        canvas.text(f"Replay: action {self.reel.stop} of {self.reel.last}", head, theme.HEADING)
        take_over = self._take_over_button()
        take_over.draw(canvas, cut_right(row, take_over.width(canvas)))
        width = min(canvas.px(120), row.width // 5 - canvas.gap)
        for button in self._controls():
            button.draw(canvas, cut_left(row, width))
            cut_left(row, canvas.gap)
        self._draw_timeline(canvas, room)

    def _draw_timeline(self, canvas: Canvas, room: pygame.Rect) -> None:
        reel = self.reel
        track = pygame.Rect(room.left, room.top + canvas.px(12), room.width, canvas.px(6)).inflate(-canvas.pad, 0)

        def x_of(stop: int) -> int:
            return track.left + track.width * stop // max(1, reel.last)

        def scrub(pixel: Pixel) -> None:
            stop = min(max(round((pixel[0] - track.left) / track.width * reel.last), 0), reel.last)
            if stop != reel.stop or reel.is_playing:
                reel.go_to(stop)

        canvas.plate(track, theme.LIT)
        canvas.fill(track.move_to(width=x_of(reel.stop) - track.left), theme.GOLD)
        free = room.left
        for number, stop in reel.rounds.items():
            canvas.fill(pygame.Rect(x_of(stop), track.bottom, canvas.px(1), canvas.px(6)), theme.QUIET)
            text = f"Round {number}" if free == room.left else str(number)
            label = pygame.Rect(0, 0, canvas.width_of(text, theme.SMALL), canvas.px(16))
            label = label.move_to(midtop=(x_of(stop), track.bottom + canvas.px(6))).clamp(room)
            if label.left >= free:
                canvas.text(text, label, theme.SMALL, theme.QUIET)
                free = label.right + canvas.gap
        thumb = pygame.Rect(0, 0, canvas.px(12), canvas.px(20)).move_to(center=(x_of(reel.stop), track.centery))
        canvas.plate(thumb, theme.TEXT, theme.BACKDROP)
        canvas.add(Spot(room, "timeline", drag=scrub))
