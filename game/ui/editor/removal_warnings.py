"""Makes edits that remove figures or a side's objectives, and asks the GM first or tells them afterwards."""

from collections.abc import Callable, Sequence

from game.board.base import Base
from game.scenario.keys import FELL, ZONES
from game.ui.dialogs import message
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts.clips import lies_in, resize_map
from game.ui.editor.drafts.contents import Contents
from game.ui.editor.drafts.figures import side_entry
from game.ui.editor.drafts.groups import removed_names
from game.ui.widgets import Button
from game.view.words import counted

Then = Callable[[], object] | None
_MOST_NAMED = 12


def confirm_resize(context: EditorContext, doing: str, area: Base, then: Then = None) -> None:
    """Resize the map to this area, after asking if that would remove figures. `doing` names the edit to the GM."""
    contents = resize_map(context.with_groups_pinned(lambda figure: not lies_in(area, figure.base)), area)
    confirm_removal(context, doing, contents, removed_names(context.contents, contents), then)


def confirm_removal(
    context: EditorContext, doing: str, contents: Contents, gone: Sequence[str], then: Then = None
) -> None:
    """Make `contents` the draft's, after asking if `gone` names figures that this removes. `doing` names the edit."""

    def make_edit() -> None:
        change_and_report_removals(context, contents, gone)
        if then:
            then()

    if not gone:
        make_edit()
        return
    text = " ".join([f"{doing} removes {_join_names(gone)}.", *_lost_objectives(context.contents, contents)])
    buttons = [Button("Cancel", None, "Esc"), Button("Remove", make_edit, "Enter", is_main=True)]
    message(context.host, f"Remove {counted(len(gone), 'figure')}?", text, buttons)


def change_and_report_removals(context: EditorContext, contents: Contents, gone: Sequence[str]) -> None:
    """Make an edit, and tell the GM which figures and objectives it has removed."""
    news = ([f"Removed {_join_names(gone)}."] if gone else []) + _lost_objectives(context.contents, contents)
    context.change(contents)
    if news:
        context.host.tell(" ".join([*news, "Ctrl+Z undoes this."]))


def _lost_objectives(before: Contents, after: Contents) -> list[str]:
    """Return a sentence for each zone or enemy to fell that a side has in `before` but not in `after`."""
    return [
        f"{side['name']} loses its {key.noun}."
        for side in before.get("sides", ())
        for key in (*ZONES, FELL)
        if key.name in side and key.name not in side_entry(after, side["name"])
    ]


def _join_names(names: Sequence[str]) -> str:
    """Return the names as "A, B and C", cut short if there are many."""
    *first, last = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return f"{', '.join(first)} and {last}" if first else last
