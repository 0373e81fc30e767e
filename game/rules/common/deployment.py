"""Placing figures within their side's zone before the first round, and bringing on those who come later."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from game.board.base import Base
from game.board.steps import orientations
from game.engine.events import Arrived, Deployed, DeploymentOrdered
from game.engine.procedure import Procedure, ask, pick
from game.engine.questions import Answer, Moves, Plan, Question, Refusal
from game.engine.state import Piece, State, by_precedence
from game.rules.common.room import in_the_way, nearest_room, no_room
from game.rules.common.ties import roll_for_ties

PLACE, STAY, ALL_STAY = Answer("deploy"), Answer("stay"), Answer("all-stay")


class Deployment(Moves):
    """The places in its side's zone where a figure may be set down."""

    def __init__(self, view: State[Any], figure: Piece, zone: Base) -> None:
        self._view, self._figure, self._zone = view, figure, zone
        self.start, self.gaits = figure.base, {"deploy": 0}

    @cached_property
    def stops(self) -> Mapping[Base, int]:
        places = (Base(*at, *size) for size in orientations(*self.start[2:]) for at in self._zone.squares())
        return {place: 0 for place in places if isinstance(self.plan(place), Plan)}

    def plan(self, to: Base, via: Sequence[Base] = ()) -> Plan | Refusal:
        if to == self.start:
            return Refusal("deployment", f"{self._figure.name} is there already.")
        if sorted(to[2:]) != sorted(self.start[2:]) or not all(map(self._zone.covers, to.squares())):
            return Refusal("deployment", "The whole base must be inside the zone.", to.corner)
        return no_room(self._view, self._figure, to) or Plan((to,), 0, "deploy")


def deploy(state: State[Any], figure: Piece) -> Procedure[None]:
    """Ask where a figure and its mount start. If several sides have yet to roll for their order, do that instead."""
    sides = {} if state.is_deployment_ordered else {state.figures[name].side: name for name in state.to_deploy}
    if len(sides) > 1:
        yield from _roll_deployment_order(state, sides)
        return
    zone, carrier = state.terms.sides[figure.side].deploy, state.carrier(figure)
    assert zone
    where = Deployment(state.known_to(figure.side), carrier, zone)
    rest = [name for name in state.to_deploy if state.figures[name].side == figure.side]
    answers = [PLACE, STAY, ALL_STAY][0 if where.stops else 1 : 3 if len(rest) > 1 else 2]
    answer = yield from ask(
        Question("deploy", figure.side, figure.name, answers, placing={PLACE: where} if where.stops else {})
    )
    if answer.to and not in_the_way(state, carrier, answer.to):
        yield Arrived(carrier.name, answer.to, "deployment")
    for name in rest if answer == ALL_STAY else [figure.name]:
        yield Deployed(name)


def _roll_deployment_order(state: State[Any], rollers: Mapping[str, str]) -> Procedure[None]:
    """Roll for the order in which the sides deploy. `rollers` names one figure of each side."""
    left, order = sorted(rollers), []
    while left:
        purpose = f"which side deploys first: {', '.join(f'{face} for {side}' for face, side in enumerate(left, 1))}"
        order.append((yield from pick(purpose, state.figures[rollers[left[0]]], left)))
        left.remove(order[-1])
    yield DeploymentOrdered(tuple(order))


def bring_on_reinforcements(state: State[Any]) -> Procedure[None]:
    """Put the figures that arrive this round on the board, if there is room. Rivals for a square roll for it."""
    due = [one for one in state.figures.values() if one.out == "waiting" and one.arrives <= state.round]
    wanted = [place for one in due if not one.mount and (place := nearest_room(state, one, one.base))]
    if any(not place.distance(other) for place, other in combinations(wanted, 2)):
        yield from roll_for_ties(due)
    for figure in by_precedence(due):
        if not figure.mount and (place := nearest_room(state, figure, figure.base)):
            yield Arrived(figure.name, place, "reinforcements")
