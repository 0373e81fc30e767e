"""What a kind of ruling is made of."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Blank, Ruling, RulingKind
from game.rules.grid.model.state import Figure, GridState


class Power(NamedTuple):
    kind: RulingKind
    changes: Literal["rolls", "figure", "board"]
    blanks: Callable[[GridState, Ruling], Sequence[Blank]]
    carry_out: Callable[[GridState, Ruling], Procedure[None]]
    refusal: Callable[[GridState, Ruling], Refusal | None] = lambda state, ruling: None


def about_a_figure(
    blanks: Callable[[GridState, Figure, Ruling], Sequence[Blank]], *, fallen_too: bool = False
) -> Callable[[GridState, Ruling], Sequence[Blank]]:
    """A form that asks first for the figure, and then for what depends on it."""

    def form(state: GridState, draft: Ruling) -> Sequence[Blank]:
        names = [one.name for one in state.figures.values() if one.on_board and (fallen_too or not one.out)]
        whose = Blank("figure", "Figure", names, state.acting if state.acting in names else None)
        return [whose, *blanks(state, figure_of(state, draft), draft)] if draft.figure in names else [whose]

    return form


def figure_of(state: GridState, ruling: Ruling) -> Figure:
    return state.figures[ruling.figure or ""]
