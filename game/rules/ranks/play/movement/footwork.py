"""Moving a metre at a time in melee: stepping, pressing, fending and leaping."""

from collections.abc import Sequence

from game.board.base import DIRECTIONS, Base, Square
from game.board.map import OPEN
from game.board.steps import step_metres
from game.engine.events import Moved
from game.engine.procedure import Procedure, choose
from game.engine.questions import Aim, Answer, Refusal
from game.rules.common.room import in_the_way
from game.rules.ranks.model.current_numbers import metres_per_rank, way_of_moving
from game.rules.ranks.model.events.combat import Engaged
from game.rules.ranks.model.events.rounds import HalfStepTaken
from game.rules.ranks.model.rolls import FUMBLE
from game.rules.ranks.model.skills import characteristic_skill, modified_skill
from game.rules.ranks.model.state import Figure, RankState, Task
from game.rules.ranks.play.combat.attack import make_attack
from game.rules.ranks.play.combat.blow import melee_blow
from game.rules.ranks.play.combat.wounds import fall_prone
from game.rules.ranks.play.intents.action_limits import has_attack_left, main_weapon, pay_for_undeclared_attack
from game.rules.ranks.play.movement.facing import face, one_step_towards
from game.rules.ranks.play.movement.melee import can_fight, end_close_quarters, engaged_with, start_melee
from game.rules.ranks.play.steps import delay_tasks, note, passes_test, roll_skill, set_guards, spend_action

FEND, STAND_FAST, PRESS, STOP = Answer("fend"), Answer("stand-fast"), Answer("press"), Answer("stop")
FOLLOW, COUNTER, JUMP_BACK = Answer("follow"), Answer("counter"), Answer("jump-back")


class Pointing(Aim):
    """A choice among some directions, made by picking the square that lies that way from the base."""

    def __init__(self, view: RankState, figure: Figure, facings: Sequence[int], rule: str, reason: str) -> None:
        x, y, width, height = figure.base
        around = {
            (x + {-1: -1, 0: 0, 1: width}[dx], y + {-1: -1, 0: 0, 1: height}[dy]): facing
            for facing in facings
            for dx, dy in [DIRECTIONS[facing]]
        }
        self.facings = {at: facing for at, facing in around.items() if at in view.board.map}
        self._refusal = Refusal(rule, reason)

    @property
    def squares(self) -> Sequence[Square]:
        return list(self.facings)

    def refusal(self, answer: Answer) -> Refusal | None:
        return None if len(answer.squares) == 1 and answer.squares[0] in self.facings else self._refusal


def free_place_towards(state: RankState, figure: Figure, direction: Square) -> Base | None:
    """Return the place one square away in a direction if the figure can step there, or else None."""
    mover = state.carrier(figure)
    there = mover.base.shifted(*direction)
    return (
        there
        if step_metres(state.board, mover.base, there, way_of_moving(mover)) and not in_the_way(state, mover, there)
        else None
    )


def can_move_a_metre(state: RankState, figure: Figure, direction: Square) -> bool:
    """Say whether a figure can move a metre in a direction. The first metre of a square needs no room."""
    if figure.is_prone or not metres_per_rank(state, figure) or direction == (0, 0):
        return False
    return figure.lean != direction or bool(free_place_towards(state, figure, direction))


def move_a_metre(state: RankState, figure: Figure, direction: Square) -> Procedure[bool]:
    """Move a figure one metre, which is half a square, and say whether that took it to another square."""
    there = free_place_towards(state, figure, direction) if figure.lean == direction else None
    is_back = figure.lean == (-direction[0], -direction[1])
    yield HalfStepTaken(figure.name, None if there or is_back else direction)
    if there:
        mover = state.carrier(figure)
        is_poor = step_metres(state.board, mover.base, there, way_of_moving(mover)) != OPEN
        yield Moved(mover.name, there)
        if is_poor and not (
            yield from passes_test(state, mover, characteristic_skill(mover, "DEX", 5), "footing", "stepping")
        ):
            yield from fall_prone(state, mover, "stepping")
    return bool(there)


def _follow_one_square(state: RankState, figure: Figure, direction: Square) -> Procedure[None]:
    """Move the figure one square in the direction that its foe has gone, if there is room."""
    if there := free_place_towards(state, figure, direction):
        yield Moved(state.carrier(figure).name, there)


def step(state: RankState, figure: Figure, direction: Square) -> Procedure[None]:
    """Step the figure a metre back or aside. Each foe may follow and turn, or else loses close quarters with it."""
    foes = engaged_with(state, figure)
    yield note("stepping", figure, "steps a metre away.", "quiet")
    has_moved = yield from move_a_metre(state, figure, direction)
    for foe in foes:
        if not has_moved and figure.name not in foe.closed:
            continue
        is_rooted = foe.is_prone or "braced" in foe.conditions or not metres_per_rank(state, foe)
        can_follow = not is_rooted and (not has_moved or free_place_towards(state, foe, direction))
        if can_follow and (yield from choose("follow", foe, [FOLLOW, STAND_FAST], figure)) == FOLLOW:
            yield note("stepping", foe, "follows.", "quiet")
            yield HalfStepTaken(foe.name, foe.lean)
            if has_moved:
                yield from _follow_one_square(state, foe, direction)
            yield from face(foe, one_step_towards(foe, figure.base))
        else:
            yield from end_close_quarters(figure, foe)


def press(state: RankState, figure: Figure, foe: Figure) -> Procedure[None]:
    """Press in to close quarters with a foe, who may give ground. Each press or retreat delays that figure's blow."""
    yield from start_melee(state, figure, foe)
    for presses in range(state.edition.ranks - state.rank, -1, -1):
        direction = foe.base.away_from(figure.base)
        yield note("closing", figure, f"presses in on {foe.name}.", names=foe)
        yield HalfStepTaken(figure.name, figure.lean)
        yield from delay_tasks(figure)
        can_fend = can_fight(foe) and can_move_a_metre(state, foe, direction) and "braced" not in foe.conditions
        if not can_fend or (yield from choose("fend", foe, [FEND, STAND_FAST], figure)) != FEND:
            yield from _close_with_foe(figure, foe)
            return
        yield note("fending", foe, "gives a metre, and keeps the distance.")
        yield from delay_tasks(foe)
        if (yield from move_a_metre(state, foe, direction)):
            yield from _follow_one_square(state, figure, direction)
        is_able = presses and figure.base.distance(foe.base) <= 1 and not foe.out
        if not is_able or (yield from choose("press", figure, [PRESS, STOP], foe)) == STOP:
            return


def _close_with_foe(figure: Figure, foe: Figure) -> Procedure[None]:
    """Record that the figure and its foe have closed, which puts them at close quarters from the next round."""
    yield note("closing", figure, f"has closed with {foe.name}.", names=foe)
    for one, other in ((figure, foe), (foe, figure)):
        yield Engaged(one.name, one.foes, tuple(dict.fromkeys((*one.closing, other.name))), one.closed)


def leap(state: RankState, figure: Figure, foe: Figure) -> Procedure[None]:
    """Roll Jump to leap in to close quarters. The foe may counter, jump back or stand fast."""
    yield from start_melee(state, figure, foe)
    yield from spend_action(figure, "jump")
    yield HalfStepTaken(figure.name, figure.lean)
    jump = yield from roll_skill(state, figure, modified_skill(state, figure, "jump"), "jump", "leaping")
    weapon = main_weapon(state, foe) if can_fight(foe) else None
    if jump.grade == FUMBLE and weapon:
        yield note("leaping", figure, f"stumbles on to {foe.name}'s {weapon.name}.", "bad", names=foe)
        yield from set_guards(figure, ())
        task = Task(state.rank, Answer("attack", figure.name, weapon.name))
        blow = melee_blow(state, foe, figure, weapon, task)
        yield from make_attack(state, blow._replace(is_declared=len(blow.weapon.aspects) == 1), cannot_miss=True)
    if not jump.succeeded:
        return
    direction = foe.base.away_from(figure.base)
    answers = [COUNTER] * bool(weapon and has_attack_left(state, foe))
    answers += [JUMP_BACK] * (can_fight(foe) and can_move_a_metre(state, foe, direction) and not foe.mount)
    answer = yield from choose("leap", foe, [*answers, STAND_FAST], figure)
    if answer == JUMP_BACK:
        blind = modified_skill(state, foe, "jump").plus("backwards", -10, "leaping")
        if (yield from passes_test(state, foe, blind, "jump", "leaping")):
            yield note("leaping", foe, "jumps back, and keeps the distance.")
            if (yield from move_a_metre(state, foe, direction)):
                yield from _follow_one_square(state, figure, direction)
            return
    elif answer == COUNTER and weapon:
        yield from pay_for_undeclared_attack(state, foe, weapon)
        task = Task(state.rank, Answer("counter", figure.name, weapon.name))
        yield from make_attack(state, melee_blow(state, foe, figure, weapon, task))
    if not figure.out and not foe.out and figure.base.distance(foe.base) <= 1:
        yield from _close_with_foe(figure, foe)
