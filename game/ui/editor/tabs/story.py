"""The Story tab: the scenario's title, briefing and notes, its ruleset and that ruleset's options."""

from functools import partial
from typing import Any

from game.rules import RULESETS
from game.scenario import keys
from game.schema.keys import Key
from game.ui import theme
from game.ui.canvas import Column, Spot
from game.ui.controls import draw_choice, draw_heading, draw_key_control
from game.ui.editor.drafts.contents import with_keys
from game.ui.editor.ruleset_dialog import confirm_ruleset_change
from game.ui.editor.tabs.base import EditorTab
from game.ui.editor.text_dialogs import LongTextDialog, TextDialog

_TEXTS = ((keys.TITLE, 1), (keys.BRIEFING, 3), (keys.NOTES, 2))  # each with the number of lines that are shown


class StoryTab(EditorTab):
    name = "Story"

    @property
    def status_hint(self) -> str:
        return "Click the title, the briefing or the notes to write them."

    def draw_controls(self, column: Column) -> None:
        contents, rules = self.context.contents, self.context.rules
        for key, lines in _TEXTS:
            self._draw_text_preview(column, key, lines)
        draw_heading(column, f"Rules: {rules.name}")
        if len(RULESETS) > 1:
            draw_choice(column, list(RULESETS), rules.name, self._change_rules)
        for key in keys.ROUND_LIMIT, keys.FOG:
            draw_key_control(column, key, contents, self._set_scenario_key)
        for key in rules.setup.option_keys:
            draw_key_control(column, key, contents.get("options", {}), self._set_option)

    def _draw_text_preview(self, column: Column, key: Key, most: int) -> None:
        """Draw the first `most` lines of the title, the briefing or the notes, in a box that is clicked to edit it."""
        canvas = column.canvas
        draw_heading(column, key.label)
        box = column.take(most * canvas.type(theme.BODY).line + 2 * canvas.gap)
        canvas.plate(box, theme.BACKDROP, theme.GOLD if canvas.is_pointed_at(box) else theme.EDGE)
        text = " ".join(str(self.context.contents.get(key.name, "")).split())
        inner = Column(canvas, box.inflate(-3 * canvas.gap, -2 * canvas.gap))
        lines = canvas.wrapped(text or key.hint, theme.BODY, inner.width)
        for line in (*lines[: most - 1], " ".join(lines[most - 1 : most + 1])):
            canvas.text(line, inner.line(), colour=theme.TEXT if text else theme.FAINT)
        canvas.add(Spot(box, key.label, partial(self._ask_for_text, key, most)))
        column.skip(2)

    def _ask_for_text(self, key: Key, lines: int) -> None:
        """Show a dialog that edits the title, the briefing or the notes, in a text area if `lines` is more than 1."""
        text = str(self.context.contents.get(key.name, ""))
        words = key.label, key.hint, text, partial(self._set_scenario_key, key.name)
        self.host.ask(LongTextDialog(self.context, *words) if lines > 1 else TextDialog(self.host, *words))

    def _set_scenario_key(self, key: str, value: Any) -> None:
        self.context.change(with_keys(self.context.contents, **{key: value or None}))

    def _change_rules(self, rules: str) -> None:
        context, title = self.context, f"Change to the {rules} rules?"
        confirm_ruleset_change(self.host, title, "Change", context.contents, rules, context.change)

    def _set_option(self, name: str, value: Any) -> None:
        """Set one of the ruleset's options in the scenario's [options] table, or with None remove it."""
        self._set_scenario_key("options", with_keys(self.context.contents.get("options", {}), **{name: value}))
