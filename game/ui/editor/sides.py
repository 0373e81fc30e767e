"""The sides: their names, their ground and their ways to win."""

from functools import partial
from typing import Any

import pygame

from game.render.overlays import GOLD, draw_sights
from game.render.shapes import Point
from game.scenario import keys
from game.schema.keys import Key
from game.schema.reading import plain
from game.ui.canvas import Column, Spot
from game.ui.controls import buttons, heading, key_control, labelled, remark, stepper
from game.ui.editor.asking import TextDialog, typed_name
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts import shapes
from game.ui.editor.drafts.figures import orders_of, side_renamed, with_orders
from game.ui.editor.map_preview import draw_box
from game.ui.editor.panel import Panel
from game.ui.widgets import Button

_HINTS = {
    "": "Choose a side, then mark its ground, or the enemy that it must fell, on the map.",
    keys.FELL.name: "Click the enemy that it must fell.",
    **{zone.name: f"Drag out the ground {zone.hint}." for zone in keys.ZONES},
}


class SidesPanel(Panel):
    name = "Sides"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._marking = ""

    @property
    def hint(self) -> str:
        return _HINTS[self._marking]

    def draw(self, column: Column) -> None:
        context = self.context
        orders = orders_of(context.contents, context.side)
        self.draw_side_choice(column, context.side, partial(setattr, context, "side"))
        buttons(
            column, Button("Rename", partial(self._ask, context.side)), Button("Add a side", partial(self._ask, ""))
        )
        heading(column, "Before the battle")
        self._draw_mark(column, keys.DEPLOY)
        heading(column, "Wins by")
        for number, zone in reversed(keys.NEEDS_ZONE):
            self._draw_mark(column, zone)
            if zone.name in orders:
                key_control(column, number, orders, self._order)
        self._draw_mark(column, keys.FELL.but(label=f"{keys.FELL.label} {orders.get(keys.FELL.name, 'an enemy')}"))
        key_control(column, keys.OUTLAST, orders, self._order)
        remark(column, "Any side also wins as the last one standing.")
        heading(column, "Morale")
        rout, choose = orders.get(keys.ROUT.name, 0), partial(self._order, keys.ROUT.name)
        stepper(column, keys.ROUT.label, rout, range(0, keys.ROUT.high + 1, 5), choose, f"{rout}%" if rout else "never")

    def _draw_mark(self, column: Column, key: Key) -> None:
        canvas, is_set = column.canvas, key.name in orders_of(self.context.contents, self.context.side)
        room, action = labelled(column, key.label, 70), partial(setattr, self, "_marking", key.name)
        if is_set:
            Button("Clear", partial(self._order, key.name, None)).draw(canvas, room)
        else:
            Button("Mark", action, is_on=self._marking == key.name).draw(canvas, room)
            canvas.add(Spot(room, key.label, action))

    def _order(self, key: str, value: Any, **more: Any) -> None:
        context = self.context
        context.change(with_orders(context.contents, context.side, **{key: value or None}, **more))

    def _ask(self, old: str) -> None:
        context = self.context

        def give(text: str) -> None:
            name = typed_name(text)
            if plain(name) in (plain(side) for side in context.sides if side != old):
                raise ValueError(f"There is already a side called {name}.")
            sides = [name if side == old else side for side in context.sides] if old else [*context.sides, name]
            context.spare_sides, context.side = sides, name
            context.change(side_renamed(context.contents, old, name) if old else context.contents)

        note = 'A colour word in the name, as in "Green raiders", sets its colour.'
        self.host.ask(TextDialog(self.host, "Rename the side" if old else "A new side", note, old, give))

    def cancel(self) -> bool:
        was_marking, self._marking = bool(self._marking), ""
        return was_marking

    def release(self, start: Point, end: Point) -> None:
        context, key = self.context, self._marking
        if key == keys.FELL.name:
            stand = context.stand_at(self.square(end))
            if not stand or plain(context.contents["figures"][stand.entry]["side"]) == plain(context.side):
                self.host.tell(f"Click an enemy of {context.side}.")
                return
            self._order(key, stand.name)
        elif key:
            area = list(shapes.between(self.square(start), self.square(end)))
            self._order(key, area, **({keys.ESCAPE.name: 1} if key == keys.EXIT.name else {}))
        self.cancel()

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        context = self.context
        quarry = orders_of(context.contents, context.side).get(keys.FELL.name)
        for stand in context.stands:
            if stand.name == quarry:
                draw_sights(surface, context.camera, context.camera.rect(stand.base))
        if point and self._marking:
            draw_box(
                surface, context.camera.rect(shapes.between(self.square(start or point), self.square(point))), GOLD
            )
