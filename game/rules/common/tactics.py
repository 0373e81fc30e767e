"""What a computer player needs under any rules: where a figure wants to be, and fixed dice to look ahead with."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple

from game.board.base import Base
from game.board.board import Board
from game.board.fields import FAR, DistanceField
from game.board.sight import in_sight
from game.board.steps import ON_FOOT, Going, steps_from
from game.engine.dice import Roll
from game.engine.questions import Advice, Moves, Question
from game.engine.state import F, Piece, State
from game.rules.common.exploring import places_to_look

_QUIET_PERCENTILES = (31, 27, 83, 34, 29, 38)  # mostly plain successes, with the odd miss; no doubles


class Goal(NamedTuple, Generic[F]):
    """Where a figure wants to be: the metres from any place to there, and the reason."""

    metres: DistanceField
    why: str  # follows the figure's name
    quarry: F | None = None
    urgency: float = 1  # over 1 for an objective


def goal_of(
    view: State[F],
    figure: F,
    enemies: Sequence[F],
    reach: int = 1,
    goings: Sequence[Going] = (ON_FOOT,),
    cost: Callable[[F], float] | None = None,
) -> Goal[F] | None:
    """Choose a figure's goal: its side's objective, else the enemy of least `cost` or the nearest, else a search.

    It is None for a figure that is where it should be, or can get nowhere. The first of `goings` that gets there is
    used.
    """
    mover, orders = view.carrier(figure), view.terms.sides[figure.side]
    if orders.exit and orders.escape and (way_out := field_to(view, mover, orders.exit, 0, goings)):
        return Goal(way_out, "heads for the way out", urgency=3)
    for side, its in view.terms.sides.items():
        is_wanted = side == figure.side or view.ground_held.get(side, 0) > 0
        hold = its.hold if is_wanted else None
        if hold and mover.base.distance(hold) and (ground := field_to(view, mover, hold, 0, goings)):
            return Goal(ground, "goes for the ground that decides the battle", urgency=1.5)
    post = orders.hold if orders.hold and not mover.base.distance(orders.hold) else None
    if post or orders.outlast:  # it only goes to meet those who come near
        enemies = [enemy for enemy in enemies if enemy.base.distance(post or mover.base) <= (1 if post else 4)]
    leader = view.figures.get(orders.fell or "")
    quarries = [*enemies, leader] if leader and not leader.out else enemies
    for enemy in sorted(quarries, key=cost or (lambda one: figure.base.distance(one.base))):
        if way := field_to(view, mover, enemy.base, reach, goings):
            return Goal(way, f"closes with {enemy.name}", enemy)
    return None if post or orders.outlast else _scouting_goal(view, mover, goings)


def _scouting_goal(view: State[F], mover: F, goings: Sequence[Going]) -> Goal[F] | None:
    """Return the goal of looking for the enemy, at the best place that the mover can get to."""
    places = places_to_look(view, mover, _with_doors_open(view.board), goings)
    way = next(filter(None, (field_to(view, mover, place, 0, goings) for place in places)), None)
    return Goal(way, "goes looking for the enemy", urgency=0.5) if way else None


def field_to(
    view: State[Any], mover: Piece, goal: Base, squares: int, goings: Sequence[Going] = (ON_FOOT,)
) -> DistanceField | None:
    """Return the distances to within `squares` of the goal, with known doors open, or None if there is no route."""
    board = _with_doors_open(view.board)
    for how in goings:
        field = DistanceField(board, mover.base, how, goal, squares)
        if field(mover.base) < FAR:
            return field
    return None


def _with_doors_open(board: Board) -> Board:
    return board.with_doors(tuple("open" for _ in board.doors))


def door_is_on_the_way(view: State[F], figure: F, goal: Goal[F], door: int, going: Going = ON_FOOT) -> bool:
    """Say whether opening a door beside a figure would bring its goal nearer, or into sight."""
    here, opened = view.carrier(figure).base, view.board.with_door(door, "open")
    if goal.quarry and not goal.metres(here):
        return not in_sight(view.board, here, goal.quarry.base)
    return any(
        goal.metres(there) < goal.metres(here) and there not in steps_from(view.board, here, going)
        for there in steps_from(opened, here, going)
    )


def best_stop(moves: Moves, goal: Goal[Any]) -> Base | None:
    """Return the cheapest of the stops nearest to the goal, if any is nearer than the start."""
    costs = {moves.start: 0, **moves.stops}
    best = min(costs, key=lambda stop: (goal.metres(stop), costs[stop]))
    return None if best == moves.start else best


def deployment_advice(question: Question) -> list[Advice]:
    """Advise leaving a figure where the scenario put it."""
    return [Advice(question.answers[-1], 0, "The scenario has placed it well enough.")]


def rollout_roll(roll: Roll, number: int, middling: Collection[str]) -> int:
    """Return a fixed result for a look-ahead's roll. Dice other than D100 show 1, or their mean if `middling`."""
    if roll.purpose == "tie":
        return 1 + number * 37 % roll.sides
    if roll.sides == 100:
        return _QUIET_PERCENTILES[number % len(_QUIET_PERCENTILES)] if roll.purpose == "attack" else 21
    return roll.dice * (roll.sides + 1) // 2 if roll.purpose in middling else roll.dice
