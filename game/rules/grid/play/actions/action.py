"""What every action has in common."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from game.engine.procedure import Procedure
from game.engine.questions import Aim, Answer, Moves, Refusal
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.weapons import WieldedWeapon
from game.rules.grid.play.movement.journey import Journey

# An answer, with why it is refused, what it needs placing by, or nothing if it will do as it is.
Offer = tuple[Answer, Refusal | Moves | Aim | None]


class ActionTaken(NamedTuple):
    """An action being taken."""

    state: GridState
    figure: Figure
    answer: Answer
    placing: Moves | Aim | None
    by_style: bool = False  # the style's bonus action paid for it

    @property
    def target(self) -> Figure:
        """Return the figure that the answer names, or else the one that acts."""
        return self.state.figures[self.answer.target or self.figure.name]


class Action(NamedTuple):
    verb: str
    # From a view, a figure, and whether refusals are wanted; without that, the hopeless ones may be left out.
    offers: Callable[[GridState, Figure, bool], Iterable[Offer]]
    perform: Callable[[ActionTaken], Procedure[Journey | None] | Procedure[None]]
    cost: Literal["action", "move", "charge", "free"] = "action"
    with_walk: bool = False
    is_aside: bool = False  # seldom wanted, so no reason to stop and ask
    is_defensive: bool = False
    style_arm: Callable[[GridState, Figure, Answer], WieldedWeapon | None] | None = (
        None  # if the style's bonus may pay for it
    )
    # False where the action cannot come up, so that it is skipped. It may look only at what `remembered` allows.
    concerns: Callable[[GridState, Figure], object] | None = None


def only_if(concerns: Callable[[GridState, Figure], object], *actions: Action) -> tuple[Action, ...]:
    """Return the actions, each set to be offered only to a figure for which the test `concerns` is true."""
    return tuple(action._replace(concerns=concerns) for action in actions)
