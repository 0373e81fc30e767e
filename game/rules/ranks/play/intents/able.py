"""The two actions of a round, and what keeps a figure from using them."""

from collections.abc import Sequence

from game.engine.procedure import Procedure
from game.engine.questions import Answer, Refusal
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.sheet import is_laid_low, is_under, is_unwieldy, melee_items
from game.rules.ranks.model.state import ACTIONS, Figure, Guard, RankState, Task
from game.rules.ranks.play.intents.deeds import ATTACKS, BLOWS, ROLLED
from game.rules.ranks.play.movement.melee import closed_with
from game.rules.ranks.play.steps import cancel, set_guards, spend

_GIVEN_UP = {*ATTACKS, *ROLLED, "press", "jump", "set-spear"} - {"pull"}  # for a blow that was not declared


def is_blow(state: RankState, figure: Figure, deed: Answer) -> bool:
    """Whether it is an attack in melee."""
    if deed.verb != "place":
        return deed.verb in BLOWS
    item = figure.item(deed.using)
    return bool(item and state.weapon(item).is_melee)


def main_weapon(state: RankState, figure: Figure) -> Item | None:
    """For melee. A shield comes last."""
    return min(melee_items(state, figure), key=lambda item: state.weapon(item).kind == "shield", default=None)


def weapon_ranks(state: RankState, figure: Figure) -> list[tuple[int, int]]:
    """Its own weapon's strike rank, and that of each foe who is closed with it."""
    pairs = ((main_weapon(state, figure), main_weapon(state, foe)) for foe in closed_with(state, figure))
    return [(state.weapon(own).rank, state.weapon(other).rank) for own, other in pairs if own and other]


def is_crowded(state: RankState, figure: Figure) -> bool:
    """Closed, with a long weapon on both sides."""
    return bool(figure.closed) and any(max(pair) <= 2 for pair in weapon_ranks(state, figure))


def actions_allowed(state: RankState, figure: Figure) -> int:
    is_cramped = figure.closed and any(other - own >= 2 for own, other in weapon_ranks(state, figure))
    return 1 if is_cramped or is_crowded(state, figure) else ACTIONS


def actions_left(state: RankState, figure: Figure) -> int:
    """Shots cost ranks, not actions. Dodging everyone, once begun, takes them all."""
    if "dodge" in figure.spent and any(guard.kind == "dodge all" for guard in figure.guards):
        return 0
    return max(actions_allowed(state, figure) - sum(not one.startswith("shot") for one in figure.spent), 0)


def has_attacked(figure: Figure) -> bool:
    return any(action.startswith("attack") for action in figure.spent)


def cannot_attack(state: RankState, figure: Figure, item: Item) -> Refusal | None:
    """With any weapon, near or far."""
    name = figure.name
    if "attack lost" in figure.conditions or "idle" in figure.conditions:
        return Refusal("fumble", f"{name} has lost this round's attack.")
    if is_laid_low(figure, "chest"):
        return Refusal("chest-wound", f"{name} is too badly hurt to fight.")
    if state.weapon(item).is_melee and is_unwieldy(state, figure, item):
        return Refusal("leg-wound", f"{name} cannot use two hands from the ground.")
    if is_under(state, figure, "befuddle"):
        return Refusal("spells", f"{name} is befuddled, and will not attack until attacked.")
    if figure.is_backing_off:
        return Refusal("disengaging", f"{name} is disengaging, and may only parry or dodge.")
    return None


def cannot_strike(state: RankState, figure: Figure, item: Item) -> Refusal | None:
    if f"attack:{item.name}" in figure.spent or not actions_left(state, figure):
        return Refusal("actions", f"{figure.name} has no attack left this round.")
    if "dodge" in figure.spent and not state.edition.dodges_while_attacking:
        return Refusal("actions", "Nobody may both attack and dodge in a round.")
    return cannot_attack(state, figure, item)


def has_attack_left(state: RankState, figure: Figure) -> bool:
    """For a blow that was not declared."""
    weapon = main_weapon(state, figure)
    is_busy = any(guard.kind in ("dodge all", "dodge missiles") for guard in figure.guards)
    is_busy |= bool(figure.intent.deed and figure.intent.deed.verb == "prepare")
    return bool(weapon and not has_attacked(figure) and not is_busy and not cannot_strike(state, figure, weapon))


def take_attack(state: RankState, figure: Figure, item: Item) -> Procedure[None]:
    """A blow that was not declared takes the place of any that was, and of a guard if need be."""
    yield from spend(figure, f"attack:{item.name}")
    yield from cancel(figure, lambda task: task.deed.verb in _GIVEN_UP and not is_earned(task))
    guards = [guard for guard in figure.guards if guard.kind == "parry" or state.edition.dodges_while_attacking]
    yield from set_guards(figure, affordable(state, figure, guards))


def is_earned(task: Task) -> bool:
    """Whether it came of a roll, and is no part of the intent."""
    return task.is_extra and task.deed.verb in ("attack", "wrest", "pull")


def is_paid_for(figure: Figure, guard: Guard) -> bool:
    """A dodge already begun, the other half of a split parry, or a parry that was earned."""
    if guard.kind == "parry":
        return guard.is_extra or f"parry:{guard.using}" in figure.spent
    return guard.kind != "dodge missiles" and "dodge" in figure.spent


def affordable(state: RankState, figure: Figure, guards: Sequence[Guard]) -> list[Guard]:
    """Those that are paid for, and as many more as there are actions left."""
    owing = [*dict.fromkeys(guard for guard in guards if not is_paid_for(figure, guard))]
    return [guard for guard in guards if guard not in owing[actions_left(state, figure) :]]
