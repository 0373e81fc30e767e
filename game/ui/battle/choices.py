"""Sorts a question's answers by their shape, never by their verbs, so that it suits any ruleset."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from game.board.base import Base
from game.engine.display import Forecast, Rule
from game.engine.questions import Answer
from game.view.question import Choice, MoveArea, SeatQuestion, Subject
from game.view.requests import GetPreview, GetRanking, GetStopsAfter, Preview
from game.view.seat import ReplyCache, Seat
from game.view.words import percent

GIVING_UP = "Give up"  # answers of this group are confirmed first


class Choices:
    """The answers to one question, sorted for the buttons and the map. A preview is None until its reply has come."""

    def __init__(self, seat: Seat, prompt: int, question: SeatQuestion, book: Mapping[str, Rule]) -> None:
        self.question, self.book, self.legal = question, book, question.answers
        self._prompt, self._replies = prompt, ReplyCache(seat)

    @cached_property
    def asides(self) -> list[Choice]:
        """The seldom wanted answers that have no key, and so no button."""
        return [choice for choice in self.question.asides if not choice.wording.key]

    @cached_property
    def move(self) -> Choice | None:
        """The answer that dragging the figure gives."""
        first = next((area.answer for area in self.question.areas if isinstance(area, MoveArea)), None)
        return next((choice for choice in self.legal if choice.answer == first), None)

    @cached_property
    def on_map(self) -> list[Choice]:
        return [choice for choice in self.legal if self.is_on_map(choice)]

    @cached_property
    def buttons(self) -> list[list[Choice]]:
        """The answers behind each button. What can be done on the map is here too, for the keyboard."""
        groups: dict[object, list[Choice]] = {}
        for choice in (*self.legal, *(aside for aside in self.question.asides if aside.wording.key)):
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
        """Say whether an answer concerns something on the map other than the two figures in the question."""
        return choice.subject not in (None, self.question.figure, self.question.about)

    def concerning(self, subject: Subject) -> list[Choice]:
        """Return the answers about a figure, door or square: the legal ones, best first, and then the refused."""
        choices = list(self._by_subject.get(subject, ()))
        if self.question.about is None and sum(not choice.refusal for choice in choices) > 1:
            places = {answer: n for n, answer in enumerate(self._replies.get(GetRanking(self._prompt)) or ())}
            choices.sort(key=lambda choice: places.get(choice.answer, len(places)))
        return choices

    @cached_property
    def _by_subject(self) -> dict[Subject | None, list[Choice]]:
        found: dict[Subject | None, list[Choice]] = {}
        for choice in (*self.legal, *self.question.refused):
            found.setdefault(choice.subject, []).append(choice)
        return found

    def preview(self, answer: Answer) -> Preview | None:
        return self._replies.get(GetPreview(self._prompt, answer))

    def forecast(self, answer: Answer) -> Forecast | None:
        preview = self.preview(answer)
        return preview.forecast if preview else None

    def stops_after(self, move: Answer, via: Sequence[Base]) -> MoveArea | None:
        """Return where a move can end after passing these waypoints."""
        return self._replies.get(GetStopsAfter(self._prompt, move, tuple(via)))

    def headline(self, choice: Choice) -> tuple[str, str]:
        """Return an answer's first chance and what that is the chance of, such as "65%" and "hit"."""
        forecast = None if choice.refusal else self.forecast(choice.answer)
        if not forecast or not forecast.chances:
            return "", ""
        label, chance = forecast.chances[0]
        return percent(chance), label[:1].lower() + label[1:]
