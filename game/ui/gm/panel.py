"""A dialog that fills in a ruling from left to right: its kind, then each of its fields."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import pygame

from game.board.base import Square
from game.engine.rulings import Field, Ruling, RulingField
from game.render.scene import Scene
from game.ui import theme
from game.ui.canvas import Canvas, cut_bottom, cut_left, cut_top
from game.ui.gm.gm_map import GmMap
from game.ui.gm.pickers import ROW, DoorPicker, KindPicker, ListPicker, NumberPicker, Picker, SquarePicker
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, draw_buttons_from_right, draw_popup_background, press_button_for_key
from game.view.requests import GetRulingForm, GetRulings, RulingForm
from game.view.seat import Seat

_WIDTH, _LEAST_HEIGHT = 1100, 540
_TRIM = 164  # the height of all but the columns' rows
_KINDS_WIDTH = 300
_KEYS = "Tab goes to the next column; the arrows, a letter or digits choose."


class GmPanel(Screen):
    def __init__(
        self, host: Host, seat: Seat, scene: Scene, picked: Square | str | None, rule: Callable[[Ruling], None]
    ) -> None:
        """It starts from the `picked` figure or square, and hands the finished ruling to `rule`."""
        self._host, self._seat, self._scene, self._make_ruling = host, seat, scene, rule
        menu = seat.send(GetRulings()).result()
        self._kinds, first = {kind.label: kind for kind in menu.kinds}, menu.first.label
        self._figure = picked if isinstance(picked, str) else None
        self._square = None if isinstance(picked, str) else picked
        self._columns: list[Picker] = [KindPicker(menu.kinds, first, self._pick_kind)]
        self._fields: list[RulingField] = []
        self._focus = 0
        self._pick_kind(first)

    def _pick_kind(self, label: str) -> None:
        self._columns[0].value, self._focus = label, 0
        self._rebuild_columns(Ruling(self._kinds[label].name, self._figure, at=self._square))

    def _set_field(self, field: Field, value: Any) -> None:
        """Set one field. Other fields whose defaults depend on it go back to those defaults, and the rest are kept."""
        draft = self.ruling.having(field, value)
        self._focus = 1 + [ruling_field.field for ruling_field in self._fields].index(field)
        for before, after in zip(self._fields, self._form_for(draft).fields, strict=False):
            if after.field not in (field, "figure") and after.default != before.default:
                draft = draft.having(after.field, self._square if after.field == "at" else None)
        self._figure = value if field == "figure" else self._figure
        self._square = value if field == "at" else self._square
        self._rebuild_columns(draft)

    def _form_for(self, draft: Ruling) -> RulingForm:
        return self._seat.send(GetRulingForm(draft)).result()

    def _rebuild_columns(self, draft: Ruling) -> None:
        form = self._form_for(draft)
        self.ruling, self._refusal = form.filled_in, form.refusal
        kept = list(zip(self._fields, self._columns[1:], strict=True))
        self._fields, self._columns = list(form.fields), self._columns[:1]
        for ruling_field in self._fields:
            same = (column for its, column in kept if its._replace(default=None) == ruling_field._replace(default=None))
            self._columns.append(next(same, None) or self._picker_for(ruling_field))
            self._columns[-1].value = getattr(self.ruling, ruling_field.field)

    def _picker_for(self, ruling_field: RulingField) -> Picker:
        value, pick = getattr(self.ruling, ruling_field.field), partial(self._set_field, ruling_field.field)
        if ruling_field.field == "at":
            return SquarePicker(ruling_field.label, self._map, value, pick)
        if (self.ruling.ruling, ruling_field.field) == ("door", "choice") and ruling_field.choices:
            return DoorPicker(ruling_field, self._map, value, pick)
        if ruling_field.field == "amount":
            return NumberPicker(ruling_field, value, pick)
        return ListPicker(ruling_field.label, ruling_field.choices, value, pick)

    @cached_property
    def _map(self) -> GmMap:
        return GmMap(self._scene.position)

    @property
    def is_moving(self) -> bool:
        return any(column.gm_map and not column.gm_map.is_settled for column in self._columns)

    def on_event(self, event: pygame.Event) -> None:
        for column in self._columns:
            if column.gm_map:
                column.gm_map.on_event(event)

    @property
    def _buttons(self) -> list[Button]:
        rule = None if self._refusal else self._submit
        return [Button("Close", partial(self._host.dismiss, self), "Esc"), Button("Rule", rule, "Enter", is_main=True)]

    def _submit(self) -> None:
        self._host.dismiss(self)
        self._make_ruling(self.ruling)

    def on_key(self, key: str) -> None:
        if press_button_for_key(self._buttons, key) or self._columns[self._focus].on_key(key):
            return
        if key in ("Tab", "Left", "Right"):
            is_back = key == "Left" or (key == "Tab" and pygame.key.get_mods() & pygame.KMOD_SHIFT)
            self._focus = (self._focus + (-1 if is_back else 1)) % len(self._columns)

    def draw(self, canvas: Canvas) -> None:
        margin = canvas.px(20)
        height = max(canvas.px(_LEAST_HEIGHT), canvas.px(_TRIM) + 16 * canvas.px(ROW))
        box = pygame.Rect(0, 0, canvas.px(_WIDTH), height).move_to(center=canvas.rect.center)
        box = box.clip(canvas.inside(canvas.rect))
        canvas.dim()
        draw_popup_background(canvas, box)
        room = box.inflate(-2 * margin, -2 * margin)
        head = cut_top(cut_top(room, canvas.px(38)), canvas.px(24))
        canvas.text("The GM rules", head, theme.HEADING, theme.GOLD)
        canvas.text(_KEYS, head, theme.SMALL, theme.QUIET, "midright")
        foot = cut_bottom(cut_bottom(room, canvas.px(theme.BUTTON) + margin), canvas.px(theme.BUTTON))
        draw_buttons_from_right(canvas, foot, self._buttons)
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
