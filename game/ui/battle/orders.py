"""The dialog in which a player gives standing orders, to a whole side or to one figure."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.engine.battle import Battle
from game.engine.standing_orders import ASK, StandingOrder
from game.ui import theme
from game.ui.battle.choices import capital
from game.ui.canvas import Action, Canvas, Column, cut_left, cut_right
from game.ui.options import Option, RowsDialog
from game.ui.screen import Host
from game.ui.widgets import Button

_WHOLE_SIDE, _FIGURE = "The whole side", "For"
_ROW, _LABELS = 34, 200


class OrdersDialog(RowsDialog):
    """`sides` are those that the player may give orders to, with the one to begin with first."""

    def __init__(self, host: Host, battle: Battle, sides: Sequence[str], on_close: Action) -> None:
        super().__init__(host, "Standing orders", self._lay_out, width=780)
        self._battle, self._on_close = battle, on_close
        self._sides = [side for side in battle.state.terms.sides if side in sides]
        self._side = self._who = sides[0]
        everyone = [Button("Brisk for all sides", self._hurry_everyone, "E")] * (len(sides) > 1)
        self.buttons[:0] = [Button("Always ask", self._ask_always, "A"), Button("Brisk", self._hurry, "B"), *everyone]

    def _close(self, then: Action | None = None) -> None:
        super()._close(then)
        self._on_close()

    def _options(self) -> list[Option]:
        battle, side = self._battle, self._side
        figures = {name: name for name, one in battle.state.figures.items() if one.side == side and one.on_board}
        return [
            *[Option("Side", {side: side for side in self._sides}, side, self._turn_to)] * (len(self._sides) > 1),
            Option(_FIGURE, {_WHOLE_SIDE: side} | figures, self._who, partial(setattr, self, "_who")),
            *map(self._option, battle.rules.tactics.standing_orders),
        ]

    def _option(self, order: StandingOrder) -> Option:
        given = self._battle.orders
        now = given.get(self._who, {}).get(order.name) or given.get(self._side, {}).get(order.name, ASK)
        values = {capital(choice): choice for choice in order.choices}
        return Option(order.label, values, now, partial(self._give, self._who, order))

    def _turn_to(self, side: str) -> None:
        self._side = self._who = side

    def _give(self, who: str, order: StandingOrder, choice: str) -> None:
        given = self._battle.orders.setdefault(who, {})
        given[order.name] = choice
        # A figure that is told the same as its side goes on following the side.
        if choice == (ASK if who in self._sides else self._battle.orders.get(self._side, {}).get(order.name, ASK)):
            del given[order.name]
        if not given:
            del self._battle.orders[who]

    def _ask_always(self) -> None:
        for order in self._battle.rules.tactics.standing_orders:
            self._give(self._who, order, ASK)

    def _hurry(self, who: str | None = None) -> None:
        for order in self._battle.rules.tactics.standing_orders:
            self._give(who or self._who, order, order.brisk)

    def _hurry_everyone(self) -> None:
        for side in self._sides:
            self._hurry(side)

    def _lay_out(self, column: Column) -> None:
        canvas, options = column.canvas, self._options()
        first_order = len(options) - len(self._battle.rules.tactics.standing_orders)
        for number, option in enumerate(options):
            if number == first_order:
                column.skip()
                canvas.fill(column.take(canvas.px(1)), theme.LIT)
                column.skip()
            row = column.take(canvas.px(_ROW))
            if number == self._row:
                canvas.plate(row, theme.BACKDROP, theme.EDGE)
            row.inflate_ip(-canvas.px(6), -canvas.px(6))
            cut_left(row, canvas.gap)
            colour = theme.GOLD if number == self._row else theme.TEXT
            canvas.text(option.label, cut_left(row, canvas.px(_LABELS)), theme.STRONG, colour)
            if option.width(canvas) <= row.width:
                option.draw_values(canvas, row)
            else:
                _draw_stepper(canvas, row, option)
        column.skip(theme.PAD)
        note = "Orders answer for you, and a figure's own come before its side's. Brisk asks least. The arrows choose."
        column.paragraph(note, theme.SMALL, theme.QUIET)


def _draw_stepper(canvas: Canvas, row: pygame.Rect, option: Option) -> None:
    Button("Previous", partial(option.step, -1)).draw(canvas, cut_left(row, canvas.px(96)))
    Button("Next", partial(option.step, 1)).draw(canvas, cut_right(row, canvas.px(96)))
    canvas.text(option.chosen, row, theme.STRONG, theme.GOLD, "center")
