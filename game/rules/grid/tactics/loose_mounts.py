"""What the computer does with a mount that has no rider and is not trained for war."""

from game.engine.questions import Advice, Question
from game.rules.grid.model.state import GridState
from game.rules.grid.play.actions.fighting import blow_of
from game.rules.grid.play.movement.moves import GridMoves
from game.rules.grid.tactics.blows import rate_blow


def loose_mount_advice(view: GridState, question: Question) -> list[Advice]:
    """Rate a loose mount's actions: it gets up, bolts from a fight if it is hurt, and otherwise kicks back or waits."""
    mount, found = view.figures[question.figure], []
    foes = [view.figures[name] for name in mount.engaged if name in view.figures]
    is_hurt = mount.hit_points != mount.profile.hit_points
    for answer in question.answers:
        moves = question.placing.get(answer)
        if answer.verb == "stand-up":
            found.append(Advice(answer, 2, f"{mount.name} scrambles to its feet."))
        elif answer.verb == "attack" and not answer.choice:
            found.append(rate_blow(view, answer, blow_of(view, mount, answer)))
        elif answer.verb == "change-range" and isinstance(moves, GridMoves) and foes and is_hurt:
            gaps = {stop: min(stop.distance(foe.base) for foe in foes) for stop in moves.stops}
            furthest = max(gaps, key=gaps.__getitem__)
            if gaps[furthest] > 1:
                found.append(Advice(answer.moving(furthest), 1, f"{mount.name} is hurt, and bolts."))
        elif answer.verb in ("hold", "done"):
            found.append(Advice(answer, 0, f"{mount.name} waits for its rider."))
    return found
