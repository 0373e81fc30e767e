"""The dialog that asks before figures are converted to another ruleset."""

from collections.abc import Callable
from functools import partial

from game.ui.canvas import Column
from game.ui.controls import draw_remark
from game.ui.dialogs import Dialog
from game.ui.editor.drafts.contents import Contents, ruleset_name
from game.ui.editor.drafts.ruleset_change import change_ruleset
from game.ui.screen import Host
from game.ui.widgets import Button

_MOST_NOTES = 100


def confirm_ruleset_change(
    host: Host, title: str, verb: str, contents: Contents, rules: str, take: Callable[[Contents], None]
) -> None:
    """Convert the contents to a ruleset and pass them to `take`, after asking the GM if anything would be lost."""

    def convert_and_ask(afresh: bool) -> None:
        """Convert the contents and ask about losses. `afresh` converts edited figures, ignoring their old keys."""
        switch, old = change_ruleset(contents, rules, afresh=afresh), ruleset_name(contents)
        notes, buttons = switch.notes[:_MOST_NOTES], [Button("Cancel", None, "Esc")]
        if len(switch.notes) > _MOST_NOTES:
            notes.append(f"There are {len(switch.notes) - _MOST_NOTES} more notes like these.")
        if switch.returning:
            names = ", ".join(switch.returning[:_MOST_NOTES])
            notes.insert(0, f"{names}: goes back to how it last was under {rules}, without changes made since.")
            buttons.append(Button("Convert as they are now", partial(convert_and_ask, True), "C"))

        def draw_notes(column: Column) -> None:
            draw_remark(column, f"All else carries over. What is listed stays in the file, and comes back under {old}.")
            column.skip()
            for note in notes:
                column.paragraph(note)
                column.skip()

        if notes:
            buttons.append(Button(verb, partial(take, switch.contents), "Enter", is_main=True))
            host.ask(Dialog(host, title, draw_notes, buttons, 760))
        else:
            take(switch.contents)

    convert_and_ask(False)
