"""Walking over smaller enemies."""

from game.board.base import Base
from game.engine.procedure import Procedure
from game.rules.common.room import standing_on
from game.rules.grid.model.restrictions import can_trample
from game.rules.grid.model.state import GridState
from game.rules.grid.play.combat.blow import trampling_blow
from game.rules.grid.play.combat.declaration import declare_attack
from game.rules.grid.play.combat.parry_and_evade import choose_defence
from game.rules.grid.play.movement.free_attack import attack_mover
from game.rules.grid.play.movement.journey import Journey, counterattack_answers, is_still_going


def trample_those_on(state: GridState, journey: Journey, step: Base) -> Procedure[bool]:
    """Trample each enemy that the next step would cover, and say whether the trampler can still take the step."""
    mover, here = journey.mover, journey.mover.base
    for victim in standing_on(state, step, mover):
        if victim.side == mover.side or victim.name in journey.trampled or not can_trample(state, mover, victim):
            continue
        if victim.out or victim.hidden or step.distance(victim.base):
            continue
        journey.trampled.add(victim.name)
        blow = trampling_blow(mover, victim)
        yield from declare_attack(state, blow)
        answer, defence = yield from choose_defence(
            state, blow, "trample", counterattack_answers(state, victim, journey), journey
        )
        journey.struck.add(victim.name)
        if answer.verb == "attack":
            yield from attack_mover(state, victim, answer, journey, "trample")
        if is_still_going(state, mover, here) and not step.distance(victim.base):
            yield from journey.resolve_attack(state, blow, defence)
        if not is_still_going(state, mover, here) or state.carrier(journey.actor) is not mover:
            return False
    return True
