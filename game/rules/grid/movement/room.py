"""Where a figure may stand and pass, among the others."""

from itertools import islice

from game.board.base import Base
from game.board.paths import Crowd, spreading
from game.board.steps import FLYING, ON_FOOT, Going, steps_from
from game.rules.grid.model.able import can_trample, is_engaged
from game.rules.grid.model.sheet import can_fly
from game.rules.grid.model.state import Figure, GridState

TINY_TO_A_SQUARE = 4
SCRAMBLING = Going(climbs=True, swims=True)
_SWIMMING = Going(swims=True)


def going(mover: Figure) -> Going:
    return FLYING if can_fly(mover) else on_the_ground(mover)


def on_the_ground(mover: Figure) -> Going:
    return _SWIMMING if "swimmer" in mover.profile.traits else ON_FOOT


def crowd(state: GridState, mover: Figure, within: int, *, flies: bool = False, tramples: bool = False) -> Crowd:
    """The figures within so many squares, as the mover meets them."""
    blocking: list[Base] = []
    taken: list[Base] = []
    rough: list[Base] = []
    sharing: list[Base] = []
    for other in state.near(mover.base, within):
        if other is mover or other.mount:
            continue
        if other.out:
            rough.append(other.base)
        elif shares_squares(mover, other):
            sharing.append(other.base)
        elif other.side == mover.side:
            (blocking if is_engaged(state, other) and not flies else taken).append(other.base)
        else:
            (taken if flies or (tramples and can_trample(state, mover, other)) else blocking).append(other.base)
    taken += [base for base in sharing if sharing.count(base) >= TINY_TO_A_SQUARE]
    return Crowd(blocking, taken, rough)


def shares_squares(one: Figure, other: Figure) -> bool:
    return one.profile.is_tiny and other.profile.is_tiny and one.side == other.side


def standing_on(state: GridState, place: Base, besides: Figure) -> list[Figure]:
    """Riders and the fallen aside."""
    return [other for other in state.near(place, 0) if other is not besides and not other.out and not other.mount]


def in_the_way(state: GridState, figure: Figure, place: Base) -> Figure | None:
    """Whoever keeps the figure from ending there."""
    others = standing_on(state, place, figure)
    if len(others) < TINY_TO_A_SQUARE:
        others = [other for other in others if not shares_squares(figure, other)]
    return others[0] if others else None


def nearest_room(state: GridState, figure: Figure, near: Base) -> Base | None:
    return next((place for place in spreading(state.board, near) if not in_the_way(state, figure, place)), None)


def room_beside(state: GridState, rider: Figure, mount: Figure) -> list[Base]:
    """Where a rider could be set down."""
    size = rider.profile.size
    start = Base(mount.base.x, mount.base.y, *size)
    near = islice(
        spreading(state.board, start), mount.base.grown(max(size)).width * mount.base.grown(max(size)).height * 3
    )
    return [place for place in near if place.distance(mount.base) == 1 and not in_the_way(state, rider, place)]


def has_room(state: GridState, figure: Figure) -> bool:
    """Somewhere to go, one step away."""
    mover = state.carrier(figure)
    others = crowd(state, mover, max(mover.base[2:]))
    steps = steps_from(state.board, mover.base, SCRAMBLING)
    return any(map(others.allows_stop, steps))
