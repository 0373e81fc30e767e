"""Hit locations, and the armour, shields and magic that protect them."""

from game.engine.dice import Dice
from game.rules.common.cover import covered_parts
from game.rules.d100.skills import Modifier
from game.rules.ranks.model.current_numbers import (
    has_spell_effect,
    is_behind_bodywork,
    is_in_closed_vehicle,
    spells_on,
)
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.blow import Blow, is_above
from game.rules.ranks.play.combat.shield_cover import shield_cover
from game.rules.ranks.play.movement.facing import arc


def location_dice(state: RankState, blow: Blow) -> Dice:
    """Return the dice for the hit location. A blow from a mount, the air or higher ground hits only the upper body."""
    strikes_down = not blow.is_missile and is_above(state, blow.attacker, blow.target, by_mount=True)
    return Dice(1, 10, 10) if strikes_down else Dice(1, 20)


def part_hit(blow: Blow, roll: int) -> int:
    """Return the hit location for a location roll. A placed attack shifts the roll towards the part aimed at."""
    profile = blow.target.profile
    if blow.pips:
        wanted = profile.part_named(blow.aimed_at)
        faces = [face for face in range(1, 21) if profile.part_struck(face, from_afar=blow.is_missile) == wanted]
        nearest = min(faces, key=lambda face: abs(face - roll), default=roll)
        roll += max(min(nearest - roll, blow.pips), -blow.pips)
    return profile.part_struck(roll, from_afar=blow.is_missile)


def parts_behind_cover(state: RankState, blow: Blow) -> tuple[int, ...]:
    """Return the target's hit locations that a vehicle's bodywork hides from the blow, or an obstacle from a shot."""
    target = blow.target
    hidden = covered_parts(state, blow.attacker, target) if blow.is_missile else ()
    if not is_behind_bodywork(state, target):
        return hidden
    is_shut_out = not blow.is_missile and is_in_closed_vehicle(state, target)
    parts = enumerate(target.profile.parts)
    return tuple(n for n, part in parts if is_shut_out or n in hidden or part.kind in ("leg", "abdomen", "tail"))


def magic_armour(state: RankState, figure: Figure, *, is_critical: bool = False) -> list[Modifier]:
    """Return the figure's magical armour as negative modifiers to damage. It applies first, even before a parry."""
    return [
        Modifier(spell.name, -spell.armour * points, "spells")
        for spell, points in spells_on(state, figure, "armour")
        if spell.stops_criticals or not is_critical
    ]


def armour_against_collision(state: RankState, figure: Figure, part: int) -> list[Modifier]:
    """Return a location's magical, worn and natural armour as negative modifiers to damage."""
    own = (("armour", figure.worn[part].points), ("hide", figure.profile.hide[part]))
    return magic_armour(state, figure) + [Modifier(label, -points, "armour") for label, points in own if points]


def protection(state: RankState, blow: Blow, part: int, *, is_critical: bool, was_parried: bool) -> list[Modifier]:
    """Return each layer that protects a location from the blow, outermost first, as negative modifiers to damage."""
    target = blow.target
    layers = magic_armour(state, target, is_critical=is_critical)
    if is_critical:
        fended = [_worn_armour(blow, part)] if has_spell_effect(state, target, "fend") else []
        return layers + [layer._replace(rule="fend-blow") for layer in fended if layer.amount]
    layers.append(Modifier("windscreen", -blow.glass, "glass"))
    cover = shield_cover(state, target) if blow.is_missile and not was_parried else None
    if cover and part in cover[1] and arc(target, blow.attacker.base) in ("front", cover[0].place):
        layers.append(Modifier(f"behind the {cover[0].name}", -(cover[0].armour // 2), "shield-cover"))
    layers.append(_worn_armour(blow, part))
    layers.append(Modifier("hide", -target.profile.hide[part], "armour"))
    return [layer for layer in layers if layer.amount]


def _worn_armour(blow: Blow, part: int) -> Modifier:
    """Return what the armour worn on a location stops of the blow, as a negative modifier to damage."""
    worn = blow.target.worn[part]
    points = worn.bullets if blow.weapon.kind == "firearm" and worn.bullets is not None else worn.points
    if is_blunt_melee(blow) and not worn.is_hard:
        return Modifier("soft armour, halved", -(points // 2), "blunt-weapons")
    return Modifier("armour", -points, "layered-armour" if worn.is_layered else "armour")


def is_blunt_melee(blow: Blow) -> bool:
    """Say whether the blow is a blunt one from a melee weapon, which halves soft armour and dents hard armour."""
    return blow.aspect == "blunt" and blow.weapon.kind == "melee"
