"""A ruleset's rulings together, and what a ruling does to an action that is under way."""

from collections.abc import Collection, Sequence, Set
from copy import copy
from typing import Any, Generic, Self

from game.engine.events import Event, FigureAdded, Moved, Noted
from game.engine.procedure import Procedure
from game.engine.questions import Question, Refusal
from game.engine.ruleset import NewcomerReader
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import S, State
from game.engine.stored_fields import stored_fields
from game.rules.common.gm import board, doors
from game.rules.common.gm.adding import FigureAdder
from game.rules.common.gm.ground import GROUND
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.gm.reinforcements import changing_reinforcements
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.victory import judge


class GmRulings(Generic[S]):
    """All the rulings of one ruleset. A subclass may override the attributes, and the methods from `tidy_up` on."""

    always_broken_off: Collection[str] = ()  # topics of questions that depend on the ground or on figures not yet named
    break_off_rule = ""  # the rule that the log cites when an action is broken off
    joining_hint = "It takes part as soon as the rules allow."  # when a figure that the GM brings on first acts

    def __init__(self, *handlers: RulingHandler) -> None:
        """Offer the rulings that need no hooks, and these. A handler replaces a default one of the same name."""
        reinforcements = changing_reinforcements(self.prepare_newcomer)
        on_figures = board.MOVE, reinforcements, board.removing(), board.hiding(), board.felling()
        defaults = *on_figures, doors.DOOR, doors.SECRET_DOOR, GROUND
        self.handlers = {handler.kind.name: handler for handler in (*defaults, *handlers)}
        self.handlers.setdefault("end", board.END)

    def with_adding(self, stock: Collection[str], read: NewcomerReader) -> Self:
        """Return a copy that also has the rulings that add a figure, listed straight after the one that moves one."""
        adder, rulings = FigureAdder(read, self.added_event, self.prepare_newcomer), copy(self)
        adding = {handler.kind.name: handler for handler in adder.handlers(stock, self.joining_hint)}
        rulings.handlers = {"move": self.handlers["move"]} | adding | self.handlers
        return rulings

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

    def touches(
        self, state: S, ruling: Ruling, question: Question, involved: Collection[str], *, is_noticed: bool
    ) -> bool:
        """Say whether a ruling breaks off the action under way, which has so far named the figures in `involved`."""
        changes = self.handlers[ruling.ruling].changes
        if changes == "rolls" or (changes == "knowledge" and not is_noticed):
            return False
        if question.topic in self.always_broken_off:
            return True
        # In a battle without secrets, a question works from the true state, so it would betray a new secret.
        if question.placing and changes != "figure" and (is_noticed or not state.hidden_info):
            return True
        if changes == "knowledge" and any(answer.door is not None for answer in question.answers):
            return True
        near = [one for name in involved for one in state.team(state.figures[name])]
        return any(ruling.figure == one.name or ruling.figure in self.locked_with(one) for one in near)

    def carry_out(self, state: S, ruling: Ruling) -> Procedure[Collection[str]]:
        """Make a ruling, tidy up whatever it has made impossible, and return the sides that notice it."""
        handler = self.handlers[ruling.ruling]
        noticed_by = yield from _sides_that_notice(state, handler.carry_out(state, ruling))
        if handler.changes != "rolls":
            yield from self.tidy_up(state, noticed_by)
        return noticed_by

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

    def tidy_up(self, state: S, noticed_by: Collection[str]) -> Procedure[None]:
        """Undo whatever is no longer possible after a ruling that changed something. These sides noticed it."""
        yield from ()

    def added_event(self, state: S, figure: Any) -> FigureAdded:
        """Return the event that adds this figure. It should state any number that a later rule could alter."""
        return FigureAdded(figure.name, stored_fields(figure))

    def prepare_newcomer(self, state: S, figure: Any) -> Procedure[None]:
        """Give a figure that the GM has just brought on whatever it would have had at the start of the round."""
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


def _sides_that_notice(state: State[Any], procedure: Procedure[None]) -> Procedure[set[str]]:
    """Run a procedure, and return the sides that witness any of its events or sight something because of them."""
    noticed_by, reply = set[str](), None
    views_before = {side: _what_is_in_sight(state, side) for side in state.terms.sides}
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration:
            return noticed_by | {side for side, was in views_before.items() if _what_is_in_sight(state, side) != was}
        reply = yield step
        if isinstance(step, Event):
            noticed_by.update(side for side in state.terms.sides if step.is_seen_by(side, state))


def _what_is_in_sight(state: State[Any], side: str) -> tuple[Set[str], int]:
    """Return the names of the figures that a side sees, and the bit set of the squares that it has explored."""
    ground = state.exploration(side)
    return state.figures.keys() - state.unseen_by(side), ground.explored if ground else 0
