"""Turns exact odds into a worth, on a scale where an ordinary soldier is about 1."""

from copy import copy

from game.engine.questions import Answer
from game.rules.ranks.model.current_numbers import acts_for_itself, is_crippled
from game.rules.ranks.model.state import Figure, Guard, Intent, RankState, Task
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.combat.odds import Odds, odds
from game.rules.ranks.play.intents.action_limits import cannot_attack, main_weapon
from game.rules.ranks.play.intents.declared_defences import guards_for

_CRIPPLING = {"chest": 0.8, "abdomen": 0.4, "leg": 0.2, "arm": 0.25, "wing": 0.15, "tail": 0.05, "head": 0.5}
WEARING = 0.5  # the share of a figure's worth that goes with its hit points
KNOCKBACK = 0.06
DISARMING = 0.35
SHIELD = 0.15


def value(view: RankState, figure: Figure) -> float:
    """Return what taking a figure out of the fight is worth."""
    if figure.out:
        return 0
    if not acts_for_itself(figure):
        return 0.3 if figure.rider else 0.02
    profile = figure.profile
    found = (0.4 + 0.045 * profile.total_hit_points) * (0.6 + 0.007 * profile.skills["combat"])
    if any(orders.fell == figure.name for orders in view.terms.sides.values()):
        return 2 * found
    return found * (0.2 if is_crippled(figure, "chest") else 0.7 if is_crippled(figure, "abdomen") else 1)


def share_lost(target: Figure, found: Odds) -> float:
    """Return the share of its worth that a target is expected to lose to a blow with these odds."""
    parts = target.profile.parts
    crippled = sum([chance * _CRIPPLING[part.kind] for part, chance in zip(parts, found.cripples, strict=False)])
    worn = WEARING * found.damage / max(target.total, 1) * (1 - found.takes_out / (found.wounds or 1))
    return found.takes_out + crippled + worn + KNOCKBACK * found.knocks_back


def share_of(view: RankState, blow: Blow, guard: Guard | None) -> float:
    """Return the share of its target's worth that a blow would take. A burst is estimated from its first round."""
    target, found = blow.target, odds(view, blow._replace(rounds=1) if blow.rounds > 1 else blow, guard)
    if blow.manner in ("disarm", "sunder"):
        item = target.item(blow.aimed_at)
        if not item or view.weapon(item).kind == "shield":
            return found.gear * SHIELD
        return found.gear * DISARMING * (1 if any(one.place == "spare" for one in target.gear) else 1.6)
    share = share_lost(target, found)
    if blow.rounds == 1 or not found.lands:
        return share
    spared = max(1 - share / found.lands, 0)
    return found.lands * (1 - sum(spared**hits for hits in range(1, blow.rounds + 1)) / blow.rounds)


def worth(view: RankState, blow: Blow, guard: Guard | None) -> float:
    """Return what a blow is expected to gain against this guard."""
    return value(view, blow.target) * share_of(view, blow, guard)


def likely_blow(view: RankState, attacker: Figure, target: Figure) -> Blow | None:
    """Return the blow that an attacker has declared on the target, or else a plain one with its main weapon."""
    task = next((one for one in attacker.tasks if one.deed.target == target.name and one.deed.using), None)
    item = attacker.item(task.deed.using) if task else None
    if not task or not item or not view.weapon(item).is_melee:
        task, item = Task(1, Answer("attack")), main_weapon(view, attacker)
    if not item or cannot_attack(view, attacker, item):
        return None
    return melee_blow(view, attacker, target, item, task)


def on_guard(view: RankState, figure: Figure, against: Figure) -> Figure:
    """Return a figure with the guards that it has declared, or else those that would go with a blow at this enemy."""
    if figure.intent.deed or not acts_for_itself(figure) or "unaware" in figure.conditions:
        return figure
    twin = copy(figure)
    twin.guards = guards_for(view, figure, Intent(Answer("attack", against.name)))
    return twin
