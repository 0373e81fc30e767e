"""One swing at several enemies."""

from game.engine.procedure import Procedure
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.play.combat.attack import strike
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.movement.facing import turn_to
from game.rules.ranks.play.movement.melee import LONGEST_REACH, in_reach


def flanking(state: RankState, figure: Figure, item: Item, first: Figure) -> tuple[list[Figure], list[Figure]]:
    """Those whom a large weapon could go on to, leftwards and rightwards from the first."""
    others = _in_front(state, figure, item, first) if _is_large(state, item) else []
    left = [enemy for enemy in others if turn_to(figure, enemy.base) < turn_to(figure, first.base)]
    return left, [enemy for enemy in others if enemy not in left]


def swept(state: RankState, figure: Figure, item: Item, first: Figure) -> list[Figure]:
    """In order from the first, one way only. A large weapon takes in the whole front."""
    if _is_large(state, item):
        return [first, *max(flanking(state, figure, item, first), key=len)]
    beside = [enemy for enemy in _in_front(state, figure, item, first) if enemy.base.distance(first.base) <= 1]
    return [first, *beside[: state.edition.has_gunplay]]


def _is_large(state: RankState, item: Item) -> bool:
    return item.place == "both" and state.weapon(item).rank <= 1


def _in_front(state: RankState, figure: Figure, item: Item, first: Figure) -> list[Figure]:
    others = [
        enemy
        for enemy in state.enemies_near(figure, LONGEST_REACH)
        if enemy.name != first.name and not enemy.rider and state.sees(figure.side, enemy.name)
        if abs(turn_to(figure, enemy.base)) <= 1 and in_reach(state, figure, item, enemy.base)
    ]
    return sorted(others, key=lambda enemy: abs(turn_to(figure, enemy.base) - turn_to(figure, first.base)))


def sweep_blows(state: RankState, figure: Figure, first: Figure, item: Item, task: Task) -> list[Blow]:
    blows = [melee_blow(state, figure, target, item, task) for target in swept(state, figure, item, first)]
    penalty = -20 * (len(blows) - 1) * state.edition.has_gunplay
    return [blow._replace(skill=blow.skill.plus("sweep", penalty, "sweep")) for blow in blows]


def sweep(state: RankState, blows: list[Blow]) -> Procedure[None]:
    """Under the older rules it goes on only through a target that it knocks back or cuts through."""
    for blow in blows:
        goes_on = yield from strike(state, blow)
        if blow.attacker.out or not blow.attacker.item(blow.item.name) or not (goes_on or state.edition.has_gunplay):
            return
