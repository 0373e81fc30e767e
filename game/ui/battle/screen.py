"""Sets out the battle's panels, and passes answers from them to the battle."""

from functools import partial

import pygame

from game.board.base import Base
from game.engine.battle import Battle
from game.engine.questions import Answer
from game.render.shapes import Point
from game.ui.battle import bar
from game.ui.battle.decision import Decision
from game.ui.battle.field import PAN_KEYS, Field
from game.ui.battle.hand import Hand
from game.ui.battle.intent import Intent
from game.ui.battle.interlude import Interlude, draw_blank
from game.ui.battle.leaving import ask_before_leaving, save
from game.ui.battle.listing import Listing, Sections
from game.ui.battle.note import draw_note
from game.ui.battle.panels import Panels
from game.ui.battle.placing import Painting, square_of
from game.ui.battle.play import Play
from game.ui.briefing import show_briefing
from game.ui.canvas import Action, Canvas, Pixel, cut_bottom
from game.ui.dialogs import message, show_keys
from game.ui.result import ResultScreen
from game.ui.screen import Host, Overlay, Screen
from game.ui.seats import show_seats
from game.ui.widgets import Button, press


class BattleScreen(Screen):
    def __init__(self, host: Host, battle: Battle, coach: Overlay | None = None) -> None:
        self.host, self.battle, self.coach = host, battle, coach
        self.play = Play(host, battle, self._on_decision)
        self.playback = self.play.playback
        self.field = Field(battle.state.board.map)
        self.panels = Panels(battle, self.playback, self.field)
        self._interlude = Interlude(host, self.play, self.panels.log, self._show_result)
        self._bar: bar.QuestionBar | None = None
        self._listing: Listing | None = None
        self._hand = Hand(self.field, self._click, self._right_click)
        self._pointer: Pixel | None = None
        self._has_shown_result = False
        self.play.take_up()

    @property
    def decision(self) -> Decision | None:
        return self.play.decision

    def welcome(self) -> None:
        if self.battle.is_rewound:
            text = "The rules have changed since this battle was saved, so it resumes from just before the last action."
            message(self.host, "The battle has been wound back", text)

    def answer(self, answer: Answer | int) -> None:
        self.play.answer(answer)

    def leave(self, then: Action) -> None:
        ask_before_leaving(self.host, self.battle, then)

    @property
    def is_moving(self) -> bool:
        return not self.play.is_blank and (self.play.is_moving or self.field.is_moving or self._is_result_due)

    def update(self, seconds: float) -> None:
        playback = self.playback
        self.field.update(seconds)
        self.play.advance(seconds * self.host.settings.speed)
        if playback.motion:
            self.field.follow(pygame.FRect(playback.motion.end, (0, 0)).inflate(1, 1))
        elif self._is_result_due and not playback.words:
            self._show_result()

    def on_key(self, key: str) -> None:
        decision = self.decision
        if self.play.is_blank:
            press(self._blank_buttons(), key)
        elif self._listing and key != "Ctrl+S":
            self._listing.on_key(key)
        elif key in ("+", "=", "-"):
            self.field.zoom(-2 if key == "-" else 2)
        elif key == "Home":
            self.field.survey()
        elif key in ("PgUp", "PgDn"):
            self.panels.log.scroll.move(-160 if key == "PgUp" else 160)
        elif key == "Tab" and decision:
            decision.tab(self.field.point_at(self._pointer))
        elif key == "Backspace" and decision and decision.placing:
            decision.placing.take_back()
        elif key == "Esc" and decision and decision.go_back():
            self._hand.let_go()
        elif key == "F1":
            self.play.toggle_hint()
        elif not (self._bar and self._bar.on_key(key)):
            press([*self._interlude.buttons, *(tool for row in self._tools() for tool in row)], key)

    def on_event(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos
        if event.type == pygame.KEYUP:
            self.field.held_keys.discard(event.key)
        elif self.play.is_blank:
            return
        elif self._listing:
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
                self._close_list()
        elif event.type == pygame.KEYDOWN and event.key in PAN_KEYS:
            self.field.held_keys.add(event.key)
        elif event.type == pygame.MOUSEWHEEL:
            if self._pointer and self.field.camera.viewport.collidepoint(self._pointer):
                self.field.zoom(event.y, self._pointer)
        else:
            self._hand.on_event(event, self.decision)

    def draw(self, canvas: Canvas) -> None:
        if self.play.is_blank and (side := self.play.awaited):
            draw_blank(canvas, side, self.playback.scene.styles[side].colour, self._blank_buttons())
            return
        pointer = canvas.pointer
        if self._listing or self._hand.is_panning:
            canvas.pointer = None
        room = self.panels.room_left(canvas)
        bar_rect = cut_bottom(room, canvas.px(bar.HEIGHT))
        self.field.place(canvas, room)
        point = self.field.point_at(canvas.pointer)
        pointed = next(iter(self.playback.scene.figures_at(point)), None) if point else None
        pointed = self.panels.draw(canvas, self.decision, pointed, self._tools())
        intent, anchor = self._draw_bar(canvas, bar_rect)
        if self.decision and self._listing and self._listing.selected:
            intent = self.decision.consider(self._listing.selected)
        elif self.decision and self.decision.hint:
            intent = self.decision.hint
            anchor = intent.anchor(self.field.camera, self.playback.scene, self.decision.question.figure) or bar_rect
        elif self.decision and point:
            intent, anchor = self.decision.intent_at(point), self._anchor_at(point, pointed)
        self.field.draw(canvas, self.playback, self.decision, intent, pointed)
        if self.coach:
            self.coach.watch(self.battle)
            self.coach.draw(canvas, room)
        if self._listing:
            canvas.pointer = pointer
            self._listing.draw(canvas, room)
            anchor = self._listing.rect
        # Beside a button or a list, a note of one line would only repeat the label.
        if self.decision and intent and anchor and (point or not intent.one_line):
            draw_note(canvas, intent, anchor, self.field.camera, self.playback.scene, self.decision.choices)

    @property
    def _is_result_due(self) -> bool:
        return self.battle.outcome is not None and not self._has_shown_result

    def _tools(self) -> list[list[Button]]:
        host, battle, play = self.host, self.battle, self.play
        is_hinting = bool(play.advising or (play.decision and play.decision.hint))
        hint = play.toggle_hint if play.decision else None
        return [
            [
                Button("Hint", hint, "Ctrl+H", gloss="What the computer would do here, and why.", is_on=is_hinting),
                Button("Players", partial(show_seats, host, battle, play.take_up), "F6", gloss="Who plays each side."),
            ],
            [
                Button("Briefing", partial(show_briefing, host, battle), "F2"),
                Button("Save", partial(save, host, battle), "Ctrl+S"),
                Button("Keys", partial(show_keys, host), "?"),
                Button("Menu", partial(self.leave, host.menu), "Esc"),
            ],
        ]

    def _blank_buttons(self) -> list[Button]:
        return [
            Button(f"Look as {self.play.awaited}", self._take_over, "Enter", is_main=True),
        ]

    def _take_over(self) -> None:
        self.play.take_over()

    def _on_decision(self, decision: Decision | None) -> None:
        self._bar = self._listing = None
        if decision is None:
            return
        question, scene = decision.question, self.playback.scene
        self._bar = bar.QuestionBar(decision, self._open_list)
        self.panels.pinned = None
        places = [scene.places[name] for name in (question.figure, question.about) if name in scene.places]
        if places:
            both, seen = places[0].unionall(places), self.field.camera.viewport.height / self.field.camera.scale
            self.field.follow(both if max(both.size) < seen - 2 else places[0])

    def _show_result(self) -> None:
        self._has_shown_result = True
        self.host.show(ResultScreen(self.host, self.battle, self.playback.looks, field=self))

    def _click(self, point: Point) -> None:
        if self.playback.is_behind:
            self.play.skip()
        elif not (self.decision and self.decision.click(point)):
            self.panels.pinned = next(iter(self.playback.scene.figures_at(point)), None)

    def _right_click(self, point: Point) -> None:
        decision = self.decision
        if decision and not decision.go_back() and (subject := decision.subject_at(point)) is not None:
            heading = subject if isinstance(subject, str) else "Door" if isinstance(subject, int) else "On the ground"
            figure = subject if isinstance(subject, str) else None
            self._open_list({heading: decision.choices.concerning(subject)}, self._anchor_at(point, figure))

    def _open_list(self, sections: Sections, anchor: pygame.Rect) -> None:
        if self.decision:
            self._listing = Listing(self.decision, sections, anchor, self._close_list)

    def _close_list(self) -> None:
        self._listing = None

    def _anchor_at(self, point: Point, figure: str | None) -> pygame.Rect:
        camera = self.field.camera
        return self.playback.scene.rect(camera, figure) if figure else camera.rect(Base(*square_of(point)))

    def _draw_bar(self, canvas: Canvas, rect: pygame.Rect) -> tuple[Intent | None, pygame.Rect | None]:
        """Returns what the button under the pointer would do, and where that button is."""
        styles = self.playback.scene.styles
        if self._bar and self.decision:
            if pointed := self._bar.draw(canvas, rect, styles[self.decision.question.side].colour):
                return self.decision.consider(pointed[0]), pointed[1].move_to(top=rect.top)
            placing = self.decision.placing
            return placing.so_far if isinstance(placing, Painting) else None, None
        self._interlude.draw(canvas, rect)
        return None, None
