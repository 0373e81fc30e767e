"""A procedure is a rule written as a generator. It yields questions, rolls and events, and is sent the answers."""

from collections.abc import Generator, Sequence
from typing import Any, TypeAlias, TypeVar

from game.engine.dice import Dice, Roll
from game.engine.events import Event
from game.engine.questions import Answer, Question
from game.engine.state import Piece

T = TypeVar("T")
Procedure: TypeAlias = Generator[Question | Roll | Event, Any, T]


def ask(question: Question) -> Procedure[Answer]:
    """Put a question and return its answer. One with a single answer is not put."""
    if len(question.answers) == 1 and not question.placing:
        return question.answers[0]
    answer: Answer = yield question
    return answer


def choose(
    topic: str, figure: Piece, answers: Sequence[Answer], about: Piece | None = None, context: Any = None
) -> Procedure[Answer]:
    """Ask a figure's side to pick one of these answers."""
    return ask(Question(topic, figure.side, figure.name, answers, about.name if about else None, context=context))


def roll(purpose: str, figure: Piece, dice: Dice) -> Procedure[int]:
    """Roll a sum of dice for a figure, asking for each kind of die in turn, and return the total."""
    total = dice.plus
    for number, sides in dice.groups:
        rolled: int = yield Roll(purpose, figure.name, sides, abs(number))
        total += rolled if number > 0 else -rolled
    return total


def pick(purpose: str, figure: Piece, among: Sequence[T]) -> Procedure[T]:
    """Pick one at random, by rolling a die with a face for each."""
    if len(among) == 1:
        return among[0]
    face: int = yield Roll(purpose, figure.name, len(among))
    return among[face - 1]
