"""Doors, searching and shouting."""

from collections.abc import Iterator

from game.engine.events import DoorNoticed, Noted
from game.engine.fog import door_change
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Refusal
from game.rules.grid.actions.action import Act, Action, Offer, only_if
from game.rules.grid.bookkeeping import passes, roll_damage
from game.rules.grid.model.able import cannot_attack
from game.rules.grid.model.arms import arm_named, melee_arms
from game.rules.grid.model.events import DoorDamaged
from game.rules.grid.model.light import gloom
from game.rules.grid.model.skills import skill, with_all
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.movement.awareness import (
    EARSHOT,
    hear_fight,
    look_about,
    reveal,
    sleepers_near,
    try_to_spot,
    wake,
    watchers_of,
)
from game.rules.grid.movement.engagement import loosen


def _doors(view: GridState, figure: Figure, explain: bool) -> Iterator[Offer]:
    for door in view.board.doors_beside(figure.base):
        now = view.board.doors[door]
        refusal = None if figure.profile.has_hands else Refusal("doors", f"{figure.name} has no hands for a door.")
        if now in ("shut", "locked"):
            yield (
                Answer("use-door", door=door, choice="open"),
                Refusal("doors", "The door is locked.") if now == "locked" else refusal,
            )
        elif now == "open":
            yield Answer("use-door", door=door, choice="shut"), refusal or _in_the_doorway(view, door)


def _in_the_doorway(state: GridState, door: int) -> Refusal | None:
    shut = state.board.with_door(door, "shut")
    blocker = next((one for one in state.figures.values() if one.on_board and not shut.fits(one.base)), None)
    return Refusal("doors", f"{blocker.name} is in the doorway.", figure=blocker.name) if blocker else None


def _use_door(act: Act) -> Procedure[None]:
    state, figure, door, opens = act.state, act.figure, act.answer.door, act.answer.choice == "open"
    assert door is not None
    if not opens and _in_the_doorway(state, door):
        yield Noted("doors", figure.name, "Something keeps the door from shutting.")
        return
    yield Noted("doors", figure.name, f"{figure.name} {'opens' if opens else 'shuts'} a door.")
    yield door_change(state, door, "open" if opens else "shut")
    for one in state.fighters():
        yield from loosen(state, one)
    yield from look_about(state)


def _batterings(view: GridState, figure: Figure, explain: bool) -> Iterator[Offer]:
    for door in view.board.doors_beside(figure.base):
        if view.board.doors[door] in ("shut", "locked"):
            for arm in melee_arms(view, figure):
                yield Answer("break-door", using=arm.weapon.name, door=door), cannot_attack(view, figure, own_turn=True)


def door_left(state: GridState, door: int) -> tuple[int, int]:
    """Its armour points, and the hit points that it still has."""
    armour, hit_points = state.door_strength[state.board.map.doors[door].kind]
    return armour, hit_points - state.door_damage.get(door, 0)


def _batter(act: Act) -> Procedure[None]:
    """A door cannot be missed."""
    state, figure, door = act.state, act.figure, act.answer.door
    assert door is not None
    yield from reveal(state, figure)
    damage = yield from roll_damage(figure, arm_named(state, figure, act.answer.using).weapon)
    armour, left = door_left(state, door)
    harm = max(damage - armour, 0)
    yield DoorDamaged(figure.name, door, state.door_damage.get(door, 0) + harm)
    fate = "It gives way." if harm >= left else f"It has {left - harm} HP left."
    yield Noted("doors", figure.name, f"{figure.name} batters the door for {damage}, less {armour} AP. {fate}")
    yield from hear_fight(state, figure)
    if harm >= left:
        yield door_change(state, door, "broken")
        yield from look_about(state)


def _search(act: Act) -> Procedure[None]:
    state, figure = act.state, act.figure
    believed, found = state.known_to(figure.side).board, False
    secret = [door for door in believed.doors_beside(figure.base) if believed.doors[door] == "secret"]
    # The roll is made even where there is nothing to find, so that it gives nothing away.
    perception = with_all(skill(state, figure, "perception"), gloom(state, figure, figure.base))
    if (yield from passes(figure, perception, "doors")) and secret:
        for door in secret:
            yield DoorNoticed(figure.side, door)
        found = True
    for hider in list(watchers_of(state, figure, EARSHOT)):
        if hider.hidden and not hider.mount:
            found |= yield from try_to_spot(state, figure, hider)
    yield from look_about(state)
    if not found:
        yield Noted("doors", figure.name, f"{figure.name} searches, and finds nothing.", tone="quiet")


def _friends_asleep(state: GridState, figure: Figure) -> list[Figure]:
    return [one for one in sleepers_near(state, figure) if one.side == figure.side]


def _shout(act: Act) -> Procedure[None]:
    yield from reveal(act.state, act.figure)
    yield Noted("unaware", act.figure.name, f"{act.figure.name} raises the alarm.", shout="To arms!")
    for friend in _friends_asleep(act.state, act.figure):
        yield from wake(act.state, friend)


SURROUNDINGS = (
    *only_if(
        lambda state, figure: state.board.doors,
        Action("use-door", _doors, _use_door, with_walk=True),
        Action("break-door", _batterings, _batter),
    ),
    Action(
        "shout",
        lambda view, figure, explain: [(Answer("shout"), None)] if _friends_asleep(view, figure) else [],
        _shout,
        with_walk=True,
    ),
    Action(
        "search",
        lambda view, figure, explain: [(Answer("search"), None)],
        _search,
        with_walk=True,
        concerns=lambda state, figure: state.has_secrets,
    ),
)
