"""The after-battle report on screen, and keeping a side's survivors."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from game.disk.errors import FileError
from game.engine.battle import Battle
from game.files.library_files import FigureKeys
from game.files.report import Report, save_report
from game.files.survivors import SideSurvivors, save_survivors, survivors_of
from game.ui import theme
from game.ui.canvas import Column, cut_left, cut_right
from game.ui.dialogs import Dialog, message, show_faults
from game.ui.screen import Host
from game.ui.widgets import Button

_AS_THEY_ARE = (
    "All who live go on as they are, with their wounds and gear. Those who are unconscious or incapacitated start "
    "their next battle out of the fight. Only the winners pick up the weapons that they dropped."
)


def show_report(host: Host, report: Report) -> None:
    """Show the report on a finished battle in a dialog, with a button that saves it as Markdown."""
    save = partial(_save_and_say_where, host, partial(save_report, report), "The report", "")
    buttons = [Button("Save as Markdown", save, "M"), Button("Close", None, "Enter", is_main=True)]
    host.ask(
        Dialog(
            host, f"After the battle: {report.title}", partial(_draw_battle_report, report=report), buttons, width=800
        )
    )


class SurvivorsDialog(Dialog):
    def __init__(self, host: Host, battle: Battle) -> None:
        super().__init__(host, "Keep a side's survivors", self._draw_sides, [Button("Cancel", None, "Esc")], width=680)
        self._battle, self._row = battle, 0
        self._sides = survivors_of(battle)
        self._living = [side for side, survivors in self._sides.items() if survivors.entries]

    def on_key(self, key: str) -> None:
        if key in ("Up", "Down") and self._living:
            self._row = (self._row + (1 if key == "Down" else -1)) % len(self._living)
        elif key == "Enter" and self._living:
            self._save_survivors_of(self._living[self._row])
        else:
            super().on_key(key)

    def _save_survivors_of(self, side: str) -> None:
        self.host.dismiss(self)
        use = "They now head the list in Quick skirmish, and the file can be pasted into a scenario."
        _save_and_say_where(self.host, partial(save_survivors, self._battle, side), "The list of survivors", use)

    def _draw_sides(self, column: Column) -> None:
        """Draw each side's survivors and losses, beside a button that saves its survivors."""
        canvas = column.canvas
        column.paragraph(_AS_THEY_ARE if self._living else "No one survived.", colour=theme.QUIET)
        for side, survivors in self._sides.items():
            column.skip(theme.PAD)
            row = column.take(canvas.px(theme.BUTTON))
            is_chosen = [side] == self._living[self._row : self._row + 1]
            save = partial(self._save_survivors_of, side) if survivors.entries else None
            Button(f"Keep {side}", save, "Enter" * is_chosen, is_on=is_chosen).draw(
                canvas, cut_left(row, canvas.px(220))
            )
            cut_left(row, canvas.pad)
            beside = Column(canvas, row)
            _list_survivors(beside, survivors)
            column.y = max(column.y, beside.y)


def _list_survivors(column: Column, survivors: SideSurvivors) -> None:
    """Draw the names of one side's survivors, and then of those left out, with the reason."""
    column.skip(4)
    if survivors.entries:
        column.paragraph(", ".join(name for entry in survivors.entries for name in _survivor_labels(entry)))
    for why in dict.fromkeys(survivors.left_out.values()):
        names = ", ".join(name for name, its_fate in survivors.left_out.items() if its_fate == why)
        column.paragraph(f"Left out, {why}: {names}", colour=theme.GRAVE)


def _survivor_labels(entry: FigureKeys) -> Iterator[str]:
    """Yield a survivor's name with whatever keeps it from fighting, and then its mount's name."""
    states = [entry.get("out"), *(key for key in ("dying", "bound", "riderless") if entry.get(key))]
    told = " and ".join(filter(None, states))
    yield f"{entry['name']} ({told})" if told else entry["name"]
    if "mount" in entry:
        yield entry["mount"]["name"]


def _save_and_say_where(host: Host, save: Callable[[], Path], what: str, use: str) -> None:
    """Call `save`, and show the file's path or the error. `what` names the thing saved; `use` says what it is for."""
    try:
        path = save()
    except FileError as error:
        show_faults(host, f"{what} could not be saved", error)
    else:
        message(host, f"{what} is saved", f"{use} It is in {path}".strip())


def _draw_battle_report(column: Column, report: Report) -> None:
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
