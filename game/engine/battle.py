"""A battle: runs a ruleset's procedures, and stops at each question."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.engine.dice import Roll, SeededDice
from game.engine.events import Event
from game.engine.fog import sightings
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Question, Refusal, RefusedError
from game.engine.ruleset import Scenario
from game.engine.state import Outcome, State


class Record(NamedTuple):
    event: Event
    witnesses: tuple[str, ...] | None = None  # None: every side

    def is_known_to(self, side: str) -> bool:
        return self.witnesses is None or side in self.witnesses


class Rolled(NamedTuple):
    dice: int
    sides: int
    total: int


class Progress(NamedTuple):
    """All that a save needs besides the scenario."""

    history: Sequence[Record] = ()  # up to the last boundary between two procedures
    answers: Sequence[Answer | Rolled] = ()  # since then
    seed: int | None = None  # None: the players roll real dice
    position: int = 0  # of the dice, at the boundary


class Battle:
    """`question` is what must be answered next: a Question, a Roll if there is no seed, or None at the end."""

    def __init__(self, scenario: Scenario, seed: int | None) -> None:
        self._open(scenario, Progress(seed=seed))

    @classmethod
    def resume(cls, scenario: Scenario, progress: Progress) -> "Battle":
        """If the rules no longer accept the last few answers, `is_rewound` is set and play resumes before them."""
        battle = cls.__new__(cls)
        try:
            battle._open(scenario, progress)
        except RefusedError:
            battle._open(scenario, progress._replace(answers=()))
            battle.is_rewound = True
        return battle

    def _open(self, scenario: Scenario, progress: Progress) -> None:
        self.scenario, self.rules = scenario, scenario.rules
        self.state: State[Any] = scenario.start.copy()
        self.history = list(progress.history)
        self.question: Question | Roll | None = None
        self.answered = 0  # choices and rolls
        self.is_rewound = False
        for record in self.history:
            record.event.apply(self.state)
        self._seed, self._position = progress.seed, progress.position
        self._dice: SeededDice | None = None
        self._procedure = self._begin()
        self._run(None)
        for answer in progress.answers:
            self._answer_again(answer)
        if progress.seed is not None:
            self._dice = SeededDice(progress.seed, self._position)
            if isinstance(self.question, Roll):
                self.answer(self._dice.roll(self.question))

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def view(self, side: str) -> State[Any]:
        return self.state.known_to(side)

    def progress(self) -> Progress:
        return Progress(self.history[: self._boundary], list(self._answers), self._seed, self._position_at_boundary)

    def answer(self, answer: Answer | int) -> None:
        """Answer the open question, or give the total of a roll. An illegal answer changes nothing."""
        question = self.question
        if isinstance(question, Question) and isinstance(answer, Answer):
            if refusal := question.refusal(answer):
                raise RefusedError(refusal)
            self._answers.append(answer)
            self.answered += 1
        elif isinstance(question, Roll) and isinstance(answer, int) and question.allows(answer):
            self._note(question, answer)
        elif isinstance(question, Roll):
            raise RefusedError(Refusal("", f"{question.dice}D{question.sides} cannot come to {answer}."))
        else:
            raise RefusedError(Refusal("", "A choice is needed, not a roll." if question else "The battle is over."))
        self._run(answer)

    def _answer_again(self, answer: Answer | Rolled) -> None:
        if isinstance(answer, Answer):
            self.answer(answer)
        elif isinstance(self.question, Roll) and (self.question.dice, self.question.sides) == answer[:2]:
            self.answer(answer.total)
        else:
            raise RefusedError(Refusal("", "The rules no longer ask for this roll."))

    def _note(self, roll: Roll, total: int) -> None:
        self._answers.append(Rolled(roll.dice, roll.sides, total))
        self._position += roll.dice
        self.answered += 1

    def _begin(self) -> Procedure[None] | None:
        self._boundary, self._position_at_boundary = len(self.history), self._position
        self._answers: list[Answer | Rolled] = []
        return None if self.state.outcome else self.rules.next_procedure(self.state)

    def _run(self, reply: Answer | int | None) -> None:
        while self._procedure:
            try:
                step = self._procedure.send(reply)
            except StopIteration:
                self._procedure, reply = self._begin(), None
                continue
            if isinstance(step, Event):
                self._record(step)
                reply = None
            elif self._dice and isinstance(step, Roll):
                reply = self._dice.roll(step)
                self._note(step, reply)
            else:
                if isinstance(step, Question):
                    step.at_boundary = len(self.history) == self._boundary and not self._answers
                self.question = step
                return
        self.question = None

    def _record(self, event: Event) -> None:
        state = self.state
        event.apply(state)
        if not state.ignorance:
            self.history.append(Record(event))
            return
        witnesses = tuple(side for side in state.ignorance if event.is_seen_by(side, state))
        self.history.append(Record(event, None if len(witnesses) == len(state.ignorance) else witnesses))
        if event.changes_sight:
            for sighting in list(sightings(state)):
                self._record(sighting)
