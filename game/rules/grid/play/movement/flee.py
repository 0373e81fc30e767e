"""Fleeing from an enemy that closes in, and pursuing a figure that has fled."""

from game.board.base import Base
from game.engine.events import Noted
from game.engine.procedure import Procedure, ask, choose
from game.engine.questions import Answer, Plan, Question
from game.rules.grid.model.restrictions import (
    can_pay_action,
    cannot_defend,
    cannot_move_while_held,
    enemies_blocking_exit,
    is_engaged,
    may_only_defend,
    takes_turns,
)
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.wielding import in_reach, longest_reach
from game.rules.grid.play.combat import attack
from game.rules.grid.play.movement import travel
from game.rules.grid.play.movement.journey import Journey
from game.rules.grid.play.movement.moves import GridMoves, ways_to_move
from game.rules.grid.play.movement.riding import cannot_move_mount, pay_mounts_action
from game.rules.grid.play.steps import pay_action, remove_condition

FLEE, STAY = Answer("flee"), Answer("stand")
PURSUE, PULL_UP = Answer("pursue"), Answer("pull-up")


def can_flee(state: GridState, figure: Figure, journey: Journey) -> bool:
    """Say whether the figure is free and able to run from this move's mover, and has not been asked to already."""
    carrier = state.carrier(figure)
    return (
        figure.name not in journey.asked_to_flee
        and not (figure.rider or figure.hidden or carrier.is_prone or "running" in figure.conditions)
        and takes_turns(figure)
        and can_pay_action(figure)
        and not is_engaged(state, figure)
        and not (cannot_defend(state, figure) or may_only_defend(figure))
        and not (cannot_move_while_held(state, figure) or cannot_move_mount(state, figure))
        and _can_run_anywhere(state, figure, journey.mover)
    )


def plan_flight(state: GridState, figure: Figure, pursuer: Figure) -> tuple[GridMoves, Plan] | None:
    """Return the figure's moves and its path to the place furthest from the pursuer, or None if it cannot move."""
    moves = _escape_moves(state, figure, pursuer)

    def safety(stop: Base) -> tuple[int, int, float]:
        """Return a sort key by which the best place to flee to is the highest."""
        (x, y), (from_x, from_y) = stop.centre, pursuer.base.centre
        return stop.distance(pursuer.base), -moves.stops[stop], -abs(x - from_x) - abs(y - from_y)

    plan = moves.plan(max(moves.stops, key=safety)) if moves.stops else None
    return (moves, plan) if isinstance(plan, Plan) else None


def run_from(state: GridState, figure: Figure, journey: Journey) -> Procedure[None]:
    """Make a figure pay an action and run from the mover of `journey`."""
    found = plan_flight(state, figure, journey.mover)
    assert found
    moves, plan = found
    yield from pay_action(figure)
    yield from pay_mounts_action(state, figure)
    its_own = Journey(figure, state.carrier(figure), attack.resolve_attack, "flee", set(moves.spared))
    run = plan._replace(gait="run")
    yield from travel.move_one_leg(state, its_own, run, moves.start_move(state, run))


def offer_flight(state: GridState, journey: Journey, start: Base) -> Procedure[Figure | None]:
    """Offer to flee to each enemy that the move from `start` has brought in reach, and return the last who fled."""
    fled, actor = None, journey.actor
    for enemy in state.enemies_near(actor, longest_reach(state, actor)) if not actor.hidden else ():
        closed_in = actor.base.distance(enemy.base) < start.distance(enemy.base)
        if not actor.out and closed_in and in_reach(state, actor, enemy) and can_flee(state, enemy, journey):
            journey.asked_to_flee.add(enemy.name)
            if (yield from choose("flee", enemy, (FLEE, STAY), actor, journey)) == FLEE:
                yield from run_from(state, enemy, journey)
                fled = enemy
    return fled


def moves_left(state: GridState, journey: Journey, fastest: str) -> GridMoves | None:
    """Return the moves open to the mover with the metres that it has not used, if there are any."""
    actor, mover = journey.actor, journey.mover
    if actor.out or mover.out or state.carrier(actor) is not mover or cannot_move_while_held(state, mover):
        return None
    tramples = journey.rule == "trample"
    ways = ways_to_move(state, mover, fastest, journey.metres, on_foot=tramples)
    moves = GridMoves(state.known_to(actor.side), mover, ways, journey.struck, tramples=tramples)
    return moves if moves.is_possible() else None


def give_chase(
    state: GridState, journey: Journey, quarry: Figure, charge: Answer | None = None
) -> Procedure[tuple[Answer, GridMoves | None]]:
    """Ask the mover whether to go on after a figure that has fled. Pulling up ends its run."""
    actor = journey.actor
    moves = None if enemies_blocking_exit(state, actor) else moves_left(state, journey, journey.gait)
    answers = [answer for answer in (charge, moves and PURSUE, PULL_UP) if isinstance(answer, Answer)]
    about = quarry.name if state.sees(actor.side, quarry.name) else None
    answer = yield from ask(
        Question("pursue", actor.side, actor.name, answers, about, {PURSUE: moves} if moves else {}, context=journey)
    )
    if answer == PULL_UP and "running" in actor.conditions:
        yield Noted("flee", actor.name, f"{actor.name} pulls up.")
        for one in state.team(actor):
            yield from remove_condition(one, "running")
    return answer, moves


def _escape_moves(state: GridState, figure: Figure, pursuer: Figure) -> GridMoves:
    """Return the moves by which the figure could run from the pursuer, who gets no passing blow."""
    carrier, view = state.carrier(figure), state.known_to(figure.side)
    return GridMoves(view, carrier, ways_to_move(view, carrier)[:1], [one.name for one in state.team(pursuer)])


def _can_run_anywhere(state: GridState, figure: Figure, pursuer: Figure) -> bool:
    moves = _escape_moves(state, figure, pursuer)
    return bool(moves.ways) and "run" in moves.ways[0].gaits and moves.is_possible()
