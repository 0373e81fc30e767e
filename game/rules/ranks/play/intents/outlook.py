"""What an intent would come to if nobody else moved: the way, the ranks and the blows."""

from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from game.board.base import Base
from game.board.paths import step_among
from game.engine.dice import Dice, chances
from game.rules.common.approach import path_towards
from game.rules.common.arithmetic import divide
from game.rules.common.reach import can_touch
from game.rules.common.room import crowd
from game.rules.ranks.model.sheet import going
from game.rules.ranks.model.state import Figure, Guard, Intent, RankState, Task
from game.rules.ranks.play.combat.blow import Blow
from game.rules.ranks.play.combat.charge import run_needed
from game.rules.ranks.play.combat.shot import shots_in, time_to_repeat
from game.rules.ranks.play.intents.able import is_blow
from game.rules.ranks.play.intents.deeds import ATTACKS
from game.rules.ranks.play.intents.timing import Timetable, as_drafted, lay_out
from game.rules.ranks.play.movement.facing import arc, bearing, one_step_towards
from game.rules.ranks.play.movement.melee import is_engaged
from game.rules.ranks.play.movement.strides import metres_a_rank, quarry
from game.rules.ranks.play.tasks import blows_of

OPENING = Dice(1, 6)  # the ranks that an aimed blow waits


class Stroke(NamedTuple):
    """One attack. Its odds are `odds(scene, blow, guard)`."""

    task: Task  # on the rank where it would land; an aimed blow's soonest
    blows: tuple[Blow, ...]  # one for each target; none for a grenade
    scene: RankState  # the view on that rank, with the attacker where it would stand
    latest: int  # an aimed blow's last rank; otherwise the task's own
    chance: float  # that it comes this round


class Journey(NamedTuple):
    path: tuple[Base, ...] = ()
    metres: int = 0
    ranks: int = 0  # that the whole of it takes
    is_complete: bool = True  # else no way leads all the way there


class Outlook(NamedTuple):
    path: tuple[Base, ...]  # all the way, though it may take more than this round
    metres: int
    sets_off: int  # the rank of its first stride; 0 if it does not move
    strides: int  # the ranks that it would move this round
    arrives: bool  # this round
    tasks: tuple[Task, ...]  # on the ranks where they would land, with any further shots; past the last is next round
    guards: tuple[Guard, ...]
    strokes: tuple[Stroke, ...]
    figure: Figure  # a stand-in for it at the end of the path
    applied: tuple[str, ...]  # the rules that set its timing
    journey: Journey


def outlook(view: RankState, figure: Figure, intent: Intent, journey: Journey | None = None) -> Outlook:
    """The intent must have its deed. A `journey` already worked out for the same target saves finding it again."""
    table, ghost, edition = lay_out(view, figure, intent), as_drafted(view, figure, intent), view.edition
    ghost.tasks, ghost.guards = table.tasks, table.guards
    if journey is None:
        journey = journey_of(view, figure, ghost) if table.sets_off else Journey()
    left = max(min(edition.ranks - table.sets_off + 1, edition.longest_move - figure.strides), 0)
    arrives = journey.is_complete and journey.ranks <= left
    _place(view, figure, ghost, journey)
    tasks = _timed(view, ghost, table, journey)
    strokes = [_stroke(view, ghost, task, table, journey, arrives) for task in tasks if task.deed.verb in ATTACKS]
    later = _further_shots(view, ghost, strokes[-1]) if strokes and strokes[-1].chance else []
    strokes += [_stroke(view, _having_shot(ghost), task, table, journey, arrives) for task in later]
    sets_off, strides = table.sets_off * bool(journey.path), min(journey.ranks, left)
    done = (*tasks, *later), table.guards, tuple(strokes)
    return Outlook(journey.path, journey.metres, sets_off, strides, arrives, *done, ghost, table.applied, journey)


def journey_of(view: RankState, figure: Figure, ghost: Figure) -> Journey:
    """Along the stand-in's route, or else after the target of its tasks."""
    mover, path, is_complete = view.carrier(figure), ghost.intent.route, True
    how = going(mover)
    if not path and (chased := quarry(view, ghost)):
        goal, squares = chased[0].base, chased[1]
        path = tuple(path_towards(view, mover, goal, lambda to: can_touch(view, to, goal, squares), how, reach=squares))
        is_complete = bool(path) and can_touch(view, path[-1], goal, squares)
    if not path:
        return Journey(is_complete=is_complete)
    others = crowd(view, mover, len(path) * max(mover.base[2:]), flies=how.flies)
    metres = sum(
        step_among(view.board, a, b, others, how) or 0 for a, b in zip((mover.base, *path), path, strict=False)
    )
    speed = metres_a_rank(view, figure, is_casting=_is_casting(ghost))
    return Journey(path, metres, divide(max(metres - figure.banked, 1), max(speed, 1)), is_complete and speed > 0)


def _is_casting(ghost: Figure) -> bool:
    return any(task.deed.verb == "cast" for task in ghost.tasks)


def _place(view: RankState, figure: Figure, ghost: Figure, journey: Journey) -> None:
    deed = ghost.intent.deed
    target = view.figures.get(deed.target or "") if deed else None
    if journey.path:
        before, ghost.base = (figure.base, *journey.path)[-2:]
        ghost.facing, ghost.strides = bearing(before, ghost.base, figure.facing), figure.strides + journey.ranks
    if not target or target.side == figure.side:
        return
    if journey.path or not is_engaged(view, figure):
        if not (journey.path and figure.mount) and (journey.path or "turn" not in ghost.intent.settled):
            ghost.facing = bearing(ghost.base, target.base, ghost.facing)
    elif arc(figure, target.base) != "front" and not view.rank and "turn" not in ghost.intent.settled:
        ghost.facing = one_step_towards(figure, target.base)


def _timed(view: RankState, ghost: Figure, table: Timetable, journey: Journey) -> list[Task]:
    arrival = table.sets_off + journey.ranks - 1 if journey.ranks else 0
    delay = 0 if ghost.mount or _is_casting(ghost) else journey.ranks
    found, presses = [], 0
    for task in table.tasks:
        verb, rank = task.deed.verb, task.rank
        is_on_the_move = ghost.mount and verb in ATTACKS and not is_blow(view, ghost, task.deed)
        if verb == "charge" and journey.ranks >= run_needed(view, ghost):
            task, rank = replace(task, run=journey.ranks), arrival
        elif verb not in ("cast", "release", "draw") and not is_on_the_move:
            rank = max(rank + delay + presses, arrival)
        presses += verb == "press"
        found.append(_steadied(view, ghost, replace(task, rank=rank + (verb == "aim"))))
    return found


def _steadied(view: RankState, ghost: Figure, task: Task) -> Task:
    if not ghost.intent.steady or task.deed.verb not in ATTACKS or task.deed.verb == "throw":
        return task
    aimed = max(min(ghost.intent.steady, view.edition.ranks - task.rank), 0)
    return replace(task, rank=task.rank + aimed, aimed=aimed)


def _stroke(view: RankState, ghost: Figure, task: Task, table: Timetable, journey: Journey, arrives: bool) -> Stroke:
    scene, ranks, deed = copy(view), view.edition.ranks, task.deed
    scene.rank = min(task.rank, ranks)
    if ghost.mount and table.sets_off <= task.rank < table.sets_off + journey.ranks:
        ghost = copy(ghost)
        ghost.moved_at = scene.clock
    scene.figures = view.figures | {ghost.name: ghost}
    made = task
    if deed.verb == "charge" and not task.run:
        made = replace(task, deed=replace(deed, verb="attack"))
    target = view.figures.get(deed.target or "")
    blows = tuple(blows_of(scene, ghost, target, made)) if target and ghost.item(deed.using) else ()
    waits = chances(OPENING) if deed.verb == "aim" else {1: 1.0}
    chance = min(sum(share for wait, share in waits.items() if task.rank + wait - 1 <= ranks), 1)
    is_there = arrives or bool(ghost.mount and not is_blow(view, ghost, deed))
    return Stroke(task, blows, scene, task.rank + max(waits) - 1, chance * is_there)


def _having_shot(ghost: Figure) -> Figure:
    twin = copy(ghost)
    twin.spent = (*ghost.spent, "shot")
    return twin


def _further_shots(view: RankState, ghost: Figure, first: Stroke) -> list[Task]:
    """For as long as the round and the ammunition last."""
    if not first.blows or not first.blows[0].is_missile or first.blows[0].weapon.once_a_round:
        return []
    item, weapon, deed = first.blows[0].item, first.blows[0].weapon, first.task.deed
    gap = time_to_repeat(view, ghost, item, deed)
    used = sum(blow.rounds for blow in first.blows)
    found, rank = [], first.task.rank
    for _ in range(divide(shots_in(weapon, item), max(used, 1)) - 1):
        if rank + gap > view.edition.ranks:
            break
        found.append(_steadied(view, ghost, Task(rank + gap, deed)))
        rank = found[-1].rank
    return found
