"""The result screen: who won and why, and what became of each figure."""

from collections.abc import Mapping
from functools import partial

import pygame

from game.engine.battle import Battle
from game.engine.dice import fresh_seed
from game.engine.display import Look
from game.engine.seating import Seating
from game.files.report import report_on, verdict
from game.render.miniature import portrait
from game.render.sides import side_styles
from game.table.table import Table
from game.ui import theme
from game.ui.canvas import Action, Canvas, Column, cut_bottom, cut_top
from game.ui.report import SurvivorsDialog, show_report
from game.ui.screen import Host, Screen
from game.ui.widgets import (
    Button,
    Scroll,
    draw_buttons_across,
    draw_popup_background,
    draw_side_tag,
    press_button_for_key,
)

_SIDE_WIDTH, _MOST_ABREAST = 330, 3


class ResultScreen(Screen):
    def __init__(self, host: Host, table: Table, looks: Mapping[str, Look], field: Screen) -> None:
        battle, self._table = table.battle, table
        looks = {mini.name: mini.look for mini in battle.rules.display.miniatures(battle.scenario.start)} | dict(looks)
        assert battle.outcome
        self._outcome, self._state, self._looks, self._field = battle.outcome, battle.state, looks, field
        self._styles = side_styles(list(battle.state.terms.sides))
        self._host, self._battle, self._report = host, battle, report_on(battle)
        self._scroll = Scroll()
        self._records = [
            Button("Report", partial(show_report, host, self._report), "R"),
            Button("Replay", partial(self.leave, partial(host.replay, table)), "P"),
            Button("Keep survivors", lambda: host.ask(SurvivorsDialog(host, battle)), "K"),
            Button("Look at the field", lambda: host.show(field), "L"),
        ]

    @property
    def _onward_buttons(self) -> list[Button]:
        coach = self._host.coach
        again = Button("Play again", partial(self.leave, self._play_again), "Enter", is_main=True)
        return [Button("Menu", partial(self.leave, self._host.menu), "Esc"), *(coach.buttons() if coach else [again])]

    def leave(self, then: Action) -> None:
        self._field.leave(then)

    def _play_again(self) -> None:
        battle = Battle(self._battle.scenario, fresh_seed())
        self._host.play(Table(battle, Seating(dict(self._table.seating.computers))))

    def on_key(self, key: str) -> None:
        if not press_button_for_key([*self._records, *self._onward_buttons], key):
            self._scroll.move({"Up": -40, "Down": 40, "PgUp": -300, "PgDn": 300}.get(key, 0))

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(Canvas(canvas.surface, zoom=canvas.zoom, density=canvas.density))
        canvas.dim()
        margin, head, foot = canvas.px(24), canvas.px(104), canvas.px(2 * theme.BUTTON + 30)
        abreast = min(len(self._styles), _MOST_ABREAST)
        width = min(abreast * (canvas.px(_SIDE_WIDTH) + margin) + margin, canvas.rect.width - 2 * margin)
        height = canvas.height_of(self._draw_sides, width - 2 * margin) + head + foot + 2 * margin
        box = pygame.Rect(0, 0, width, min(height, canvas.rect.height - 2 * margin)).move_to(center=canvas.rect.center)
        draw_popup_background(canvas, box)
        room = box.inflate(-2 * margin, -2 * margin)
        self._draw_verdict(canvas, cut_top(room, head))
        rows = cut_bottom(room, foot)
        for buttons in self._onward_buttons, self._records:
            draw_buttons_across(canvas, cut_bottom(rows, canvas.px(theme.BUTTON)), buttons)
            cut_bottom(rows, canvas.gap)
        with self._scroll.column(canvas, room) as column:
            self._draw_sides(column)

    def _draw_verdict(self, canvas: Canvas, room: pygame.Rect) -> None:
        winner = self._outcome.winner
        colour = theme.legible(self._styles[winner].colour) if winner else theme.GOLD
        canvas.text(verdict(self._outcome), cut_top(room, canvas.px(52)), theme.DISPLAY, colour, "center")
        canvas.text(self._report.summary, cut_top(room, canvas.px(28)), theme.BODY, theme.QUIET, "center")

    def _draw_sides(self, column: Column) -> None:
        sides, gap = list(self._styles), column.canvas.px(24)
        abreast = min(len(sides), _MOST_ABREAST)
        width = (column.width + gap) // abreast - gap
        for first in range(0, len(sides), abreast):
            column.skip(theme.PAD * bool(first))
            top = column.y
            for number, side in enumerate(sides[first : first + abreast]):
                own = Column(column.canvas, pygame.Rect(column.left + number * (width + gap), top, width, 0))
                self._draw_side(own, side)
                column.y = max(column.y, own.y)

    def _draw_side(self, column: Column, side: str) -> None:
        canvas, style = column.canvas, self._styles[side]
        figures = [figure for figure in self._state.figures.values() if figure.side == side and not figure.is_steed]
        row = column.take(canvas.px(30))
        draw_side_tag(canvas, row, side, style.colour)
        standing = f"{sum(not figure.out for figure in figures)} of {len(figures)} still fighting"
        canvas.text(standing, row, theme.SMALL, theme.QUIET, "midright")
        canvas.fill(column.take(canvas.px(1)), theme.LIT)
        for figure in self._report.sides[side]:
            column.skip()
            face = pygame.Rect(column.left, column.y, canvas.px(38), canvas.px(38))
            if figure.name in self._looks and canvas.shows(face):
                canvas.surface.blit(portrait(self._looks[figure.name], style, face.width), face)
            with column.indented(face.width + canvas.px(10)):
                column.paragraph(figure.name, theme.STRONG)
                column.paragraph(figure.text, theme.SMALL, theme.TONES[figure.tone])
            column.y = max(column.y, face.bottom)
