"""The dialog in which a GM makes a weapon, a spell or the like."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame
from msgspec.structs import replace

from game.disk.errors import FileError
from game.engine.design import Field, Section
from game.files.designs import Crafted
from game.files.library import read_library, save_thing
from game.schema.reading import plain
from game.ui import theme
from game.ui.canvas import Canvas, Column, cut_bottom, cut_top
from game.ui.designer.blueprint import Blueprint, changed
from game.ui.designer.form import Form
from game.ui.dialogs import message
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, buttons_from_right, floating, press

_NAME = Section("", "", (Field("name", "Name", "text", ""),), 2)


class Crafting(Screen):
    """A stock thing is never changed: it is copied under another name."""

    def __init__(self, host: Host, blueprint: Blueprint, crafted: Crafted, then: Callable[[str | None], None]) -> None:
        """`then` is given the name of what was made, or None if it was given up."""
        self._host, self._blueprint, self._table, self._then = host, blueprint, crafted.table, then
        self._craft, self._opened = blueprint.rules.setup.workshop.crafts[crafted.table], crafted
        self._own = plain(crafted.name) if _find(blueprint.shelf, crafted.table, crafted.name) is not None else ""
        self._values = crafted.values
        self._form, self._fault = Form(host, lambda: self._values, self._change), self._find_fault()
        self.is_changed = False
        if not self._name:
            self._form.start_typing(_NAME.fields[0])

    @property
    def crafted(self) -> Crafted:
        return replace(self._opened, values=self._values)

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
        summary, _ = self._blueprint.rules.setup.workshop.summary(self._table, self._thing)
        canvas.text(self._fault or summary, foot, colour=theme.BAD if self._fault else theme.QUIET)
        self._form.draw(canvas, room, self._lay_out)

    def _lay_out(self, column: Column) -> None:
        for section in _NAME, *self._craft.sections:
            self._form.section(column, section)

    def _buttons(self) -> list[Button]:
        return [
            Button("Cancel", self._cancel, "Esc"),
            Button("Keep in library", None if self._fault else self._keep, "Enter", is_main=True),
        ]

    @property
    def _name(self) -> str:
        return " ".join(self._values.get("name", "").lower().split())

    @property
    def _thing(self) -> dict[str, Any]:
        thing = {key: value for key, value in self._values.items() if key != "name"}
        return self._blueprint.rules.setup.workshop.tidied_thing(self._table, thing)

    @property
    def _is_as_on_shelf(self) -> bool:
        old = _find(self._blueprint.shelf, self._table, self._name)
        return old is not None and self._blueprint.rules.setup.workshop.tidied_thing(self._table, old) == self._thing

    def _change(self, field: Field, value: Any) -> None:
        self._values = changed(self._values, field, value)
        self._fault, self.is_changed = self._find_fault(), True

    def _find_fault(self) -> str:
        name, table = self._name, self._table
        taken = map(plain, (*self._craft.stock, *self._blueprint.shelf.get(table, {})))
        if not name:
            return "Give it a name."
        if plain(name) != self._own and plain(name) in taken:
            return f"Another {self._craft.noun} has that name."
        _, faults = self._blueprint.faults_of({"name": name}, {table: {name: self._thing}})
        return faults[0].removeprefix(f"{table}, {name}").lstrip(",: ") if faults else ""

    def _cancel(self) -> None:
        def give_up() -> None:
            self._host.dismiss(self)
            self._then(None)

        if self.is_changed:
            buttons = [Button("Discard", give_up, "D"), Button("Keep working", None, "Enter", is_main=True)]
            text = f"What you have done to this {self._craft.noun} will be lost."
            message(self._host, "Discard the changes?", text, buttons)
        else:
            give_up()

    def _keep(self) -> None:
        """Asks first if that would change other figures, or replace what was not being edited."""
        blueprint, table, name = self._blueprint, self._table, self._name
        library = read_library(blueprint.rules)
        kept, mine = _find(library.tables, table, name), plain(str(blueprint.entry.get("name")))
        users = [
            who
            for who, (entry, tables) in library.figures.items()
            if plain(name) in blueprint.rules.setup.referenced_items(entry)[table]
            and _find(tables, table, name) != self._thing
        ]
        warnings = []
        if (others := blueprint.others_with(table, name)) and not self._is_as_on_shelf:
            warnings.append(f"It will change for these figures in the scenario: {', '.join(others)}.")
        if users and [plain(who) for who in users] != [mine]:
            warnings.append(f"It will change for these figures in your library: {', '.join(users)}.")
        elif kept not in (None, self._thing, _find(blueprint.shelf, table, name)):
            warnings.append(f"Your library has a different {self._craft.noun} of that name.")
        if not warnings:
            self._write()
            return
        text = " ".join(warnings)
        buttons = [Button("Replace", self._write, "R"), Button("Go back", None, "Enter", is_main=True)]
        message(self._host, f"Replace the {name}?", f"{text} To keep both, go back and give it another name.", buttons)

    def _write(self) -> None:
        self._host.dismiss(self)
        try:
            save_thing(self._blueprint.rules, self._table, self._name, self._thing)
        except FileError as error:
            self._host.tell(f"This figure has it, but the library does not. {error}")
        self._blueprint.make(self._table, self._name, self._thing)
        self._then(self._name)


def _find(tables: Mapping[str, Any], table: str, name: str) -> Any:
    return next((thing for its_name, thing in tables.get(table, {}).items() if plain(its_name) == plain(name)), None)
