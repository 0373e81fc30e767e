"""What a kind of ruling is made of."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, NamedTuple

from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import F, S, State

_GREATEST_MODIFIER = 200


class RulingHandler(NamedTuple, Generic[S]):
    kind: RulingKind
    changes: Literal["rolls", "figure", "board"]
    blanks: Callable[[S, Ruling], Sequence[RulingField]]
    carry_out: Callable[[S, Ruling], Procedure[None]]
    refusal: Callable[[S, Ruling], Refusal | None] = lambda state, ruling: None


def about_a_figure(
    blanks: Callable[[S, Any, Ruling], Sequence[RulingField]], *, fallen_too: bool = False
) -> Callable[[S, Ruling], Sequence[RulingField]]:
    """A form that asks first for the figure, and then for what depends on it."""

    def form(state: S, draft: Ruling) -> Sequence[RulingField]:
        names = [one.name for one in state.figures.values() if one.on_board and (fallen_too or not one.out)]
        whose = RulingField("figure", "Figure", names, state.whose_turn if state.whose_turn in names else None)
        return [whose, *blanks(state, figure_of(state, draft), draft)] if draft.figure in names else [whose]

    return form


def figure_of(state: State[F], ruling: Ruling) -> F:
    return state.figures[ruling.figure or ""]


def modifier_blank(usual: int) -> RulingField:
    """For a percentile skill."""
    return RulingField("amount", "Modifier", (), usual, -_GREATEST_MODIFIER, _GREATEST_MODIFIER)
