"""A blow lands: damage, the parry, the location, armour, and the manoeuvres that change them."""

from typing import NamedTuple

from game.engine.dice import Dice
from game.engine.events import Noted
from game.engine.procedure import Procedure, roll
from game.rules.d100.percentile import Test
from game.rules.grid.model.events import ArmourChanged
from game.rules.grid.model.sheet import armour_on, bonus
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.blow import Blow, Defence, in_cover, location_dice
from game.rules.grid.play.combat.exchange import force, parry_gap, takes_in_full, through_parry
from game.rules.grid.play.combat.opening import Opening
from game.rules.grid.play.combat.wounds import hurt


class Landed(NamedTuple):
    force: int = 0  # before the parry and armour
    part: int | None = None
    harm: int = 0


def magic_dice(state: GridState, blow: Blow) -> Dice:
    """What spells add to the damage."""
    fire, plus = (bonus(state, blow.attacker, key, blow.weapon) for key in ("fire", "damage"))
    return Dice(fire, 6 if fire else 0, plus)


def armour_against(state: GridState, blow: Blow, part: int, bypassed: str | None = None) -> int:
    return max(armour_on(state, blow.target, part, bypassed) - bonus(state, blow.attacker, "pierce", blow.weapon), 0)


def land(
    state: GridState, blow: Blow, defence: Defence, attack: Test | None, guard: Test | None, opening: Opening | None
) -> Procedure[Landed]:
    """`attack` is the roll for the target to resist a wound against; a fumble's hit has none."""
    target = blow.target
    chosen, details = (opening.chosen, opening.details) if opening else ([], {})
    working: list[str] = []
    in_full = takes_in_full(defence.kind, guard)
    raw = damage = yield from _roll_force(state, blow, chosen, working, in_full=in_full)
    if defence.arm and guard and guard.succeeded:
        gap = parry_gap(blow.weapon, defence.arm.weapon) + chosen.count("bypass-parry") - chosen.count("enhance-parry")
        damage = through_parry(raw, gap)
        share = "all" if gap <= 0 else "half" if gap == 1 else "none"
        working.append(f"The {defence.arm.weapon.name} stops {share} of it: {damage} left")
        if gap <= 0:
            text = f"The {defence.arm.weapon.name} stops all {raw} damage."
            yield Noted("weapon-size", target.name, text, tone="good", shout="Parried")
            if "entangle" not in chosen:
                return Landed(raw)
    part = yield from _locate(blow, details.get("choose-location") or details.get("redirect-blow"), working)
    if part in in_cover(state, blow):
        text = f"It would have struck {target.name}'s {target.profile.parts[part].name}, but hits the cover."
        yield Noted("cover", target.name, text, tone="good", shout="Cover")
        return Landed()
    armour = armour_against(state, blow, part, details.get("bypass-armour"))
    harm = max(damage - armour, 0)
    working.append(f"Armour stops {min(armour, damage)}: {harm} left")
    if "sunder" in chosen:
        harm = yield from _sunder(target, part, harm, working)
    yield from hurt(
        state, target, part, harm, attack if attack and attack.succeeded else None, "hit-locations", working
    )
    return Landed(raw, part, harm)


def _roll_force(
    state: GridState, blow: Blow, chosen: list[str], working: list[str], *, in_full: bool
) -> Procedure[int]:
    """`in_full` is for a fumbled Evade, which takes the most that the blow can do."""
    attacker, dice, magic = blow.attacker, blow.weapon.damage, magic_dice(state, blow)
    if in_full:
        rolls = dice.highest, blow.modifier.highest, magic.highest
    else:
        left = dice.maximised(chosen.count("maximise-damage"))
        weapon_roll = yield from roll("damage", attacker, left)
        if "impale" in chosen:
            second = yield from roll("damage", attacker, left)
            working.append(f"Impale takes the better of {weapon_roll} and {second}")
            weapon_roll = max(weapon_roll, second)
        rolls = (
            weapon_roll,
            (yield from roll("damage modifier", attacker, blow.modifier)),
            (yield from roll("magic", attacker, magic)),
        )
    damage = force(*rolls, pulled=blow.pulled)
    sums = [f"{blow.weapon.name.capitalize()} {dice} gives {rolls[0]}"]
    sums += [f"modifier {blow.modifier.signed} gives {rolls[1]}"] * bool(blow.modifier.number)
    sums += [f"magic gives {rolls[2]}"] * bool(rolls[2]) + ["halved, as the blow is pulled"] * blow.pulled
    working.append(f"{', '.join(sums)}{', all at their most for the fumbled Evade' * in_full}: {damage} damage")
    return damage


def _locate(blow: Blow, chosen: str | None, working: list[str]) -> Procedure[int]:
    profile = blow.target.profile
    if chosen:
        return profile.part_named(chosen)
    if len(profile.parts) == 1:
        return 0
    dice = location_dice(blow)
    rolled = yield from roll("location", blow.attacker, dice)
    part = profile.part_struck(rolled)
    working.append(f"Location {dice} gives {rolled}: {profile.parts[part].name}")
    return part


def _sunder(target: Figure, part: int, excess: int, working: list[str]) -> Procedure[int]:
    """What beats the armour breaks it, worn armour first. Only what is left after that wounds."""
    from_worn = min(excess, target.worn[part])
    from_hide = min(excess - from_worn, target.hide[part])
    if broken := from_worn + from_hide:
        yield ArmourChanged(target.name, part, target.worn[part] - from_worn, target.hide[part] - from_hide)
        text = f"The armour on {target.name}'s {target.profile.parts[part].name} loses {broken} AP."
        yield Noted("sunder", target.name, text, tone="bad")
        working.append(f"Breaking the armour takes {broken}: {excess - broken} left")
    return excess - broken
