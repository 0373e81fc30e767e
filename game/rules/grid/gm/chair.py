"""All the rulings together, and what each does to an action that is under way."""

from collections.abc import Collection

from game.engine.events import Moved, Noted
from game.engine.procedure import Procedure
from game.engine.questions import Question
from game.engine.rulings import Ruling
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.victory import judge
from game.rules.grid.bookkeeping import end
from game.rules.grid.gm.power import Power
from game.rules.grid.gm.sheets import ON_SHEETS
from game.rules.grid.gm.staging import on_the_board
from game.rules.grid.model.muster import Armoury
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.movement.engagement import loosen

# These have already looked at the ground, or at figures that they have not yet named.
_FAR_REACHING = ("dismount", "outmanoeuvre", "magnitude", "counter-spell", "evade-spell", "spell-location")


def powers(armoury: Armoury) -> dict[str, Power]:
    return {power.kind.name: power for power in (*on_the_board(armoury), *ON_SHEETS)}


def touches(state: GridState, power: Power, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
    if power.changes == "rolls":
        return False
    if question.topic in _FAR_REACHING or (question.placing and power.changes == "board"):
        return True
    near = [one for name in involved for one in state.team(state.figures[name])]
    return any(ruling.figure == one.name or ruling.figure in one.engaged for one in near)


def carry_out(state: GridState, power: Power, ruling: Ruling) -> Procedure[None]:
    yield from power.carry_out(state, ruling)
    for figure in state.figures.values() if power.changes != "rolls" else ():
        if "moving" not in figure.conditions:
            yield from loosen(state, figure)


def break_off(state: GridState, *, was_under_way: bool) -> Procedure[None]:
    """Whoever's turn it is keeps the turn. What was paid for the action stays spent."""
    if was_under_way:
        yield Noted("abort", None, "The action is broken off.", tone="quiet")
    # A move may have been passing through someone. Of two on one square, the likelier mover gives way.
    for figure in sorted(state.fighters() if was_under_way else (), key=lambda one: _is_at_rest(state, one)):
        is_on_another = not figure.mount and in_the_way(state, figure, figure.base)
        if is_on_another and (place := nearest_room(state, figure, figure.base)):
            yield Moved(figure.name, place, forced=True)
        yield from end(figure, "moving")
        yield from end(figure, "flying")
        yield from loosen(state, figure)
    yield from judge(state)


def _is_at_rest(state: GridState, figure: Figure) -> bool:
    return "moving" not in figure.conditions and all(one.name != state.acting for one in state.team(figure))
