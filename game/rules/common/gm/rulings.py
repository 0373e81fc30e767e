"""A ruleset's rulings together, and what each does to an action that is under way."""

from collections.abc import Collection, Sequence
from typing import Any, Generic

from game.engine.events import Moved, Noted
from game.engine.procedure import Procedure
from game.engine.questions import Question, Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import S
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.victory import judge


class GmRulings(Generic[S]):
    """A ruleset may override the two attributes and the last four methods."""

    far_reaching: Collection[str] = ()  # topics that have looked at the ground, or at figures not yet named
    breaking_rule = ""  # the rule that the log gives for an action broken off

    def __init__(self, *powers: RulingHandler[S]) -> None:
        self.powers = {power.kind.name: power for power in powers}

    @property
    def kinds(self) -> list[RulingKind]:
        return [power.kind for power in self.powers.values()]

    def blanks(self, state: S, draft: Ruling) -> Sequence[RulingField]:
        return self.powers[draft.ruling].blanks(state, draft)

    def cannot_rule(self, state: S, ruling: Ruling) -> Refusal | None:
        return self.powers[ruling.ruling].refusal(state, ruling)

    def touches(self, state: S, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        changes = self.powers[ruling.ruling].changes
        if changes == "rolls":
            return False
        if question.topic in self.far_reaching or (question.placing and changes == "board"):
            return True
        near = [one for name in involved for one in state.team(state.figures[name])]
        return any(ruling.figure == one.name or ruling.figure in self.tied_to(one) for one in near)

    def carry_out(self, state: S, ruling: Ruling) -> Procedure[None]:
        power = self.powers[ruling.ruling]
        yield from power.carry_out(state, ruling)
        if power.changes != "rolls":
            yield from self.tidy_up(state)

    def break_off(self, state: S, *, was_under_way: bool) -> Procedure[None]:
        if was_under_way:
            yield Noted(self.breaking_rule, None, "The action is broken off.", tone="quiet")
            # A move may have been passing through someone. Of two on one square, the likelier mover gives way.
            for figure in sorted(state.fighters(), key=lambda one: self.is_at_rest(state, one)):
                is_on_another = not figure.mount and in_the_way(state, figure, figure.base)
                if is_on_another and (place := nearest_room(state, figure, figure.base)):
                    yield Moved(figure.name, place, forced=True)
                yield from self.halt(state, figure)
        yield from judge(state)

    def tidy_up(self, state: S) -> Procedure[None]:
        """After any ruling that changes a figure or the board."""
        yield from ()

    def halt(self, state: S, figure: Any) -> Procedure[None]:
        """For each figure in the fight, when an action is broken off."""
        yield from ()

    def tied_to(self, figure: Any) -> Collection[str]:
        """Those on whom a ruling counts as one on this figure."""
        return ()

    def is_at_rest(self, state: S, figure: Any) -> bool:
        return all(one.name != state.whose_turn for one in state.team(figure))
