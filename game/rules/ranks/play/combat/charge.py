"""Charging, and setting a spear against a charge."""

from math import ceil

from game.board.base import Base
from game.board.lines import straight_steps
from game.board.paths import step_among
from game.board.scale import Metres
from game.engine.events import Applied
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Refusal
from game.rules.common.reach import can_touch
from game.rules.common.room import crowd
from game.rules.ranks.model.current_numbers import can_fly, metres_per_rank, movement_delay, reach, way_of_moving
from game.rules.ranks.model.gear import Item, Weapon
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.play.combat.attack import make_attack
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.intents.action_limits import cannot_strike
from game.rules.ranks.play.movement.facing import arc
from game.rules.ranks.play.steps import remove_conditions, spend_action


def run_up_ranks(state: RankState, figure: Figure) -> int:
    """Return for how many ranks the figure must run before its blow counts as a charge."""
    return max(movement_delay(state, state.carrier(figure)), 1)


def has_run_up(state: RankState, figure: Figure, task: Task) -> bool:
    """Say whether the task is a charge whose figure has run far enough and has not stopped since."""
    is_running = figure.moved_at >= state.clock - 1 and not figure.is_prone
    return task.deed.verb == "charge" and is_running and task.run >= run_up_ranks(state, figure)


def charge_path(view: RankState, figure: Figure, item: Item, target: Figure, ranks: int) -> list[Base] | Refusal:
    """Return the steps of a straight charge at the target within so many ranks, or the reason that there is none."""
    mover, squares, speed = view.carrier(figure), reach(view, figure, item), metres_per_rank(view, figure)
    if figure.is_prone or view.board.metres_across(mover.base.distance(target.base) - squares) > speed * ranks:
        return Refusal("charge", f"{figure.name} cannot run that far this round.", figure=target.name)
    way = straight_run(view, figure, target, squares)
    if isinstance(way, Refusal):
        return way
    steps, metres = way
    if metres > speed * ranks:
        return Refusal("charge", f"{figure.name} cannot get there this round.", figure=target.name)
    if ceil(metres / max(speed, 1)) < run_up_ranks(view, figure):
        return Refusal("charge", f"A charge needs a run of {run_up_ranks(view, figure)} ranks.", figure=target.name)
    return steps


def straight_run(view: RankState, figure: Figure, target: Figure, squares: int) -> tuple[list[Base], Metres] | Refusal:
    """Return the straight steps to within `squares` of the target and their cost in metres, or a refusal if blocked."""
    mover = view.carrier(figure)
    how = way_of_moving(mover)
    others = crowd(view, mover, mover.base.distance(target.base), flies=how.flies)
    here, steps = mover.base, []
    metres: Metres = 0
    for places in straight_steps(mover.base, target.base):
        if can_touch(view, here, target.base, squares):
            break
        costs = {place: step_among(view.board, here, place, others, how) for place in places}
        here = next((place for place, cost in costs.items() if cost and (how.flies or others.allows_stop(place))), here)
        if here not in costs:
            return Refusal("charge", "A charge needs a clear, straight way.", places[0].corner)
        steps.append(here)
        metres += costs[here] or 0
    if not can_touch(view, here, target.base, squares) or not others.allows_stop(here):
        return Refusal("charge", "A charge needs a clear, straight way.", figure=target.name)
    return steps, metres


def spear_set_against(state: RankState, figure: Figure, charger: Figure) -> Item | None:
    """Return the spear that the figure has set and can bring to bear on the charger, or None."""
    deed = figure.intent.deed
    is_set = deed and deed.verb == "set-spear" and "braced" in figure.conditions and not figure.is_prone
    spear = figure.item(deed.using) if deed and is_set and not figure.out else None
    is_ready = spear and spear.is_held and not cannot_strike(state, figure, spear)
    return spear if is_ready and arc(figure, charger.base) == "front" else None


def set_spear_blow(state: RankState, charge: Blow, spear: Item) -> Blow:
    """Return the blow of a set spear at a charger, which uses the charger's own damage modifier."""
    task = Task(state.rank, Answer("set-spear", charge.attacker.name, spear.name))
    return melee_blow(state, charge.target, charge.attacker, spear, task)._replace(modifier=charge.modifier)


def _longest_first_key(weapon: Weapon) -> tuple[bool, bool, int]:
    """Return a sort key that puts longer weapons first: pikes, then lances, then the rest by strike rank."""
    return "pike" not in weapon.traits, "lance" not in weapon.traits, weapon.rank


def resolve_charge(state: RankState, charge: Blow) -> Procedure[None]:
    """Resolve a charge's blow, and that of any spear set against it. The longer strikes first, the spear on a tie."""
    blows = [charge]
    if can_fly(charge.attacker) and not charge.attacker.mount:
        yield Applied(charge.attacker.name, ("flying-charge",))
    if spear := spear_set_against(state, charge.target, charge.attacker):
        blows = sorted((set_spear_blow(state, charge, spear), charge), key=lambda blow: _longest_first_key(blow.weapon))
        yield from spend_action(charge.target, f"attack:{spear.name}")
        yield from remove_conditions(charge.target, "braced")
    for blow, place in [(blow, blow.attacker.base) for blow in blows]:
        figure = blow.attacker
        stands = not figure.out and not figure.is_prone and figure.base == place
        if blow is blows[0] or (stands and figure.item(blow.item.name)):
            yield from make_attack(state, blow)
