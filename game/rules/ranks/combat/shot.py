"""A shot before any die is rolled: whether it can be taken, and at what chance."""

from game.board.base import METRES_PER_SQUARE, Base
from game.board.map import LOW_OBSTACLE, Wall
from game.board.sight import in_sight
from game.engine.dice import Dice
from game.engine.questions import Refusal
from game.rules.common.flight import is_behind_obstacle, windows_between
from game.rules.common.percentile import Skill
from game.rules.ranks.combat.blow import Blow, with_modifiers
from game.rules.ranks.model.gear import Band, Item, Weapon
from game.rules.ranks.model.sheet import reflex, spells_on
from game.rules.ranks.model.skills import attack_base, divided, in_the_saddle
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.movement.facing import arc
from game.rules.ranks.movement.melee import engaged_with, is_engaged

BURSTS = {"burst": (3, 20), "full auto": (10, 40)}  # the rounds fired, and the bonus
SPRAY = 3  # squares from its first target
BUNCHED = 20
INTO_MELEE = -20


def shots_in(weapon: Weapon, item: Item) -> int:
    return item.loaded if weapon.load else item.shots


def metres_between(one: Base, other: Base) -> int:
    return one.distance(other) * METRES_PER_SQUARE


def cannot_shoot(state: RankState, figure: Figure, item: Item) -> Refusal | None:
    weapon = state.weapon(item)
    if item.jammed:
        return Refusal("malfunctions", f"The {item.name} is jammed.")
    if not shots_in(weapon, item):
        return Refusal("reloading", f"The {item.name} {'is not loaded' if item.shots else 'has no shots left'}.")
    if weapon.once_a_round and f"shot:{item.name}" in figure.spent:
        return Refusal("rate-of-fire", f"The {item.name} can be used only once a round.")
    if weapon.kind != "firearm" and is_engaged(state, figure):
        return Refusal("missiles", f"{figure.name} is in melee.")
    return None


def cannot_hit(state: RankState, figure: Figure, item: Item, target: Figure) -> Refusal | None:
    farthest = state.weapon(item).bands[-1].metres
    if metres_between(figure.base, target.base) > farthest:
        return Refusal("range", f"The {item.name} carries only {farthest} m.", figure=target.name)
    if not state.sees(figure.side, target.name) or not in_sight(state.board, figure.base, target.base):
        return Refusal("sight", f"{figure.name} cannot see {target.name}.", figure=target.name)
    return None


def is_ducked_from(state: RankState, shooter: Figure, target: Figure) -> bool:
    is_down = "ducked" in target.conditions and state.clock > target.shown_until
    return is_down and is_behind_obstacle(state, shooter, target)


def has_cover_beside(state: RankState, figure: Figure) -> bool:
    return not figure.mount and state.board.has(LOW_OBSTACLE, state.board.clipped(figure.base.grown(1)))


def can_brace(state: RankState, figure: Figure, item: Item) -> bool:
    """On the ground, a bipod, a low obstacle or a wall."""
    if figure.is_prone or "bipod" in state.weapon(item).traits or has_cover_beside(state, figure):
        return True
    x, y, width, height = figure.base
    return bool(state.board.stops_feet[2 * y : 2 * (y + height) + 1, 2 * x : 2 * (x + width) + 1].any())


def between_shots(state: RankState, figure: Figure, item: Item) -> int:
    """In ranks: the next is drawn or chambered, and then aimed."""
    return reflex(state, figure) + (state.edition.ready if state.weapon(item).load else state.edition.draw)


def panes_between(state: RankState, shooter: Figure, target: Figure) -> list[Wall]:
    if not state.edition.has_gunplay:
        return []
    return [pane for pane in windows_between(state.board, shooter.base, target.base) if pane not in state.broken_panes]


def _behind_windscreen(state: RankState, figure: Figure, other: Figure) -> bool:
    has_one = figure.mount and "windscreen" in state.carrier(figure).profile.traits
    return bool(has_one) and arc(figure, other.base) == "front"


def melee_around(state: RankState, shooter: Figure, target: Figure) -> list[Figure]:
    """Those whom a shot into a melee might strike instead."""
    foes = engaged_with(state, target) if state.edition.has_gunplay and target.foes else []
    return [foe for foe in foes if foe.name != shooter.name]


def sprayed(state: RankState, shooter: Figure, item: Item, target: Figure) -> list[Figure]:
    """The target first, and no more than there are rounds for."""
    near = (one for one in state.near(target.base, SPRAY) if one.side == target.side and not one.out)
    others = [one for one in near if one.name != target.name and not cannot_hit(state, shooter, item, one)]
    return [target, *others][: min(item.loaded, BURSTS["full auto"][0])]


def _band(weapon: Weapon, metres: int) -> Band:
    return next((band for band in weapon.bands if metres <= band.metres), weapon.bands[-1])


def shot_blow(state: RankState, shooter: Figure, target: Figure, item: Item, task: Task) -> Blow:
    deed, weapon, metres = task.deed, state.weapon(item), metres_between(shooter.base, target.base)
    skill = in_the_saddle(shooter, Skill(weapon.name, attack_base(state, shooter, item)))
    is_braced = shooter.intent.braced and not shooter.strides
    if weapon.kind == "firearm" and 3 * metres <= shooter.profile.stats.DEX:
        skill = skill.plus("point blank", skill.total, "range")
    skill = divided(skill, _band(weapon, metres // 2 if is_braced else metres).divisor, "long range", "range")
    skill = with_modifiers(state, shooter, target, weapon, skill, task, is_missile=True)
    skill = skill.plus("braced", 25 * is_braced, "bracing").plus("snap shot", -20 * shooter.intent.snap, "snap-shot")
    screens = _behind_windscreen(state, shooter, target) + _behind_windscreen(state, target, shooter)
    skill = skill.plus("through glass", -20 * bool(panes_between(state, shooter, target)), "glass")
    skill = skill.plus("through a windscreen", -30 * screens, "glass")
    skill = skill.plus("into a melee", INTO_MELEE * bool(melee_around(state, shooter, target)), "into-melee")
    rounds, bonus = BURSTS.get(deed.choice or "", (1, 0))
    return Blow(
        shooter,
        target,
        item,
        weapon,
        deed.verb,
        skill.plus(deed.choice or "", bonus, "bursts"),
        weapon.aspects[0],
        _band(weapon, metres).damage or weapon.damage,
        shooter.profile.damage_modifier() if weapon.kind == "thrown" else Dice(),
        sum(spell.damage * points for spell, points in spells_on(state, shooter, "dart")),
        is_missile=True,
        aimed_at=deed.choice if deed.verb == "place" else None,
        pips=shooter.intent.pips * (deed.verb == "place"),
        rounds=min(rounds, shots_in(weapon, item)),
        glass=screens,
    )


def shot_blows(state: RankState, shooter: Figure, target: Figure, item: Item, task: Task) -> list[Blow]:
    """One for each target: a spray shares its rounds among several."""
    if task.deed.verb != "spray":
        return [shot_blow(state, shooter, target, item, task)]
    targets, rounds = sprayed(state, shooter, item, target), min(item.loaded, BURSTS["full auto"][0])
    bonus = BUNCHED * all(one.base.distance(target.base) <= 1 for one in targets)
    blows = (shot_blow(state, shooter, one, item, task) for one in targets)
    return [
        blow._replace(skill=blow.skill.plus("bunched", bonus, "bursts"), rounds=len(range(n, rounds, len(targets))))
        for n, blow in enumerate(blows)
    ]
