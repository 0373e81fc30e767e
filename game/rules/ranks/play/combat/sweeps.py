"""Sweeps: one swing at several enemies."""

from game.engine.procedure import Procedure
from game.rules.ranks.model.current_numbers import is_in_closed_vehicle
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.play.combat.attack import make_attack
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.movement.facing import turn_to
from game.rules.ranks.play.movement.melee import LONGEST_REACH, in_reach


def targets_left_and_right(
    state: RankState, figure: Figure, item: Item, first: Figure
) -> tuple[list[Figure], list[Figure]]:
    """Return the enemies to the left and to the right of `first` that a large weapon could sweep on to."""
    others = _other_enemies_in_front(state, figure, item, first) if _is_long_two_handed(state, item) else []
    left = [enemy for enemy in others if turn_to(figure, enemy.base) < turn_to(figure, first.base)]
    return left, [enemy for enemy in others if enemy not in left]


def sweep_targets(state: RankState, figure: Figure, item: Item, first: Figure) -> list[Figure]:
    """Return a sweep's targets: `first`, then all on one side for a long two-handed weapon, or else one at most."""
    if _is_long_two_handed(state, item):
        return [first, *max(targets_left_and_right(state, figure, item, first), key=len)]
    beside = [
        enemy for enemy in _other_enemies_in_front(state, figure, item, first) if enemy.base.distance(first.base) <= 1
    ]
    return [first, *beside[: state.edition.has_gunplay]]


def _is_long_two_handed(state: RankState, item: Item) -> bool:
    """Say whether the item is held in both hands and has a strike rank of 1 or less."""
    return item.place == "both" and state.weapon(item).rank <= 1


def _other_enemies_in_front(state: RankState, figure: Figure, item: Item, first: Figure) -> list[Figure]:
    """Return the seen enemies in reach in the figure's front arc, other than `first`, nearest in angle to it first."""
    others = [
        enemy
        for enemy in state.enemies_near(figure, LONGEST_REACH)
        if enemy.name != first.name and not enemy.rider and state.sees(figure.side, enemy.name)
        if abs(turn_to(figure, enemy.base)) <= 1 and in_reach(state, figure, item, enemy.base)
        if not is_in_closed_vehicle(state, enemy)
    ]
    return sorted(others, key=lambda enemy: abs(turn_to(figure, enemy.base) - turn_to(figure, first.base)))


def sweep_blows(state: RankState, figure: Figure, first: Figure, item: Item, task: Task) -> list[Blow]:
    """Return a blow for each target of a sweep, with any penalty for their number."""
    blows = [melee_blow(state, figure, target, item, task) for target in sweep_targets(state, figure, item, first)]
    penalty = -20 * (len(blows) - 1) * state.edition.has_gunplay
    return [blow._replace(skill=blow.skill.plus("sweep", penalty, "sweep")) for blow in blows]


def resolve_sweep(state: RankState, blows: list[Blow]) -> Procedure[None]:
    """Resolve a sweep's blows in order. Without the modern rules it goes on only after a knockback or a severing."""
    for blow in blows:
        goes_on = yield from make_attack(state, blow)
        if blow.attacker.out or not blow.attacker.item(blow.item.name) or not (goes_on or state.edition.has_gunplay):
            return
