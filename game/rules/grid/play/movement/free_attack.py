"""An attack out of turn on a figure that is moving."""

from game.engine.procedure import Procedure
from game.engine.questions import Answer
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.declaration import declare_attack
from game.rules.grid.play.combat.parry_and_evade import choose_defence
from game.rules.grid.play.movement.journey import Journey, blow_at_mover
from game.rules.grid.play.steps import pay_action


def attack_mover(state: GridState, attacker: Figure, answer: Answer, journey: Journey, rule: str) -> Procedure[None]:
    """Pay for and make the out-of-turn attack that `answer` names."""
    blow = blow_at_mover(state, attacker, answer, journey, rule)
    yield from pay_action(attacker, blow.arm, "attack prepared")
    yield from declare_attack(state, blow)
    _, defence = yield from choose_defence(state, blow)
    yield from journey.resolve_attack(state, blow, defence)
