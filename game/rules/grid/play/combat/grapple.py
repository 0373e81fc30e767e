"""Contests of the body: grappling, leaping, and getting out of a hold."""

from game.engine.events import Noted
from game.engine.procedure import Procedure, roll
from game.rules.d100.percentile import Skill, excess
from game.rules.grid.model.arms import melee_arms
from game.rules.grid.model.events import Gripped
from game.rules.grid.model.sheet import armour_on
from game.rules.grid.model.skills import better, skill, weapon_skill
from game.rules.grid.model.state import Figure, GridState, Hold
from game.rules.grid.model.weapons import Arm
from game.rules.grid.play.bookkeeping import gives_way, impose, lose_actions, oppose, passes, roll_damage, settle, test
from game.rules.grid.play.combat import attack
from game.rules.grid.play.combat.blow import Blow
from game.rules.grid.play.combat.declaration import declare
from game.rules.grid.play.combat.defence import choose_defence
from game.rules.grid.play.combat.manoeuvres import balance
from game.rules.grid.play.combat.wounds import D3, fall_prone, hurt, random_part
from game.rules.grid.play.movement.awareness import hear_fight
from game.rules.grid.play.movement.engagement import engage

RULE_OF_HOLD = {"grapple": "grapple", "grip": "grip", "pin": "pin-weapon", "entangle": "entangle"}


def bare_limb(state: GridState, figure: Figure) -> Arm | None:
    return next((arm for arm in melee_arms(state, figure) if not arm.item), None)


def seize(state: GridState, blow: Blow) -> Procedure[None]:
    attacker, victim = blow.attacker, blow.target
    if (yield from _overcomes(state, blow)):
        part = yield from random_part(victim)
        yield Gripped(Hold("grapple", victim.name, attacker.name, part))
        text = f"{attacker.name} has {victim.name} by the {victim.profile.parts[part].name}."
        yield Noted("grapple", victim.name, text, attacker.name, "bad", "Grappled")


def leap_on(state: GridState, blow: Blow) -> Procedure[None]:
    if (yield from _overcomes(state, blow)):
        yield from fall_prone(state, blow.target, "leap")
        yield from impose(state, blow.target, "floored", (yield from roll("turns", blow.target, D3)), "leap")


def _overcomes(state: GridState, blow: Blow) -> Procedure[bool]:
    """An opposed test against whatever defence is made. It gains nobody a manoeuvre."""
    yield from declare(state, blow)
    _, defence = yield from choose_defence(state, blow)
    yield from engage(blow.attacker, blow.target)
    attempt, lowered_by = yield from attack.roll_attack(state, blow, defence)
    guard = (yield from attack.roll_defence(state, blow, defence, lowered_by)) if defence.by else None
    won = (yield from settle(blow.attacker, attempt, guard)) > 0 if guard else attempt.succeeded
    if not won:
        yield Noted(blow.rule, blow.target.name, f"{blow.target.name} is not caught.", tone="quiet", shout="Miss")
    yield from attack.fumbles(state, blow, defence, attempt, guard)
    yield from attack.leave_saddle(state, blow, defence)
    yield from hear_fight(state, blow.target)
    return won and not (blow.target.out or blow.attacker.out)


def wrestling(state: GridState, figure: Figure) -> Skill:
    limb = bare_limb(state, figure)
    unarmed = weapon_skill(state, figure, limb.weapon) if limb else skill(state, figure, "unarmed")
    return better(unarmed, skill(state, figure, "brawn"))


def wrench(state: GridState, holder: Figure, hold: Hold, limb: Arm) -> Procedure[None]:
    victim = state.figures[hold.victim]
    assert hold.part is not None
    result, blow = yield from oppose(
        holder, weapon_skill(state, holder, limb.weapon), victim, wrestling(state, victim), "grapple"
    )
    if result > 0:
        damage = yield from roll_damage(holder, limb.weapon)
        armour = armour_on(state, victim, hold.part)
        yield from hurt(
            state, victim, hold.part, damage - armour, blow, "grapple", [f"{damage} damage, less {armour} for armour"]
        )


def drag_down(state: GridState, holder: Figure, hold: Hold) -> Procedure[None]:
    """Trip a figure that one has entangled."""
    victim = state.figures[hold.victim]
    mine, theirs = entangling_skill(state, holder, hold), balance(state, victim)
    pull = yield from test(holder, mine, "attack", "entangle", victim, excess(mine.total, theirs.total))
    if pull.succeeded and (yield from gives_way(victim, theirs, pull, "trip-opponent")):
        yield from fall_prone(state, victim, "trip-opponent")


def entangling_skill(state: GridState, holder: Figure, hold: Hold) -> Skill:
    item = next((item for item in holder.items if item.number == hold.using), None)
    return weapon_skill(state, holder, state.weapons[item.name]) if item else skill(state, holder, "combat")


def struggle(state: GridState, figure: Figure, hold: Hold) -> tuple[Skill, Skill | None]:
    """The skills of the one held and, if anyone has hold of it, the holder."""
    brawn = skill(state, figure, "brawn")
    if not hold.holder:
        return brawn, None
    holder = state.figures[hold.holder]
    if hold.kind == "pin":
        return better(skill(state, figure, "combat"), brawn), skill(state, holder, "combat")
    return wrestling(state, figure), wrestling(state, holder)


def break_free(state: GridState, figure: Figure, hold: Hold) -> Procedure[None]:
    rule = RULE_OF_HOLD[hold.kind]
    mine, theirs = struggle(state, figure, hold)
    if hold.holder and theirs:
        is_free = (yield from oppose(figure, mine, state.figures[hold.holder], theirs, rule))[0] > 0
    elif hold.kind == "pin":  # a javelin in a shield takes the rest of the round to clear
        yield from lose_actions(figure, figure.actions + figure.style_action)
        is_free = True
    else:
        is_free = yield from passes(figure, mine, rule)
    if is_free:
        yield Gripped(hold, ended=True)
        yield Noted(rule, figure.name, f"{figure.name} breaks free.", tone="good", shout="Free")
