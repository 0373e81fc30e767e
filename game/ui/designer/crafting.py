"""The dialog in which a GM makes a weapon, a spell or the like."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame

from game.engine.design import Field, Section
from game.engine.reading import plain
from game.files.blueprint import Blueprint, changed
from game.files.errors import FileError
from game.files.library import save_thing
from game.ui import theme
from game.ui.canvas import Canvas, Column, cut_bottom, cut_top
from game.ui.designer.form import Form
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, buttons_from_right, floating, press

_NAME = Section("", "", (Field("name", "Name", "text", ""),), 2)


class Crafting(Screen):
    """A stock thing is never changed: it is copied under another name."""

    def __init__(
        self,
        host: Host,
        blueprint: Blueprint,
        table: str,
        name: str,
        thing: Mapping[str, Any],
        then: Callable[[str], None],
    ) -> None:
        self._host, self._blueprint, self._table, self._then = host, blueprint, table, then
        self._craft = blueprint.rules.workshop.crafts[table]
        self._own = plain(name) if plain(name) in map(plain, blueprint.shelf.get(table, {})) else ""
        self._values = blueprint.rules.workshop.tidied_thing(table, thing) | {"name": name}
        self._form, self._fault = Form(host, lambda: self._values, self._change), self._find_fault()
        if not name:
            self._form.start_typing(_NAME.fields[0])

    def on_key(self, key: str) -> None:
        if not self._form.on_key(key):
            press(self._buttons(), key)

    def on_event(self, event: pygame.Event) -> None:
        self._form.on_event(event)

    def draw(self, canvas: Canvas) -> None:
        box = pygame.Rect(0, 0, canvas.px(860), 0)
        box.height = canvas.height_of(self._lay_out, box.width - canvas.px(40)) + canvas.px(96)
        box = box.move_to(center=canvas.rect.center).clip(canvas.rect.inflate(-canvas.pad, -canvas.pad))
        canvas.dim()
        floating(canvas, box)
        room = box.inflate(-canvas.px(40), -canvas.px(32))
        canvas.text(f"Your own {self._craft.noun}", cut_top(room, canvas.px(26)), theme.HEADING, theme.GOLD)
        foot = cut_bottom(cut_bottom(room, canvas.px(36)), canvas.px(theme.BUTTON))
        buttons_from_right(canvas, foot, self._buttons())
        summary, _ = self._blueprint.rules.workshop.summary(self._table, self._thing)
        canvas.text(self._fault or summary, foot, colour=theme.BAD if self._fault else theme.QUIET)
        self._form.draw(canvas, room, self._lay_out)

    def _lay_out(self, column: Column) -> None:
        for section in _NAME, *self._craft.sections:
            self._form.section(column, section)

    def _buttons(self) -> list[Button]:
        return [
            Button("Cancel", lambda: self._host.dismiss(self), "Esc"),
            Button("Keep in library", None if self._fault else self._keep, "Enter", is_main=True),
        ]

    @property
    def _name(self) -> str:
        return " ".join(self._values.get("name", "").lower().split())

    @property
    def _thing(self) -> dict[str, Any]:
        thing = {key: value for key, value in self._values.items() if key != "name"}
        return self._blueprint.rules.workshop.tidied_thing(self._table, thing)

    def _change(self, field: Field, value: Any) -> None:
        self._values = changed(self._values, field, value)
        self._fault = self._find_fault()

    def _find_fault(self) -> str:
        name, table = self._name, self._table
        taken = map(plain, (*self._craft.stock, *self._blueprint.shelf.get(table, {})))
        if not name:
            return "Give it a name."
        if plain(name) != self._own and plain(name) in taken:
            return f"Another {self._craft.noun} has that name."
        _, faults = self._blueprint.faults_of({"name": name}, {table: {name: self._thing}})
        return faults[0].removeprefix(f"{table}, {name}").lstrip(",: ") if faults else ""

    def _keep(self) -> None:
        self._host.dismiss(self)
        try:
            save_thing(self._blueprint.rules, self._table, self._name, self._thing)
        except FileError as error:
            self._host.tell(f"This figure has it, but the library does not. {error}")
        self._blueprint.make(self._table, self._name, self._thing)
        self._then(self._name)
