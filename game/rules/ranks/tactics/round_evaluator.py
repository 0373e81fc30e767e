"""Adds up the attacks of a look-ahead's round, each at the loss that its exact odds give as it is made."""

from collections.abc import Sequence

from game.engine.dice import Roll
from game.engine.history import HistoryEntry
from game.rules.ranks.model.events.combat import Attacked
from game.rules.ranks.model.events.rounds import Acted
from game.rules.ranks.model.state import Figure, Guard, RankState, Task
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.combat.parry_and_dodge import usable_guards
from game.rules.ranks.play.tasks import blows_of
from game.rules.ranks.tactics.values import fighter_value, share_taken
from game.rules.ranks.tactics.weighing import CAUTION

PATIENCE = 3  # rounds without an attack, after which it stops waiting for the enemy to come first


class RankRoundEvaluator:
    """Scores a round that is played with fixed dice, in which nobody falls, by wearing each figure down by shares.

    A figure that has probably fallen strikes the less for it, and is the less worth striking.
    """

    def __init__(self, view: RankState, side: str) -> None:
        self.side, self.balance = side, 0.0
        lull = (view.clock - max(0, *(one.attacked_at for one in view.figures.values()))) // view.edition.ranks
        self.weight = min(max(PATIENCE - lull, 0) / (PATIENCE - 1), 1)
        self._left: dict[str, float] = {}
        self._before: dict[str, float] = {}  # the same, before the attacks that are made at once
        self._moment = 0, 0

    def count(self, state: RankState, roll: Roll, history: Sequence[HistoryEntry]) -> None:
        """Add the expected gain or loss from an attack roll to the side's balance. Ignore any other roll."""
        if roll.purpose != "attack":
            return
        attacker, parried_with = state.figures[roll.figure], None
        for event in (record.event for record in reversed(history)):
            if isinstance(event, Attacked):
                break
            if isinstance(event, Acted) and event.spent[-1].startswith("parry:"):
                parried_with = event.spent[-1].removeprefix("parry:")
        if (moment := (state.rank, attacker.profile.stats.DEX)) != self._moment:
            self._moment, self._before = moment, dict(self._left)
        for blow in _blows_being_made(state, attacker):
            dodge = next((guard for guard in usable_guards(state, blow) if guard.kind != "parry"), None)
            name, guard = blow.target.name, Guard("parry", parried_with) if parried_with else dodge
            left = self._left.get(name, 1)
            share = min(share_taken(state, blow, guard), 1) * self._before.get(attacker.name, 1) * left
            self._left[name] = left - share
            weight = -CAUTION if blow.target.side == self.side else attacker.side == self.side
            self.balance += weight * share * fighter_value(state, blow.target)


def _blows_being_made(state: RankState, attacker: Figure) -> list[Blow]:
    """Return the blows of the attack that a figure is making. A spray or a sweep counts whole at its first target."""
    made, declared = attacker.done[-1].deed, attacker.intent.deed
    target, item = state.figures.get(made.target or ""), attacker.item(made.using)
    if not target or not item:
        return []
    if not declared or declared.verb != made.verb:
        is_melee = state.weapon(item).is_melee
        return [melee_blow(state, attacker, target, item, Task(state.rank, made))] if is_melee else []
    if declared.target != made.target:
        return []
    deed = declared if declared.using == made.using else made
    task = Task(state.rank, deed, share=2 if deed.verb == "split" else 1, aimed=attacker.intent.steady)
    blows = blows_of(state, attacker, target, task)
    return blows if blows[0].is_missile or state.edition.has_gunplay else blows[:1]
