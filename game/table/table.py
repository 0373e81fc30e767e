"""A table: one battle, with the computer players, standing orders, undo and autosave that go round it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from game.bot.players import Player, computer
from game.engine.battle import Battle
from game.engine.dice import Roll, SeededDice, fresh_seed
from game.engine.questions import Answer, Question
from game.engine.rulings import Ruling
from game.engine.seating import Seating
from game.engine.undo import RULED, UndoStack
from game.files.autosave import Autosaver
from game.files.saves import seating_of

T = TypeVar("T")
_THINKER = ThreadPoolExecutor(1, "thinking")


class Table:
    """Every change to the battle goes through here. `version` counts them, so that seats can tell when to look."""

    def __init__(self, battle: Battle, seating: Seating | None = None) -> None:
        """Without a `seating`, the battle keeps the one that it was saved with."""
        self.battle, self.seating = battle, seating or seating_of(battle)
        self.sides = tuple(battle.state.terms.sides)
        self.undo_stack = UndoStack(battle)
        self.players: dict[tuple[str, str], Player] = {}  # the computer's, by side and level
        self.autosaver: Autosaver | None = None
        self.notices: list[str] = []  # for whoever runs the table
        self.version = 0
        self._secret_dice = SeededDice(fresh_seed())
        self._thoughts: list[Future[Any]] = []
        self._computers_answer: Future[Answer] | None = None
        self._give_automatic_answers()

    @property
    def humans(self) -> tuple[str, ...]:
        """The sides that people play."""
        return tuple(side for side in self.sides if side not in self.seating.computers)

    @property
    def asked_side(self) -> str:
        """The side whose question or roll is open, or nothing once the battle is over."""
        question = self.battle.question
        return (
            self.battle.state.figures[question.figure].side
            if isinstance(question, Roll)
            else getattr(question, "side", "")
        )

    def start_autosaving(self) -> None:
        self.autosaver = Autosaver(self.battle, self.seating)

    def answer(self, answer: Answer | int) -> None:
        """Give a person's answer or roll. Raises RefusedError."""
        self._change(lambda: self.undo_stack.answer(answer))

    def undo(self) -> None:
        self._change(self.undo_stack.undo)

    def redo(self) -> None:
        self._change(self.undo_stack.redo)

    def rule(self, ruling: Ruling) -> None:
        """Make a GM's ruling. Raises RefusedError."""

        def rule() -> None:
            self.battle.rule(ruling)
            self.undo_stack.block(RULED)

        self._change(rule)

    def set_computers(self, computers: dict[str, str]) -> None:
        """Say which sides the computer plays from now on, and at what level."""
        self._change(lambda: setattr(self.seating, "computers", dict(computers)))

    def set_orders(self, orders: dict[str, dict[str, str]]) -> None:
        """Replace all the standing orders of these sides and figures."""
        given = {who: its for who, its in (self.seating.orders | orders).items() if its}
        self._change(lambda: setattr(self.seating, "orders", given))

    def think(self, work: Callable[[], T]) -> Future[T]:
        """Start slow work that reads the battle, in another thread. The battle's next change cancels or awaits it."""
        self._thoughts.append(thought := _THINKER.submit(work))
        return thought

    def let_computer_answer(self, seconds: float | None) -> None:
        """If it is the computer's question, wait up to this long for its answer, and give it."""
        self.start_computer()
        if (thought := self._computers_answer) and wait([thought], seconds).done:
            self._change(lambda: self.undo_stack.answer(thought.result(), is_automatic=True))

    def start_computer(self) -> None:
        """If it is the computer's question, set it thinking, which it can do while the last move is being shown."""
        battle, question = self.battle, self.battle.question
        level = self.seating.computers.get(self.asked_side)
        if level and isinstance(question, Question) and not self._computers_answer:
            player = self.players.setdefault((question.side, level), computer(level, battle))
            view = battle.view(question.side)
            self._computers_answer = self.think(lambda: player.decide(view, question))

    def _change(self, make_change: Callable[[], None]) -> None:
        wait([thought for thought in self._thoughts if not thought.cancel()])
        self._thoughts, self._computers_answer = [], None
        make_change()
        self.version += 1
        self._give_automatic_answers()
        if self.autosaver and (trouble := self.autosaver.save_if_due()):
            self.notices.append(trouble)
        self.start_computer()

    def _give_automatic_answers(self) -> None:
        while (answer := self._automatic_answer()) is not None:
            self.undo_stack.answer(answer, is_automatic=True)

    def _automatic_answer(self) -> Answer | int | None:
        """Return what standing orders answer, or a secret roll for a computer's figure that no person can see."""
        battle, question, humans = self.battle, self.battle.question, self.humans
        if isinstance(question, Roll):
            is_secret = humans and not any(battle.state.sees(side, question.figure) for side in humans)
            return self._secret_dice.roll(question) if is_secret else None
        return self.seating.answer_by_orders(battle)
