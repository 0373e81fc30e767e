"""The rows of small buttons in the corner, for all that is not an answer."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.render.shapes import Point
from game.ui import theme
from game.ui.battle import thought
from game.ui.battle.aids import Ruler, ThreatMap
from game.ui.battle.leaving import ask_before_leaving, save
from game.ui.battle.orders import OrdersDialog
from game.ui.battle.placing import square_of
from game.ui.battle.play import Play
from game.ui.book import show_book
from game.ui.briefing import show_briefing
from game.ui.canvas import Action, Canvas, Column, Spot, cut_bottom, cut_left
from game.ui.dialogs import show_keys
from game.ui.gm import open_gm_panel
from game.ui.screen import Host
from game.ui.seats import show_seats
from game.ui.widgets import Button, press

_HEIGHT, _GAP = 25, 4


class Toolbox:
    def __init__(self, host: Host, play: Play, threats: ThreatMap, ruler: Ruler, picked: Callable[[], Point]) -> None:
        self._host, self._play, self._threats, self._ruler, self._picked = host, play, threats, ruler, picked

    def rows(self) -> list[list[Button]]:
        host, play, battle = self._host, self._play, self._play.battle
        hint = play.toggle_hint if play.decision else None
        is_hinting = bool(play.advising or (play.decision and play.decision.hint))
        orders = self._give_orders if battle.rules.tactics.standing_orders and play.viewpoint.humans else None
        seats = partial(show_seats, host, battle, play.take_up)
        threats, is_measuring = self._threats, self._ruler.start is not None
        return [
            [
                Button("Hint", hint, "F1", gloss="What the computer would do here, and why.", is_on=is_hinting),
                _unless(play.why_not_undo, "Undo", play.undo, "Ctrl+Z"),
                _unless(battle.why_not_redo, "Redo", play.redo, "Ctrl+Y"),
                Button("Threats", threats.toggle, "F3", gloss="Where enemies can attack.", is_on=threats.is_on),
                Button("Ruler", self._toggle_ruler, "F4", gloss="Measure between two squares.", is_on=is_measuring),
                Button("Orders", orders, "F5", gloss="Standing orders answer the routine questions for you."),
            ],
            [
                Button("Briefing", partial(show_briefing, host, battle), "F2", gloss="Who fights, and what for."),
                Button("Players", seats, "F6", gloss="Give a side to the computer, or take it back."),
                Button("Rules", self.open_book, "F7", gloss="The rule book."),
                Button("GM", self._rule, "F8", gloss="Rule on the spot, beginning with what is under the pointer."),
                Button("Save", partial(save, host, battle), "Ctrl+S"),
                Button("Keys", partial(show_keys, host), "?"),
                Button("Menu", partial(ask_before_leaving, host, battle, host.menu), "Esc"),
            ],
        ]

    def on_key(self, key: str) -> bool:
        """Undo and redo answer their keys even when greyed, to say why not."""
        play = self._play
        unlisted = [Button("Undo", play.undo, "Ctrl+Z"), Button("Redo", play.redo, "Ctrl+Y")]
        return press([*unlisted, *(tool for row in self.rows() for tool in row)], key)

    def open_book(self, rule: str | None = None) -> None:
        show_book(self._host, self._play.battle.rules, rule)

    def _toggle_ruler(self) -> None:
        if self._ruler.start:
            self._ruler.put_away()
        else:
            self._ruler.lay(self._picked())

    def _rule(self) -> None:
        play, point = self._play, self._picked()
        thought.finish()
        picked = next(iter(play.playback.scene.figures_at(point)), None) or square_of(point)
        open_gm_panel(self._host, play.battle, picked, play.take_up)

    def _give_orders(self) -> None:
        play, viewpoint = self._play, self._play.viewpoint
        sides = [viewpoint.holder] if viewpoint.holder else viewpoint.humans
        sides.sort(key=lambda side: side != play.side_in_hand)
        self._host.ask(OrdersDialog(self._host, play.battle, sides, play.follow_orders))


def _unless(why_not: str, label: str, action: Action, key: str) -> Button:
    return Button(label, None if why_not else action, key, gloss=why_not)


def draw_tools(canvas: Canvas, room: pygame.Rect, rows: Sequence[Sequence[Button]]) -> None:
    """Takes the room for them off the bottom of `room`."""
    gap = canvas.px(_GAP)
    cut_bottom(room, canvas.gap)
    for tools in reversed(rows):
        row = cut_bottom(room, canvas.px(_HEIGHT)).inflate(-2 * canvas.gap, 0)
        cut_bottom(room, gap)
        widths = [canvas.width_of(tool.label, theme.LABEL) for tool in tools]
        for number, tool in enumerate(tools):
            left = len(tools) - number
            spare = (row.width - gap * (left - 1) - sum(widths[number:])) // left
            _draw_tool(canvas, cut_left(row, widths[number] + spare), tool)
            cut_left(row, gap)
    cut_bottom(room, canvas.gap - gap)


def _draw_tool(canvas: Canvas, rect: pygame.Rect, tool: Button) -> None:
    is_lit = tool.is_on or (tool.action is not None and canvas.is_pointed_at(rect))
    fill = theme.LIT if is_lit else theme.RAISED if tool.action else theme.PANEL
    canvas.plate(rect, fill, theme.GOLD if is_lit else theme.EDGE)
    canvas.text(tool.label, rect, theme.LABEL, theme.TEXT if tool.action else theme.FAINT, "center")
    canvas.add(Spot(rect, tool.label, tool.action, partial(_describe, tool=tool)))


def _describe(column: Column, tool: Button) -> None:
    column.pair(tool.label, tool.key, theme.STRONG, theme.GOLD)
    column.paragraph(tool.gloss, theme.SMALL)
