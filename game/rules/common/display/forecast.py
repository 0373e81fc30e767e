"""The parts of a forecast that all rulesets build in the same way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from game.engine.display import Chance, OddsRow, OddsTable
from game.engine.questions import Question
from game.engine.state import State


def is_about_unseen_figure(view: State[Any], question: Question) -> bool:
    """Say whether the question concerns a figure that the side cannot see.

    It gets no forecast: its context holds the true figure, whose place and skills the odds would give away.
    """
    return question.about is not None and question.about not in view.figures


def as_chances(by_label: Mapping[str, float]) -> tuple[Chance, ...]:
    return tuple(Chance(label, chance) for label, chance in by_label.items())


def tabulate(headings: Iterable[str], columns: Sequence[Mapping[str, float]], likeliest: int) -> OddsTable:
    """Return an odds table from one column of chances by outcome for each defence. `likeliest` is a column's index."""
    labels = dict.fromkeys(label for column in columns for label in column)
    rows = (OddsRow(label, tuple(column.get(label, 0.0) for column in columns)) for label in labels)
    return OddsTable(tuple(headings), tuple(rows), likeliest)
