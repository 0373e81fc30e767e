"""The blow that an answer to someone else's move would be."""

from typing import Any

from game.engine.questions import Answer, Question
from game.rules.grid.model.state import GridState
from game.rules.grid.play.combat.blow import NO_DEFENCE, Blow, Defence
from game.rules.grid.play.combat.parry_and_evade import IncomingAttack
from game.rules.grid.play.movement import change_range
from game.rules.grid.play.movement.journey import blow_at_mover


def out_of_turn_blow(view: GridState, question: Question, answer: Answer) -> tuple[Blow, Defence | None]:
    """Return the blow that an answer strikes at a moving enemy, and its defence if the enemy gets no choice of one."""
    striker, context = view.figures[question.figure], question.context
    if question.topic == "oppose-change-range":
        return change_range.parting_blow(view, striker, answer)
    journey: Any = context.journey if isinstance(context, IncomingAttack) else context
    blow = blow_at_mover(view, striker, answer, journey, question.topic)
    return blow, NO_DEFENCE if question.topic == "receive-charge" else None
