"""A planned move as it is walked under fog, where the ground may turn out to differ from what the side assumed."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import pairwise
from typing import Any

from game.board.base import Base
from game.board.board import Board
from game.board.paths import NOBODY, Crowd, step_among
from game.board.scale import Metres, whole_if_possible
from game.board.steps import Going, step_metres
from game.engine.state import Piece, State
from game.rules.common.approach import ANY_LENGTH, path_towards
from game.rules.common.room import crowd

# Both are given the mover's view. The first returns fresh steps from where the mover stands. The second returns the
# figures within so many squares, as the mover meets them.
Replan = Callable[[Any], Sequence[Base]]
FindCrowd = Callable[[Any, int], Crowd]


def path_metres(board: Board, start: Base, steps: Sequence[Base], going: Going) -> Metres | None:
    """Return the cost of the steps on an empty board, or None if one of them cannot be taken."""
    costs = [step_metres(board, here, there, going) or 0 for here, there in pairwise((start, *steps))]
    return whole_if_possible(sum(costs)) if all(costs) else None


class MoveInProgress:
    """The steps that a mover has still to take, and the metres that it has for them.

    When the side sees that those steps are blocked or cost more, they are replaced: by the result of `replan` if that
    is given, or else by the best way that the side now knows to each waypoint in turn and then to the last step.
    """

    def __init__(
        self,
        state: State[Any],
        mover: Piece,
        steps: Sequence[Base],
        going: Going,
        metres: Metres = ANY_LENGTH,
        *,
        via: Sequence[Base] = (),
        replan: Replan | None = None,
        find_crowd: FindCrowd | None = None,
    ) -> None:
        self.steps, self.going, self._metres_left = list(steps), going, metres
        self._state, self._mover, self._goals = state, mover, [*via, *steps[-1:]]
        self._replan = replan or self._steps_to_goals
        self._find_crowd = find_crowd or (lambda view, squares: crowd(view, mover, squares, flies=going.flies))
        self._has_fog = bool(state.hidden_info) and state.terms.fog
        # The cost of the steps as the side last knew it. If they cannot be taken as they are, nothing matches it.
        self._expected = min(self._cost_on(state.board_known_to(mover.side)) or 0, metres) if self._has_fog else 0

    def next_step(self) -> Base | None:
        """Return the step to take now, or None if the move is over."""
        state, side = self._state, self._mover.side
        # The true board is asked first only for speed: if it holds no surprise, the side can have seen none.
        if self._has_fog and self.steps and self._is_worse(state.board) and self._is_worse(state.board_known_to(side)):
            view = state.known_to(side)
            self.steps = self._affordable_steps(view, self._replan(view))
            self._expected = self._cost_on(view.board) or 0
        return self.steps[0] if self.steps else None

    def can_afford(self, metres: Metres) -> bool:
        """Say whether the metres left will pay for a step of this cost. Without fog they always do."""
        return not self._has_fog or metres <= self._metres_left

    def record_step(self, start: Base, metres: Metres) -> None:
        """Record that the next step has been taken from `start`, at that cost."""
        step = self.steps.pop(0)
        if self._has_fog:
            self._metres_left -= metres
            ground = step_metres(self._state.board, start, step, self.going) or metres
            self._expected = min(self._expected - ground, self._metres_left)
            if step == self._goals[0] and len(self._goals) > 1:
                del self._goals[0]

    def _cost_on(self, board: Board) -> Metres | None:
        """Return the cost of the remaining steps on a board, or None if they are blocked there."""
        return path_metres(board, self._mover.base, self.steps, self.going)

    def _is_worse(self, board: Board) -> bool:
        """Say whether the remaining steps are blocked on this board, or cost more than expected."""
        cost = self._cost_on(board)
        return cost is None or cost > self._expected

    def _steps_to_goals(self, view: State[Any]) -> list[Base]:
        """Return the best steps that the side knows to each remaining waypoint, and then to the goal."""
        stand_in, steps = copy(self._mover), []
        others = self._find_crowd(view, max(view.board.width, view.board.height))
        for goal in self._goals:
            steps += path_towards(view, stand_in, goal, goal.__eq__, self.going, reach=0, others=others)
            stand_in.base = steps[-1] if steps else stand_in.base
        return steps

    def _affordable_steps(self, view: State[Any], steps: Sequence[Base]) -> list[Base]:
        """Return the steps up to the last free place that the metres left will pay for."""
        others = self._find_crowd(view, len(steps) * max(self._mover.base[2:])) if steps else NOBODY
        left, last = self._metres_left, 0
        for number, (here, there) in enumerate(pairwise((self._mover.base, *steps)), 1):
            cost = step_among(view.board, here, there, others, self.going)
            if not cost or cost > left:
                break
            left -= cost
            last = number if others.allows_stop(there) else last
        return list(steps[:last])
