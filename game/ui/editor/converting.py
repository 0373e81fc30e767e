"""The question that comes before figures are moved to another ruleset."""

from collections.abc import Callable
from functools import partial

from game.ui.canvas import Column
from game.ui.controls import remark
from game.ui.dialogs import Dialog
from game.ui.editor.drafts.contents import Contents, rules_of
from game.ui.editor.drafts.switching import under_rules
from game.ui.screen import Host
from game.ui.widgets import Button

_MOST_NOTES = 100


def ask_about_rules(
    host: Host, title: str, verb: str, contents: Contents, rules: str, take: Callable[[Contents], None]
) -> None:
    """Nothing is asked if nothing is lost."""

    def ask(afresh: bool) -> None:
        switch, old = under_rules(contents, rules, afresh=afresh), rules_of(contents)
        notes, buttons = switch.notes[:_MOST_NOTES], [Button("Cancel", None, "Esc")]
        if len(switch.notes) > _MOST_NOTES:
            notes.append(f"There are {len(switch.notes) - _MOST_NOTES} more notes like these.")
        if switch.returning:
            names = ", ".join(switch.returning[:_MOST_NOTES])
            notes.insert(0, f"{names}: goes back to how it last was under {rules}, without changes made since.")
            buttons.append(Button("Convert as they are now", partial(ask, True), "C"))

        def lay_out(column: Column) -> None:
            remark(column, f"All else carries over. What is listed stays in the file, and comes back under {old}.")
            column.skip()
            for note in notes:
                column.paragraph(note)
                column.skip()

        if notes:
            buttons.append(Button(verb, partial(take, switch.contents), "Enter", is_main=True))
            host.ask(Dialog(host, title, lay_out, buttons, 760))
        else:
            take(switch.contents)

    ask(False)
