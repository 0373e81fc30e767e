"""The rest of the round walked through as it has been declared, with nobody hurt and nobody changing action.

Two figures that go for each other meet halfway, so one figure's timing cannot be worked out alone.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace

from game.board.base import Base
from game.engine.events import Event, Moved
from game.engine.procedure import Procedure
from game.engine.questions import Question
from game.rules.common.reach import can_touch
from game.rules.ranks.combat.shot import BURSTS, between_shots, shots_in
from game.rules.ranks.intents.able import is_blow
from game.rules.ranks.intents.deeds import ATTACKS
from game.rules.ranks.keeping import delay, end, schedule, set_tasks, spend
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.hands import in_hand
from game.rules.ranks.model.sheet import takes_part
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.movement.melee import engage
from game.rules.ranks.movement.strides import LET_PASS, moves_on, squares_needed, stride
from game.rules.ranks.tasks import is_ready, is_void


@dataclass
class Course:
    """What is left of one figure's round."""

    strides: list[int] = field(default_factory=list)  # the ranks on which it moves
    path: list[Base] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)  # on the ranks where they land
    lost: list[Task] = field(default_factory=list)  # it never gets in reach or in sight


def rehearse(view: RankState, among: Collection[str] | None = None) -> dict[str, Course]:
    """Figures that are not `among` those named stand still."""
    state = view.copy()
    state.ignorance = {}
    busy = (one for one in state.figures.values() if takes_part(one) and (one.tasks or one.path))
    cast = sorted((one for one in busy if among is None or one.name in among), key=lambda one: -one.profile.stats.DEX)
    courses = {figure.name: Course() for figure in cast}
    for figure in cast:
        if figure.conditions.get("disengaging") == 1:
            figure.foes = ()  # so that no parting blow is rolled
    for rank in range(max(view.rank, 1), view.edition.ranks + 1):
        state.rank = rank
        for figure in [one for one in cast if (one.name in view.to_move if rank == view.rank else True)]:
            if moves_on(state, figure, rank):
                before = figure.strides
                courses[figure.name].path += _run(state, stride(state, figure))
                courses[figure.name].strides += [rank] * (figure.strides > before)
        for figure in cast:
            while task := next((one for one in figure.tasks if is_ready(state, figure, one)), None):
                _run(state, _pretend(state, figure, task, courses[figure.name]))
    for figure in cast:
        for task in figure.tasks:
            course = courses[figure.name]
            (course.tasks if _is_carried(state, figure, task) else course.lost).append(task)
    return courses


def _run(state: RankState, procedure: Procedure[None]) -> list[Base]:
    """The steps taken. It is broken off where dice would be needed."""
    steps, answer = [], None
    while True:
        try:
            yielded = procedure.send(answer)
        except StopIteration:
            return steps
        answer = LET_PASS if isinstance(yielded, Question) else None
        if isinstance(yielded, Event):
            yielded.apply(state)
            steps += [yielded.to] if isinstance(yielded, Moved) else []
        elif not answer:
            return steps


def _pretend(state: RankState, figure: Figure, task: Task, course: Course) -> Procedure[None]:
    """Only what a task does to the timing of others."""
    deed, left = task.deed, list(figure.tasks)
    left.remove(task)
    yield from set_tasks(figure, left)
    item, target = figure.item(deed.using), state.figures.get(deed.target or "")
    if is_void(state, figure, task):
        # Its target may only be out of the view's sight.
        course.tasks += [replace(task, rank=state.rank)] * (deed.target is not None and not target)
        return
    is_aiming = deed.verb in ATTACKS and deed.verb != "throw" and task.aimed < figure.intent.steady
    if is_aiming and state.rank < state.edition.ranks:
        yield from schedule(figure, replace(task, rank=state.rank + 1, aimed=task.aimed + 1))
        return
    course.tasks.append(replace(task, rank=state.rank))
    if deed.verb == "draw" and item:
        figure.gear = in_hand(state, figure, item)
    elif deed.verb == "stand":
        yield from end(figure, "prone")
    elif deed.verb == "press":
        yield from delay(figure)
    elif deed.verb == "cast":
        rank = state.rank + (not state.edition.has_old_results)
        yield from schedule(figure, Task(rank, replace(deed, verb="release")))
    elif target and is_blow(state, figure, deed):
        if not (target.path and target.intent.route):
            yield from engage(figure, target)
    elif target and item and deed.verb in ATTACKS:
        yield from _shoot_again(state, figure, item, task)


def _shoot_again(state: RankState, figure: Figure, item: Item, task: Task) -> Procedure[None]:
    weapon, deed = state.weapon(item), task.deed
    rounds = BURSTS.get("full auto" if deed.verb == "spray" else deed.choice or "", (1, 0))[0]
    left = max(shots_in(weapon, item) - rounds, 0)
    used = replace(item, loaded=left) if weapon.load else replace(item, shots=left)
    figure.gear = tuple(used if one == item else one for one in figure.gear)
    yield from spend(figure, f"shot:{item.name}")
    rank = state.rank + between_shots(state, figure, item) + state.edition.ready * (deed.verb == "place")
    if rank <= state.edition.ranks:
        yield from schedule(figure, Task(rank, deed))


def _is_carried(state: RankState, figure: Figure, task: Task) -> bool:
    target, squares = state.figures.get(task.deed.target or ""), squares_needed(state, figure, task)
    is_far = target and squares and not can_touch(state, figure.base, target.base, squares)
    is_on_its_way = figure.path and figure.intent.route and task.deed.verb not in ("cast", "release")
    is_second = task.deed.verb in ("split", "two-weapons") and (task.is_extra or len(figure.tasks) == 1)
    return task.rank > state.edition.ranks and not (is_far or is_on_its_way or is_second or task.deed.verb == "aim")
