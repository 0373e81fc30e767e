"""Loosing a missile or firing a gun."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.procedure import Procedure, pick
from game.rules.ranks.combat.attack import answer_attack, open_attack, roll_attack
from game.rules.ranks.combat.blow import Blow
from game.rules.ranks.combat.defence import Exchange
from game.rules.ranks.combat.landing import Hit, land
from game.rules.ranks.combat.shot import (
    INTO_MELEE,
    between_shots,
    cannot_shoot,
    melee_around,
    panes_between,
)
from game.rules.ranks.keeping import alter, begin, litter, note, part_with, schedule, spend
from game.rules.ranks.model.events import Enchanted, PoppedUp, Shattered
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.rolls import SUCCESS, grade
from game.rules.ranks.model.sheet import is_under
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.movement.facing import face_towards
from game.rules.ranks.movement.melee import is_engaged


def shoot(state: RankState, blows: Sequence[Blow], task: Task) -> Procedure[None]:
    shooter, item, weapon = blows[0].attacker, blows[0].item, blows[0].weapon
    if not shooter.mount and not is_engaged(state, shooter):
        yield from face_towards(shooter, blows[0].target.base)
    if shooter.intent.snap:
        yield PoppedUp(shooter.name, state.clock + 1)
    yield from use_up(state, shooter, item, sum(blow.rounds for blow in blows))
    if is_under(state, shooter, "dart"):
        kept = (one for one in shooter.enchantments if state.spells[one.spell].effect != "dart")
        yield Enchanted(shooter.name, tuple(kept))
    for blow in blows:
        stuck = len(blow.target.stuck)
        if not (yield from _fire(state, blow)):
            return
        if weapon.kind == "thrown" and len(blow.target.stuck) == stuck:
            yield from litter(state, replace(item, shots=1), blow.target.base.corner)
    left, rank = shooter.item(item.name), state.rank + between_shots(state, shooter, item)
    rank += state.edition.ready * (task.deed.verb == "place")
    is_able = left and not shooter.out and not {"attack lost", "idle"}.intersection(shooter.conditions)
    if left and is_able and rank <= state.edition.ranks and not cannot_shoot(state, shooter, left):
        yield note("rate-of-fire", shooter, f"will shoot again on rank {rank}.", "quiet")
        yield from schedule(shooter, Task(rank, task.deed))


def use_up(state: RankState, figure: Figure, item: Item, rounds: int) -> Procedure[None]:
    weapon = state.weapon(item)
    yield from spend(figure, f"shot:{item.name}")
    if weapon.load:
        yield from alter(figure, item.name, loaded=item.loaded - rounds, is_ready=True)
    elif item.shots > 1 or weapon.kind == "bow":
        yield from alter(figure, item.name, shots=item.shots - 1, is_ready=weapon.kind != "grenade")
    else:
        yield from part_with(figure, item.name)


def _fire(state: RankState, blow: Blow) -> Procedure[bool]:
    """Whether the weapon worked."""
    shooter, target = blow.attacker, blow.target
    guard = yield from open_attack(state, blow)
    attack = yield from roll_attack(state, blow, guard)
    if attack.roll >= blow.weapon.fails_on:
        yield from _malfunction(blow)
        return False
    if panes := panes_between(state, shooter, target):
        yield note("glass", shooter, "shatters a pane.", "quiet")
        yield Shattered((*state.broken_panes, *panes))
    others = melee_around(state, shooter, target)
    yield from answer_attack(state, blow, guard, attack)
    if others and not attack.succeeded and grade(state.edition, attack.roll, blow.skill.total - INTO_MELEE) >= SUCCESS:
        victim = yield from pick("victim", shooter, others)
        yield note("into-melee", victim, "is hit instead.", "bad")
        yield from land(state, blow._replace(target=victim, aimed_at=None, pips=0), Hit(Exchange(SUCCESS)))
    return True


def _malfunction(blow: Blow) -> Procedure[None]:
    shooter, name = blow.attacker, blow.item.name
    if "jams" in blow.weapon.traits:
        yield note("malfunctions", shooter, f"'s {name} jams.", "bad", "Jammed")
        yield from alter(shooter, name, jammed=True)
    else:
        yield note("malfunctions", shooter, f"'s {name} misfires, which costs a round.", "bad", "Dud")
        yield from begin(shooter, "attack lost", count=2)
