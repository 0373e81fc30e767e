"""Whose knowledge the window shows, and when it must be handed to another player."""

from typing import Any

from game.engine.battle import Battle, HistoryEntry
from game.engine.questions import Question
from game.engine.state import State

Eyes = tuple[str, ...]  # only what all of these sides know is shown; with none, everything is


def seen_by(eyes: Eyes, state: State[Any]) -> State[Any]:
    view = state
    for side in eyes:
        if side in state.hidden_info:
            if view is not state:
                view = view.copy()
                view.hidden_info = {side: state.hidden_info[side]}
            view = view.known_to(side)
    return view


def is_known(eyes: Eyes, record: HistoryEntry) -> bool:
    return all(record.is_known_to(side) for side in eyes)


class Viewpoint:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.holder: str | None = None  # the side that has the screen, while it is handed round
        self._last_looked = dict.fromkeys(battle.state.terms.sides, len(battle.history))

    @property
    def humans(self) -> list[str]:
        return [side for side in self._battle.state.terms.sides if side not in self._battle.seats]

    @property
    def is_handed_round(self) -> bool:
        return self._battle.state.terms.fog and len(self.humans) > 1

    def open_eyes(self, now: Eyes) -> Eyes:
        """Whose view to show when there is no handing over."""
        question, humans = self._battle.question, self.humans
        if isinstance(question, Question) and question.side in humans:
            return (question.side,)
        return tuple(next(([side] for side in now if side in humans), humans[:1]))

    def eyes_for(self, question: Question) -> Eyes | None:
        """None if the screen must be handed over first."""
        if not self.is_handed_round or question.side == self.holder:
            return (question.side,)
        if self.holder is None or question.about is None or question.placing:
            return None
        named = [question.figure, question.about, *(answer.target for answer in question.answers if answer.target)]
        is_in_the_open = all(self._battle.state.sees(self.holder, name) for name in named)
        return (self.holder, question.side) if is_in_the_open else None

    def put_down(self) -> None:
        if self.holder:
            self._last_looked[self.holder] = len(self._battle.history)
        self.holder = None

    def pick_up(self, side: str) -> int:
        """Returns how much of the history that side had been shown."""
        self.holder = side
        return min(self._last_looked[side], len(self._battle.history))
