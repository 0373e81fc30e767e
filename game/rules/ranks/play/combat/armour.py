"""Hit locations, and the armour, shields and magic that protect them."""

from game.engine.dice import Dice
from game.rules.d100.skills import Modifier
from game.rules.ranks.model.current_numbers import spells_on, stuck_shield_divisor
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.blow import Blow, is_above
from game.rules.ranks.play.movement.facing import arc
from game.rules.ranks.play.movement.melee import is_engaged


def location_dice(state: RankState, blow: Blow) -> Dice:
    """Return the dice for the hit location. A blow from a mount or higher ground hits only the upper body."""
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


def shield_cover(state: RankState, figure: Figure) -> tuple[Item, tuple[int, ...]] | None:
    """Return the shield that the figure holds against missiles and the locations that it covers, or None."""
    shield = next((item for item in figure.held if state.weapon(item).kind == "shield"), None)
    profile = figure.profile
    if not shield or figure.out or len(profile.arms) < 2 or is_engaged(state, figure):
        return None
    if not stuck_shield_divisor(state, figure, shield):
        return None
    beside = (*profile.parts_of("chest"), *profile.parts_of("head" if "covering" in figure.conditions else "abdomen"))
    return shield, (profile.arms[shield.place != "right"], *beside[: state.weapon(shield).covers])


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
        return layers
    layers.append(Modifier("windscreen", -blow.glass, "glass"))
    cover = shield_cover(state, target) if blow.is_missile and not was_parried else None
    if cover and part in cover[1] and arc(target, blow.attacker.base) in ("front", cover[0].place):
        layers.append(Modifier(f"behind the {cover[0].name}", -(cover[0].armour // 2), "shield-cover"))
    worn = target.worn[part]
    points = worn.bullets if blow.weapon.kind == "firearm" and worn.bullets is not None else worn.points
    if is_blunt_melee(blow) and not worn.is_hard:
        layers.append(Modifier("soft armour, halved", -(points // 2), "blunt-weapons"))
    else:
        layers.append(Modifier("armour", -points, "layered-armour" if worn.is_layered else "armour"))
    layers.append(Modifier("hide", -target.profile.hide[part], "armour"))
    return [layer for layer in layers if layer.amount]


def is_blunt_melee(blow: Blow) -> bool:
    """Say whether the blow is a blunt one from a melee weapon, which halves soft armour and dents hard armour."""
    return blow.aspect == "blunt" and blow.weapon.kind == "melee"
