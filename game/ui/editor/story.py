"""The scenario's words, its ruleset and that ruleset's options."""

from functools import partial
from typing import Any

from game.rules import RULESETS
from game.scenario import keys
from game.schema.keys import Key
from game.ui import theme
from game.ui.canvas import Column, Spot
from game.ui.controls import choice, heading, key_control
from game.ui.editor.asking import ProseDialog, TextDialog
from game.ui.editor.converting import ask_about_rules
from game.ui.editor.drafts.contents import with_keys
from game.ui.editor.panel import Panel

_TEXTS = ((keys.TITLE, 1), (keys.BRIEFING, 3), (keys.NOTES, 2))  # each with the number of lines that are shown


class StoryPanel(Panel):
    name = "Story"

    @property
    def hint(self) -> str:
        return "Click the title, the briefing or the notes to write them."

    def draw(self, column: Column) -> None:
        contents, rules = self.context.contents, self.context.rules
        for key, lines in _TEXTS:
            self._draw_words(column, key, lines)
        heading(column, f"Rules: {rules.name}")
        if len(RULESETS) > 1:
            choice(column, list(RULESETS), rules.name, self._change_rules)
        for key in keys.ROUND_LIMIT, keys.FOG:
            key_control(column, key, contents, self._set)
        for key in rules.setup.option_keys:
            key_control(column, key, contents.get("options", {}), self._set_option)

    def _draw_words(self, column: Column, key: Key, most: int) -> None:
        canvas = column.canvas
        heading(column, key.label)
        box = column.take(most * canvas.type(theme.BODY).line + 2 * canvas.gap)
        canvas.plate(box, theme.BACKDROP, theme.GOLD if canvas.is_pointed_at(box) else theme.EDGE)
        text = " ".join(str(self.context.contents.get(key.name, "")).split())
        inner = Column(canvas, box.inflate(-3 * canvas.gap, -2 * canvas.gap))
        lines = canvas.wrapped(text or key.hint, theme.BODY, inner.width)
        for line in (*lines[: most - 1], " ".join(lines[most - 1 : most + 1])):
            canvas.text(line, inner.line(), colour=theme.TEXT if text else theme.FAINT)
        canvas.add(Spot(box, key.label, partial(self._ask, key, most)))
        column.skip(2)

    def _ask(self, key: Key, lines: int) -> None:
        text = str(self.context.contents.get(key.name, ""))
        words = key.label, key.hint, text, partial(self._set, key.name)
        self.host.ask(ProseDialog(self.context, *words) if lines > 1 else TextDialog(self.host, *words))

    def _set(self, key: str, value: Any) -> None:
        self.context.change(with_keys(self.context.contents, **{key: value or None}))

    def _change_rules(self, rules: str) -> None:
        context = self.context
        ask_about_rules(self.host, f"Change to the {rules} rules?", "Change", context.contents, rules, context.change)

    def _set_option(self, name: str, value: Any) -> None:
        self._set("options", with_keys(self.context.contents.get("options", {}), **{name: value}))
