"""The after-battle report on screen, and keeping a side's survivors."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.battle import Battle
from game.files.errors import FileError
from game.files.report import Report, save_report
from game.files.survivors import save_survivors
from game.ui import theme
from game.ui.canvas import Column, cut_left, cut_right
from game.ui.dialogs import Dialog, message, show_faults
from game.ui.screen import Host
from game.ui.widgets import Button


def show_report(host: Host, report: Report) -> None:
    save = partial(_keep, host, partial(save_report, report), "The report", "")
    buttons = [Button("Save as Markdown", save, "M"), Button("Close", None, "Enter", is_main=True)]
    host.ask(Dialog(host, f"After the battle: {report.title}", partial(_write, report=report), buttons, width=800))


class SurvivorsDialog(Dialog):
    def __init__(self, host: Host, battle: Battle) -> None:
        super().__init__(host, "Keep a side's survivors", self._lay_out, [Button("Cancel", None, "Esc")], width=560)
        self._battle, self._row = battle, 0
        living = {side: battle.rules.survivors(battle.state, side) for side in battle.state.terms.sides}
        self._living = {side: [entry["name"] for entry in entries] for side, entries in living.items() if entries}

    def on_key(self, key: str) -> None:
        if key in ("Up", "Down") and self._living:
            self._row = (self._row + (1 if key == "Down" else -1)) % len(self._living)
        elif key == "Enter" and self._living:
            self._save(list(self._living)[self._row])
        else:
            super().on_key(key)

    def _save(self, side: str) -> None:
        self.host.dismiss(self)
        use = "They now head the list in Quick skirmish, and the file can be pasted into a scenario."
        _keep(self.host, partial(save_survivors, self._battle, side), "The list of survivors", use)

    def _lay_out(self, column: Column) -> None:
        canvas = column.canvas
        note = "They go on to their next battle as they are, wounds and all." if self._living else "No one survived."
        column.paragraph(note, colour=theme.QUIET)
        for number, (side, names) in enumerate(self._living.items()):
            column.skip(theme.PAD)
            row, is_chosen = column.take(canvas.px(theme.BUTTON)), number == self._row
            button = Button(f"Keep {side}", partial(self._save, side), "Enter" * is_chosen, is_on=is_chosen)
            button.draw(canvas, cut_left(row, canvas.px(220)))
            cut_left(row, canvas.pad)
            listed = ", ".join(names)
            if canvas.width_of(listed, theme.BODY) <= row.width:
                canvas.text(listed, row)
            else:
                beside = Column(canvas, row)
                beside.paragraph(listed)
                column.y = max(column.y, beside.y)


def _keep(host: Host, save: Callable[[], Path], what: str, use: str) -> None:
    try:
        path = save()
    except FileError as error:
        show_faults(host, f"{what} could not be saved", error)
    else:
        message(host, f"{what} is saved", f"{use} It is in {path}".strip())


def _write(column: Column, report: Report) -> None:
    column.paragraph(report.verdict, theme.TITLE)
    column.paragraph(report.summary, colour=theme.QUIET)
    canvas = column.canvas
    for side, fates in report.sides.items():
        column.skip(theme.PAD)
        row = column.line(theme.LABEL)
        for heading in "Out in round", "Times hurt":
            canvas.text(heading, cut_right(row, canvas.px(90)), theme.SMALL, theme.QUIET, "midright")
        Column(canvas, row).caption(side)
        for fate in fates:
            row = column.take(canvas.px(22))
            for number in fate.out_in or "", fate.wounds:
                canvas.text(str(number), cut_right(row, canvas.px(90)), align="midright")
            canvas.text(fate.name, cut_left(row, canvas.px(190)), theme.STRONG)
            first, *rest = canvas.wrapped(fate.text, theme.BODY, row.width)
            canvas.text(first, row, colour=theme.TONES[fate.tone])
            with column.indented(canvas.px(190)):
                column.paragraph(" ".join(rest), colour=theme.TONES[fate.tone])
                for fact in fate.aftermath:
                    column.paragraph(
                        fact.text, theme.SMALL, theme.QUIET if fact.tone == "plain" else theme.TONES[fact.tone]
                    )
            column.skip(4 * bool(fate.aftermath))
    for round, moments in report.moments.items():
        column.skip(theme.PAD)
        column.caption(f"Round {round}")
        for moment in moments:
            column.paragraph(moment)
            column.skip(4)
