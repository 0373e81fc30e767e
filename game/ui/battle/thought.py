"""The computer's thinking, done away from the thread that draws the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from game.bot.players import LEVELS, StrongPlayer
from game.engine.battle import Battle
from game.engine.questions import Advice, Answer, Question

T = TypeVar("T")

_WORKER = ThreadPoolExecutor(1, "thinking")
_PATIENCE = 0.008  # seconds: half a frame, in which most answers come, and the worker has the interpreter to itself


class Thought(Generic[T]):
    """It reads the battle as it stands, so it must be dropped, and finished, before the battle changes."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._future = _WORKER.submit(work)

    def result(self, patience: float = _PATIENCE) -> T | None:
        """None if it is not ready."""
        return self._future.result() if wait([self._future], patience).done else None

    def drop(self) -> None:
        self._future.cancel()


def finish() -> None:
    """Wait for a dropped thought that had already begun, so that the battle does not change beneath it."""
    _WORKER.submit(int).result()


def decide(battle: Battle, question: Question) -> Thought[Answer]:
    # Its seed has nothing to do with the battle's, which would tell it the coming dice.
    player = LEVELS[battle.seats[question.side]](battle.rules, battle.answered)
    view = battle.view(question.side)
    return Thought(lambda: player.decide(view, question))


def advise(battle: Battle, question: Question) -> Thought[Advice]:
    player, view = StrongPlayer(battle.rules), battle.view(question.side)
    return Thought(lambda: player.advise(view, question))
