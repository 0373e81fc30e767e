"""Damage that has got through, and what it does."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.events import Moved, TakenOut
from game.engine.procedure import Procedure
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.stepping import part_company
from game.rules.d100.percentile import Modifier
from game.rules.ranks.model.events import Bleeds, Doomed, Enchanted, Halted, Healed, Maimed, Tended, Wounded
from game.rules.ranks.model.sheet import (
    DISABLED,
    RUINED,
    SOUND,
    can_fly,
    fatigue_points,
    is_laid_low,
    is_useless,
    severity,
)
from game.rules.ranks.model.skills import characteristic
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.steps import (
    alter,
    begin,
    cancel,
    drop,
    end,
    note,
    passes,
    roll_location,
    set_guards,
    set_tasks,
)

LAST_GASP = 10  # rounds from no hit points to death, and the overflow that kills outright beyond that
BLEEDING_OUT = 10  # ranks, with a vital part ruined
_DISABLED = {
    "head": ("head-wound", "is knocked senseless by a wound to the {}."),
    "chest": ("chest-wound", "is felled by a wound to the {}, and can fight no more."),
    "abdomen": ("abdomen-wound", "is wounded in the {}, and cannot stand."),
    "leg": ("leg-wound", "'s {} is useless."),
    "arm": ("arm-wound", "'s {} is useless."),
    "wing": ("arm-wound", "'s {} is useless, so there is no more flying."),
    "tail": ("arm-wound", "'s {} hangs limp."),
}


def taken_by(figure: Figure, part: int, damage: int) -> int:
    """A limb takes no more than twice its hit points in all, and one that is gone takes nothing."""
    if figure.profile.parts[part].is_vital:
        return damage
    room = 0 if part in figure.severed else figure.hit_points[part] + figure.profile.hit_points[part]
    return min(damage, max(room, 0))


def hurt(
    state: RankState,
    figure: Figure,
    part: int,
    damage: int,
    rule: str,
    steps: Sequence[Modifier] = (),
    *,
    cuts: bool = False,
) -> Procedure[None]:
    """`damage` has got past all armour, and `steps` are the sum that led to it."""
    if figure.is_destroyed:
        return
    location, was = figure.profile.parts[part], severity(figure, part)
    taken = taken_by(figure, part, max(damage, 0))
    left, total = figure.hit_points[part] - taken, figure.total - taken
    if taken < damage:
        steps = (*steps, Modifier("more than the limb can take", taken - damage, "maiming"))
    yield Wounded(figure.name, part, location.name, taken, left, max(total, 0), rule, tuple(steps))
    if figure.profile.is_vehicle:
        yield from _damage_vehicle(state, figure, part, was)
        return
    if cuts and _severs(figure, part, damage):
        yield from _lose_limb(state, figure, part, is_severed=True)
    elif severity(figure, part) > was:
        yield from _disable(state, figure, part)
    if not taken:
        return
    yield from _open_wound(figure, part, was)
    if total <= 0:
        yield from _begin_to_die(state, figure, overflow=-total)
    yield from settle(state, figure)
    if location.kind == "leg" and is_useless(figure, part):
        yield from keep_feet(state, figure)
    yield from _distract(state, figure, taken)


def hurt_anywhere(state: RankState, figure: Figure, damage: int, rule: str) -> Procedure[None]:
    """To a random location, past any armour."""
    part = yield from roll_location(figure)
    yield from hurt(state, figure, part, damage, rule)


def lose_blood(state: RankState, figure: Figure) -> Procedure[None]:
    if figure.total:
        yield Wounded(figure.name, None, "", 1, 0, figure.total - 1, "bleeding")
        if not figure.total:
            yield from _begin_to_die(state, figure, overflow=0)
        yield from settle(state, figure)


def _damage_vehicle(state: RankState, vehicle: Figure, part: int, was: int) -> Procedure[None]:
    location = vehicle.profile.parts[part]
    if vehicle.total and was == SOUND and is_useless(vehicle, part) and location.kind in ("leg", "chest"):
        yield note("vehicles", vehicle, f"is stopped by a hit in the {location.name}.", "bad", "Stopped")
    yield from settle(state, vehicle)


def _severs(figure: Figure, part: int, damage: int) -> bool:
    is_limb = not figure.profile.parts[part].is_vital and part not in figure.severed
    return is_limb and damage >= 2 * figure.profile.hit_points[part]


def _disable(state: RankState, figure: Figure, part: int) -> Procedure[None]:
    """The part has just come to single or to double damage."""
    location = figure.profile.parts[part]
    if severity(figure, part) == DISABLED:
        rule, words = _DISABLED[location.kind]
        yield note(rule, figure, words.format(location.name), "bad")
    elif location.is_vital:
        yield note("mortal-wound", figure, f"takes a mortal wound to the {location.name}.", "grave")
    else:
        yield from _lose_limb(state, figure, part, is_severed=False)


def _lose_limb(state: RankState, figure: Figure, part: int, *, is_severed: bool) -> Procedure[None]:
    rule, fate = ("severing", "severed") if is_severed else ("maiming", "maimed")
    yield note(rule, figure, f"'s {figure.profile.parts[part].name} is {fate}.", "grave", fate.title())
    severed = figure.severed + (part,) * is_severed
    yield Maimed(figure.name, {part: state.clock} | figure.maimed, severed, figure.scarred)
    yield from _bleed(figure, part)


def _open_wound(figure: Figure, part: int, was: int) -> Procedure[None]:
    """A grave one bleeds, and a newly grave one ends heroism. Any can be given first aid again."""
    now = severity(figure, part)
    if now == RUINED or (now == DISABLED and figure.profile.parts[part].is_vital):
        yield from _bleed(figure, part)
        if now > was:
            yield from end(figure, "heroic")
    if part in figure.tended:
        yield Tended(figure.name, tuple(one for one in figure.tended if one != part))


def _bleed(figure: Figure, part: int) -> Procedure[None]:
    if part not in figure.bleeding:
        yield Bleeds(figure.name, (*figure.bleeding, part))


def is_mortally_hurt(figure: Figure) -> bool:
    return any(part.is_vital and severity(figure, n) == RUINED for n, part in enumerate(figure.profile.parts))


def _begin_to_die(state: RankState, figure: Figure, overflow: int) -> Procedure[None]:
    """`overflow` is the damage beyond the hit points that it had."""
    if overflow > LAST_GASP or state.edition.has_old_results:
        yield from take_out(state, figure, "dead", "dying")
        return
    ranks = state.edition.ranks
    dies_at = (state.clock + LAST_GASP * ranks if figure.dies_at is None else figure.dies_at) - overflow * ranks
    if figure.dies_at is None:
        yield note("dying", figure, "is dying.", "grave")
    yield Doomed(figure.name, min(dies_at, state.clock + BLEEDING_OUT) if is_mortally_hurt(figure) else dies_at)


def is_senseless(state: RankState, figure: Figure) -> bool:
    return bool(_senseless_by(state, figure))


def _senseless_by(state: RankState, figure: Figure) -> str:
    """The rule that keeps it unconscious, if any does."""
    if "felled" in figure.conditions:
        return "gm-judgment"
    if figure.total <= 2:
        return "hit-points"
    if is_mortally_hurt(figure):
        return "mortal-wound"
    if is_laid_low(figure, "head"):
        return "head-wound"
    if state.options.tiring and fatigue_points(state, figure) <= -figure.profile.stamina:
        return "tiring"
    is_maimed = any(severity(figure, part) == RUINED for part in range(len(figure.hit_points)))
    return "maiming" if is_maimed and "heroic" not in figure.conditions else ""


def settle(state: RankState, figure: Figure) -> Procedure[None]:
    """Bring what it holds, whether it stands and whether it is awake into line with its hit points."""
    if figure.out not in ("", "unconscious"):
        return
    if figure.profile.is_vehicle:
        if not figure.total:
            yield from take_out(state, figure, "wrecked", "vehicles")
        return
    for arm, place in zip(figure.profile.arms, ("right", "left"), strict=False):
        for item in figure.held if is_useless(figure, arm) else ():
            is_kept = place == "left" and state.weapon(item).hands == 1
            if item.place == "both" and is_kept:
                yield from alter(figure, item.name, place="right")
            elif item.place in (place, "both"):
                yield note("arm-wound", figure, f"drops the {item.name}.")
                yield from drop(state, figure, item.name)
    if rule := _senseless_by(state, figure):
        if not figure.out:
            yield from take_out(state, figure, "unconscious", rule)
    elif figure.out:
        yield from _come_round(state, figure)
    elif not can_stand(figure):
        yield from fall(state, figure, "")


def can_stand(figure: Figure) -> bool:
    legs = figure.profile.parts_of("leg")
    is_legless = bool(legs) and 2 * sum(is_useless(figure, leg) for leg in legs) > len(legs)
    return not is_legless and not is_laid_low(figure, "chest", "abdomen")


def _come_round(state: RankState, figure: Figure) -> Procedure[None]:
    place = nearest_room(state, figure, figure.base) if in_the_way(state, figure, figure.base) else figure.base
    if place:
        if place != figure.base:
            yield Moved(figure.name, place, forced=True)
        yield TakenOut(figure.name, "", "heroism" if "heroic" in figure.conditions else "hit-points")
        yield from begin(figure, "prone")


def take_out(state: RankState, figure: Figure, why: str, rule: str) -> Procedure[None]:
    yield TakenOut(figure.name, why, rule, leaves=not figure.on_board)
    yield from stop_short(figure)
    yield from set_guards(figure, ())
    yield from _unseat(state, figure)
    yield from _drop_spells(state, figure)


def _drop_spells(state: RankState, caster: Figure) -> Procedure[None]:
    """Those that it maintains last out the round, whether or not it wakes."""
    for figure in state.figures.values():
        for one in figure.enchantments:
            if one.caster == caster.name and state.spells[one.spell].is_maintained and one.last_round > state.round:
                yield note("dropped-spells", caster, f"drops {one.spell}, which will end with the round.", "quiet")
                kept = (replace(one, last_round=state.round) if it == one else it for it in figure.enchantments)
                yield Enchanted(figure.name, tuple(kept))


def stop_short(figure: Figure) -> Procedure[None]:
    """It does no more of what it declared. If it is conscious, a spell that it has finished still takes effect."""
    yield from cancel(figure, lambda task: bool(figure.out) or task.deed.verb != "release")
    if figure.sets_off:
        yield Halted(figure.name)


def fall(state: RankState, figure: Figure, rule: str) -> Procedure[None]:
    if figure.out or figure.is_prone or figure.profile.is_vehicle:
        return
    yield from begin(figure, "prone", rule)
    yield from end(figure, "running")
    if figure.sets_off:
        yield Halted(figure.name)
    yield from _unseat(state, figure)


def _unseat(state: RankState, figure: Figure) -> Procedure[None]:
    """Whichever of a rider and mount has gone down, the rider ends on the ground."""
    rider = state.figures[figure.rider] if figure.rider else figure
    if not rider.mount:
        return
    yield from part_company(state, rider)
    yield from fall(state, rider, "mounted")


def keep_feet(state: RankState, figure: Figure) -> Procedure[None]:
    """On a useless leg."""
    is_standing = not (figure.out or figure.is_prone or figure.mount or figure.profile.is_vehicle or can_fly(figure))
    if is_standing and not (yield from passes(state, figure, characteristic(figure, "DEX", 3), "footing", "leg-wound")):
        yield from fall(state, figure, "leg-wound")


def _distract(state: RankState, figure: Figure, damage: int) -> Procedure[None]:
    yield from spoil_aim(figure)
    if not any(task.deed.verb == "cast" for task in figure.tasks):
        return
    will = characteristic(figure, "INT", 3).plus("damage taken", -5 * damage, "concentration")
    if state.edition.has_old_results or not (yield from passes(state, figure, will, "concentration", "concentration")):
        yield note("concentration", figure, "loses the spell, but none of its points.", "bad")
        yield from cancel(figure, lambda task: task.deed.verb == "cast")


def spoil_aim(figure: Figure) -> Procedure[None]:
    if any(task.aimed for task in figure.tasks):
        yield note("deliberate-aim", figure, "'s aim is spoilt.", "quiet")
        yield from set_tasks(figure, [replace(task, aimed=0) for task in figure.tasks])


def is_past_saving(state: RankState, figure: Figure, part: int) -> bool:
    """A maimed limb that has not been healed in time."""
    return part in figure.scarred or state.clock > figure.maimed.get(part, state.clock) + BLEEDING_OUT


def heal(state: RankState, figure: Figure, part: int, points: int, rule: str, *, staunches: bool) -> Procedure[None]:
    """A severed limb is only sealed, and one that stayed maimed too long is past help until the fight is over."""
    is_mendable = part not in figure.severed and not is_past_saving(state, figure, part)
    gain = min(points, figure.profile.hit_points[part] - figure.hit_points[part]) * is_mendable
    name, left = figure.profile.parts[part].name, figure.hit_points[part] + gain
    if gain:
        yield note(rule, figure, f"'s {name} is healed by {gain}.", "good", f"+{gain}")
    else:
        yield note(rule, figure, f"'s {name} can be mended no further here.", "quiet")
    hit_points = (*figure.hit_points[:part], left, *figure.hit_points[part + 1 :])
    yield Healed(figure.name, hit_points, min(figure.total + gain, figure.profile.total_hit_points))
    if staunches or left > 0:
        yield from staunch(figure, part)
    if left > 0 and part in figure.maimed:
        maimed = {number: when for number, when in figure.maimed.items() if number != part}
        yield Maimed(figure.name, maimed, figure.severed, figure.scarred)
    if figure.total and figure.dies_at is not None:
        yield Doomed(figure.name, None)
    yield from settle(state, figure)


def staunch(figure: Figure, *parts: int) -> Procedure[None]:
    if not set(parts).isdisjoint(figure.bleeding):
        yield Bleeds(figure.name, tuple(part for part in figure.bleeding if part not in parts))
        yield note("bleeding", figure, "'s bleeding is " + ("slowed." if figure.bleeding else "stopped."), "good")
