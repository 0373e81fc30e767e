"""Acting and then moving: the move of a figure that declared that it would go on when its deeds were done."""

from game.engine.procedure import Procedure, ask
from game.engine.questions import Answer, Plan, Question
from game.rules.ranks.model.current_numbers import declares_intent
from game.rules.ranks.model.events.rounds import MovedOn
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.intents.action_limits import is_earned
from game.rules.ranks.play.intents.question import MOVE, possible_moves
from game.rules.ranks.play.intents.strike_ranks import ranks_to_move_from, usual_moving_rank
from game.rules.ranks.play.movement.melee import is_pinned
from game.rules.ranks.play.movement.strides import metres_a_rank
from game.rules.ranks.play.steps import note

STAY = Answer("stay")


def is_ready_to_move_on(state: RankState, figure: Figure) -> bool:
    """Say whether the figure declared that it would act and then move, and has done acting with a rank to spare."""
    if not figure.intent.then_moves or not declares_intent(figure) or not 0 < state.rank < state.edition.ranks:
        return False
    return not (figure.path and figure.intent.route) and all(map(is_earned, figure.tasks))


def move_on(state: RankState, figure: Figure) -> Procedure[None]:
    """Ask where the figure goes now that it has acted, and set it off on the next rank. In melee it has to stay."""
    view, sets_off = state.known_to(figure.side), max(state.rank + 1, usual_moving_rank(state, figure))
    metres = metres_a_rank(view, figure, is_casting=False) * ranks_to_move_from(view, figure, sets_off)
    way, plan = possible_moves(view, figure, metres), None
    if is_pinned(view, figure):
        yield note("moving-on", figure, "is in melee, and cannot move on.", "quiet")
    elif way.is_possible():
        answer = yield from ask(Question("onward", figure.side, figure.name, [STAY, MOVE], placing={MOVE: way}))
        plan = way.plan(answer.to, answer.via) if answer.to else None
    if isinstance(plan, Plan) and plan.steps:
        yield note("moving-on", figure, "moves on.", "quiet")
        yield MovedOn(figure.name, plan.steps, sets_off)
    else:
        yield MovedOn(figure.name)
