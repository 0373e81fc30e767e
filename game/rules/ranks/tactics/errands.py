"""All that is no attack: getting somewhere, getting up, and seeing to gear and wounds."""

from collections.abc import Iterator

from game.board.base import Base
from game.board.sight import in_sight
from game.engine.questions import Advice, Moves
from game.rules.common.reach import metres_between
from game.rules.common.tactics import Goal, best_stop, door_is_on_the_way
from game.rules.ranks.model.sheet import going, has_lost, pace
from game.rules.ranks.model.state import Figure
from game.rules.ranks.play.combat.impaling import held_by, pull_skill
from game.rules.ranks.play.intents.offers import ADVANCE, MOVE, WAIT
from game.rules.ranks.play.magic.casting import is_impaled
from game.rules.ranks.tactics.weighing import Plan, Scales

WATCHING = 0.01
MARCHING = 0.025  # towards the enemy
STALKING = 0.07  # to where it can get a fair shot
OBJECTIVE = 0.2  # times its urgency
DOOR = 0.02  # more than the march that it lets through


def errand_advice(scales: Scales, best: Plan | None) -> Iterator[Advice]:
    yield from _standing_by(scales, best)
    yield from _gear(scales, best)
    yield from _care(scales)
    name = scales.figure.name
    for answer in scales.offers("stand"):
        sureness = 0.4 if has_lost(scales.figure, "leg") else 1
        score = sureness * (0.1 + 0.6 * (best.might if best and not scales.gun else 0) + 0.4 * scales.usual_danger)
        yield Advice(answer, score + scales.safety(answer), f"{name} fights better on its feet.", scales.safety(answer))
    for answer in scales.offers("leave") if scales.view.terms.sides[scales.figure.side].escape else ():
        yield Advice(answer, 2, f"{name} gets away.")
    would_crawl = scales.offers("stand") and not has_lost(scales.figure, "leg", "abdomen")
    if not scales.foes and not would_crawl and (scales.has_orders or not best or best.score < STALKING):
        yield from _marching(scales, best)


def _standing_by(scales: Scales, best: Plan | None) -> Iterator[Advice]:
    """Two guards and no blow win nothing, unless friends do the striking."""
    name, is_helped = scales.figure.name, any(scales.helpers(foe) for foe in scales.foes)
    for answer in scales.offers("defend"):
        saved = scales.safety(answer)
        score = saved if is_helped or not best or best.score <= 0 else min(saved, best.score - 0.01)
        why = f"{name} keeps its guard up." if scales.threats else f"{name} has nothing better to do."
        yield Advice(answer, score, why, saved)
    if not scales.foes and not scales.draft.route and (not best or best.score <= 0):
        yield from _on_watch(scales)
    yield Advice(WAIT, -0.2, f"{name} waits to see what happens.")
    for answer in scales.offers("disengage") if scales.has_orders and scales.goal else ():
        if scales.goal and scales.goal.urgency > 2 and not scales.figure.is_prone:
            yield Advice(answer, 0.08, f"{name} must get clear to reach the way out.")


def _on_watch(scales: Scales) -> Iterator[Advice]:
    """With nobody to attack yet, it makes ready for the first who comes."""
    name, trigger = scales.figure.name, "sight" if scales.gun else "reach"
    for answer in scales.offers("if"):
        if answer.choice == trigger:
            yield Advice(answer, WATCHING, f"{name} attacks the first enemy to come in {trigger}.")
    for answer in scales.offers("dodge-missiles") if not scales.threats else ():
        if any(task.deed.target == name for task in scales.view.figures[answer.target or ""].tasks):
            yield Advice(answer, WATCHING / 2, f"{name} can do nothing about {answer.target} but dodge.")


def _gear(scales: Scales, best: Plan | None) -> Iterator[Advice]:
    view, figure, name = scales.view, scales.figure, scales.figure.name
    calm = 0.15 if scales.foes else 1
    for answer in scales.offers("reload"):
        item = figure.item(answer.using)
        assert item
        is_low = 3 * item.loaded <= view.weapon(item).load and not (best and best.gain)
        if not item.loaded or is_low:
            score = calm * (0.06 if item.loaded else 0.2)
            yield Advice(answer, score, f"The {item.name} is {'nearly ' * bool(item.loaded)}empty.")
            for duck in scales.offers("snap") if scales.shooters else ():
                yield Advice(duck, score + 0.002, f"{name} reloads with its head down.")
    for answer in scales.offers("unjam"):
        yield Advice(answer, calm * 0.1, f"The {answer.using} is no use until it is cleared.")
    for answer, (_, stuck) in zip(scales.offers("pull"), held_by(view, figure), strict=False):
        score = 0.01 + 0.003 * pull_skill(view, figure, stuck).total
        yield Advice(answer, score, f"{name} needs the {answer.using} back.")
    is_armed = scales.gun or scales.blade
    for answer in scales.offers("pick-up") if not is_armed else ():
        item = next(one.item for one in view.dropped if (one.at, one.item.name) == (answer.at, answer.using))
        weapon = view.weapon(item)
        if weapon.kind == "melee" or (weapon.bands and (item.loaded or item.shots) and not item.jammed):
            score = 0.07 + 0.012 * weapon.damage.average + scales.safety(answer)
            yield Advice(answer, score, f"{name} needs a weapon.")


def _care(scales: Scales) -> Iterator[Advice]:
    """Only for those who are still in the fight, and only in a lull."""
    view, skill = scales.view, scales.figure.profile.skills["first aid"] / 100
    for answer in (*scales.offers("first-aid"), *scales.offers("extract")) if not scales.threats else ():
        patient = view.figures[answer.target or ""]
        if patient.out:
            continue
        if answer.verb == "extract":
            if is_impaled(patient):
                yield Advice(answer, 0.07, f"It tears at {patient.name} with every move.")
        elif (part := patient.profile.part_named(answer.choice)) in patient.bleeding:
            yield Advice(answer, 0.3 * skill, f"{patient.name} is bleeding.")
        elif -2 < patient.hit_points[part] <= 0 and part not in patient.severed:
            yield Advice(answer, 0.15 * skill, f"{patient.name} may get the use of the {answer.choice} back.")


def _marching(scales: Scales, best: Plan | None) -> Iterator[Advice]:
    view, figure, goal = scales.view, scales.figure, scales.goal
    is_stranded = not pace(view, figure) or (not goal and not scales.has_orders)
    for answer in scales.offers("dismount") if is_stranded else ():
        yield Advice(answer, MARCHING, f"{figure.name} can get no further but on foot.")
    if not goal or scales.draft.route:
        return
    score = OBJECTIVE * goal.urgency if goal.urgency > 1 else MARCHING
    why, how = f"{figure.name} {goal.why}.", going(view.carrier(figure))
    for answer in (*scales.offers("use-door"), *scales.offers("force-door")):
        if (
            answer.choice != "shut"
            and answer.door is not None
            and door_is_on_the_way(view, figure, goal, answer.door, how)
        ):
            yield Advice(answer, max(score, STALKING) + DOOR, f"The door is in {figure.name}'s way.")
    for answer in scales.offers("mount") if not scales.has_orders and figure.profile.skills["ride"] >= 40 else ():
        if goal.quarry and goal.metres(figure.base) > 20 and pace(view, view.figures[answer.target or ""]):
            yield Advice(answer, STALKING + DOOR, f"{figure.name} will get there sooner on {answer.target}.")
    if not goal.quarry and goal.urgency < 1 and view.round % 4 == 3 and scales.enemies:
        for answer in scales.offers("search"):
            yield Advice(answer, score + DOOR / 2, f"{figure.name} looks for a hidden way through.")
    moves = scales.question.placing.get(MOVE)
    if not isinstance(moves, Moves):
        return
    if scales.gun and goal.quarry and (to := _vantage(scales, moves, goal, is_closing=bool(best))):
        yield Advice(ADVANCE.moving(to), STALKING, f"{figure.name} moves to where it can get a fair shot.")
    elif to := best_stop(moves, goal):
        if scales.is_in_a_blast(to):
            return
        way_out = view.terms.sides[figure.side].exit
        leaves = goal.urgency > 2 and way_out and not to.distance(way_out)
        fights = (scales.gun or not goal.quarry) if goal.urgency < 2 else (scales.gun and figure.mount)
        acts_there = (leaves or (scales.enemies and fights)) and scales.offers("advance")
        yield Advice((ADVANCE if acts_there else MOVE).moving(to), score, why)
    else:
        for answer in scales.offers("dismount") if goal.metres(moves.start) and not (best and best.gain) else ():
            yield Advice(answer, MARCHING, f"{figure.name} can get no further but on foot.")


def _vantage(scales: Scales, moves: Moves, goal: Goal[Figure], *, is_closing: bool) -> Base | None:
    """The nearest place with an enemy in sight and in the weapon's best range, but none at arm's length.

    One that has a shot already, and a poor one, must get some way on.
    """
    assert scales.gun
    board, near = scales.view.board, scales.view.weapon(scales.gun).bands[0].metres
    farthest, marks = goal.metres(moves.start) - 4, [one.base for one in scales.enemies[:3]]
    for to in sorted(moves.stops, key=moves.stops.__getitem__) if scales.offers("advance") else ():
        if (is_closing and goal.metres(to) > farthest) or any(to.distance(mark) <= 1 for mark in marks):
            continue
        has_shot = any(metres_between(to, mark) <= near and in_sight(board, mark, to) for mark in marks)
        if has_shot and not scales.is_in_a_blast(to):
            return to
    return None
