"""Reads a question by the shape of its answers, never by their verbs."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from game.board.base import Square
from game.engine.display import Forecast, Wording
from game.engine.questions import Answer, Moves, Question, Refusal
from game.engine.ruleset import Ruleset
from game.engine.state import State

GIVING_UP = "Give up"  # answers of this group are confirmed first
_FEW = 1  # answers about one thing, which need no rating

Subject = str | int | Square  # a figure, a door or a square


class Choice(NamedTuple):
    answer: Answer
    wording: Wording
    refusal: Refusal | None = None

    @property
    def subject(self) -> Subject | None:
        """What it belongs to on the map."""
        answer = self.answer
        return next((part for part in (answer.target, answer.door, answer.at) if part is not None), None)


class Choices:
    def __init__(self, rules: Ruleset, view: State[Any], question: Question) -> None:
        self.rules, self.view, self.question = rules, view, question
        self.prompt = rules.display.prompt(view, question)
        self.legal = self._worded(dict.fromkeys((*question.answers, *question.placing)))
        self._forecasts: dict[Answer, Forecast | None] = {}

    @cached_property
    def asides(self) -> list[Choice]:
        """Those without a key, which have no button."""
        return [choice for choice in self._all_asides if not choice.wording.key]

    @cached_property
    def _all_asides(self) -> list[Choice]:
        return self._worded(self.question.asides())

    @cached_property
    def refused(self) -> list[Choice]:
        refusals = self.question.refused()
        return [choice._replace(refusal=refusals[choice.answer]) for choice in self._worded(refusals)]

    @cached_property
    def move(self) -> Choice | None:
        """What dragging the figure does."""
        first = next((answer for answer, how in self.question.placing.items() if isinstance(how, Moves)), None)
        return next((choice for choice in self.legal if choice.answer == first), None)

    @cached_property
    def on_map(self) -> list[Choice]:
        return [choice for choice in self.legal if self.is_on_map(choice)]

    @cached_property
    def buttons(self) -> list[list[Choice]]:
        """Those of one group are together. What can be done on the map is here too, for the keyboard."""
        groups: dict[object, list[Choice]] = {}
        for choice in (*self.legal, *(aside for aside in self._all_asides if aside.wording.key)):
            if choice != self.move:
                groups.setdefault(choice.wording.group or choice.answer, []).append(choice)
        return list(groups.values())

    @cached_property
    def by_body_part(self) -> dict[tuple[str, str], Choice]:
        return {choice.wording.part: choice for choice in reversed(self.legal) if choice.wording.part}

    @cached_property
    def body_in_question(self) -> str | None:
        """The figure whose locations the question is mostly about."""
        figures = {figure for figure, _ in self.by_body_part}
        is_mostly = 2 * sum(bool(choice.wording.part) for choice in self.legal) >= len(self.legal)
        return next(iter(figures)) if len(figures) == 1 and is_mostly and not self.move else None

    @cached_property
    def default(self) -> Choice | None:
        return next((choice for choice in self.legal if choice.wording.key == "space"), None)

    def is_on_map(self, choice: Choice) -> bool:
        """What concerns only the two figures in the question needs no finding on the map."""
        return choice.subject not in (None, self.question.figure, self.question.about)

    def concerning(self, subject: Subject) -> list[Choice]:
        """The legal ones, best first, and then the refused."""
        choices = list(self._by_subject.get(subject, ()))
        if self.question.about is None and sum(not choice.refusal for choice in choices) > _FEW:
            choices.sort(key=lambda choice: -self._scores.get(choice.answer, -math.inf))
        return choices

    @cached_property
    def _scores(self) -> dict[Answer, float]:
        advice = sorted(self.rules.tactics.advise(self.view, self.question), key=lambda one: one.score)
        return {one.answer.unplaced: one.score for one in advice}

    @cached_property
    def _by_subject(self) -> dict[Subject | None, list[Choice]]:
        found: dict[Subject | None, list[Choice]] = {}
        for choice in (*self.legal, *self.refused):
            found.setdefault(choice.subject, []).append(choice)
        return found

    def forecast(self, answer: Answer) -> Forecast | None:
        if answer not in self._forecasts:
            self._forecasts[answer] = self.rules.display.forecast(self.view, self.question, answer)
        return self._forecasts[answer]

    def headline(self, choice: Choice) -> tuple[str, str]:
        """Its first chance, and what that is the chance of: "65%" and "hit"."""
        forecast = None if choice.refusal else self.forecast(choice.answer)
        if not forecast or not forecast.chances:
            return "", ""
        label, chance = forecast.chances[0]
        return percent(chance), label[:1].lower() + label[1:]

    def _worded(self, answers: Iterable[Answer]) -> list[Choice]:
        return [Choice(answer, self.rules.display.wording(self.view, self.question, answer)) for answer in answers]


def percent(chance: float) -> str:
    """Rounding never makes a long shot look hopeless, or a good bet certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
