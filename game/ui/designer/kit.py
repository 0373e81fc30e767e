"""A figure's list of weapons, spells or the like, and the catalogue that it is filled from."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.engine.design import Field
from game.files.designs import Crafted
from game.files.library import thing_files, users_of
from game.schema.reading import plain
from game.ui import theme
from game.ui.canvas import Canvas, Column, cut_left, cut_right
from game.ui.designer.blueprint import Blueprint
from game.ui.designer.chooser import Chooser, Row, kind_of
from game.ui.designer.deleting import ask_to_delete
from game.ui.designer.form import CONTROL, Form, item_icon, worded
from game.ui.dialogs import message
from game.ui.screen import Host
from game.ui.widgets import Button


class Kit:
    def __init__(
        self, host: Host, blueprint: Blueprint, form: Form, field: Field, craft: Callable[[Crafted], object]
    ) -> None:
        self._open_crafting = craft
        self._host, self._blueprint, self._form, self._field = host, blueprint, form, field
        self._craft = blueprint.rules.setup.workshop.crafts[field.names]
        self._own: Mapping[str, Any] = blueprint.shelf.get(field.names, {})
        self._names: list[str] = list(form.value(field))

    def draw(self, column: Column) -> None:
        canvas, key = column.canvas, self._field.key
        for number in range(len(self._names)):
            self._draw_row(canvas, column.take(canvas.px(40)), number)
            column.skip(4)
        row = column.take(canvas.px(CONTROL))
        for button in Button(self._field.label, self._browse), Button("Make your own", self._make):
            rect = cut_left(row, button.width(canvas) + canvas.pad)
            self._form.button(canvas, rect, button, f"{key} {button.label}")
            cut_left(row, canvas.gap)
        column.skip(14)

    def _draw_row(self, canvas: Canvas, row: pygame.Rect, number: int) -> None:
        name = self._names[number]
        thing, is_own = self._find(name)
        canvas.plate(row, theme.BACKDROP, theme.RAISED)
        row.inflate_ip(-canvas.pad, -canvas.pad)
        buttons = [Button("Move up", partial(self._raise, number))] * bool(number)
        if thing is not None:
            edit = partial(self._make, name if is_own else f"custom {name}", thing, number)
            buttons.append(Button("Edit" if is_own else "Edit a copy", edit))
        buttons.append(Button("Remove", partial(self._put, number, None)))
        strip = cut_right(row, sum(button.width(canvas) + canvas.gap for button in buttons))
        for button in buttons:
            cut_left(strip, canvas.gap)
            rect = cut_left(strip, button.width(canvas))
            self._form.button(canvas, rect, button, f"{self._field.key} {number} {button.label}")
        summary, art = self._summary(thing) if thing is not None else ("", "")
        item_icon(art, canvas, cut_left(row, row.height).inflate(canvas.gap, canvas.gap))
        cut_left(row, canvas.px(10))
        canvas.text(worded(name), cut_left(row, canvas.px(160)), theme.STRONG)
        canvas.text(summary, row, theme.SMALL, theme.QUIET)

    def _find(self, name: str) -> tuple[Any, bool]:
        for things in self._own, self._craft.stock:
            for its_name, thing in things.items():
                if plain(its_name) == plain(name):
                    return thing, thing != self._craft.stock.get(its_name)
        return None, False

    def _summary(self, thing: Any) -> tuple[str, str]:
        return self._blueprint.rules.setup.workshop.summary(self._field.names, thing if isinstance(thing, dict) else {})

    def _browse(self) -> None:
        own = {name: thing for name, thing in self._own.items() if thing != self._craft.stock.get(name)}
        stock = {name: thing for name, thing in self._craft.stock.items() if plain(name) not in map(plain, own)}
        rows, files = [], thing_files(self._blueprint.rules, self._field.names)
        for heading, things in ("Your own", own), ("Stock", stock):
            for name in sorted(things):
                summary, art = self._summary(things[name])
                add = partial(self._put, len(self._names), name)
                delete = partial(self._delete, name, files[plain(name)]) if plain(name) in files else None
                rows.append(
                    Row(worded(name), add, summary, partial(item_icon, art), heading, delete, kind_of(things[name]))
                )
        if not any(self._summary(thing)[1] for thing in stock.values()):
            rows = [row._replace(icon=None) for row in rows]
        self._host.ask(Chooser(self._host, self._field.label, rows))

    def _delete(self, name: str, path: Path) -> None:
        table = self._field.names
        if users := users_of(self._blueprint.rules, table, name):
            text = f"First take it from these figures in your library, or delete them: {', '.join(users)}."
            message(self._host, f"{worded(name)} is in use", text)
        else:
            ask_to_delete(self._host, worded(name), path, partial(self._blueprint.forget, table, name))

    def _make(self, name: str = "", thing: Mapping[str, Any] | None = None, number: int | None = None) -> None:
        table, place = self._field.names, len(self._names) if number is None else number
        values = self._blueprint.rules.setup.workshop.tidied_thing(table, self._craft.blank if thing is None else thing)
        self._open_crafting(Crafted(table, self._field.key, place, name, values | {"name": name}))

    def _put(self, number: int, name: str | None) -> None:
        names = [*self._names[:number], *([name] if name else []), *self._names[number + 1 :]]
        self._form.change(self._field, names or None)

    def _raise(self, number: int) -> None:
        names = self._names.copy()
        names.insert(number - 1, names.pop(number))
        self._form.change(self._field, names)
