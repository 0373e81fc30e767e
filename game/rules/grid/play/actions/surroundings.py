"""Doors, searching and shouting."""

from collections.abc import Iterator

from game.engine.events import Noted
from game.engine.fog import door_change
from game.engine.procedure import Procedure
from game.engine.questions import Answer
from game.rules.common.doors import door_offers, find_secret_doors, use_door
from game.rules.common.stepping import reveal
from game.rules.common.waking import earshot_in_squares, unaware_in_earshot
from game.rules.grid.model.events.combat import DoorDamaged
from game.rules.grid.model.light import poor_light_modifiers
from game.rules.grid.model.restrictions import cannot_attack
from game.rules.grid.model.skills import skill, with_modifiers
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.wielding import melee_weapons, wielded_weapon_named
from game.rules.grid.play.actions.action import Action, ActionTaken, Offer, only_if
from game.rules.grid.play.movement.awareness import (
    hear_fight,
    try_to_spot,
    wake,
    wake_on_sight,
    watchers_of,
)
from game.rules.grid.play.movement.engagement import release_broken_engagements
from game.rules.grid.play.steps import passes_test, roll_damage


def _door_offers(view: GridState, figure: Figure, explain: bool) -> Iterator[Offer]:
    return door_offers(view, figure, has_hands=figure.profile.has_hands)


def _perform_use_door(act: ActionTaken) -> Procedure[None]:
    if (yield from use_door(act.state, act.figure, act.answer)):
        for one in act.state.fighters():
            yield from release_broken_engagements(act.state, one)
        yield from wake_on_sight(act.state)


def _break_door_offers(view: GridState, figure: Figure, explain: bool) -> Iterator[Offer]:
    for door in view.board.doors_beside(figure.base):
        if view.board.doors[door] in ("shut", "locked"):
            for arm in melee_weapons(view, figure):
                yield Answer("break-door", using=arm.weapon.name, door=door), cannot_attack(view, figure, own_turn=True)


def door_armour_and_hit_points(state: GridState, door: int) -> tuple[int, int]:
    """Return a door's armour points, and the hit points that it still has."""
    armour, hit_points = state.door_strength[state.board.map.doors[door].kind]
    return armour, hit_points - state.door_damage.get(door, 0)


def _perform_break_door(act: ActionTaken) -> Procedure[None]:
    """Roll a weapon's damage against a door, which cannot be missed."""
    state, figure, door = act.state, act.figure, act.answer.door
    assert door is not None
    yield from reveal(state, figure)
    damage = yield from roll_damage(figure, wielded_weapon_named(state, figure, act.answer.using).weapon)
    armour, left = door_armour_and_hit_points(state, door)
    harm = max(damage - armour, 0)
    yield DoorDamaged(figure.name, door, state.door_damage.get(door, 0) + harm)
    fate = "It gives way." if harm >= left else f"It has {left - harm} HP left."
    yield Noted("doors", figure.name, f"{figure.name} batters the door for {damage}, less {armour} AP. {fate}")
    yield from hear_fight(state, figure)
    if harm >= left:
        yield door_change(state, door, "broken")
        yield from wake_on_sight(state)


def _perform_search(act: ActionTaken) -> Procedure[None]:
    """Roll Perception to find secret doors, and then to spot each hidden enemy that is near and in line of sight."""
    state, figure = act.state, act.figure
    # The roll is made even where there is nothing to find, so that it gives nothing away.
    perception = with_modifiers(skill(state, figure, "perception"), poor_light_modifiers(state, figure, figure.base))
    found = (yield from passes_test(figure, perception, "doors")) and (yield from find_secret_doors(state, figure))
    for hider in list(watchers_of(state, figure, earshot_in_squares(state.board))):
        if hider.hidden and not hider.mount:
            found |= yield from try_to_spot(state, figure, hider)
    yield from wake_on_sight(state)
    if not found:
        yield Noted("doors", figure.name, f"{figure.name} searches, and finds nothing.", tone="quiet")


def _unaware_friends_in_earshot(state: GridState, figure: Figure) -> list[Figure]:
    return [one for one in unaware_in_earshot(state, figure) if one.side == figure.side]


def _perform_shout(act: ActionTaken) -> Procedure[None]:
    """Raise the alarm, which reveals the figure and wakes its unaware friends in earshot."""
    yield from reveal(act.state, act.figure)
    yield Noted("unaware", act.figure.name, f"{act.figure.name} raises the alarm.", shout="To arms!")
    for friend in _unaware_friends_in_earshot(act.state, act.figure):
        yield from wake(act.state, friend)


SURROUNDINGS = (
    *only_if(
        lambda state, figure: state.board.doors,
        Action("use-door", _door_offers, _perform_use_door, with_walk=True),
        Action("break-door", _break_door_offers, _perform_break_door),
    ),
    Action(
        "shout",
        lambda view, figure, explain: [(Answer("shout"), None)] if _unaware_friends_in_earshot(view, figure) else [],
        _perform_shout,
        with_walk=True,
    ),
    Action("search", lambda view, figure, explain: [(Answer("search"), None)], _perform_search, with_walk=True),
)
