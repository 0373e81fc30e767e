"""A dialog that fills in a ruling from left to right: its kind, then each of its blanks."""

from functools import cached_property, partial
from typing import Any

import pygame

from game.board.base import Square
from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.rulings import Field, Ruling, RulingField, filled_in
from game.ui import theme
from game.ui.canvas import Action, Canvas, cut_bottom, cut_left, cut_top
from game.ui.gm.pickers import ROW, DoorPicker, ListPicker, NumberPicker, Picker, SquarePicker
from game.ui.gm.table import Table
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, buttons_from_right, floating, press

_WIDTH, _LEAST_HEIGHT = 1100, 540
_TRIM = 164  # the height of all but the columns' rows
_KINDS_WIDTH = 170
_KEYS = "Tab goes to the next column; the arrows, a letter or digits choose."


def open_gm_panel(host: Host, battle: Battle, picked: Square | str | None, on_change: Action) -> None:
    """`on_change` is called after a ruling. The battle then has a new `state` and `history`, perhaps a shorter one."""
    host.ask(GmPanel(host, battle, picked, on_change))


class GmPanel(Screen):
    def __init__(self, host: Host, battle: Battle, picked: Square | str | None, on_change: Action) -> None:
        self._host, self._battle, self._on_change = host, battle, on_change
        self._kinds = {kind.label: kind for kind in battle.rulings}
        self._figure = picked if isinstance(picked, str) else None
        self._square = None if isinstance(picked, str) else picked
        labels = list(self._kinds)  # the last two, Dice and Rewind, are all that is left during a roll or at the end
        first = labels[-2 if isinstance(battle.question, Roll) else 0 if battle.question else -1]
        self._columns: list[Picker] = [ListPicker("Ruling", list(self._kinds), first, self._pick_kind)]
        self._blanks: list[RulingField] = []
        self._focus = 0
        self._pick_kind(first)

    def _pick_kind(self, label: str) -> None:
        self._columns[0].value, self._focus = label, 0
        self._lay_out(Ruling(self._kinds[label].name, self._figure, at=self._square))

    def _pick(self, field: Field, value: Any) -> None:
        """A number or a yes-or-no starts again from what the figure now has. A place or a name is kept if it can be."""
        draft = self.ruling.having(field, value)
        self._focus = 1 + [blank.field for blank in self._blanks].index(field)
        for before, after in zip(self._blanks, self._battle.blanks(draft), strict=False):
            if after.field not in (field, "figure") and after.default != before.default:
                draft = draft.having(after.field, self._square if after.field == "at" else None)
        self._figure = value if field == "figure" else self._figure
        self._square = value if field == "at" else self._square
        self._lay_out(draft)

    def _lay_out(self, draft: Ruling) -> None:
        self.ruling = filled_in(draft, self._battle.blanks)
        self._refusal = self._battle.cannot_rule(self.ruling)
        kept = list(zip(self._blanks, self._columns[1:], strict=True))
        self._blanks, self._columns = list(self._battle.blanks(self.ruling)), self._columns[:1]
        for blank in self._blanks:
            same = (column for its, column in kept if its._replace(default=None) == blank._replace(default=None))
            self._columns.append(next(same, None) or self._picker(blank))
            self._columns[-1].value = getattr(self.ruling, blank.field)

    def _picker(self, blank: RulingField) -> Picker:
        value, pick = getattr(self.ruling, blank.field), partial(self._pick, blank.field)
        if blank.field == "at":
            return SquarePicker(blank.label, self._table, value, pick)
        if (self.ruling.ruling, blank.field) == ("door", "choice") and blank.choices:
            return DoorPicker(blank, self._table, value, pick)
        if blank.field == "amount":
            return NumberPicker(blank, value, pick)
        return ListPicker(blank.label, blank.choices, value, pick)

    @cached_property
    def _table(self) -> Table:
        return Table(self._battle)

    @property
    def is_moving(self) -> bool:
        return any(column.table and not column.table.is_settled for column in self._columns)

    def on_event(self, event: pygame.Event) -> None:
        for column in self._columns:
            if column.table:
                column.table.on_event(event)

    @property
    def _buttons(self) -> list[Button]:
        rule = None if self._refusal else self._rule
        return [Button("Close", partial(self._host.dismiss, self), "Esc"), Button("Rule", rule, "Enter", is_main=True)]

    def _rule(self) -> None:
        self._host.dismiss(self)
        self._battle.rule(self.ruling)
        self._on_change()

    def on_key(self, key: str) -> None:
        if press(self._buttons, key) or self._columns[self._focus].on_key(key):
            return
        if key in ("Tab", "Left", "Right"):
            is_back = key == "Left" or (key == "Tab" and pygame.key.get_mods() & pygame.KMOD_SHIFT)
            self._focus = (self._focus + (-1 if is_back else 1)) % len(self._columns)

    def draw(self, canvas: Canvas) -> None:
        margin = canvas.px(20)
        height = max(canvas.px(_LEAST_HEIGHT), canvas.px(_TRIM) + len(self._kinds) * canvas.px(ROW))
        box = pygame.Rect(0, 0, canvas.px(_WIDTH), height).move_to(center=canvas.rect.center)
        box = box.clip(canvas.inside(canvas.rect))
        canvas.dim()
        floating(canvas, box)
        room = box.inflate(-2 * margin, -2 * margin)
        head = cut_top(cut_top(room, canvas.px(38)), canvas.px(24))
        canvas.text("The GM rules", head, theme.HEADING, theme.GOLD)
        canvas.text(_KEYS, head, theme.SMALL, theme.QUIET, "midright")
        foot = cut_bottom(cut_bottom(room, canvas.px(theme.BUTTON) + margin), canvas.px(theme.BUTTON))
        buttons_from_right(canvas, foot, self._buttons)
        if self._refusal:
            canvas.text(self._refusal.reason, foot, theme.STRONG, theme.BAD)
        else:
            canvas.text(self._kinds[self._columns[0].value].hint, foot, colour=theme.QUIET)
        self._draw_column(canvas, cut_left(room, canvas.px(_KINDS_WIDTH)), 0)
        shares = sum(column.share for column in self._columns[1:])
        width = room.width - margin * (len(self._columns) - 1)
        for number, column in enumerate(self._columns[1:], 1):
            cut_left(room, margin)
            self._draw_column(canvas, cut_left(room, round(width * column.share / shares)), number)

    def _draw_column(self, canvas: Canvas, room: pygame.Rect, number: int) -> None:
        column, has_keys = self._columns[number], number == self._focus
        canvas.text(
            column.label.upper(), cut_top(room, canvas.px(20)), theme.LABEL, theme.GOLD if has_keys else theme.QUIET
        )
        rule = cut_top(cut_top(room, canvas.px(10)), canvas.px(2 if has_keys else 1))
        canvas.fill(rule, theme.GOLD if has_keys else theme.LIT)
        column.draw(canvas, room)
