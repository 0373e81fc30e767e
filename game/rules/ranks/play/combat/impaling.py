"""Impaling: weapons that stick in wounds and shields, and getting them out."""

from msgspec.structs import replace

from game.engine.dice import Dice
from game.engine.procedure import Procedure, roll
from game.engine.questions import Answer
from game.rules.d100.skills import Modifier, Skill
from game.rules.ranks.model.events.combat import Impaled
from game.rules.ranks.model.gear import SHORTEST
from game.rules.ranks.model.rolls import FUMBLE, SUCCESS, grade
from game.rules.ranks.model.skills import attack_base
from game.rules.ranks.model.state import Figure, RankState, StuckWeapon, Task
from game.rules.ranks.play.combat.blow import Blow
from game.rules.ranks.play.combat.wounds import hurt
from game.rules.ranks.play.movement.melee import engage, in_reach
from game.rules.ranks.play.steps import (
    cancel_tasks,
    note,
    passes_test,
    put_on_ground,
    remove_item,
    roll_skill,
    schedule,
)

PULL_RANKS = 3
MOST_TRIES = 5
MISSILE_RANK = 3


def leave_weapon_stuck(
    state: RankState, blow: Blow, part: int | None = None, shield: str | None = None
) -> Procedure[None]:
    """Leave an impaling weapon in the location or shield that it hit.

    Natural weapons and bullets never stick, and nothing sticks in a vehicle.
    """
    attacker, target, weapon = blow.attacker, blow.target, blow.weapon
    item = attacker.item(blow.item.name)
    leaves_nothing = weapon.kind in ("natural", "firearm") or "shot" in weapon.traits
    if leaves_nothing or target.profile.is_vehicle or not (item or blow.is_missile):
        return
    if blow.is_missile:
        thrown = replace(blow.item, shots=1) if weapon.kind == "thrown" else None
        stuck = StuckWeapon(blow.item.weapon, MISSILE_RANK, part, shield, item=thrown)
    else:
        stuck = StuckWeapon(blow.item.weapon, weapon.rank, part, shield, attacker.name, item)
        yield from engage(attacker, target)
        yield from schedule(attacker, Task(state.rank + PULL_RANKS, Answer("pull", target.name, blow.item.name)))
    where = shield if part is None else target.profile.parts[part].name
    rule = "stuck-in-shield" if shield else "stuck-weapon"
    yield note(rule, target, f"has {stuck_item_name(state, stuck)} stuck in the {where}.", "bad")
    yield Impaled(target.name, (*target.stuck, stuck))


def stuck_item_name(state: RankState, stuck: StuckWeapon) -> str:
    """Return what the log calls a stuck thing, such as "an arrow" or "the spear"."""
    weapon = state.weapons[stuck.weapon]
    return f"the {stuck.weapon}" if weapon.kind != "bow" else "a bolt" if weapon.load else "an arrow"


def impaled_victims(state: RankState, figure: Figure) -> list[tuple[Figure, StuckWeapon]]:
    """Return each victim that has a weapon stuck in it which `figure` still holds, paired with that weapon."""
    victims = state.figures.values()
    return [(victim, stuck) for victim in victims for stuck in victim.stuck if stuck.holder == figure.name]


def _replace_stuck(victim: Figure, stuck: StuckWeapon, *now: StuckWeapon) -> Impaled:
    """Return the event that replaces one thing stuck in the victim with `now`, or removes it if none is given."""
    place = victim.stuck.index(stuck)
    return Impaled(victim.name, (*victim.stuck[:place], *now, *victim.stuck[place + 1 :]))


def pull_skill(state: RankState, figure: Figure, stuck: StuckWeapon) -> Skill:
    """Return the figure's skill to pull its own stuck weapon free: two fifths of its attack, or a fifth if barbed."""
    assert stuck.item
    base, is_barbed = attack_base(state, figure, stuck.item), "barbed" in state.weapons[stuck.weapon].traits
    return Skill("pull free", 2 * base // 5).plus("barbs", (base // 5 - 2 * base // 5) * is_barbed, "barbed-weapons")


def pull_weapon_free(state: RankState, figure: Figure, victim: Figure, stuck: StuckWeapon) -> Procedure[None]:
    """Roll to pull the figure's weapon out of its victim. The fifth try always works."""
    is_free = yield from passes_test(state, figure, pull_skill(state, figure, stuck), "pull", "stuck-weapon")
    if is_free or stuck.tries + 1 >= MOST_TRIES:
        yield note("stuck-weapon", figure, f"pulls the {stuck.weapon} free.")
        yield _replace_stuck(victim, stuck)
    else:
        yield _replace_stuck(victim, stuck, replace(stuck, tries=stuck.tries + 1))


def let_go_of_stuck_weapon(figure: Figure, victim: Figure, stuck: StuckWeapon) -> Procedure[None]:
    """Make the figure let go of its weapon, which stays in the victim."""
    assert stuck.item
    item = figure.item(stuck.item.name)
    yield _replace_stuck(victim, stuck, replace(stuck, holder=None) if item else replace(stuck, holder=None, item=None))
    if item:
        yield note("stuck-weapon", figure, f"lets go of the {item.name}.")
        yield from remove_item(figure, item.name)
        yield from cancel_tasks(figure, lambda task: task.deed.using == item.name)


def release_stuck_weapons(state: RankState) -> Procedure[None]:
    """Make holders let go of stuck weapons if they fall, move away or draw another, and empty a lost shield."""
    for victim in state.figures.values():
        for stuck in victim.stuck:
            holder = state.figures[stuck.holder] if stuck.holder else None
            if stuck.shield and not victim.item(stuck.shield):
                yield _replace_stuck(victim, stuck)
                if stuck.item and not holder:
                    yield from put_on_ground(state, stuck.item, victim.base.corner)
            elif holder and stuck.item:
                is_near = victim.on_board and in_reach(state, holder, stuck.item, victim.base)
                is_held = any(item.name == stuck.item.name for item in holder.held)
                if holder.out or not is_near or not is_held:
                    yield from let_go_of_stuck_weapon(holder, victim, stuck)


def unheld_stuck_weapon(victim: Figure) -> StuckWeapon | None:
    """Return the first thing stuck in the victim that nobody is holding, or None."""
    return next((stuck for stuck in victim.stuck if not stuck.holder), None)


def extraction_skill(state: RankState, helper: Figure, victim: Figure, stuck: StuckWeapon) -> Skill:
    """Return the helper's chance to pull a stuck weapon out of the victim."""
    chance = (helper.profile.stats.STR + victim.profile.stats.CON) * max(stuck.rank, 1)
    is_barbed = "barbed" in state.weapons[stuck.weapon].traits
    return Skill("pull out", chance).plus("barbs", (chance // 2 - chance) * is_barbed, "barbed-weapons")


def extract(state: RankState, helper: Figure, victim: Figure, stuck: StuckWeapon) -> Procedure[None]:
    """Try to pull a stuck weapon out of the victim. The same roll, against First Aid, says if it widens the wound."""
    tug = yield from roll_skill(state, helper, extraction_skill(state, helper, victim, stuck), "pull", "pulling-out")
    is_barbed, is_own = "barbed" in state.weapons[stuck.weapon].traits, helper is victim
    if tug.succeeded:
        yield note("pulling-out", helper, f"pulls {stuck_item_name(state, stuck)} out.", "good")
        yield _replace_stuck(victim, stuck)
        if stuck.item:
            yield from put_on_ground(state, stuck.item, victim.base.corner)
    if stuck.part is None or (is_own and not is_barbed):
        return
    first_aid = helper.profile.skills["first aid"]
    care = grade(state.edition, tug.roll, first_aid // 5 if is_barbed and not is_own else first_aid)
    if care < SUCCESS:
        botch = (yield from roll("botch", helper, Dice(1, 3))) if care == FUMBLE and not is_own else 0
        yield from widen_wound(state, victim, stuck, "pulling-out", botch)


def cut_short(state: RankState, helper: Figure, victim: Figure, stuck: StuckWeapon) -> Procedure[None]:
    """Cut short a weapon that is stuck in the victim, which ruins it but makes it easier to pull out."""
    yield note("pulling-out", helper, f"cuts {stuck_item_name(state, stuck)} short, which makes it easier to pull out.")
    yield _replace_stuck(victim, stuck, replace(stuck, rank=min(stuck.rank + 1, SHORTEST), item=None))


def widen_wound(state: RankState, victim: Figure, stuck: StuckWeapon, rule: str, extra: int = 0) -> Procedure[None]:
    """Deal a stuck weapon's damage, divided by its strike rank, to the location that it is in."""
    if stuck.part is not None:
        weapon = state.weapons[stuck.weapon]
        damage = yield from roll("damage", victim, weapon.damage)
        steps = [
            Modifier(f"{weapon.name} {weapon.damage}", damage, rule),
            Modifier(f"divided by its rank of {stuck.rank}", damage // max(stuck.rank, 1) - damage, rule),
            Modifier("botched", extra, rule),
        ]
        steps = [step for step in steps if step.amount]
        yield from hurt(state, victim, stuck.part, sum(step.amount for step in steps), rule, steps)
