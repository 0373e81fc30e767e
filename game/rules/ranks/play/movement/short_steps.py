"""Moves of a metre or so, which add up until they take a figure to the next square."""

from game.board.base import Base, Square
from game.board.scale import Metres, whole_if_possible
from game.board.steps import step_metres
from game.rules.common.room import in_the_way
from game.rules.ranks.model.current_numbers import metres_per_rank, way_of_moving
from game.rules.ranks.model.events.rounds import HalfStepTaken
from game.rules.ranks.model.state import Figure, RankState


def opposite(direction: Square) -> Square:
    return -direction[0], -direction[1]


def metres_off_centre(figure: Figure, direction: Square) -> Metres:
    """Return how far the figure has gone from the middle of its square in a direction. The other way is below zero."""
    return figure.lean_metres * ((figure.lean == direction) - (figure.lean == opposite(direction)))


def placed_off_centre(figure: Figure, direction: Square, metres: Metres, *, forced: bool = False) -> HalfStepTaken:
    """Return the event that leaves the figure so many metres from the middle of its square in a direction."""
    lean = direction if metres > 0 else opposite(direction) if metres else None
    return HalfStepTaken(figure.name, lean, whole_if_possible(abs(metres)), forced)


def stepped_on_the_spot(figure: Figure) -> HalfStepTaken:
    """Return the event for a figure that has moved its feet this round, and is where it was."""
    return HalfStepTaken(figure.name, figure.lean, figure.lean_metres)


def free_place_towards(state: RankState, figure: Figure, direction: Square) -> Base | None:
    """Return the place one square away in a direction if the figure can step there, or else None."""
    mover = state.carrier(figure)
    there = mover.base.shifted(*direction)
    can_step = step_metres(state.board, mover.base, there, way_of_moving(mover))
    return there if can_step and not in_the_way(state, mover, there) else None


def can_move_a_metre(state: RankState, figure: Figure, direction: Square) -> bool:
    """Say whether a figure can move a metre in a direction. Past the middle of its square, the next must be free."""
    if figure.is_prone or not metres_per_rank(state, figure) or direction == (0, 0):
        return False
    return metres_off_centre(figure, direction) <= -1 or bool(free_place_towards(state, figure, direction))
