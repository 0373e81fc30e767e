"""Sets out the battle's panels round the map, and hands each key and click to whatever it is for."""

from functools import partial

import pygame

from game.board.base import Base
from game.engine.questions import Answer
from game.render import sound
from game.render.shapes import Point
from game.ui import theme
from game.ui.battle import bar
from game.ui.battle.aids import Ruler, ThreatMap
from game.ui.battle.cursor import Cursor
from game.ui.battle.decision import Decision
from game.ui.battle.field import PAN_KEYS, Field
from game.ui.battle.hand import Hand
from game.ui.battle.intent import Intent
from game.ui.battle.interlude import StatusBar, draw_blank
from game.ui.battle.listing import Listing, Sections, by_group
from game.ui.battle.note import draw_note
from game.ui.battle.panels import Panels
from game.ui.battle.placing import Painting, square_of
from game.ui.battle.play import SeatClient
from game.ui.battle.surround import Surround
from game.ui.battle.tools import TableActions, Toolbar
from game.ui.canvas import Action, Canvas, Pixel, cut_bottom
from game.ui.screen import Host, Overlay, Screen
from game.ui.widgets import Button, press
from game.view.requests import SetGmView
from game.view.seat import Seat
from game.view.updates import HandOver


class BattleScreen(Screen):
    def __init__(self, host: Host, seat: Seat, actions: TableActions, coach: Overlay | None = None) -> None:
        self.host, self.coach, self._actions = host, coach, actions
        self.play = SeatClient(host, seat, self._on_decision)
        self.playback = self.play.playback
        self.field = Field(self.playback.scene.ground.map)
        self.cursor, self._ruler, self._threats = Cursor(self.field), Ruler(), ThreatMap(seat)
        self._tools = Toolbar(host, self.play, actions, self._threats, self._ruler, self._picked)
        self.panels = Panels(self.playback, self.field, self._tools.open_book)
        self._interlude = StatusBar(host, self.play, self._tools.open_gm, self._show_result)
        self._bar: bar.QuestionBar | None = None
        self._listing: Listing | None = None
        self._surround = Surround()
        self._hand = Hand(self.field, self._click, self._right_click)
        self._pointer: Pixel | None = None
        self._has_shown_result = False
        self._look_homeward()
        self.play.advance(0)

    @property
    def decision(self) -> Decision | None:
        return self.play.decision

    def answer(self, answer: Answer | int) -> None:
        self.play.answer(answer)

    def leave(self, then: Action) -> None:
        self._actions.leave(then)

    @property
    def is_moving(self) -> bool:
        is_moving = self.play.is_moving or self.field.is_moving or self.cursor.is_moving or self._is_result_due
        return is_moving and not self.play.blank_for

    def update(self, seconds: float) -> None:
        playback = self.playback
        self.field.update(seconds)
        self.cursor.update(seconds)
        self.play.advance(seconds * self.host.settings.speed)
        for name in playback.take_sounds():
            if self.host.settings.sound:
                sound.play(name)
        if playback.motion:
            self.field.follow(pygame.FRect(playback.motion.end, (0, 0)).inflate(1, 1))
        elif self._is_result_due and not playback.floating_texts:
            self._show_result()

    def on_key(self, key: str) -> None:
        self._surround.forget()
        if hand_over := self.play.blank_for:
            press(self._blank_buttons(hand_over), key)
        elif self._listing and key != "Ctrl+S":
            self._listing.on_key(key)
        elif not (self._look_about(key) or self._go_back(key) or self._press_button(key)):
            self._work_cursor(key)

    def on_event(self, event: pygame.Event) -> None:
        self._surround.notice(event, self._hand.is_panning)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer, self.cursor.point = event.pos, None
        if event.type == pygame.KEYUP:
            self.field.held_keys.discard(event.key)
            self.cursor.release(event.key)
        elif self.play.blank_for:
            return
        elif self._listing:
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
                self._close_list()
        elif event.type == pygame.KEYDOWN and event.key in PAN_KEYS:
            if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT):
                self.field.held_keys.add(event.key)
            else:
                self.play.drop_hint()
                self.cursor.press(event.key)
        elif event.type == pygame.MOUSEWHEEL:
            if self._pointer and self.field.camera.viewport.collidepoint(self._pointer):
                self.field.zoom(event.y, self._pointer)
        else:
            self._hand.on_event(event, None if self._ruler.start else self.decision)

    def draw(self, canvas: Canvas) -> None:
        if hand_over := self.play.blank_for:
            style = self.playback.scene.styles.get(hand_over.to)
            draw_blank(canvas, hand_over, style.colour if style else theme.GOLD, self._blank_buttons(hand_over))
            return
        pointer, decision, scene, camera = canvas.pointer, self.decision, self.playback.scene, self.field.camera
        if self._listing or self._hand.is_panning or self.cursor.point:
            canvas.pointer = None
        room = self.panels.room_left(canvas)
        bar_rect = cut_bottom(room, canvas.px(bar.HEIGHT))
        self.field.place(canvas, room)
        point = None if self._listing else self.cursor.point or self.field.point_at(canvas.pointer)
        pointed = next(iter(scene.figures_at(point)), None) if point else None
        is_calm = decision and pointer and room.collidepoint(pointer) and not (self._listing or self.play.is_moving)
        pointed, (intent, anchor) = self._surround.draw(
            canvas,
            room,
            (decision, scene, pointed, self.cursor.point) if is_calm else None,
            lambda: (self.panels.draw(canvas, decision, pointed, self._tools.rows()), self._draw_bar(canvas, bar_rect)),
        )
        if decision and self._listing and self._listing.selected:
            intent = decision.consider(self._listing.selected)
        elif decision and decision.hint:
            intent, anchor = decision.hint, decision.hint.anchor(camera, scene, decision.question.figure) or bar_rect
        elif decision and point and not self._ruler.start:
            intent, anchor = decision.intent_at(point), self._anchor_at(point, pointed)
        self._draw_map(canvas, intent, point, pointed)
        if decision:
            self.panels.draw_ghost(canvas, decision, intent)
        panels, within = self._draw_coach(canvas, room), room
        if self._listing:
            canvas.pointer = pointer
            if panels:  # the map may be too narrow for the coach, a list and its note
                within = room.move_to(width=canvas.rect.right - room.left)
            self._listing.draw(canvas, within, panels)
            anchor = self._listing.rect
            panels.append(anchor)
        # Beside a button or a list, a note of one line would only repeat the label.
        if decision and intent and anchor and (point or not intent.one_line):
            draw_note(canvas, intent, anchor, camera, scene, decision.choices, within, panels)

    @property
    def _is_result_due(self) -> bool:
        return bool(self.play.prompt.result) and not self._has_shown_result

    @property
    def _point(self) -> Point | None:
        return self.cursor.point or self.field.point_at(self._pointer)

    def _picked(self) -> Point:
        """Where a tool should begin: under the pointer, or else at the figure in hand."""
        place = self.playback.scene.places.get(self.panels.pinned or "")
        return self._point or (place.center if place else self.cursor.home)

    def _look_about(self, key: str) -> bool:
        if key in ("+", "=", "-"):
            self.field.zoom(-2 if key == "-" else 2)
        elif key == "Home":
            self.field.survey()
        elif key in ("PgUp", "PgDn"):
            self.panels.log.scroll.move(-160 if key == "PgUp" else 160)
        elif key == "Ctrl+L":
            self.panels.log.open_earlier()
        elif key == "Tab" and self.decision:
            self.decision.tab(self._point)
        else:
            return False
        return True

    def _go_back(self, key: str) -> bool:
        decision = self.decision
        if key == "Backspace" and decision and decision.placing:
            decision.placing.take_back()
        elif key == "Esc" and self._ruler.start:
            self._ruler.put_away()
        elif key == "Esc" and decision and decision.go_back():
            self._hand.let_go()
        else:
            return key == "Esc" and self.panels.log.close_all()
        return True

    def _press_button(self, key: str) -> bool:
        is_answer = self._bar.on_key(key) if self._bar else self._interlude.on_key(key)
        return is_answer or self._tools.on_key(key)

    def _work_cursor(self, key: str) -> None:
        decision, point = self.decision, self.cursor.point
        if key in ("[", "]"):
            self.play.drop_hint()
            self.cursor.hop(
                self.playback.scene, decision.question.figure if decision else None, 1 if key == "]" else -1
            )
        elif point and key == "Enter":
            self._click(point)
        elif point and key == ".":
            self._right_click(point)
        elif point and key == "," and decision and decision.placing:
            decision.placing.mark(point)

    def _blank_buttons(self, hand_over: HandOver) -> list[Button]:
        look = Button(f"Look as {hand_over.to}", partial(self._take_over, hand_over), "Enter", is_main=True)
        if hand_over.is_to_gm:
            return [look, Button("Back", partial(self.play.request, SetGmView(is_open=False)), "Esc")]
        return [look, Button("Menu", partial(self.leave, self.host.menu), "Esc")]

    def _take_over(self, hand_over: HandOver) -> None:
        """Show the next view. A player's must keep no trace of where the last one was looking."""
        self.play.take_over()
        if hand_over.is_to_gm:
            self._tools.show_gm_panel()
        else:
            self._ruler.put_away()
            self.panels.pinned = self.cursor.point = None
            self._look_homeward()

    def _look_homeward(self) -> None:
        scene, eyes = self.playback.scene, self.playback.role.sees
        asked = [self.decision.question.figure] if self.decision else []
        own = [*asked, *(name for name, mini in scene.miniatures.items() if mini.side in eyes), *scene.places]
        if place := next((scene.places[name] for name in own if name in scene.places), None):
            self.cursor.go_home(place.center)
        self.field.start_afresh(place)

    def _on_decision(self, decision: Decision | None) -> None:
        self._bar = self._listing = None
        self._has_shown_result &= bool(self.play.prompt.result)
        if decision is None:
            return
        question, scene = decision.question, self.playback.scene
        self._bar = bar.QuestionBar(decision, self._open_list, self._tools.open_book)
        self.panels.pinned = None
        places = [scene.places[name] for name in (question.figure, question.about) if name in scene.places]
        if places:
            both, seen = places[0].unionall(places), self.field.camera.viewport.height / self.field.camera.scale
            self.field.follow(both if max(both.size) < seen - 2 else places[0])
            self.cursor.go_home(places[0].center)

    def _show_result(self) -> None:
        self._has_shown_result = True
        self._actions.show_result(self.playback.looks, self)

    def _click(self, point: Point) -> None:
        if self._ruler.start:
            self._ruler.lay(point)
        elif self.playback.is_animating:
            self.play.skip()
        elif not (self.decision and self.decision.click(point)):
            self.panels.pinned = next(iter(self.playback.scene.figures_at(point)), None)

    def _right_click(self, point: Point) -> None:
        decision = self.decision
        if self._ruler.start:
            self._ruler.put_away()
        elif decision and not decision.go_back() and (subject := decision.subject_at(point)) is not None:
            heading = subject if isinstance(subject, str) else "Door" if isinstance(subject, int) else "On the ground"
            figure = subject if isinstance(subject, str) else None
            self._open_list(by_group(heading, decision.choices.concerning(subject)), self._anchor_at(point, figure))

    def _open_list(self, sections: Sections, anchor: pygame.Rect) -> None:
        if self.decision:
            self._listing = Listing(self.decision, sections, anchor, self._close_list)

    def _close_list(self) -> None:
        self._listing = None

    def _anchor_at(self, point: Point, figure: str | None) -> pygame.Rect:
        camera = self.field.camera
        return self.playback.scene.rect(camera, figure) if figure else camera.rect(Base(*square_of(point)))

    def _draw_map(self, canvas: Canvas, intent: Intent | None, point: Point | None, pointed: str | None) -> None:
        playback, camera = self.playback, self.field.camera
        side = self.play.side_in_hand if self._threats.is_on else None
        # They take too long to work out for each passing position.
        is_still = not playback.is_animating and not self.play.is_waiting
        threats = self._threats.against(side, playback.scene) if side and is_still else None
        self.field.draw(canvas, playback, self.decision, intent, pointed, threats)
        with canvas.clipped(camera.viewport):
            self._ruler.draw(canvas.surface, camera, point)
            if not playback.is_animating:
                self.cursor.draw(canvas.surface, playback.scene)
        if side:
            self._threats.draw_legend(canvas, camera.viewport, side)

    def _draw_coach(self, canvas: Canvas, room: pygame.Rect) -> list[pygame.Rect]:
        """Returns what it covers."""
        first = len(canvas.spots)
        if self.coach:
            self.coach.draw(canvas, room)
        return [spot.rect for spot in canvas.spots[first:] if spot.covers]

    def _draw_bar(self, canvas: Canvas, rect: pygame.Rect) -> tuple[Intent | None, pygame.Rect | None]:
        """Returns what the button under the pointer would do, and where that button is."""
        if not (self._bar and (decision := self.decision)):
            self._interlude.draw(canvas, rect)
            return None, None
        placing, colour = decision.placing, self.playback.scene.styles[decision.question.side].colour
        help = placing.keyboard_help if placing and self.cursor.point else ""
        help = Ruler.HELP if self._ruler.start else "Thinking of a hint…" if self.play.pending_hint else help
        if pointed := self._bar.draw(canvas, rect, colour, help):
            return decision.consider(pointed[0]), pointed[1].move_to(top=rect.top)
        return placing.so_far if isinstance(placing, Painting) else None, None
