"""An attack from its roll to its result."""

from game.engine.dice import Roll
from game.engine.procedure import Procedure, choose
from game.engine.questions import Answer
from game.rules.common.stepping import reveal
from game.rules.d100.percentile import Skill
from game.rules.ranks.model.events import Attacked
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.rolls import FAILURE, FUMBLE, SPECIAL, SUCCESS, Test, grade
from game.rules.ranks.model.sheet import quickness
from game.rules.ranks.model.state import Figure, Guard, RankState, Task
from game.rules.ranks.play.combat.blow import Blow
from game.rules.ranks.play.combat.defence import (
    Exchange,
    attack_skill,
    choose_guard,
    defence_skill,
    exchange,
    is_answered,
    parrying_items,
    use_guard,
)
from game.rules.ranks.play.combat.fumbles import fumble
from game.rules.ranks.play.combat.gear_blows import after_parry, strike_gear
from game.rules.ranks.play.combat.landing import Hit, land
from game.rules.ranks.play.combat.wounds import spoil_aim
from game.rules.ranks.play.intents.deeds import RULES
from game.rules.ranks.play.magic.casting import clear_head
from game.rules.ranks.play.movement.awareness import hear_fight
from game.rules.ranks.play.movement.melee import beset
from game.rules.ranks.play.steps import note, schedule, set_guards, test

CHAIN_ATTACK, CHAIN_PARRY = Answer("chain", choice="attack"), Answer("chain", choice="parry")


def strike(state: RankState, blow: Blow, *, cannot_miss: bool = False) -> Procedure[bool]:
    """Whether a sweep would go on."""
    guard = yield from open_attack(state, blow)
    attack = yield from roll_attack(state, blow, guard)
    if cannot_miss:
        attack = attack._replace(grade=max(attack.grade, SUCCESS))
    return (yield from answer_attack(state, blow, guard, attack))


def open_attack(state: RankState, blow: Blow) -> Procedure[Guard | None]:
    """The attack is announced, and its target says how it will meet it."""
    attacker, target = blow.attacker, blow.target
    yield from reveal(state, attacker)
    rule = RULES.get(blow.manner, "attack")
    yield Attacked(attacker.name, target.name, blow.item.name, blow.manner, rule, blow.is_missile)
    guard = yield from choose_guard(state, blow)
    if guard:
        yield from use_guard(state, target, guard)
    return guard


def roll_attack(state: RankState, blow: Blow, guard: Guard | None) -> Procedure[Test]:
    skill: Skill = attack_skill(state, blow, guard)
    return (yield from test(state, blow.attacker, skill, "attack", "success-levels"))


def answer_attack(state: RankState, blow: Blow, guard: Guard | None, attack: Test) -> Procedure[bool]:
    attacker, target = blow.attacker, blow.target
    parry = target.item(guard.using) if guard else None
    defence, level = Test(100, FAILURE), attack.grade
    if guard and is_answered(blow, guard, attack.grade):
        purpose = "parry" if parry else "dodge"
        defence = yield from test(state, target, defence_skill(state, blow, guard), purpose, purpose)
    if parry:
        yield from spoil_aim(target)
        if defence.grade == FUMBLE and (opening := (yield from fumble(state, target, parry, blow))):
            level, blow = max(level, opening.grade), blow._replace(is_maximum=opening.is_maximum)
    hit = Hit(exchange(level, guard, defence.grade), attack.roll, parry, defence.grade)
    goes_on = False
    if hit.result.grade < SUCCESS:
        if attack.succeeded:
            yield note("dodge", target, "dodges.", "good", "Dodged")
    elif blow.manner in ("disarm", "sunder"):
        yield from strike_gear(state, blow, hit)
    else:
        goes_on = yield from land(state, blow, hit)
        yield from _rest_of_burst(state, blow)
    if parry:
        yield from after_parry(state, blow, parry, level, defence.grade)
        yield from _chain(state, target, parry, defence, attacker)
    if attack.grade == FUMBLE:
        yield from fumble(state, attacker, blow.item, blow)
    yield from _chain(state, attacker, blow.item, attack, target)
    yield from _take_notice(state, blow)
    return goes_on


def _rest_of_burst(state: RankState, blow: Blow) -> Procedure[None]:
    """Only the first round to land can be special."""
    if blow.rounds > 1:
        landed = yield Roll("rounds that hit", blow.attacker.name, blow.rounds)
        yield note("bursts", blow.target, f"is hit by {landed} of {blow.rounds} rounds.")
        for _ in range(landed - 1):
            if not blow.target.is_destroyed:
                yield from land(state, blow._replace(magic=0), Hit(Exchange(SUCCESS)))


def _chain(state: RankState, figure: Figure, item: Item, result: Test, foe: Figure) -> Procedure[None]:
    """A roll that is special for martial arts too earns another attack or parry."""
    edition, art = state.edition, figure.profile.skills["martial arts"]
    if result.grade < SPECIAL or not art or "martial" not in state.weapon(item).traits or not edition.has_swordplay:
        return
    if figure.out or state.rank >= edition.ranks or grade(edition, result.roll, art) < SPECIAL:
        return
    rank = min(state.rank + max(quickness(state, figure), 1), edition.ranks)
    guards = sorted(parrying_items(state, figure), key=lambda one: one.name != item.name)
    answers = [CHAIN_ATTACK] * (not foe.out) + [CHAIN_PARRY] * bool(guards)
    if not answers or (rank == edition.ranks and _has_extra_on(figure, rank)):
        return
    answer = yield from choose("chain", figure, answers, foe)
    yield note("martial-arts", figure, f"flows on into another {answer.choice}, on rank {rank}.", "good")
    if answer == CHAIN_PARRY:
        yield from set_guards(figure, (*figure.guards, Guard("parry", guards[0].name, after=rank - 1, is_extra=True)))
    else:
        yield from schedule(figure, Task(rank, Answer("attack", foe.name, item.name), is_extra=True))


def _has_extra_on(figure: Figure, rank: int) -> bool:
    has_blow = any(task.is_extra and task.rank == rank and task.deed.verb == "attack" for task in figure.tasks)
    return has_blow or any(guard.is_extra and guard.after == rank - 1 for guard in figure.guards)


def _take_notice(state: RankState, blow: Blow) -> Procedure[None]:
    attacker, target = blow.attacker, blow.target
    yield from clear_head(state, target)
    yield from hear_fight(state, target)
    if blow.weapon.kind == "firearm":
        yield from hear_fight(state, attacker)
    if blow.is_missile or blow.manner in ("opportunity", "parting") or (target.path and target.intent.route):
        return
    yield from beset(state, attacker, target)
