"""Whose task comes next within a rank, and carrying it out."""

from msgspec.structs import replace

from game.engine.events import Applied
from game.engine.procedure import Procedure
from game.engine.questions import Answer
from game.rules.common.reach import can_touch
from game.rules.common.ties import in_tie_order
from game.rules.ranks.model.events import Performed, Prompted
from game.rules.ranks.model.sheet import at_hand
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.play.combat.attack import strike
from game.rules.ranks.play.combat.blow import Blow, melee_blow
from game.rules.ranks.play.combat.charge import charge_home, has_run_up
from game.rules.ranks.play.combat.grenades import Throw, throw
from game.rules.ranks.play.combat.shooting import shoot
from game.rules.ranks.play.combat.shot import cannot_hit, cannot_shoot, is_ducked_from, shot_blows
from game.rules.ranks.play.combat.sweeps import sweep, sweep_blows
from game.rules.ranks.play.intents.able import cannot_attack, has_attacked, is_blow
from game.rules.ranks.play.intents.deeds import ATTACKS, ROLLED, RULES
from game.rules.ranks.play.intents.timing import SPELL_DONE
from game.rules.ranks.play.manoeuvres import PERFORMED
from game.rules.ranks.play.movement.awareness import ambush
from game.rules.ranks.play.movement.facing import arc, face_towards
from game.rules.ranks.play.movement.melee import closed_with, is_engaged
from game.rules.ranks.play.movement.strides import squares_needed
from game.rules.ranks.play.steps import cancel, note, prompt, schedule, set_tasks, spend

Due = tuple[Figure, Task]
_SECOND_BLOWS = ("split", "two-weapons")
_SPELLS = ("cast", "release")


def is_void(state: RankState, figure: Figure, task: Task) -> bool:
    """An attack whose target or weapon is gone, or that its maker can no longer make."""
    deed = task.deed
    if deed.verb not in ATTACKS:
        return False
    item, target = figure.item(deed.using), state.figures.get(deed.target or figure.name)
    if not item or not target or not target.on_board or target.out not in ("", "unconscious" * (deed.verb == "finish")):
        return True
    if any(one.deed == Answer("draw", using=item.name) for one in figure.tasks):
        return False
    if item not in at_hand(state, figure) or cannot_attack(state, figure, item):
        return True
    return not is_blow(state, figure, deed) and bool(cannot_shoot(state, figure, item))


def is_ready(state: RankState, figure: Figure, task: Task) -> bool:
    """A task whose rank has come waits for as long as its maker is on the way, or its target out of reach or sight."""
    deed, is_due = task.deed, task.rank <= state.rank
    if not is_due and not has_run_up(state, figure, task):
        return False
    if deed.verb in (*_SPELLS, "draw") or is_void(state, figure, task):
        return is_due
    squares = squares_needed(state, figure, task)
    if figure.path and figure.intent.route and (squares or not figure.mount or deed.verb not in ATTACKS):
        return False
    target, item = state.figures.get(deed.target or ""), figure.item(deed.using)
    if target and squares:
        is_behind = arc(figure, target.base) == "blind" and is_engaged(state, figure)
        return can_touch(state, figure.base, target.base, squares) and not is_behind and not target.hidden
    if target and item and deed.verb in ATTACKS:
        return not cannot_hit(state, figure, item, target) and not is_ducked_from(state, figure, target)
    return True


def next_due(state: RankState) -> list[Due]:
    """The higher DEX goes first. Among equals no attack can forestall a task: if it might, they are listed together."""
    due = []
    for figure in in_tie_order(state, [one for one in state.figures.values() if one.tasks and not one.out]):
        task = next((task for task in figure.tasks if is_ready(state, figure, task)), None)
        due += [(figure, task)] if task else []
    if not due:
        return []
    figure, task = max(due, key=lambda one: (one[0].profile.stats.DEX, one[1].deed.verb not in ATTACKS))
    if shorter := _gets_in_first(state, figure, task):
        return [shorter]
    together = [(figure, task)]
    for _, known in together:
        together += [
            (other, its)
            for other, its in due
            if known.deed.verb in (*ATTACKS, *_SPELLS) and known.deed.target == other.name
            if its.deed.verb in ATTACKS or its.deed.verb == "release"
            if other.profile.stats.DEX == figure.profile.stats.DEX and (other, its) not in together
            if not _is_shorter(state, figure, task, other, its)
        ]
    return together


def _is_shorter(state: RankState, figure: Figure, task: Task, foe: Figure, its: Task) -> bool:
    """Whether the two are closed, and the figure's weapon is the shorter."""
    own, other = figure.item(task.deed.using), foe.item(its.deed.using)
    return bool(
        own and other and foe in closed_with(state, figure) and state.weapon(own).rank > state.weapon(other).rank
    )


def _gets_in_first(state: RankState, figure: Figure, task: Task) -> Due | None:
    """Between closed figures the shorter weapon strikes first, whatever their ranks."""
    for foe in closed_with(state, figure) if figure.closed and is_blow(state, figure, task.deed) else ():
        its = next((one for one in foe.tasks if one.deed.target == figure.name and is_blow(state, foe, one.deed)), None)
        if not its or has_attacked(foe) or foe.item(its.deed.using) not in at_hand(state, foe):
            continue
        has_opening = its.deed.verb != "aim" or its.rank <= state.edition.ranks
        if has_opening and _is_shorter(state, foe, its, figure, task) and is_ready(state, foe, replace(its, rank=0)):
            return foe, its
    return None


def perform(state: RankState, together: list[Due]) -> Procedure[None]:
    """Attacks made at once are all worked out before any lands."""
    attacks, others = [], []
    for figure, task in together:
        left = list(figure.tasks)
        left.remove(task)
        yield from set_tasks(figure, left)
        if task.deed.verb not in ATTACKS:
            others.append((figure, task))
        elif blows := (yield from prepare_attack(state, figure, task)):
            attacks.append((task, blows))
    acting = [figure for figure, _ in others] + [blows[0].attacker for _, blows in attacks]
    if len(acting) > 1:
        yield note("simultaneous", acting[0], f"and {acting[1].name} act at once.", names=acting[1])
    for figure, task in others:
        if task.deed.verb in ROLLED and task.deed.verb != "pull":
            yield from spend(figure, task.deed.verb)
        yield Performed(figure.name, task.deed)
        yield from PERFORMED[task.deed.verb](state, figure, task.deed)
        yield from _after_a_spell(state, figure, task)
    for task, blows in attacks:
        if blows[0].is_missile:
            yield from shoot(state, blows, task)
        elif blows[0].manner == "sweep":
            yield from sweep(state, blows)
        elif blows[0].manner == "charge":
            yield from charge_home(state, blows[0])
        else:
            yield from strike(state, blows[0])


def _after_a_spell(state: RankState, figure: Figure, task: Task) -> Procedure[None]:
    """A spell costs ranks and no action, so the rest of the round is the caster's own."""
    is_done = task.deed.verb in _SPELLS and not figure.tasks and not figure.out
    if is_done and state.edition.acts_after_spells and state.rank < state.edition.ranks:
        yield Prompted(figure.name, SPELL_DONE)


def blows_of(state: RankState, figure: Figure, target: Figure, task: Task) -> list[Blow]:
    """An attack as things stand, a blow for each of its targets."""
    item = figure.item(task.deed.using)
    assert item
    if not is_blow(state, figure, task.deed):
        return shot_blows(state, figure, target, item, task)
    if task.deed.verb == "sweep":
        return sweep_blows(state, figure, target, item, task)
    return [melee_blow(state, figure, target, item, task)]


def keeps_aiming(state: RankState, figure: Figure, task: Task) -> Procedure[bool]:
    """Whether deliberate aim puts the attack off by another rank."""
    is_aiming = task.aimed < figure.intent.steady and state.rank < state.edition.ranks
    if is_aiming:
        yield from schedule(figure, replace(task, rank=state.rank + 1, aimed=task.aimed + 1))
    return is_aiming


def prepare_attack(state: RankState, figure: Figure, task: Task) -> Procedure[list[Blow]]:
    """Nothing, if the attack is called off, put off or thrown."""
    deed, item = task.deed, figure.item(task.deed.using)
    if not item or is_void(state, figure, task):
        yield from call_off(state, figure, task)
        return []
    if deed.verb == "throw":
        if not Throw(state, figure).refusal(deed):
            yield from throw(state, figure, item, deed.squares[0])
        return []
    if (yield from keeps_aiming(state, figure, task)):
        return []
    target = state.figures[deed.target or ""]
    yield from ambush(figure, target)
    if is_blow(state, figure, deed):
        if not task.is_extra:
            yield from spend(figure, f"attack:{item.name}")
        if deed.verb == "charge" and not figure.mount:
            yield from spend(figure, "charge")  # the run is its other action
        if arc(figure, target.base) != "front" and not is_engaged(state, figure):
            yield from face_towards(figure, target.base)
        if figure.base.distance(target.base) > 1:
            yield Applied(figure.name, ("reach",))
        if task.rank > state.rank and deed.verb != "charge":
            yield note("close-quarters", figure, "has the shorter weapon, and gets in first.")
        if deed.verb == "charge" and not has_run_up(state, figure, task):
            task = replace(task, deed=replace(deed, verb="attack"))
    return blows_of(state, figure, target, task)


def call_off(state: RankState, figure: Figure, task: Task) -> Procedure[None]:
    """With whatever else it meant for that target."""
    yield from cancel(figure, lambda one: one.deed.target == task.deed.target and one.deed.verb in ("press", "jump"))
    yield from cancel(figure, lambda one: one == task)
    target = state.figures.get(task.deed.target or "")
    is_provided_for = figure.intent.trigger == "fall" and target and target.out
    if not task.is_extra and not is_provided_for:
        yield from prompt(state, figure, "void")


def carried_over(state: RankState, figure: Figure) -> Procedure[tuple[Task, ...]]:
    """Its tasks that fall in the next round. An aimed blow or a second one is lost, as is one never got in reach of."""
    ranks, kept = state.edition.ranks, []
    is_in = not any(task.deed.verb in ("press", "jump") and task.rank > ranks for task in figure.tasks)
    for task in figure.tasks:
        deed, squares = task.deed, squares_needed(state, figure, task)
        target = state.figures.get(deed.target or "")
        is_second = deed.verb in _SECOND_BLOWS and (task.is_extra or deed != figure.intent.deed)
        is_far = target and squares and not can_touch(state, figure.base, target.base, squares)
        is_unfinished = figure.path and figure.intent.route and deed.verb not in ("cast", "release")
        if task.rank <= ranks or is_far or is_unfinished or is_void(state, figure, task):
            continue
        if deed.verb == "aim" or is_second:
            yield note(RULES[deed.verb], figure, "finds no opening this round.", "quiet")
        elif deed.verb in (*_SECOND_BLOWS, "charge") or (deed.verb in ("close", "leap") and is_in):
            kept.append(Task(task.rank - ranks, replace(deed, verb="attack")))
        elif deed.verb != "pull":
            kept.append(replace(task, rank=task.rank - ranks, aimed=0))
    return tuple(kept)
