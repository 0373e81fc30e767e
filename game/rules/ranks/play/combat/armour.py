"""Where a hit lands, and what stands between it and the flesh."""

from game.engine.dice import Dice
from game.rules.d100.percentile import Modifier
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.sheet import shield_burden, spells_on
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.blow import Blow, is_above
from game.rules.ranks.play.movement.facing import arc
from game.rules.ranks.play.movement.melee import is_engaged


def location_dice(state: RankState, blow: Blow) -> Dice:
    strikes_down = not blow.is_missile and is_above(state, blow.attacker, blow.target, by_mount=True)
    return Dice(1, 10, 10) if strikes_down else Dice(1, 20)


def part_hit(blow: Blow, roll: int) -> int:
    """A placed attack shifts the roll towards the part that it was meant for."""
    profile = blow.target.profile
    if blow.pips:
        wanted = profile.part_named(blow.aimed_at)
        faces = [face for face in range(1, 21) if profile.part_struck(face, from_afar=blow.is_missile) == wanted]
        nearest = min(faces, key=lambda face: abs(face - roll), default=roll)
        roll += max(min(nearest - roll, blow.pips), -blow.pips)
    return profile.part_struck(roll, from_afar=blow.is_missile)


def shield_cover(state: RankState, figure: Figure) -> tuple[Item, tuple[int, ...]] | None:
    """The shield that it holds against missiles, and the parts behind it."""
    shield = next((item for item in figure.held if state.weapon(item).kind == "shield"), None)
    profile = figure.profile
    if not shield or figure.out or len(profile.arms) < 2 or is_engaged(state, figure):
        return None
    if not shield_burden(state, figure, shield):
        return None
    beside = (*profile.parts_of("chest"), *profile.parts_of("head" if "covering" in figure.conditions else "abdomen"))
    return shield, (profile.arms[shield.place != "right"], *beside[: state.weapon(shield).covers])


def wards(state: RankState, figure: Figure, *, is_critical: bool = False) -> list[Modifier]:
    """Magical armour, as amounts below zero. It is met first of all, even before a parry."""
    return [
        Modifier(spell.name, -spell.armour * points, "spells")
        for spell, points in spells_on(state, figure, "armour")
        if spell.stops_criticals or not is_critical
    ]


def plain_armour(state: RankState, figure: Figure, part: int) -> list[Modifier]:
    """As `protection`, against what is no weapon."""
    own = (("armour", figure.worn[part].points), ("hide", figure.profile.hide[part]))
    return wards(state, figure) + [Modifier(label, -points, "armour") for label, points in own if points]


def protection(state: RankState, blow: Blow, part: int, *, is_critical: bool, was_parried: bool) -> list[Modifier]:
    """Each layer in the order that it is met, as an amount below zero."""
    target = blow.target
    layers = wards(state, target, is_critical=is_critical)
    if is_critical:
        return layers
    layers.append(Modifier("windscreen", -blow.glass, "glass"))
    cover = shield_cover(state, target) if blow.is_missile and not was_parried else None
    if cover and part in cover[1] and arc(target, blow.attacker.base) in ("front", cover[0].place):
        layers.append(Modifier(f"behind the {cover[0].name}", -(cover[0].armour // 2), "shield-cover"))
    worn = target.worn[part]
    points = worn.bullets if blow.weapon.kind == "firearm" and worn.bullets is not None else worn.points
    if crushes(blow) and not worn.is_hard:
        layers.append(Modifier("soft armour, halved", -(points // 2), "blunt-weapons"))
    else:
        layers.append(Modifier("armour", -points, "layered-armour" if worn.is_layered else "armour"))
    layers.append(Modifier("hide", -target.profile.hide[part], "armour"))
    return [layer for layer in layers if layer.amount]


def crushes(blow: Blow) -> bool:
    return blow.aspect == "blunt" and blow.weapon.kind == "melee"
