"""How a battle ends. It is told in the past tense, which suits a side's name whether singular or plural."""

from collections import Counter
from typing import Any

from game.engine.events import Ended, GroundHeld, Noted, TakenOut
from game.engine.procedure import Procedure
from game.engine.state import F, State

STILL_IN = ("", "waiting")


def judge(state: State[Any]) -> Procedure[None]:
    """After anything that may have taken a figure out of the fight."""
    yield from _rout(state)
    standing = {figure.side for figure in state.figures.values() if figure.out in STILL_IN and not figure.is_steed}
    for side, orders in state.terms.sides.items():
        if orders.escape and sum(figure.out == "escaped" for figure in troops(state, side)) >= orders.escape:
            yield Ended(side, f"{side} got away.", "victory")
            return
        leader = state.figures.get(orders.fell) if orders.fell and side in standing else None
        if leader and leader.out not in (*STILL_IN, "escaped"):
            yield Ended(side, f"{leader.name} is out of the fight.", "victory")
            return
    if len(standing) == 1:
        yield Ended(standing.pop(), "No enemy is left in the fight.", "victory")
    elif not standing:
        yield Ended(None, "Nobody is left in the fight.", "victory")


def judge_round(state: State[Any]) -> Procedure[None]:
    """At the end of a round."""
    for side, orders in state.terms.sides.items():
        if orders.hold:
            there = {one.side for one in state.fighters() if not one.is_steed and not one.base.distance(orders.hold)}
            rounds = state.ground_held.get(side, 0) + 1 if there == {side} else 0
            if rounds != state.ground_held.get(side, 0):
                yield GroundHeld(side, rounds, "victory")
            if rounds >= orders.hold_for:
                yield Ended(side, f"{side} held the ground.", "victory")
                return
    if state.round >= state.terms.round_limit:
        lasted = [
            side
            for side, orders in state.terms.sides.items()
            if orders.outlast and any(figure.out in STILL_IN for figure in troops(state, side))
        ]
        if len(lasted) == 1:
            yield Ended(lasted[0], f"{lasted[0]} held out for {state.round} rounds.", "round-limit")
        else:
            yield Ended(None, f"Nothing is decided after {state.round} rounds.", "round-limit")


def withdraw(state: State[Any], side: str, why: str) -> Procedure[None]:
    """All that is left of a side quits the field."""
    for figure in state.figures.values():
        if figure.side == side and figure.out in STILL_IN:
            yield TakenOut(figure.name, why, "surrender", leaves=True)


def _rout(state: State[Any]) -> Procedure[None]:
    for side, orders in state.terms.sides.items():
        if orders.rout:
            fates = Counter(figure.out for figure in troops(state, side))
            left = fates[""] + fates["waiting"]
            if left and (fates.total() - left - fates["escaped"]) * 100 >= orders.rout * fates.total():
                yield Noted("surrender", None, f"{side} lost too many, and broke.", tone="grave")
                yield from withdraw(state, side, "routed")


def troops(state: State[F], side: str) -> list[F]:
    return [figure for figure in state.figures.values() if figure.side == side and not figure.is_steed]
