"""A ruleset's rulings together, and what a ruling does to an action that is under way."""

from collections.abc import Collection, Sequence
from typing import Any, Generic

from game.engine.events import Moved, Noted
from game.engine.procedure import Procedure
from game.engine.questions import Question, Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import S
from game.rules.common.gm import board
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.victory import judge

_LISTED_FIRST = ("move", "add", "remove", "door", "hide", "fate")


class GmRulings(Generic[S]):
    """All the rulings of one ruleset. A subclass may override the two attributes and the last four methods."""

    always_broken_off: Collection[str] = ()  # topics of questions that depend on the ground or on figures not yet named
    break_off_rule = ""  # the rule that the log cites when an action is broken off

    def __init__(self, *handlers: RulingHandler) -> None:
        """Offer the rulings that need no hooks, and these. A handler replaces a default one of the same name."""
        defaults = board.MOVE, board.removing(), board.DOOR, board.hiding(), board.felling()
        given = {handler.kind.name: handler for handler in (*defaults, *handlers)}
        self.handlers = {name: given[name] for name in _LISTED_FIRST if name in given} | given
        self.handlers.setdefault("end", board.END)

    @property
    def kinds(self) -> list[RulingKind]:
        """Return the name, label and hint of each ruling, in the order in which the GM is shown them."""
        return [handler.kind for handler in self.handlers.values()]

    def blanks(self, state: S, draft: Ruling) -> Sequence[RulingField]:
        """Return the fields of a ruling's form, as far as those already filled in decide them."""
        return self.handlers[draft.ruling].fields(state, draft)

    def cannot_rule(self, state: S, ruling: Ruling) -> Refusal | None:
        """Return why a ruling whose fields are all valid cannot be made, or None if it can."""
        return self.handlers[ruling.ruling].refusal(state, ruling)

    def touches(self, state: S, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        """Say whether a ruling breaks off the action under way, which has so far named the figures in `involved`."""
        changes = self.handlers[ruling.ruling].changes
        if changes == "rolls":
            return False
        if question.topic in self.always_broken_off or (question.placing and changes == "board"):
            return True
        near = [one for name in involved for one in state.team(state.figures[name])]
        return any(ruling.figure == one.name or ruling.figure in self.locked_with(one) for one in near)

    def carry_out(self, state: S, ruling: Ruling) -> Procedure[None]:
        """Make a ruling, and then tidy up whatever it has made impossible."""
        handler = self.handlers[ruling.ruling]
        yield from handler.carry_out(state, ruling)
        if handler.changes != "rolls":
            yield from self.tidy_up(state)

    def break_off(self, state: S, *, was_under_way: bool, actor: str | None = None) -> Procedure[None]:
        """Abandon the open procedure after a ruling, and check whether the battle is over.

        Only the sides that can see `actor`, whose action it was, are told that it is broken off.
        """
        if was_under_way:
            yield Noted(self.break_off_rule, actor, "The action is broken off.", tone="quiet")
            # A move may have been passing through someone. Of two on one square, the likelier mover gives way.
            for figure in sorted(state.fighters(), key=lambda one: self.is_at_rest(state, one)):
                is_on_another = not figure.mount and in_the_way(state, figure, figure.base)
                if is_on_another and (place := nearest_room(state, figure, figure.base)):
                    yield Moved(figure.name, place, forced=True)
                yield from self.stop_moving(state, figure)
        yield from judge(state)

    def tidy_up(self, state: S) -> Procedure[None]:
        """Undo whatever is no longer possible after a ruling that changed a figure or the board."""
        yield from ()

    def stop_moving(self, state: S, figure: Any) -> Procedure[None]:
        """End any move that the figure is making. It is called for every figure when an action is broken off."""
        yield from ()

    def locked_with(self, figure: Any) -> Collection[str]:
        """Return the names of the figure's opponents in melee. A ruling on one of them breaks off its action."""
        return ()

    def is_at_rest(self, state: S, figure: Any) -> bool:
        """Say whether the figure cannot have been moving when the ruling was made."""
        return all(one.name != state.whose_turn for one in state.team(figure))
