"""Placing figures within their side's zone before the first round, and bringing on those who come later."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from game.board.base import Base
from game.board.steps import lies
from game.engine.events import Arrived, Deployed
from game.engine.procedure import Procedure, ask
from game.engine.questions import Answer, Moves, Plan, Question, Refusal
from game.engine.state import Piece, State
from game.rules.common.room import in_the_way, nearest_room, no_room

PLACE, STAY, ALL_STAY = Answer("deploy"), Answer("stay"), Answer("all-stay")


class Deployment(Moves):
    def __init__(self, view: State[Any], figure: Piece, zone: Base) -> None:
        self._view, self._figure, self._zone = view, figure, zone
        self.start, self.gaits = figure.base, {"deploy": 0}

    @cached_property
    def stops(self) -> Mapping[Base, int]:
        places = (Base(*at, *size) for size in lies(*self.start[2:]) for at in self._zone.squares())
        return {place: 0 for place in places if isinstance(self.plan(place), Plan)}

    def plan(self, to: Base, via: Sequence[Base] = ()) -> Plan | Refusal:
        if to == self.start:
            return Refusal("deployment", f"{self._figure.name} is there already.")
        if sorted(to[2:]) != sorted(self.start[2:]) or not all(map(self._zone.covers, to.squares())):
            return Refusal("deployment", "The whole base must be inside the zone.", to.corner)
        return no_room(self._view, self._figure, to) or Plan((to,), 0, "deploy")


def deploy(state: State[Any], figure: Piece) -> Procedure[None]:
    """A mount is placed with its rider."""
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


def arrivals(state: State[Any]) -> Procedure[None]:
    for figure in state.figures.values():
        is_due = figure.out == "waiting" and figure.arrives <= state.round and not figure.mount
        if is_due and (place := nearest_room(state, figure, figure.base)):
            yield Arrived(figure.name, place, "reinforcements")
