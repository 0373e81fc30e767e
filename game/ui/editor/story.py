"""The scenario's words, its ruleset and that ruleset's options."""

from functools import partial
from typing import Any

from game.engine.design import Field
from game.engine.terms import ROUND_LIMIT
from game.rules import RULESETS
from game.ui import theme
from game.ui.canvas import Column, Spot
from game.ui.controls import choice, heading, labelled, stepper, toggle
from game.ui.editor.asking import ProseDialog, TextDialog
from game.ui.editor.converting import ask_about_rules
from game.ui.editor.drafts.contents import with_keys
from game.ui.editor.panel import Panel
from game.ui.widgets import Button

_WORDS = {
    "title": ("Title", "Shown in the menu.", 1),
    "briefing": ("Briefing", "Shown to the players before the battle. Say how each side wins.", 3),
    "notes": ("GM's notes", "Only the GM sees these.", 2),
}


class StoryPanel(Panel):
    name = "Story"

    @property
    def hint(self) -> str:
        return "Click the title, the briefing or the notes to write them."

    def draw(self, column: Column) -> None:
        contents, rules = self.context.contents, self.context.rules
        for key in _WORDS:
            self._draw_words(column, key)
        heading(column, f"Rules: {rules.name}")
        if len(RULESETS) > 1:
            choice(column, list(RULESETS), rules.name, self._change_rules)
        limit = contents.get("round_limit", ROUND_LIMIT)
        stepper(column, "Round limit", limit, range(1, 1001), partial(self._set, "round_limit"))
        fog = "Each side is shown only the enemies that it can see."
        toggle(column, "Fog of war", bool(contents.get("fog")), partial(self._set, "fog"), fog)
        for field in rules.setup.option_fields:
            value, choose = contents.get("options", {}).get(field.key, field.default), partial(self._set_option, field)
            if field.kind == "flag":
                toggle(column, field.label, bool(value), choose, field.hint)
            elif field.kind == "number":
                stepper(column, field.label, value, range(field.low, field.high + 1), choose)
            elif values := list(field.choices):
                following = values[(values.index(value) + 1) % len(values) if value in values else 0]
                room = labelled(column, field.label, 116, field.hint)
                Button(str(value).capitalize(), partial(choose, following)).draw(column.canvas, room)

    def _draw_words(self, column: Column, key: str) -> None:
        canvas, (label, note, most) = column.canvas, _WORDS[key]
        heading(column, label)
        box = column.take(most * canvas.type(theme.BODY).line + 2 * canvas.gap)
        canvas.plate(box, theme.BACKDROP, theme.GOLD if canvas.is_pointed_at(box) else theme.EDGE)
        text = " ".join(str(self.context.contents.get(key, "")).split())
        inner = Column(canvas, box.inflate(-3 * canvas.gap, -2 * canvas.gap))
        lines = canvas.wrapped(text or note, theme.BODY, inner.width)
        for line in (*lines[: most - 1], " ".join(lines[most - 1 : most + 1])):
            canvas.text(line, inner.line(), colour=theme.TEXT if text else theme.FAINT)
        canvas.add(Spot(box, label, partial(self._ask, key)))
        column.skip(2)

    def _ask(self, key: str) -> None:
        label, note, lines = _WORDS[key]
        text = str(self.context.contents.get(key, ""))
        words = label, note, text, partial(self._set, key)
        self.host.ask(ProseDialog(self.context, *words) if lines > 1 else TextDialog(self.host, *words))

    def _set(self, key: str, value: Any) -> None:
        self.context.change(with_keys(self.context.contents, **{key: value or None}))

    def _change_rules(self, rules: str) -> None:
        context = self.context
        ask_about_rules(self.host, f"Change to the {rules} rules?", "Change", context.contents, rules, context.change)

    def _set_option(self, field: Field, value: Any) -> None:
        options = self.context.contents.get("options", {})
        self._set("options", with_keys(options, **{field.key: None if value == field.default else value}))
