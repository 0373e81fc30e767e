"""Words the open question for a seat, and answers the seat's requests about it."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from game.board.base import Base
from game.bot.lookahead import ranked_advice
from game.bot.players import StrongPlayer
from game.engine.battle import Battle
from game.engine.questions import Advice, Aim, Answer, Moves, Plan, Question, Refusal, RefusedError
from game.table.ground import door_numbers
from game.view.question import AimArea, Choice, MoveArea, SeatQuestion, Stop
from game.view.requests import Preview


class AskedQuestion:
    """A seat numbers only the doors that it knows, so each answer is renumbered on its way out and back."""

    def __init__(self, battle: Battle, question: Question, sides: Sequence[str]) -> None:
        """`sides` are those whose knowledge the seat is shown."""
        self._rules, self._question, self._view = battle.rules, question, battle.view(question.side)
        self._doors = door_numbers(battle.state.told_to(*sides))
        self._refused = question.refused()
        self._hint: Future[Advice] | None = None
        self.record = SeatQuestion(
            question.side,
            question.figure,
            question.about,
            self._rules.display.prompt(self._view, question),
            not question.at_boundary,
            self._choices(dict.fromkeys((*question.answers, *question.placing))),
            self._choices(question.asides()),
            self._choices(self._refused),
            tuple(self._area(answer, how) for answer, how in question.placing.items()),
        )

    def true_answer(self, answer: Answer) -> Answer:
        """Return a seat's answer with its door's true number."""
        if answer.door is None:
            return answer
        if not 0 <= answer.door < len(self._doors):
            raise RefusedError(Refusal("", "There is no such door."))
        return replace(answer, door=self._doors[answer.door])

    def preview(self, answer: Answer) -> Preview:
        """Return what an answer would lead to, or why it is refused."""
        answer, question = self.true_answer(answer), self._question
        how, forecast = (
            question.placing.get(answer.unplaced),
            partial(self._rules.display.forecast, self._view, question),
        )
        if isinstance(how, Moves) and answer.to:
            plan = how.plan(answer.to, answer.via)
            return Preview(None, plan, forecast(answer)) if isinstance(plan, Plan) else Preview(plan)
        refusal = self._refused.get(answer) or (None if how and answer == answer.unplaced else question.refusal(answer))
        return Preview(refusal, None, forecast(answer) if how or not refusal or answer in self._refused else None)

    def stops_after(self, answer: Answer, via: Sequence[Base]) -> MoveArea:
        """Return where a move can end after passing these waypoints."""
        moves = self._question.placing.get(self.true_answer(answer))
        if not isinstance(moves, Moves):
            raise RefusedError(Refusal("", "That answer is not a move."))
        stops = moves.stops_after(via).items()
        ends = (Stop(to, metres, moves.gait_within(metres) if via else moves.gait_for(to)) for to, metres in stops)
        return MoveArea(answer, moves.start, dict(moves.gaits), tuple(ends))

    def ranking(self) -> tuple[Answer, ...]:
        """Return the answers that the quick computer would consider, best first."""
        advice = ranked_advice(self._rules, self._view, self._question)
        return tuple(dict.fromkeys(self._seats_answer(one.answer.unplaced) for one in advice))

    def hint_from(self, think: Callable[[Callable[[], Advice]], Future[Advice]]) -> Future[Advice]:
        """Return the strong computer's advice, which `think` starts working out the first time that it is wanted."""
        if not self._hint or self._hint.cancelled():
            self._hint = think(self._advise)
        return self._hint

    def _advise(self) -> Advice:
        advice = StrongPlayer(self._rules).advise(self._view, self._question)
        return Advice(self._seats_answer(advice.answer), 0, advice.why)

    def _seats_answer(self, answer: Answer) -> Answer:
        """Return an answer with its door's number as the seat knows it."""
        return answer if answer.door is None else replace(answer, door=self._doors.index(answer.door))

    def _choices(self, answers: Iterable[Answer]) -> tuple[Choice, ...]:
        wording, refused = self._rules.display.wording, self._refused if answers is self._refused else {}
        return tuple(
            Choice(self._seats_answer(answer), wording(self._view, self._question, answer), refused.get(answer))
            for answer in answers
            if answer.door is None or answer.door in self._doors
        )

    def _area(self, answer: Answer, how: Moves | Aim) -> MoveArea | AimArea:
        answer = self._seats_answer(answer)
        return AimArea(answer, how.most, tuple(how.squares)) if isinstance(how, Aim) else self.stops_after(answer, ())
