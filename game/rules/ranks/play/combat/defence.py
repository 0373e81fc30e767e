"""Parries and dodges: which may be used, at what chance, and what they come to."""

from typing import NamedTuple

from game.engine.procedure import Procedure, choose
from game.engine.questions import Answer
from game.rules.d100.percentile import Skill
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.rolls import CRITICAL, FAILURE, FUMBLE, SPECIAL, SUCCESS
from game.rules.ranks.model.sheet import at_hand, is_laid_low, is_under, is_unwieldy, shield_burden
from game.rules.ranks.model.skills import as_it_stands, divided, in_the_saddle, parry_base, plain_skill
from game.rules.ranks.model.state import Figure, Guard, RankState
from game.rules.ranks.play.combat.blow import Blow
from game.rules.ranks.play.movement.facing import arc
from game.rules.ranks.play.movement.melee import LONGEST_REACH
from game.rules.ranks.play.steps import set_guards, spend

NO_DEFENCE = Answer("take-it")


class Exchange(NamedTuple):
    """What an attack comes to once it has been answered."""

    grade: int  # under SUCCESS if it does not land
    is_parried: bool = False
    blocks_all: bool = False
    loses_effect: bool = False


def is_answered(blow: Blow, guard: Guard, attack: int) -> bool:
    """Even a miss is, since the defence may be fumbled or harm the weapon. Nobody parries a missile that goes wide."""
    return attack >= SUCCESS or not blow.is_missile or guard.kind != "parry"


def exchange(attack: int, guard: Guard | None, defence: int) -> Exchange:
    if guard is None:
        return Exchange(attack)
    if guard.kind == "parry":
        return Exchange(attack, defence >= SUCCESS, defence == CRITICAL, defence >= SPECIAL)
    if defence == FUMBLE and attack < SUCCESS:
        return Exchange(SUCCESS)
    return Exchange(FAILURE if defence >= attack >= SUCCESS else attack)


def stopped_by(item: Item, result: Exchange, damage: int) -> int:
    """How much of the damage a parry keeps off."""
    return damage if result.blocks_all else min(item.armour, damage) * result.is_parried


def parry_wear(state: RankState, item: Item, defence: int, damage: int) -> int:
    """The armour points that a parrying item loses."""
    if defence != SUCCESS:
        return 0
    if state.edition.has_old_results:
        return 0 if state.weapon(item).kind == "shield" else damage
    return int(damage > item.armour)


def parrying_items(state: RankState, figure: Figure) -> list[Item]:
    if "parry lost" in figure.conditions or is_under(state, figure, "fanaticism") or is_laid_low(figure, "chest"):
        return []
    is_artist = figure.profile.skills["martial arts"] > 0
    return [
        item
        for item in at_hand(state, figure)
        if state.weapon(item).can_parry or (is_artist and item.place == "natural" and item.armour)
        if not is_unwieldy(state, figure, item)
    ]


def can_dodge(figure: Figure) -> bool:
    is_able = "dodge lost" not in figure.conditions and not is_laid_low(figure, "chest")
    return is_able and figure.profile.skills["dodge"] > 0


def usable_guards(state: RankState, blow: Blow) -> list[Guard]:
    target = blow.target
    if target.out or blow.manner == "parting" or "idle" in target.conditions:
        return []
    return [guard for guard in dict.fromkeys(target.guards) if _meets(state, guard, blow)]


def _meets(state: RankState, guard: Guard, blow: Blow) -> bool:
    target, is_thrown = blow.target, blow.weapon.kind == "thrown"
    if guard.after and state.rank <= guard.after:
        return False
    if guard.kind != "parry":
        suits = blow.is_missile if guard.kind == "dodge missiles" else is_thrown or not blow.is_missile
        return suits and can_dodge(target) and (guard.kind == "dodge all" or guard.foe == blow.attacker.name)
    item = next((item for item in parrying_items(state, target) if item.name == guard.using), None)
    if not item or blow.manner == "counter":
        return False
    if blow.is_missile and not (is_thrown and state.weapon(item).kind == "shield"):
        return False
    side = arc(target, blow.attacker.base)
    return side == "front" or (side != "blind" and item.place in (side, "both"))


def defence_skill(state: RankState, blow: Blow, guard: Guard) -> Skill:
    target = blow.target
    item = target.item(guard.using)
    if not item:
        return plain_skill(state, target, "dodge").plus("against a missile", -10 * blow.is_missile, "dodging-missiles")
    skill = in_the_saddle(target, Skill(f"{state.weapon(item).name} parry", parry_base(state, target, item)))
    skill = divided(skill, guard.share, "split", "over-100", rounds_up=True)
    skill = divided(skill, shield_burden(state, target, item) or 1, "weapon stuck in it", "stuck-in-shield")
    skill = skill.plus("attack over 100", -blow.overbears, "over-100")
    skill = skill.plus("flexible weapon", -blow.weapon.flexible, "flexible-weapons")
    return as_it_stands(state, target, skill.plus("from the ground", -20 * target.is_prone, "prone"), "parry")


def attack_skill(state: RankState, blow: Blow, guard: Guard | None) -> Skill:
    """A single parry takes what it has over 100 off the attack."""
    item = blow.target.item(guard.using) if guard and guard.share == 1 and state.edition.has_swordplay else None
    over = max(parry_base(state, blow.target, item) - 100, 0) if item else 0
    return blow.skill.plus("parry over 100", -over, "over-100")


def as_answer(guard: Guard) -> Answer:
    return Answer("parry", using=guard.using) if guard.kind == "parry" else Answer("dodge")


def choose_guard(state: RankState, blow: Blow) -> Procedure[Guard | None]:
    """Nobody is asked whether to use a lone guard that no one else could call for, unless it is a gun."""
    target, guards = blow.target, {as_answer(guard): guard for guard in reversed(usable_guards(state, blow))}
    answers = list(reversed(guards))
    if not answers:
        return None
    rivals = state.known_to(target.side).enemies_near(target, LONGEST_REACH)
    is_wanted_later = any(task.deed.target == target.name for rival in rivals for task in rival.tasks)
    risks_a_gun = any(state.weapon(item).bands for guard in guards.values() if (item := target.item(guard.using)))
    if (is_wanted_later or risks_a_gun) and all(guard.kind == "parry" for guard in guards.values()):
        answers.append(NO_DEFENCE)
    answer = yield from choose("defence", target, answers, blow.attacker, blow)
    return guards.get(answer)


def use_guard(state: RankState, figure: Figure, guard: Guard) -> Procedure[None]:
    """A dodge lasts the round. A parry is used up, and the other half of a split one must wait a rank."""
    if not guard.is_extra:
        yield from spend(figure, f"parry:{guard.using}" if guard.kind == "parry" else "dodge")
    if guard.kind == "parry":
        left = list(figure.guards)
        left.remove(guard)
        waiting = Guard("parry", guard.using, share=guard.share, after=state.rank)
        yield from set_guards(figure, [waiting if one == guard and one.share > 1 else one for one in left])
