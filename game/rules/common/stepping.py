"""A move as it happens, on a board that may not be as the mover believed."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.board.base import Base, Square
from game.board.lines import squares_crossed
from game.board.paths import step_among
from game.board.scale import Metres
from game.board.sight import in_sight
from game.engine.events import Applied, Dismounted, GroundFound, Hid, Moved, Noted, TakenOut
from game.engine.procedure import Procedure
from game.engine.state import Piece, State
from game.rules.common.reach import can_touch
from game.rules.common.rerouting import MoveInProgress
from game.rules.common.room import crowd, in_the_way, landing, nearest_room, standing_on


def take_step(state: State[Any], mover: Piece, move: MoveInProgress) -> Procedure[bool]:
    """Take a move's next step if possible, and say whether it was taken. It may end on a friend: see `come_to_rest`."""
    if not (step := move.next_step()):
        return False
    start, others = mover.base, crowd(state, mover, max(step[2:]), flies=move.going.flies)
    metres = step_among(state.board, start, step, others, move.going)
    if metres is None:
        yield from bump(state, mover, step)
    if metres is None or not move.can_afford(metres):
        return False
    yield Moved(mover.name, step)
    move.record_step(start, metres)
    yield from notice_hidden(state, mover)
    return True


def bump(state: State[Any], mover: Piece, step: Base) -> Procedure[bool]:
    """Log that the mover's step is blocked, reveal the ground and any hidden figure there, and say if one hid."""
    hiders = [other for other in standing_on(state, step, mover) if other.hidden]
    for other in hiders:
        yield from reveal(state, other)
    yield from find_ground(state, mover.side, step.squares())
    yield Noted("passing", mover.name, f"{mover.name} finds the way blocked.")
    return bool(hiders)


def find_ground(state: State[Any], side: str, squares: Iterable[Square]) -> Procedure[None]:
    """Mark these squares as explored by the side, so that it does not plan a move through them blindly again."""
    if state.hidden_info and (unexplored := tuple(at for at in squares if not state.has_explored(side, [at]))):
        yield GroundFound(side, unexplored)


def find_what_blocks_sight(state: State[Any], figure: Piece, target: Piece) -> Procedure[bool]:
    """Say whether the target is out of the figure's sight. If that is news to its side, reveal the ground between."""
    if in_sight(state.board, figure.base, target.base):
        return False
    side = figure.side
    if state.sees(side, target.name) and in_sight(state.board_known_to(side), figure.base, target.base):
        yield from find_ground(state, side, squares_crossed(figure.base.corner, target.base.corner))
    return True


def notice_hidden(state: State[Any], mover: Piece) -> Procedure[None]:
    """Reveal the hidden enemies beside a mover, unless it is hiding itself."""
    for enemy in state.enemies_of(mover) if state.hidden_info and not mover.hidden else ():
        if enemy.hidden and can_touch(state, enemy.base, mover.base, 1):
            yield from reveal(state, enemy)


def reveal(state: State[Any], figure: Piece) -> Procedure[None]:
    """Bring a figure out of hiding, with its rider or mount."""
    for one in state.team(figure):
        if one.hidden:
            yield Hid(one.name, False)


def come_to_rest(state: State[Any], mover: Piece, trail: Sequence[Base] = ()) -> Procedure[None]:
    """Move a mover that has stopped on another figure back to the last free place of `trail`, or the nearest."""
    if not mover.out and in_the_way(state, mover, mover.base):
        free = (place for place in reversed(trail) if state.board.fits(place) and not in_the_way(state, mover, place))
        if place := next(free, None) or nearest_room(state, mover, mover.base):
            yield Moved(mover.name, place)


def unseat_rider(state: State[Any], figure: Piece) -> Procedure[None]:
    """Dismount the figure, or its rider if it is a mount. A rider with nowhere at all to land is incapacitated."""
    if figure.mount or figure.rider:
        rider = state.figures[figure.rider or figure.name]
        mount, place = state.carrier(rider), landing(state, rider)
        yield Dismounted(rider.name, place or Base(*mount.base.corner, *rider.own_size))
        if not place and not rider.out and not mount.out:
            yield TakenOut(rider.name, "incapacitated", "mounted")


def movement_rules_applied(state: State[Any], mover: Piece, steps: Sequence[Base], metres: Metres) -> Applied:
    """Return the event that lists which common rules bear on a move that is about to be made."""
    applied = {
        "base-size": mover.base[2:] != (1, 1),
        "terrain": metres > state.board.square * len(steps),
        "corners": len(steps) > max(abs(steps[-1].x - mover.base.x), abs(steps[-1].y - mover.base.y)),
        "passing": any(standing_on(state, step, mover) for step in steps[:-1]),
        "mounted": bool(mover.rider),
    }
    return Applied(mover.name, tuple(rule for rule, applies in applied.items() if applies))
