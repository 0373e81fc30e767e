"""Impaling: leaving a weapon in the wound. The extra damage is in `damage`, and pulling it out is an action."""

from game.engine.events import Noted
from game.engine.procedure import Procedure, choose
from game.engine.questions import Answer
from game.rules.grid.model.events.combat import Impaled
from game.rules.grid.model.state import StuckWeapon
from game.rules.grid.model.weapons import SMALL
from game.rules.grid.model.wielding import still_wields
from game.rules.grid.play.combat.damage import HitResult
from game.rules.grid.play.combat.manoeuvre_choice import ManoeuvreChoice
from game.rules.grid.play.held_items import remove_from_hands

LEAVE_IN, DRAW_BACK = Answer("leave-in"), Answer("draw-back")


def impale(choice: ManoeuvreChoice, landed: HitResult) -> Procedure[None]:
    """Apply Impale: a missile stays in the wound, and a melee attacker chooses whether its weapon does."""
    state, blow, victim = choice.state, choice.blow, choice.loser
    item = blow.arm.item
    if not landed.harm or landed.part is None or not item:
        return
    if blow.weapon.load:
        stuck = StuckWeapon(blow.weapon.name, landed.part, SMALL, choice.roll)
    elif blow.is_shot and "entangle" in choice.chosen:
        return  # the weapon is wrapped round the victim instead
    elif blow.is_shot or (
        not victim.out
        and still_wields(state, blow.attacker, blow.arm)
        and (yield from choose("impale", blow.attacker, (DRAW_BACK, LEAVE_IN), victim, choice)) == LEAVE_IN
    ):
        held = yield from remove_from_hands(state, blow.attacker, item)
        stuck = StuckWeapon(blow.weapon.name, landed.part, blow.weapon.size, choice.roll, held or item)
    else:
        return
    yield Impaled(victim.name, (*victim.stuck, stuck))
    yield Noted(
        "impale", victim.name, f"The {'missile' if blow.weapon.load else item.name} stays in the wound.", tone="bad"
    )
