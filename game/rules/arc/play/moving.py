"""Moves: where one may go, when it is a withdrawal, and making it."""

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from game.board.base import METRES_PER_SQUARE, Base
from game.board.map import DEEP_WATER
from game.board.steps import ON_FOOT, Going, step_metres
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.rules.arc.model.events import Became, SetOff
from game.rules.arc.model.state import ArcState, Figure
from game.rules.arc.play import arms
from game.rules.arc.play.checks import roll_check, score, threshold
from game.rules.common.stepping import come_to_rest, reveal, rules_of_the_way, take_step
from game.rules.common.walking import Dangers, Way, Ways

WALK = "walk"  # the gait of a single move, which leaves the action
SCRAMBLING = Going(climbs=True, swims=True)


def metres(state: ArcState, figure: Figure) -> int:
    """In a single move."""
    carrier = state.carrier(figure)
    return carrier.sheet.mov or state.numbers.metres[carrier.stat("CO")]


def gaits(state: ArcState, figure: Figure) -> dict[str, int]:
    single = metres(state, figure)
    return {WALK: single, "gallop" if figure.mount else "run": 2 * single}


def cannot_move(state: ArcState, figure: Figure) -> Refusal | None:
    carrier = state.carrier(figure)
    if "prone" in figure.conditions:
        return Refusal("prone", f"{figure.name} must stand up first.")
    if carrier.is_helpless or carrier.holder:
        return Refusal("helpless", f"{carrier.name} cannot move.", figure=carrier.name)
    return None


class ArcMoves(Ways):
    """A single or a double move, on the board as the moves declared so far will leave it."""

    def __init__(self, later: ArcState, figure: Figure) -> None:
        ways = [Way(gaits(later, figure), ON_FOOT)]
        board, half = later.board, metres(later, figure) // 2
        near = board.clipped(figure.base.grown(half // METRES_PER_SQUARE))
        if not figure.mount and (board.map.heights or board.has(DEEP_WATER, near)):
            ways.append(Way({"scramble": half}, SCRAMBLING))
        super().__init__(later, later.carrier(figure), ways)
        self._later, self._figure = later, figure

    @cached_property
    def foes(self) -> list[Figure]:
        return list(arms.foes(self._later, self._figure))

    def left_behind(self, place: Base) -> list[Figure]:
        """If there are any, a move that ends there is a withdrawal."""
        return [foe for foe in self.foes if not arms.can_touch(self._later, foe, place)]

    def dangers(self, steps: Sequence[Base], way: Way) -> Dangers:
        return tuple((self.start, foe.name) for foe in self.left_behind(steps[-1]))


def move(state: ArcState, figure: Figure) -> Procedure[None]:
    """As declared, or as far as the way is still clear."""
    turn, carrier = figure.turn, state.carrier(figure)
    yield SetOff(figure.name)
    if turn.rises:
        yield Became(figure.name, "prone", False, "prone")
    if not turn.route or cannot_move(state, figure):
        return
    yield from reveal(state, figure)
    route, trail, single = turn.route, [carrier.base], metres(state, figure)
    costs = list(
        accumulate(step_metres(state.board, *step, SCRAMBLING) or 0 for step in pairwise((carrier.base, *route)))
    )
    if figure.mount and costs[-1] > single:
        ride = score(state, figure, "ride")
        if (yield from roll_check(figure, ride, threshold(state, "gallop"), "riding")) <= 0:
            route = route[: bisect(costs, single)]
    yield rules_of_the_way(state, carrier, turn.route, costs[-1])
    for step in route:
        if (yield from take_step(state, carrier, step, SCRAMBLING)) is None:
            break
        trail.append(step)
    yield from come_to_rest(state, carrier, trail)
