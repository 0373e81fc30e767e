"""A battle: runs a ruleset's procedures, and stops at each question."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from game.engine import gm
from game.engine.dice import Roll, SeededDice, fresh_seed
from game.engine.events import Applied, DoorNoticed, Event, Noted, Sighted
from game.engine.fog import apply_event, sightings
from game.engine.groping import as_near_as_it_can
from game.engine.history import BattleRecord, HistoryEntry, Mark, Rolled
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Question, Refusal, RefusedError
from game.engine.ruleset import Scenario
from game.engine.rulings import Ruling, RulingField, RulingKind, validate_ruling
from game.engine.state import Outcome, State
from game.engine.undo import GROPED, ROLLED, RULED, SEEN, Step, Trail

__all__ = ["Battle", "BattleRecord", "HistoryEntry", "Rolled"]


class Battle:
    """`question` is what must be answered next: a Question, a Roll if the dice are real, or None at the end."""

    def __init__(self, scenario: Scenario, seed: int | None) -> None:
        self._seat()
        self._open(scenario, BattleRecord(seed=seed))

    @classmethod
    def resume(
        cls, scenario: Scenario, progress: BattleRecord, expected: Sequence[HistoryEntry] | None = None
    ) -> "Battle":
        """Go on with a battle. `expected` is what its answers since the last boundary led to when they were given.

        If today's rules refuse those answers or settle them otherwise, play resumes before them with `is_rewound` set.
        """
        battle = cls.__new__(cls)
        battle._seat()
        with suppress(RefusedError):
            battle._open(scenario, progress)
            if expected is None or not progress.answers or battle._has_repeated(progress, expected):
                return battle
        battle._open(scenario, progress._replace(answers=()))
        battle.is_rewound = True
        return battle

    def _has_repeated(self, progress: BattleRecord, expected: Sequence[HistoryEntry]) -> bool:
        """Say whether the same things have happened again. The log's wording may differ."""
        then, now = (
            [event for event, _ in records if not isinstance(event, Noted | Applied)]
            for records in (expected, self.history[len(progress.history) :])
        )
        return now == then

    def _seat(self) -> None:
        self.seats: dict[str, str] = {}  # the computer's level for each side that it plays
        self.orders: dict[str, dict[str, str]] = {}  # by side or figure, then by standing order

    def _open(self, scenario: Scenario, progress: BattleRecord) -> None:
        self.scenario, self.rules = scenario, scenario.rules
        self.state: State[Any] = scenario.start.copy()
        self.history = list(progress.history)
        self.question: Question | Roll | None = None
        self.answered = 0  # choices and rolls
        self.is_rewound = False
        for record in self.history:
            apply_event(self.state, record.event)
        self._seed, self._position = progress.seed, progress.position
        self.has_real_dice = progress.real_dice or progress.seed is None
        self._dice: SeededDice | None = None
        self._marks: list[Mark] = list(progress.marks)
        self._trail = Trail()
        self._procedure = self._begin()
        self._run(None)
        for answer in progress.answers:
            self._answer_again(answer)
        if progress.seed is not None and not progress.real_dice:
            self._dice = SeededDice(progress.seed, self._position)
            if isinstance(self.question, Roll):
                self.answer(self._dice.roll(self.question))

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def view(self, side: str) -> State[Any]:
        return self.state.told_to(side)

    def progress(self) -> BattleRecord:
        return self._progress_at(len(self._marks) - 1)._replace(answers=list(self._answers))

    def _progress_at(self, mark: int) -> BattleRecord:
        length, position = self._marks[mark]
        return BattleRecord(self.history[:length], (), self._seed, position, self._marks[:mark], self.has_real_dice)

    def boundaries(self) -> list[int]:
        """The lengths of the history at which play can be taken over, in order."""
        return list(dict(self._marks))

    def clone(self) -> "Battle":
        """Return an independent battle at the same question, with the same dice to come and answers to undo."""
        twin = self._resumed(self.progress())
        twin.answered, twin._trail = self.answered, deepcopy(self._trail)
        return twin

    def _resumed(self, progress: BattleRecord) -> "Battle":
        battle = Battle.resume(self.scenario, progress)
        battle.seats, battle.orders = dict(self.seats), deepcopy(self.orders)
        return battle

    def taken_over_at(self, length: int) -> "Battle":
        """Another battle that goes on from the last boundary at or before that length, with the dice as they stood."""
        mark = max((number for number, (at, _) in enumerate(self._marks) if at <= length), default=0)
        return self._resumed(self._progress_at(mark))

    def by_orders(self) -> Answer | None:
        """What the standing orders answer to the open question, if they cover it."""
        question = self.question
        if not self.orders or not isinstance(question, Question) or question.side in self.seats:
            return None
        return self.rules.tactics.by_orders(self.view(question.side), question, self.orders)

    @property
    def why_not_undo(self) -> str:
        """Empty if the last answer can be taken back."""
        return self._trail.why_not(self.seats)

    @property
    def why_not_redo(self) -> str:
        return "" if self._trail.undone else "There is nothing to redo."

    @property
    def can_undo(self) -> bool:
        return not self.why_not_undo

    @property
    def can_redo(self) -> bool:
        return not self.why_not_redo

    def undo(self) -> None:
        """Take back a player's last answer. `state` and `history` are new objects afterwards."""
        if why := self.why_not_undo:
            raise RefusedError(Refusal("", why))
        trail, step = self._trail, self._trail.take_back()
        self._open(self.scenario, self._progress_at(step.mark)._replace(answers=step.answers[: step.number]))
        self._trail = trail

    def redo(self) -> None:
        if why := self.why_not_redo:
            raise RefusedError(Refusal("", why))
        *rest, answers = self._trail.undone
        for answer in answers:
            self.answer(answer)
        self._trail.undone = rest

    def answer(self, answer: Answer | int) -> None:
        """Answer the open question, or give the total of a roll. An illegal answer changes nothing."""
        question = self.question
        if isinstance(question, Question) and isinstance(answer, Answer):
            if refusal := question.refusal(answer):
                raise RefusedError(refusal)
            was_ordered = bool(self.orders) and self.by_orders() == answer
            step = Step(len(self._marks) - 1, self._answers, len(self._answers), answer, was_ordered)
            self._trail.add(question.side, step)
            self._answers.append(answer)
            self.answered += 1
        elif isinstance(question, Roll) and isinstance(answer, int) and question.allows(answer):
            self._note(question, answer)
        elif isinstance(question, Roll):
            raise RefusedError(Refusal("", f"{question.dice}D{question.sides} cannot come to {answer}."))
        else:
            raise RefusedError(Refusal("", "A choice is needed, not a roll." if question else "The battle is over."))
        self._run(answer)

    def grope(self, answer: Answer) -> None:
        """Answer the open question with a move towards unseen ground."""
        assert isinstance(self.question, Question)
        self.answer(as_near_as_it_can(self.question, answer))
        self._trail.bar(GROPED)

    @property
    def rulings(self) -> list[RulingKind]:
        return [*self.rules.gm.kinds, *gm.SHARED_RULINGS.values()]

    def blanks(self, draft: Ruling) -> Sequence[RulingField]:
        """The form for one of the `rulings`, as far as the draft settles it."""
        if draft.ruling == gm.DICE.name:
            return [RulingField("choice", "Change to", [gm.GAME_DICE if self.has_real_dice else gm.REAL_DICE])]
        if draft.ruling == gm.REWIND.name:
            return [RulingField("choice", "Moment", list(gm.moments(self.rules, self.history, self._marks)))]
        return self.rules.gm.blanks(self.state, draft)

    def cannot_rule(self, ruling: Ruling) -> Refusal | None:
        if all(kind.name != ruling.ruling for kind in self.rulings):
            return Refusal("", f'There is no such ruling as "{ruling.ruling}".')
        if self.question is None and ruling.ruling != gm.REWIND.name:
            return Refusal("", "The battle is over. It can only be rewound.")
        if ruling.ruling in gm.SHARED_RULINGS:
            return validate_ruling(ruling, self.blanks(ruling))
        if isinstance(self.question, Roll):
            return Refusal("", "The dice are in the air: give the roll first.")
        return validate_ruling(ruling, self.blanks(ruling)) or self.rules.gm.cannot_rule(self.state, ruling)

    def rule(self, ruling: Ruling) -> None:
        """As with `undo`, `state` and `history` are new objects afterwards. A refused ruling changes nothing."""
        if refusal := self.cannot_rule(ruling):
            raise RefusedError(refusal)
        progress = self.progress()
        if ruling.ruling == gm.REWIND.name:
            progress = self._progress_at(gm.moments(self.rules, self.history, self._marks)[ruling.choice or ""])
        elif ruling.ruling == gm.DICE.name:
            seed = fresh_seed() if self._seed is None else self._seed
            progress = progress._replace(seed=seed, real_dice=not self.has_real_dice)
        # Going the same way as a save does leaves nothing in the open question that was worked out before the ruling.
        self._open(self.scenario, progress._replace(answers=[*progress.answers, ruling]))

    def _break_in(self, ruling: Ruling) -> None:
        rules, state, asked, is_shared = self.rules, self.state, self.question, ruling.ruling in gm.SHARED_RULINGS
        if not is_shared and (refusal := self.cannot_rule(ruling)):
            raise RefusedError(refusal)
        if not asked or not self._procedure:
            return  # wound back to a point from which the battle ends by itself
        rest = gm.taken_up(self._procedure, asked)
        if isinstance(asked, Question):
            involved = gm.involved(asked, (record.event for record in self.history[self._boundary :]))
            if asked.at_boundary or (not is_shared and rules.gm.touches(state, ruling, asked, involved)):
                rest = rules.gm.break_off(state, was_under_way=not asked.at_boundary)
        self._procedure = gm.in_turn(gm.note_of(ruling) if is_shared else rules.gm.carry_out(state, ruling), rest)
        self._answers.append(ruling)
        self._run(None)
        self._trail.bar(RULED)

    def _answer_again(self, answer: Answer | Rolled | Ruling) -> None:
        if isinstance(answer, Answer):
            self.answer(answer)
        elif isinstance(answer, Ruling):
            self._break_in(answer)
        elif isinstance(self.question, Roll) and (self.question.dice, self.question.sides) == answer[:2]:
            self.answer(answer.total)
        else:
            raise RefusedError(Refusal("", "The rules no longer ask for this roll."))

    def _note(self, roll: Roll, total: int) -> None:
        self._answers.append(Rolled(roll.dice, roll.sides, total))
        self._trail.bar(ROLLED)
        self._position += roll.dice
        self.answered += 1

    def _begin(self) -> Procedure[None] | None:
        self._boundary = len(self.history)
        self._marks.append((self._boundary, self._position))
        self._answers: list[Answer | Rolled | Ruling] = []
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
        apply_event(state, event)
        if not state.hidden_info:
            self.history.append(HistoryEntry(event))
            return
        witnesses = tuple(side for side in state.hidden_info if event.is_seen_by(side, state))
        self.history.append(HistoryEntry(event, None if len(witnesses) == len(state.hidden_info) else witnesses))
        is_news = isinstance(event, DoorNoticed) or (isinstance(event, Sighted) and event.seen)
        if is_news and self._trail.side in witnesses:
            self._trail.bar(SEEN)
        if event.changes_sight:
            for sighting in list(sightings(state)):
                self._record(sighting)
