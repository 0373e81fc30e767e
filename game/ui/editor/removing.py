"""Edits that take figures or a side's orders off the map, which the GM is asked about or told of."""

from collections.abc import Callable, Sequence

from game.board.base import Base
from game.scenario.keys import FELL, ZONES
from game.ui.briefing import counted
from game.ui.dialogs import message
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts.clips import lies_in, resized
from game.ui.editor.drafts.contents import Contents
from game.ui.editor.drafts.figures import orders_of
from game.ui.editor.drafts.groups import names_gone
from game.ui.widgets import Button

Then = Callable[[], object] | None
_MOST_NAMED = 12


def resize(context: EditorContext, doing: str, area: Base, then: Then = None) -> None:
    contents = resized(context.pinned(lambda stand: not lies_in(area, stand.base)), area)
    ask_first(context, doing, contents, names_gone(context.contents, contents), then)


def ask_first(context: EditorContext, doing: str, contents: Contents, gone: Sequence[str], then: Then = None) -> None:
    """For an edit whose purpose is not to remove the figures in `gone`, or that removes some out of sight."""

    def go() -> None:
        change_and_tell(context, contents, gone)
        if then:
            then()

    if not gone:
        go()
        return
    text = " ".join([f"{doing} removes {_listed(gone)}.", *_lapsed(context.contents, contents)])
    buttons = [Button("Cancel", None, "Esc"), Button("Remove", go, "Enter", is_main=True)]
    message(context.host, f"Remove {counted(len(gone), 'figure')}?", text, buttons)


def change_and_tell(context: EditorContext, contents: Contents, gone: Sequence[str]) -> None:
    news = ([f"Removed {_listed(gone)}."] if gone else []) + _lapsed(context.contents, contents)
    context.change(contents)
    if news:
        context.host.tell(" ".join([*news, "Ctrl+Z undoes this."]))


def _lapsed(before: Contents, after: Contents) -> list[str]:
    return [
        f"{side['name']} loses its {key.noun}."
        for side in before.get("sides", ())
        for key in (*ZONES, FELL)
        if key.name in side and key.name not in orders_of(after, side["name"])
    ]


def _listed(names: Sequence[str]) -> str:
    *first, last = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return f"{', '.join(first)} and {last}" if first else last
