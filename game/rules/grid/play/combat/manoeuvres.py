"""What the chosen manoeuvres do once the damage is settled."""

from collections.abc import Callable

from game.engine.events import Noted
from game.engine.procedure import Procedure, choose, roll
from game.engine.questions import Answer
from game.rules.d100.percentile import Skill
from game.rules.grid.model.arms import hand_for, melee_arms
from game.rules.grid.model.events import Gripped
from game.rules.grid.model.sheet import bonus, is_lamed
from game.rules.grid.model.skills import footwork, skill, weapon_skill
from game.rules.grid.model.state import Figure, GridState, Hold, Impairment
from game.rules.grid.play.bookkeeping import begin, end, gives_way, impose, roll_damage, turns_from_now
from game.rules.grid.play.combat.damage import Landed
from game.rules.grid.play.combat.impaling import impale
from game.rules.grid.play.combat.opening import Opening
from game.rules.grid.play.combat.wounds import D3, fall_prone, impair, lose_spell
from game.rules.grid.play.handling import damage_item, drop, give_up, take

TAKE_IT, LET_FALL = Answer("take-it"), Answer("let-fall")


def take_effect(opening: Opening, landed: Landed) -> Procedure[None]:
    for name, effect in _EFFECTS.items():
        for _ in range(opening.chosen.count(name)):
            if not opening.loser.out or name in ("impale", "regain-footing", "slip-free"):
                yield from effect(opening, landed)


def resisted_by(opening: Opening, name: str, item: str | None = None) -> Skill | None:
    """The loser's skill against a manoeuvre, if it gets a test."""
    state, victim = opening.state, opening.loser
    if name in ("bleed", "stun-location"):
        return skill(state, victim, "resilience")
    if name == "trip-opponent":
        return balance(state, victim)
    if name == "blind-opponent":
        shield = next((arm.weapon for arm in melee_arms(state, victim) if arm.weapon.shield), None)
        return weapon_skill(state, victim, shield) if shield else footwork(state, victim)
    if name not in ("disarm-opponent", "take-weapon"):
        return None
    item = item or opening.details.get(name) or opening.items()[0].name
    weapon = next((arm.weapon for arm in melee_arms(state, victim) if arm.weapon.name == item), state.weapons[item])
    is_firm = weapon.hands == 2 or "entangle" in weapon.manoeuvres
    return weapon_skill(state, victim, weapon).plus("a firm hold", 20 * is_firm, name)


def _loses(opening: Opening, rule: str) -> Procedure[bool]:
    resisting = resisted_by(opening, rule)
    assert resisting
    lost = yield from gives_way(opening.loser, resisting, opening.roll, rule)
    if not lost:
        yield Noted(rule, opening.loser.name, f"{opening.loser.name} resists.", tone="good", shout="Resisted")
    return lost


def _bleed(opening: Opening, landed: Landed) -> Procedure[None]:
    if landed.harm and (yield from _loses(opening, "bleed")):
        yield from begin(opening.loser, "bleeding", "bleed")


def _stun(opening: Opening, landed: Landed) -> Procedure[None]:
    state, victim, rule = opening.state, opening.loser, "stun-location"
    if not landed.harm or landed.part is None or not (yield from _loses(opening, rule)):
        return
    part = victim.profile.parts[landed.part]
    if not part.is_vital:
        yield from impair(
            state, victim, Impairment(landed.part, "stun", turns_from_now(state, victim, landed.harm)), rule
        )
        return
    yield from impose(state, victim, "senseless" if part.kind == "head" else "stunned", landed.harm, rule)
    yield from lose_spell(victim)
    if part.kind == "head":
        yield from fall_prone(state, victim, rule)


def _entangle(opening: Opening, landed: Landed) -> Procedure[None]:
    blow, victim = opening.blow, opening.loser
    if landed.part is not None:
        holder = None if blow.is_shot else blow.attacker.name
        using = blow.arm.item.number if holder and blow.arm.item else None
        yield Gripped(Hold("entangle", victim.name, holder, landed.part, using=using))
        text = f"{victim.name}'s {victim.profile.parts[landed.part].name} is entangled."
        yield Noted("entangle", victim.name, text, tone="bad", shout="Entangled")


def _grip(opening: Opening, landed: Landed) -> Procedure[None]:
    winner, victim, item = opening.winner, opening.loser, opening.item("grip")
    yield Gripped(Hold("grip", victim.name, winner.name, item=item.number if item else None))
    text = f"{winner.name} grips {victim.name}" + (f", who cannot use the {item.name}." if item else ".")
    yield Noted("grip", victim.name, text, winner.name, "bad", "Gripped")


def _pin(opening: Opening, landed: Landed) -> Procedure[None]:
    victim = opening.loser
    if item := opening.item("pin-weapon"):
        yield Gripped(Hold("pin", victim.name, None if opening.blow.is_shot else opening.winner.name, item=item.number))
        yield Noted("pin-weapon", victim.name, f"{victim.name}'s {item.name} is pinned.", tone="bad", shout="Pinned")


def _trip(opening: Opening, landed: Landed) -> Procedure[None]:
    state, victim = opening.state, opening.loser
    if not victim.is_prone and (yield from _loses(opening, "trip-opponent")):
        yield from fall_prone(state, victim, "trip-opponent")


def balance(state: GridState, figure: Figure) -> Skill:
    """What keeps a figure up when it is tripped."""
    return skill(state, figure, "ride") if figure.mount else footwork(state, figure, keeping_its_feet=True)


def _disarm(opening: Opening, landed: Landed, rule: str = "disarm-opponent") -> Procedure[None]:
    state, winner, victim, item = opening.state, opening.winner, opening.loser, opening.item(rule)
    if not item or not (yield from _loses(opening, rule)):
        return
    yield Noted(rule, victim.name, f"{victim.name} loses the {item.name}.", tone="bad", shout="Disarmed")
    can_take = not winner.out and hand_for(state, winner, state.weapons[item.name]) is not None
    if can_take and (
        rule == "take-weapon" or (yield from choose("disarmed", winner, (TAKE_IT, LET_FALL), victim, item)) == TAKE_IT
    ):
        yield from give_up(state, victim, item)
        yield from take(state, winner, item)
        yield Noted(rule, winner.name, f"{winner.name} now holds the {item.name}.")
    else:
        yield from drop(state, victim, item)


def _damage_weapon(opening: Opening, landed: Landed) -> Procedure[None]:
    state, winner, victim, item = opening.state, opening.winner, opening.loser, opening.item("damage-weapon")
    if item and opening.arm:
        damage = yield from roll_damage(winner, opening.arm.weapon)
        weapon = state.weapons[item.name]
        armour = weapon.armour + bonus(state, victim, "weapon_ap", weapon)
        yield from damage_item(state, victim, item, damage - armour, "damage-weapon")


def _blind(opening: Opening, landed: Landed) -> Procedure[None]:
    state, victim = opening.state, opening.loser
    if (yield from _loses(opening, "blind-opponent")):
        yield from impose(state, victim, "blinded", (yield from roll("turns", victim, D3)), "blind-opponent")
        yield from lose_spell(victim)


def _overextend(opening: Opening, landed: Landed) -> Procedure[None]:
    yield from impose(opening.state, opening.loser, "overextended", 1, "overextend-opponent", stacks=True)


def _regain_footing(opening: Opening, landed: Landed) -> Procedure[None]:
    winner = opening.winner
    if not winner.out and not is_lamed(winner):
        yield from end(winner, "prone", "regain-footing")


def _slip_free(opening: Opening, landed: Landed) -> Procedure[None]:
    winner = opening.winner
    for hold in winner.held:
        yield Gripped(hold, ended=True)
    yield Noted("slip-free", winner.name, f"{winner.name} slips free.", tone="good")


_EFFECTS: dict[str, Callable[[Opening, Landed], Procedure[None]]] = {
    "bleed": _bleed,
    "stun-location": _stun,
    "entangle": _entangle,
    "grip": _grip,
    "pin-weapon": _pin,
    "damage-weapon": _damage_weapon,
    "disarm-opponent": _disarm,
    "take-weapon": lambda opening, landed: _disarm(opening, landed, "take-weapon"),
    "trip-opponent": _trip,
    "blind-opponent": _blind,
    "overextend-opponent": _overextend,
    "regain-footing": _regain_footing,
    "slip-free": _slip_free,
    "impale": impale,
}
