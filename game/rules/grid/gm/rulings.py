"""All the rulings together, and what each does to an action that is under way."""

from collections.abc import Collection

from game.engine.procedure import Procedure
from game.rules.common.gm.rulings import GmRulings
from game.rules.grid.gm.sheets import ON_SHEETS
from game.rules.grid.gm.staging import on_the_board
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.bookkeeping import end
from game.rules.grid.play.movement.engagement import loosen
from game.rules.grid.setup.figure_reader import Armoury


class GridChair(GmRulings[GridState]):
    """When an action is broken off, whoever's turn it is keeps the turn. What was paid for it stays spent."""

    far_reaching = ("dismount", "outmanoeuvre", "magnitude", "counter-spell", "evade-spell", "spell-location")
    breaking_rule = "abort"

    def __init__(self, armoury: Armoury) -> None:
        super().__init__(*on_the_board(armoury), *ON_SHEETS)

    def tidy_up(self, state: GridState) -> Procedure[None]:
        for figure in state.figures.values():
            if "moving" not in figure.conditions:
                yield from loosen(state, figure)

    def halt(self, state: GridState, figure: Figure) -> Procedure[None]:
        yield from end(figure, "moving")
        yield from end(figure, "flying")
        yield from end(figure, "couched")
        yield from loosen(state, figure)

    def tied_to(self, figure: Figure) -> Collection[str]:
        return figure.engaged

    def is_at_rest(self, state: GridState, figure: Figure) -> bool:
        return "moving" not in figure.conditions and super().is_at_rest(state, figure)
