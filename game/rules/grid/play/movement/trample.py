"""Walking over smaller enemies."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from game.board.base import Base
from game.board.scale import Metres
from game.engine.procedure import Procedure
from game.engine.questions import Plan, Refusal
from game.rules.common.room import standing_on
from game.rules.common.walking import Way
from game.rules.grid.model.restrictions import can_trample, engaged_enemies
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.blow import trampling_blow
from game.rules.grid.play.combat.declaration import declare_attack
from game.rules.grid.play.combat.parry_and_evade import choose_defence
from game.rules.grid.play.movement import flee
from game.rules.grid.play.movement.free_attack import attack_mover
from game.rules.grid.play.movement.journey import Journey, counterattack_answers, is_still_going
from game.rules.grid.play.movement.moves import GridMoves


class TrampleFromMelee(GridMoves):
    """Where an engaged trampler may go: only by a path that leads over a foe that it is engaged with."""

    def __init__(self, view: GridState, mover: Figure, ways: Sequence[Way]) -> None:
        self._foes = engaged_enemies(view, mover)
        super().__init__(view, mover, ways, tramples=True)

    def foes_underfoot(self, plan: Plan) -> list[Figure]:
        """Return the engaged foes that this path goes over."""
        return [foe for foe in self._foes if not all(map(foe.base.distance, plan.steps))]

    def is_possible(self) -> bool:
        return any(can_trample(self.view, self.mover, foe) for foe in self._foes) and bool(self.stops)

    @cached_property
    def stops(self) -> Mapping[Base, Metres]:
        return {stop: metres for stop, metres in super().stops.items() if isinstance(self.plan(stop), Plan)}

    def plan(self, to: Base, via: Sequence[Base] = ()) -> Plan | Refusal:
        """Return the route to a place, or a refusal if it goes over no engaged foe."""
        plan = super().plan(to, via)
        if isinstance(plan, Plan) and not self.foes_underfoot(plan):
            return Refusal("engagement", f"{self.mover.name} is engaged: it must go over a foe, or Change Range.")
        return plan


def trample_those_on(state: GridState, journey: Journey, step: Base) -> Procedure[bool]:
    """Trample each enemy that the next step would cover, and say whether the trampler can still take the step."""
    mover, here = journey.mover, journey.mover.base
    for victim in standing_on(state, step, mover):
        if victim.side == mover.side or victim.name in journey.trampled or not can_trample(state, mover, victim):
            continue
        if victim.out or victim.hidden or step.distance(victim.base):
            continue
        yield from _trample_one(state, journey, victim, step)
        if not is_still_going(state, mover, here) or state.carrier(journey.actor) is not mover:
            return False
    return True


def _trample_one(state: GridState, journey: Journey, victim: Figure, step: Base) -> Procedure[None]:
    """Let the victim evade, strike or flee, and then trample it if it is still on the trampler's next step."""
    mover, here = journey.mover, journey.mover.base
    blow = trampling_blow(mover, victim)
    others = counterattack_answers(state, victim, journey) + [flee.FLEE] * flee.can_flee(state, victim, journey)
    journey.asked_to_flee |= {one.name for one in state.team(victim)}
    yield from declare_attack(state, blow)
    answer, defence = yield from choose_defence(state, blow, "trample", others, journey)
    journey.struck.add(victim.name)
    if answer == flee.FLEE:
        yield from flee.run_from(state, victim, journey)
        journey.fled = victim
    elif answer.verb == "attack":
        yield from attack_mover(state, victim, answer, journey, "trample")
    if is_still_going(state, mover, here) and not step.distance(victim.base):
        journey.trampled.add(victim.name)
        yield from journey.resolve_attack(state, blow, defence)
