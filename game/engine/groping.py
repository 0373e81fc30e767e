"""A move towards ground that the side has never seen.

It is spent whether or not there is a way, and cannot be undone, or trying squares would map that ground for nothing.
"""

import math

from game.board.base import METRES_PER_SQUARE, Base
from game.engine.questions import Answer, Moves, Question, Refusal, RefusedError


def too_far(moves: Moves, to: Base) -> Refusal | None:
    """It goes by distance alone: the way there, or the lack of one, would give away unseen walls."""
    start = moves.start
    stride = max(1, abs(start.width - start.height))  # a long base gains ground as it turns
    if start.distance(to) > max(moves.gaits.values(), default=0) // METRES_PER_SQUARE * stride:
        return Refusal("", "That is too far for this move.")
    return None


def as_near_as_it_can(question: Question, answer: Answer) -> Answer:
    """The move if there is a way, or else the same move to the nearest stop. Raises RefusedError if there is none."""
    moves = question.placing[answer.unplaced]
    assert isinstance(moves, Moves) and answer.to
    if refusal := too_far(moves, answer.to):
        raise RefusedError(refusal)
    if not question.refusal(answer):
        return answer
    goal, costs = answer.to.centre, moves.stops_after(answer.via)
    stops = [stop for stop in costs if stop not in (moves.start, *answer.via[-1:])]
    if not stops:
        raise RefusedError(Refusal("", f"{question.figure} can go no further in this move."))
    return answer.moving(min(stops, key=lambda stop: (math.dist(stop.centre, goal), costs[stop])), answer.via)
