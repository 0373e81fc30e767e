"""An attack from its announcement to its result."""

from game.engine.dice import Roll
from game.engine.procedure import Procedure, choose
from game.engine.questions import Answer
from game.rules.common.stepping import reveal
from game.rules.d100.skills import Skill
from game.rules.ranks.model.current_numbers import movement_delay
from game.rules.ranks.model.events.combat import Attacked
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.rolls import FAILURE, FUMBLE, SPECIAL, SUCCESS, Test, grade
from game.rules.ranks.model.state import Figure, Guard, RankState, Task
from game.rules.ranks.play.combat.blow import Blow
from game.rules.ranks.play.combat.damage import Hit, apply_hit
from game.rules.ranks.play.combat.disarm_and_sunder import apply_parry_to_weapon, disarm_or_sunder
from game.rules.ranks.play.combat.fumbles import roll_fumble
from game.rules.ranks.play.combat.parry_and_dodge import (
    Exchange,
    attack_skill,
    choose_guard,
    compare_rolls,
    defence_skill,
    is_defence_rolled,
    parrying_items,
    use_guard,
)
from game.rules.ranks.play.combat.wounds import spoil_aim
from game.rules.ranks.play.intents.verbs import RULES
from game.rules.ranks.play.magic.casting import end_befuddlement
from game.rules.ranks.play.movement.awareness import hear_fight
from game.rules.ranks.play.movement.melee import start_melee
from game.rules.ranks.play.steps import note, roll_skill, schedule, set_guards

CHAIN_ATTACK, CHAIN_PARRY = Answer("chain", choice="attack"), Answer("chain", choice="parry")


def make_attack(state: RankState, blow: Blow, *, cannot_miss: bool = False) -> Procedure[bool]:
    """Announce, roll and resolve a blow. Return whether a sweep may go on to its next target."""
    guard = yield from announce_attack(state, blow)
    attack = yield from roll_attack(state, blow, guard)
    if cannot_miss:
        attack = attack._replace(grade=max(attack.grade, SUCCESS))
    return (yield from resolve_attack(state, blow, guard, attack))


def announce_attack(state: RankState, blow: Blow) -> Procedure[Guard | None]:
    """Announce the attack, and return the defence that its target chooses and pays for."""
    attacker, target = blow.attacker, blow.target
    yield from reveal(state, attacker)
    rule = RULES.get(blow.manner, "attack")
    yield Attacked(attacker.name, target.name, blow.item.name, blow.manner, rule, blow.is_missile)
    guard = yield from choose_guard(state, blow)
    if guard:
        yield from use_guard(state, target, guard)
    return guard


def roll_attack(state: RankState, blow: Blow, guard: Guard | None) -> Procedure[Test]:
    """Roll the attacker's skill test for the blow."""
    skill: Skill = attack_skill(state, blow, guard)
    return (yield from roll_skill(state, blow.attacker, skill, "attack", "success-levels"))


def resolve_attack(state: RankState, blow: Blow, guard: Guard | None, attack: Test) -> Procedure[bool]:
    """Roll the defence against a rolled attack, and apply damage and fumbles. Return whether a sweep may go on."""
    attacker, target = blow.attacker, blow.target
    parry = target.item(guard.using) if guard else None
    defence, level = Test(100, FAILURE), attack.grade
    if guard and is_defence_rolled(blow, guard, attack.grade):
        purpose = "parry" if parry else "dodge"
        defence = yield from roll_skill(state, target, defence_skill(state, blow, guard), purpose, purpose)
    if guard:
        yield from spoil_aim(target)
    if parry and defence.grade == FUMBLE and (opening := (yield from roll_fumble(state, target, parry, blow))):
        level, blow = max(level, opening.grade), blow._replace(is_maximum=opening.is_maximum)
    hit = Hit(compare_rolls(level, guard, defence.grade), attack.roll, parry, defence.grade)
    goes_on = False
    if hit.result.grade < SUCCESS:
        if attack.succeeded:
            yield note("dodge", target, "dodges.", "good", "Dodged")
    elif blow.manner in ("disarm", "sunder"):
        yield from disarm_or_sunder(state, blow, hit)
    else:
        goes_on = yield from apply_hit(state, blow, hit)
        yield from _apply_rest_of_burst(state, blow)
    if parry:
        yield from apply_parry_to_weapon(state, blow, parry, level, defence.grade)
        yield from _offer_martial_arts_action(state, target, parry, defence, attacker)
    if attack.grade == FUMBLE:
        yield from roll_fumble(state, attacker, blow.item, blow)
    yield from _offer_martial_arts_action(state, attacker, blow.item, attack, target)
    yield from _react_to_attack(state, blow)
    return goes_on


def _apply_rest_of_burst(state: RankState, blow: Blow) -> Procedure[None]:
    """Roll how many rounds of a burst hit, and apply all but the first as ordinary hits."""
    if blow.rounds > 1 and not blow.target.is_destroyed:
        landed = yield Roll("rounds that hit", blow.attacker.name, blow.rounds)
        fate = f"hit by {landed - 1} more" if landed > 1 else "missed by the rest"
        yield note("bursts", blow.target, f"is {fate} of the {blow.rounds} rounds.")
        for _ in range(landed - 1):
            if not blow.target.is_destroyed:
                yield from apply_hit(state, blow._replace(magic=0), Hit(Exchange(SUCCESS)))


def _offer_martial_arts_action(
    state: RankState, figure: Figure, item: Item, result: Test, foe: Figure
) -> Procedure[None]:
    """Offer another attack or parry if the roll, made with a martial weapon, was also a special for Martial Arts."""
    edition, art = state.edition, figure.profile.skills["martial arts"]
    if result.grade < SPECIAL or not art or "martial" not in state.weapon(item).traits or not edition.has_swordplay:
        return
    if figure.out or state.rank >= edition.ranks or grade(edition, result.roll, art) < SPECIAL:
        return
    rank = min(state.rank + max(movement_delay(state, figure), 1), edition.ranks)
    guards = sorted(parrying_items(state, figure), key=lambda one: one.name != item.name)
    answers = [CHAIN_ATTACK] * (not foe.out) + [CHAIN_PARRY] * bool(guards)
    if not answers or (rank == edition.ranks and _has_extra_action_on_rank(figure, rank)):
        return
    answer = yield from choose("chain", figure, answers, foe)
    yield note("martial-arts", figure, f"flows on into another {answer.choice}, on rank {rank}.", "good")
    if answer == CHAIN_PARRY:
        yield from set_guards(figure, (*figure.guards, Guard("parry", guards[0].name, after=rank - 1, is_extra=True)))
    else:
        yield from schedule(figure, Task(rank, Answer("attack", foe.name, item.name), is_extra=True))


def _has_extra_action_on_rank(figure: Figure, rank: int) -> bool:
    """Say whether martial arts have already earned the figure an attack or parry on this rank."""
    has_blow = any(task.is_extra and task.rank == rank and task.deed.verb == "attack" for task in figure.tasks)
    return has_blow or any(guard.is_extra and guard.after == rank - 1 for guard in figure.guards)


def _react_to_attack(state: RankState, blow: Blow) -> Procedure[None]:
    """Apply the side effects of being attacked: befuddlement ends, the noise alerts others, and a melee may begin."""
    attacker, target = blow.attacker, blow.target
    yield from end_befuddlement(state, target)
    yield from hear_fight(state, target)
    if blow.weapon.kind == "firearm":
        yield from hear_fight(state, attacker)
    if blow.is_missile or blow.manner in ("opportunity", "parting") or (target.path and target.intent.route):
        return
    yield from start_melee(state, attacker, target)
