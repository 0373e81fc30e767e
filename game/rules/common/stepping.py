"""A move as it happens, on a board that may not be as the mover believed."""

from collections.abc import Sequence
from typing import Any

from game.board.base import Base
from game.board.map import OPEN
from game.board.paths import step_among
from game.board.steps import ON_FOOT, Going
from game.engine.events import Applied, Dismounted, Hid, Moved, Noted, TakenOut
from game.engine.procedure import Procedure
from game.engine.state import Piece, State
from game.rules.common.reach import can_touch
from game.rules.common.room import crowd, in_the_way, landing, nearest_room, standing_on


def take_step(state: State[Any], mover: Piece, step: Base, going: Going = ON_FOOT) -> Procedure[int | None]:
    """The metres that it took, or None if the way is blocked. It may end on a friend: see `come_to_rest`."""
    metres = step_among(state.board, mover.base, step, crowd(state, mover, max(step[2:]), flies=going.flies), going)
    if metres is None:
        yield from bump(state, mover, step)
        return None
    yield Moved(mover.name, step)
    yield from notice_hidden(state, mover)
    return metres


def bump(state: State[Any], mover: Piece, step: Base) -> Procedure[bool]:
    """The step cannot be taken. Says whether it was because someone was hiding there."""
    lurkers = [other for other in standing_on(state, step, mover) if other.hidden]
    for other in lurkers:
        yield from reveal(state, other)
    yield Noted("passing", mover.name, f"{mover.name} finds the way blocked.")
    return bool(lurkers)


def notice_hidden(state: State[Any], mover: Piece) -> Procedure[None]:
    """A figure in the open finds the hidden enemies beside it."""
    for enemy in state.enemies_of(mover) if state.hidden_info and not mover.hidden else ():
        if enemy.hidden and can_touch(state, enemy.base, mover.base, 1):
            yield from reveal(state, enemy)


def reveal(state: State[Any], figure: Piece) -> Procedure[None]:
    for one in state.team(figure):
        if one.hidden:
            yield Hid(one.name, False)


def come_to_rest(state: State[Any], mover: Piece, trail: Sequence[Base] = ()) -> Procedure[None]:
    """A move stopped on an occupied square ends on its last free one."""
    if not mover.out and in_the_way(state, mover, mover.base):
        free = (place for place in reversed(trail) if state.board.fits(place) and not in_the_way(state, mover, place))
        if place := next(free, None) or nearest_room(state, mover, mover.base):
            yield Moved(mover.name, place)


def part_company(state: State[Any], figure: Piece) -> Procedure[None]:
    """If it rides or is ridden, the rider is set down. With nowhere at all to land, the rider is crushed."""
    if figure.mount or figure.rider:
        rider = state.figures[figure.rider or figure.name]
        mount, place = state.carrier(rider), landing(state, rider)
        yield Dismounted(rider.name, place or Base(*mount.base.corner, *rider.own_size))
        if not place and not rider.out and not mount.out:
            yield TakenOut(rider.name, "incapacitated", "mounted")


def rules_of_the_way(state: State[Any], mover: Piece, steps: Sequence[Base], metres: int) -> Applied:
    """The common rules that shape a move, which is about to be made."""
    applied = {
        "base-size": mover.base[2:] != (1, 1),
        "terrain": metres > OPEN * len(steps),
        "corners": len(steps) > max(abs(steps[-1].x - mover.base.x), abs(steps[-1].y - mover.base.y)),
        "passing": any(standing_on(state, step, mover) for step in steps[:-1]),
        "mounted": bool(mover.rider),
    }
    return Applied(mover.name, tuple(rule for rule, applies in applied.items() if applies))
