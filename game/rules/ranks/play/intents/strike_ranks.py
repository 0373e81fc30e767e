"""Strike ranks: works out the rank on which each part of an intent happens."""

from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.questions import Answer
from game.rules.ranks.model.current_numbers import attack_delay, enc_rank, melee_items, melee_rank, movement_delay
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.state import ACTIONS, Figure, Guard, Intent, RankState, Task
from game.rules.ranks.model.wielding import can_hold, gear_after_drawing
from game.rules.ranks.play.combat.shot import ranks_between_shots
from game.rules.ranks.play.intents.action_limits import actions_allowed, is_crowded, is_earned, is_melee_attack
from game.rules.ranks.play.intents.declared_defences import delayed_until_rank, guards_for
from game.rules.ranks.play.intents.verbs import MANOEUVRES, SHOTS
from game.rules.ranks.play.magic.casting import casting_time, release_delay
from game.rules.ranks.play.movement.facing import bearing
from game.rules.ranks.play.movement.strides import metres_a_rank

MANOEUVRE = 3  # ranks; also what placing an attack or bracing adds
SECOND_BLOW = 6  # the ranks between the blows of a split attack, less the weapon's rank
SPELL_DONE = "spell done"  # why a figure may declare again, with nothing to pay for the change


class Timetable(NamedTuple):
    """An intent's tasks, defences and first rank of movement. Each rank then spent walking delays the tasks by one."""

    tasks: tuple[Task, ...]
    guards: tuple[Guard, ...]
    sets_off: int
    applied: tuple[str, ...]  # the names of the rules that set the timing


def stand_in_for(view: RankState, figure: Figure, intent: Intent) -> Figure:
    """Return a copy of the figure as it will be when it has walked the intent's route and drawn its weapon."""
    drawn = figure.item(intent.draws)
    stand_in = copy(figure)
    stand_in.intent = intent
    if intent.route:
        before, stand_in.base = (figure.base, *intent.route)[-2:]
        stand_in.facing, stand_in.foes, stand_in.closed = bearing(before, stand_in.base, figure.facing), (), ()
    if drawn and can_hold(view, figure, drawn):  # an arm may have failed since it began to draw
        stand_in.gear = gear_after_drawing(view, figure, drawn)
    if view.rank and figure.is_backing_off:  # a change of action gives that up
        stand_in.conditions = {name: count for name, count in figure.conditions.items() if name != "disengaging"}
    return stand_in


def spells_under_way(figure: Figure) -> tuple[Task, ...]:
    """Return the figure's spell tasks. One carried over is finished first, and one already cast is never cancelled."""
    return tuple(task for task in figure.tasks if task.deed.verb in ("cast", "release"))


def is_change_of_action(view: RankState, figure: Figure) -> bool:
    """Say whether a new intent would be a change of action: the ranks have begun, or a long action is under way."""
    return bool(view.rank) or any(not is_earned(task) for task in figure.tasks if task not in spells_under_way(figure))


def is_declaring_after_spell(view: RankState, figure: Figure) -> bool:
    """Say whether the figure is declaring again because its spell is over, which costs no ranks."""
    return (figure.name, SPELL_DONE) in view.to_reconsider


def intent_start_rank(view: RankState, figure: Figure, penalty: int | None = None) -> int:
    """Return the rank from which a new intent is counted, after any surprise, change of action or spell."""
    edition = view.edition
    start = edition.surprise * ("surprised" in figure.conditions and not view.rank)
    if is_declaring_after_spell(view, figure):
        return view.rank
    if is_change_of_action(view, figure):
        return start + view.rank + (edition.change if penalty is None else penalty)
    spells = spells_under_way(figure)
    finished = (task.rank + release_delay(view) * (task.deed.verb == "cast") for task in spells)
    return max(start, *finished, 0)


def first_moving_rank(view: RankState, figure: Figure, start: int, draws: str | None = None) -> int:
    """Return the first rank after `start` on which the figure can move. On foot, it draws any weapon first."""
    is_running, drawn = "running" in figure.conditions and not start, view.figures[figure.name].item(draws)
    soonest = 1 if is_running else start + max(movement_delay(view, view.carrier(figure)), 1)
    return max(soonest, start + draw_time(view, drawn) + 1) if drawn and not figure.mount else soonest


def ranks_to_move(view: RankState, figure: Figure) -> int:
    """Return for how many more ranks the figure could move this round under a new intent."""
    left = view.edition.ranks - first_moving_rank(view, figure, intent_start_rank(view, figure), figure.draft.draws) + 1
    return max(min(left, view.edition.longest_move - figure.strides), 0)


def metres_left_to_move(view: RankState, figure: Figure) -> int:
    """Return how many more metres the figure could move this round under a new intent."""
    return metres_a_rank(view, figure, is_casting=False) * ranks_to_move(view, figure)


def draw_time(view: RankState, item: Item) -> int:
    """Return the ranks that it takes to draw or unsling the item."""
    return view.edition.unsling if item.place == "slung" else view.edition.draw


def second_weapon(view: RankState, figure: Figure, first: Item) -> Item | None:
    """Return the weapon in the figure's other hand, or another natural weapon if `first` is one, or None."""
    others = (item for item in melee_items(view, figure) if item.name != first.name)
    return next((item for item in others if item.is_held == first.is_held), None)


def intent_timetable(view: RankState, figure: Figure, intent: Intent, penalty: int | None = None) -> Timetable:
    """Return the intent's tasks with their strike ranks, and its defences.

    The caller still has to add an aimed blow's 1D6 ranks, and the rounds that it takes to clear a jam.
    """
    deed, start, stand_in = intent.deed, intent_start_rank(view, figure, penalty), stand_in_for(view, figure, intent)
    assert deed
    kept = [task for task in spells_under_way(figure) if not view.rank or task.deed.verb == "release"]
    kept += filter(is_earned, figure.tasks)
    guards = guards_for(view, stand_in, intent)
    if is_change_of_action(view, figure) and start > view.rank:
        guards = delayed_until_rank(figure, guards, start)
    sets_off = (
        first_moving_rank(view, figure, start, intent.draws)
        if intent.route or is_melee_attack(view, stand_in, deed)
        else 0
    )
    pays = is_change_of_action(view, figure) and penalty is None and not is_declaring_after_spell(view, figure)
    applied = ["actions", *["changing-action"] * pays]
    if drawn := figure.item(intent.draws):
        start += draw_time(view, drawn)
        kept.append(Task(start, Answer("draw", using=drawn.name)))
    tasks = [replace(task, rank=start + max(task.rank, 1)) for task in _tasks_for_action(view, stand_in, intent, deed)]
    if tasks and (soonest := _earliest_next_shot(view, figure, deed)) > tasks[0].rank:
        tasks = [replace(tasks[0], rank=soonest)]
    applied += ["encumbrance"] * bool((tasks or sets_off) and enc_rank(view, figure))
    applied += ["close-quarters"] * (actions_allowed(view, figure) < ACTIONS) + ["awaiting"] * (deed.verb == "wait")
    applied += ["long-actions"] * any(task.rank > view.edition.ranks and deed.verb != "aim" for task in tasks)
    ordered = tuple(sorted((*kept, *tasks), key=lambda task: task.rank))
    return Timetable(ordered, guards, sets_off, tuple(applied))


def _earliest_next_shot(view: RankState, figure: Figure, deed: Answer) -> int:
    """Return the first rank on which a weapon that has shot this round can shoot again, or 0 if it has not."""
    item = figure.item(deed.using)
    if not item or f"shot:{item.name}" not in figure.spent or deed.verb not in ("shoot", "spray", "place"):
        return 0
    last = max((task.rank for task in figure.done if task.deed.using == item.name), default=0)
    return last + ranks_between_shots(view, figure, item)


def _tasks_for_action(view: RankState, figure: Figure, intent: Intent, deed: Answer) -> list[Task]:
    """Return the tasks that a declared action needs, with their ranks counted from 0."""
    verb, item, ranks = deed.verb, figure.item(deed.using), view.edition.ranks
    if item and is_melee_attack(view, figure, deed):
        gained = melee_rank(view, figure, item) - blow_rank(view, figure, item, deed.target)
        return [replace(task, hastened=gained) for task in _melee_tasks(view, figure, item, deed)]
    if item and (verb in SHOTS or verb == "place"):
        is_bracing = intent.braced and ("braced" not in figure.conditions or bool(intent.draws))
        waits = MANOEUVRE * ((verb == "place") + is_bracing) + view.edition.ready * (not item.is_ready) + intent.snap
        return [Task(max(attack_delay(view, figure), 1) + waits, deed)]
    if verb == "cast":
        unready = view.edition.draw * is_declaring_after_spell(view, figure)
        return [Task(unready + casting_time(view, figure, int(deed.choice or 1)), deed)]
    if item and verb == "reload":
        return [Task(ranks * view.weapon(item).reload_rounds, deed)]
    if verb in MANOEUVRES:
        return [Task(movement_delay(view, figure) + MANOEUVRE, deed)]
    waited = {"pull": MANOEUVRE, "first-aid": ranks, "unjam": 0, "set-spear": movement_delay(view, figure), "leave": 1}
    return [Task(waited[verb], deed)] if verb in waited else []


def blow_rank(view: RankState, figure: Figure, item: Item, target: str | None) -> int:
    """Return the strike rank of a blow with the item, or only DEX and ENC ranks if two long weapons have closed."""
    is_close = target in figure.closed and is_crowded(view, figure)
    return movement_delay(view, figure) if is_close else melee_rank(view, figure, item)


def _melee_tasks(view: RankState, figure: Figure, item: Item, deed: Answer) -> list[Task]:
    """Return the tasks of a melee attack, with any second blow or closing in, and their ranks counted from 0."""
    verb, rank = deed.verb, blow_rank(view, figure, item, deed.target)
    if verb == "split":
        return [Task(rank, deed, share=2), Task(rank + SECOND_BLOW - view.weapon(item).rank, deed, True, 2)]
    if verb == "two-weapons" and (second := second_weapon(view, figure, item)):
        return [Task(rank, deed), Task(rank + melee_rank(view, figure, second), replace(deed, using=second.name))]
    if verb in ("close", "leap"):
        way_in = Task(movement_delay(view, figure), Answer("press" if verb == "close" else "jump", deed.target))
        return [way_in] if deed.choice == "dodge" else [way_in, Task(rank + (verb == "leap"), deed)]
    return [Task(rank + MANOEUVRE * (verb == "place"), deed)]
