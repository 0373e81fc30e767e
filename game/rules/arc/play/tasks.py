"""Actions that are no attack. They leave a figure undefended, and are done after the blows."""

from collections.abc import Iterator

from game.engine.events import Dismounted, Mounted, Noted
from game.engine.fog import door_change
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Refusal
from game.rules.arc.model.events import GearChanged
from game.rules.arc.model.state import ArcState, Figure
from game.rules.arc.play import arms, awareness
from game.rules.arc.play.checks import roll_check, score, threshold
from game.rules.common.doors import door_offers, use_door
from game.rules.common.leaving import LEAVE, leave, may_leave
from game.rules.common.mounts import can_carry
from game.rules.common.room import room_beside
from game.rules.common.stepping import reveal

Offers = Iterator[tuple[Answer, Refusal | None]]

STOW, ALARM, DISMOUNT = Answer("stow"), Answer("alarm"), Answer("dismount")
TASKS = ("ready", "stow", "alarm", "mount", "dismount", "use-door", "force-door", "leave")


def offers(state: ArcState, figure: Figure) -> Offers:
    """Yield the actions besides attacks that a figure may declare, each with its refusal if it has one."""
    if _unaware_friends_in_earshot(state, figure):
        yield ALARM, None
    if figure.holder:  # all the rest need arms or legs
        return
    for name in dict.fromkeys(figure.spare):
        if name not in figure.held and not state.weapons[name].is_shield:
            yield Answer("ready", using=name), None
    if figure.held and figure.sheet.skills["wrestle"]:
        yield STOW, None
    if figure.mount:
        has_room = room_beside(state, figure, state.carrier(figure))
        yield DISMOUNT, None if has_room else Refusal("riding", "There is no room to get down.")
    elif figure.has_hands and "prone" not in figure.conditions:
        for other in state.near(figure.base, 1):
            if other.side == figure.side and _can_carry(other, figure) and arms.can_touch(state, figure, other.base):
                yield Answer("mount", other.name), None
    yield from door_offers(state, figure, has_hands=figure.has_hands)
    for door in state.board.doors_beside(figure.base):
        if state.board.doors[door] == "locked":
            yield Answer("force-door", door=door), None
    if may_leave(state, figure):
        yield LEAVE, None


def perform(state: ArcState, figure: Figure, task: Answer) -> Procedure[None]:
    """Carry out a declared action that is no attack, if it is still possible."""
    if (task, None) not in offers(state, figure) and task != ALARM:
        yield Noted("the-turn", figure.name, f"{figure.name} can no longer do what it meant to.", tone="quiet")
    elif task.verb in ("ready", "stow"):
        yield GearChanged(figure.name, *arms.gear_after_readying(state, figure, task.using), "gear")
    elif task == ALARM:
        yield Noted("alarm", figure.name, f"{figure.name} raises the alarm.", shout="To arms!")
        for friend in _unaware_friends_in_earshot(state, figure):
            yield from awareness.alert(friend, "alarm")
    elif task == DISMOUNT:
        yield Dismounted(figure.name, room_beside(state, figure, state.carrier(figure))[0])
    elif task.verb == "mount":
        yield Mounted(figure.name, task.target or "")
        yield from reveal(state, figure)
    elif task == LEAVE:
        yield from leave(state, figure)
    elif task.verb == "force-door" and task.door is not None:
        if (yield from roll_check(figure, score(state, figure, "brawl"), threshold(state, "force"), "doors")) > 0:
            yield door_change(state, task.door, "broken")
        yield from awareness.make_noise(state, figure)
    else:
        yield from use_door(state, figure, task)


def _unaware_friends_in_earshot(state: ArcState, figure: Figure) -> list[Figure]:
    return [one for one in awareness.unaware_within_earshot(state, figure) if one.side == figure.side]


def _can_carry(mount: Figure, rider: Figure) -> bool:
    """Say whether `mount` is a free, standing animal trained to be ridden, and big enough for the rider."""
    is_free = not (mount.out or mount.rider or mount.holder or mount.is_helpless or "prone" in mount.conditions)
    is_broken_in = not mount.sheet.traits.isdisjoint(("mount", "war mount"))
    return is_free and is_broken_in and can_carry(mount, rider, lambda one: one.sheet.size)
