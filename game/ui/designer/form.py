"""Draws a ruleset's fields, and works them by pointer or by keyboard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pygame

from game.engine.design import Field, Section
from game.render.miniature import draw_item, item_arts
from game.render.shapes import icon, paint
from game.ui import theme
from game.ui.canvas import Action, Canvas, Column, Content, Spot, cut_left, cut_right, cut_top
from game.ui.designer.blueprint import as_choice
from game.ui.designer.chooser import Chooser, Row
from game.ui.screen import Host
from game.ui.textbox import TextBox
from game.ui.widgets import Button, Scroll, chevron

CONTROL = 28
_TICK = f'<path d="M-7 0-2 5 7-5" fill="none" stroke="{paint(theme.BACKDROP)}" stroke-width="3.6"/>'
_STEPS = {"Up": 1, "Down": -1}


@dataclass(frozen=True)
class _Stop:
    """Somewhere that Tab can land."""

    name: str
    rect: pygame.Rect
    work: Action | None = None
    field: Field | None = None  # if it is typed into


class Form:
    """`change` is handed None for a key that is to be left out."""

    def __init__(self, host: Host, values: Callable[[], Mapping[str, Any]], change: Callable[[Field, Any], None]):
        self._host, self._values, self.change = host, values, change
        self.scroll, self._window = Scroll(), pygame.Rect()
        self._stops: list[_Stop] = []
        self._focus: _Stop | None = None
        self._box: TextBox | None = None

    def given(self, field: Field) -> Any:
        table = self._values().get(field.within) if field.within else self._values()
        return table.get(field.key) if isinstance(table, Mapping) else None

    def value(self, field: Field) -> Any:
        return field.default if (given := self.given(field)) is None else given

    def start_typing(self, field: Field) -> None:
        self._land(_Stop(_name(field), pygame.Rect(), field=field))

    def let_go(self) -> None:
        self._focus = self._box = None
        pygame.key.set_repeat(0)  # or a held Enter would go on to close the page

    def on_key(self, key: str) -> bool:
        """Says whether the key was its own."""
        focus = self._focus
        if not focus or key == "Tab":
            return key == "Tab"
        if focus.field and self._box:
            before = self._box.text
            if key in ("Enter", "Esc"):
                self.let_go()
            elif key in _STEPS and focus.field.kind == "number":
                self._step(focus.field, _STEPS[key])
            elif not self._box.on_key(key):
                return False
            elif self._box.text != before:
                self._take_typing()
        elif key in ("Enter", "Space") and focus.work:
            focus.work()
        elif key == "Esc":
            self.let_go()
        else:
            return False
        return True

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT and self._box:
            self._box.type(event.text)
            self._take_typing()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.let_go()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB and self._stops:
            by = -1 if event.mod & pygame.KMOD_SHIFT else 1
            here = next((n for n, stop in enumerate(self._stops) if self._has_focus(stop.name)), -(by > 0))
            self._land(stop := self._stops[(here + by) % len(self._stops)])
            self.scroll.reveal(stop.rect.inflate(0, 2 * CONTROL), self._window)

    def draw(self, canvas: Canvas, room: pygame.Rect, content: Content) -> None:
        self._stops, self._window = [], room
        with self.scroll.column(canvas, room) as column:
            content(column)

    def section(self, column: Column, section: Section) -> None:
        canvas = column.canvas
        self.heading(column, section)
        if section.columns:
            self._table(column, section)
        ticks = max((len(field.choices) for field in section.fields if field.kind == "several"), default=0)
        for start in range(0, len(section.fields) * (not section.columns), section.across):
            fields = section.fields[start : start + section.across]
            is_labelled = any(field.kind not in ("flag", "several") for field in fields)
            row = column.take(canvas.px(CONTROL + 19 * is_labelled))
            for field, cell in zip(fields, cells(canvas, row, section.across), strict=False):
                label = cut_top(cell, cell.height - canvas.px(CONTROL))
                if field.kind not in ("flag", "several"):
                    canvas.text(field.label, label, theme.SMALL, theme.QUIET)
                self._control(canvas, cell, field, ticks)
            column.skip(5)
        column.skip(7)

    def heading(self, column: Column, section: Section) -> None:
        if section.title:
            column.caption(section.title)
        if section.note:
            column.paragraph(section.note, theme.SMALL, theme.QUIET)
        column.skip(3)

    def button(self, canvas: Canvas, rect: pygame.Rect, button: Button, name: str = "") -> None:
        if button.action:
            replace(button, action=partial(self._work, button.action)).draw(canvas, rect)
            self.stop(canvas, rect, name or button.label, button.action)
        else:
            button.draw(canvas, rect)

    def stop(self, canvas: Canvas, rect: pygame.Rect, name: str, work: Action) -> None:
        self._stops.append(stop := _Stop(name, rect, work))
        if self._has_focus(name):
            self._focus = stop
            pygame.draw.rect(canvas.surface, theme.TEXT, rect, canvas.px(2), canvas.px(theme.RADIUS))

    def _table(self, column: Column, section: Section) -> None:
        canvas, across = column.canvas, section.across
        for title, cell in zip(section.columns, cells(canvas, column.line(), across + 1)[1:], strict=True):
            canvas.text(title, cell, theme.LABEL, theme.QUIET, "center")
        for start in range(0, len(section.fields), across):
            label, *rest = cells(canvas, column.take(canvas.px(CONTROL)), across + 1)
            canvas.text(section.fields[start].label, label)
            for field, cell in zip(section.fields[start:], rest, strict=False):
                self._control(canvas, cell, field)
            column.skip(theme.GAP)

    def _control(self, canvas: Canvas, rect: pygame.Rect, field: Field, ticks: int = 0) -> None:
        """`ticks` to a row keeps a short row in line with the others."""
        value = self.value(field)
        if field.kind == "flag":
            flip = partial(self.change, field, None if value != field.default else not value)
            self._tick(canvas, rect, field.label, bool(value), flip, field.hint)
        elif field.kind == "several":
            for choice, cell in zip(field.choices, cells(canvas, rect, ticks or len(field.choices)), strict=False):
                others = [one for one in value if one != choice]
                flip = partial(self.change, field, (others if choice in value else [*others, choice]) or None)
                self._tick(canvas, cell, worded(choice), choice in value, flip, field.glosses.get(choice, ""))
        elif field.kind in ("choice", "item art"):
            self._choice(canvas, rect, field)
        else:
            self._typed(canvas, rect, field)

    def _tick(self, canvas: Canvas, rect: pygame.Rect, label: str, is_on: bool, flip: Action, hint: str) -> None:
        if canvas.is_pointed_at(rect):
            canvas.plate(rect, theme.RAISED)
        room = rect.copy()
        box = pygame.Rect(0, 0, canvas.px(18), canvas.px(18)).move_to(center=cut_left(room, canvas.px(25)).center)
        canvas.plate(box, theme.GOLD if is_on else theme.BACKDROP, None if is_on else theme.FAINT)
        if is_on:
            canvas.stamp(icon(_TICK, canvas.px(12)), box.center)
        canvas.text(label, room, colour=theme.TEXT if is_on else theme.QUIET)
        canvas.add(Spot(rect, label, partial(self._work, flip), _tip(hint)))
        self.stop(canvas, rect, label, flip)

    def _choice(self, canvas: Canvas, rect: pygame.Rect, field: Field) -> None:
        drop = partial(self._drop, rect, field)
        canvas.plate(rect, theme.RAISED, theme.GOLD if canvas.is_pointed_at(rect) else theme.EDGE)
        canvas.add(Spot(rect, _name(field), partial(self._work, drop), _tip(field.hint)))
        room, value = rect.inflate(-canvas.px(18), 0), as_choice(self.value(field))
        canvas.stamp(chevron(canvas.px(10), 0, theme.QUIET), cut_right(room, canvas.px(12)).center)
        if field.kind == "item art" and value:
            item_icon(value, canvas, cut_left(room, room.height))
        gloss = field.glosses.get(value, "") if value != "0" else ""
        if canvas.width_of(f"{worded(value)}   {gloss}") < room.width:
            canvas.text(gloss, room.move(-canvas.gap, 0), theme.SMALL, theme.QUIET, "midright")
        canvas.text(worded(value), room, colour=theme.QUIET if self.given(field) is None else theme.TEXT)
        self.stop(canvas, rect, _name(field), drop)

    def _drop(self, rect: pygame.Rect, field: Field) -> None:
        is_art = field.kind == "item art"
        choices: Sequence[str] = ("", *sorted(item_arts())) if is_art else field.choices
        rows = [
            Row(
                worded(choice or field.default),
                partial(self.change, field, choice or None),
                field.glosses.get(choice, ""),
                partial(item_icon, choice) if is_art else None,
            )
            for choice in choices
        ]
        now = as_choice(self.value(field))
        self._host.ask(Chooser(self._host, "", rows, anchor=rect, chosen=choices.index(now) if now in choices else 0))

    def _typed(self, canvas: Canvas, rect: pygame.Rect, field: Field) -> None:
        self._stops.append(stop := _Stop(_name(field), rect, field=field))
        box, is_number = self._box if self._has_focus(stop.name) else None, field.kind == "number"
        is_wrong = box and is_number and box.text.strip("-") and _in_range(box.text, field) is None
        edge = theme.GRAVE if is_wrong else theme.GOLD if box or canvas.is_pointed_at(rect) else theme.EDGE
        canvas.plate(rect, theme.BACKDROP, edge)
        hint = f"From {field.low} to {field.high}." if is_wrong else "" if self._box else field.hint
        canvas.add(Spot(rect, stop.name, partial(self._land, stop), _tip(hint)))
        room = rect.copy()
        for turn, by, cut in ((90, -1, cut_left), (270, 1, cut_right)) if is_number else ():
            arrow = cut(room, canvas.px(26))
            ink = theme.GOLD if canvas.is_pointed_at(arrow) else theme.FAINT
            canvas.stamp(chevron(canvas.px(10), turn, ink), arrow.center)
            canvas.add(Spot(arrow, f"{stop.name} {by:+}", partial(self._step, field, by)))
        room.inflate_ip(-canvas.px(18) * (not is_number), 0)
        if box:
            box.draw(canvas, room, is_number)
        else:
            value, is_given = self.value(field), self.given(field) is not None
            style, ink = theme.STRONG if is_given and is_number else theme.BODY, theme.TEXT if is_given else theme.FAINT
            canvas.text("" if value is None else str(value), room, style, ink, "center" if is_number else "midleft")

    def _has_focus(self, name: str) -> bool:
        return self._focus is not None and self._focus.name == name

    def _work(self, action: Action) -> None:
        self.let_go()
        action()

    def _land(self, stop: _Stop) -> None:
        self._focus, self._box = stop, None
        if field := stop.field:
            value = self.value(field)
            self._box = TextBox("" if value is None else str(value), "-0123456789" * (field.kind == "number"))

    def _step(self, field: Field, by: int) -> None:
        now = self.value(field)
        self.change(field, min(max(now + by, field.low), field.high) if isinstance(now, int) else field.low)
        if self._focus and self._has_focus(_name(field)):
            self._land(self._focus)

    def _take_typing(self) -> None:
        assert self._focus and self._focus.field and self._box
        field, text = self._focus.field, self._box.text.strip()
        if field.kind != "number" or not text:
            self.change(field, text or None)
        elif (number := _in_range(text, field)) is not None:
            self.change(field, number)


def cells(canvas: Canvas, row: pygame.Rect, across: int) -> list[pygame.Rect]:
    gap = canvas.px(8)
    edges = [row.left + (row.width + gap) * number // across for number in range(across + 1)]
    return [pygame.Rect(edges[n], row.top, edges[n + 1] - edges[n] - gap, row.height) for n in range(across)]


def worded(choice: str) -> str:
    return "None" if choice in ("", "0") else choice[:1].upper() + choice[1:].replace("-", " ")


def item_icon(art: str, canvas: Canvas, rect: pygame.Rect) -> None:
    if art:
        draw_item(canvas.surface, rect, art)


def _name(field: Field) -> str:
    return f"{field.within}.{field.key}".lstrip(".")


def _tip(hint: str) -> Content | None:
    return partial(Column.paragraph, text=hint) if hint else None


def _in_range(text: str, field: Field) -> int | None:
    try:
        return int(text) if field.low <= int(text) <= field.high else None
    except ValueError:
        return None
