"""Which answers may be taken back: those since the last roll, newly seen enemy or opponent's answer."""

from collections.abc import Collection
from typing import Any, NamedTuple

from game.engine.questions import Answer

ROLLED = "The dice have been rolled."
SEEN = "Something new has been seen."
RULED = "The GM has ruled."
GROPED = "The move was into unseen ground."
ANSWERED = "The other side has answered."


class Step(NamedTuple):
    """An answer, and where play stood before it."""

    mark: int  # the boundary before it, by number
    answers: list[Any]  # those since that boundary, of which it is the one at `number`
    number: int
    answer: Answer
    was_ordered: bool  # by standing orders, which would only give it again


class Trail:
    def __init__(self) -> None:
        self.side: str | None = None
        self.steps: list[Step] = []
        self.undone: list[list[Answer]] = []  # each a player's answer, and the ordered ones that followed
        self._barrier = "There is nothing to undo."

    def add(self, side: str, step: Step) -> None:
        if side != self.side:
            if self.side:
                self.bar(ANSWERED)
            self.side = side
        self.steps.append(step)
        if self.undone:
            self.undone = []

    def bar(self, why: str) -> None:
        self.steps, self.undone, self._barrier = [], [], why

    def why_not(self, computers: Collection[str]) -> str:
        if self.steps and self.side in computers:
            return ANSWERED
        return self._barrier if all(step.was_ordered for step in self.steps) else ""

    def take_back(self) -> Step:
        first = max(number for number, step in enumerate(self.steps) if not step.was_ordered)
        self.steps, taken = self.steps[:first], self.steps[first:]
        self.undone.append([step.answer for step in taken])
        return taken[0]
