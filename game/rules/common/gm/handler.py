"""The parts of one kind of ruling: its form, its checks and its effect."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import State

T = TypeVar("T")
Changes: TypeAlias = Literal["rolls", "knowledge", "figure", "board"]  # "knowledge" leaves the true board as it is
OnFigure: TypeAlias = Callable[[Any, Any, Ruling], T]  # called with the state, the ruling's figure and the ruling


class RulingHandler(NamedTuple):
    """One kind of ruling. Each function is called with the state and the ruling."""

    kind: RulingKind
    changes: Changes  # this decides whether it breaks off an action that is under way
    fields: Callable[[Any, Ruling], Sequence[RulingField]]
    carry_out: Callable[[Any, Ruling], Procedure[None]]
    refusal: Callable[[Any, Ruling], Refusal | None] = lambda state, ruling: None


def figure_ruling(
    kind: RulingKind,
    fields: OnFigure[Sequence[RulingField]] = lambda state, figure, draft: (),
    refusal: OnFigure[Refusal | None] = lambda state, figure, ruling: None,
    *,
    changes: Changes = "figure",
    fallen_too: bool = False,
) -> Callable[[OnFigure[Procedure[None]]], RulingHandler]:
    """Return a decorator that turns a procedure into the handler of a ruling about one figure.

    The ruling's form asks for the figure and then for `fields`. With `fallen_too`, a fallen figure may be chosen.
    """

    def fields_with_figure(state: State[Any], draft: Ruling) -> Sequence[RulingField]:
        """Return the choice of figure, followed by the other fields once a figure is chosen."""
        names = [one.name for one in state.figures.values() if one.on_board and (fallen_too or not one.out)]
        which = RulingField("figure", "Figure", names, state.whose_turn if state.whose_turn in names else None)
        return [which, *fields(state, state.figures[draft.figure or ""], draft)] if draft.figure in names else [which]

    return lambda effect: RulingHandler(kind, changes, fields_with_figure, _with_figure(effect), _with_figure(refusal))


def _with_figure(function: OnFigure[T]) -> Callable[[Any, Ruling], T]:
    """Wrap a function so that it is also handed the figure that the ruling names."""
    return lambda state, ruling: function(state, state.figures[ruling.figure], ruling)
