"""Stopping the count at a player's call, so that actions can be changed at any rank with no question at every rank."""

from collections.abc import Sequence
from dataclasses import replace

from game.engine.procedure import Procedure, choose
from game.engine.questions import Answer, Question
from game.rules.ranks.model.current_numbers import declares_intent
from game.rules.ranks.model.events.rounds import ActionChangeOffered, StopAsked
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.intents.question import CARRY_ON

PAUSE, CALLED = "pause", "called"  # why a side is asked: the option `every_rank`, or its own call
STOP_AFTER, NO_STOP_AFTER, ONE_MORE_RANK = "stop-after", "no-stop-after", Answer("one-more-rank")


def stop_answers(state: RankState, side: str) -> list[Answer]:
    """Return an answer for each rank still to end, which asks for a stop after it or takes the side's call back."""
    first = max(state.rank + state.is_rank_over, 1) if state.rank else 1
    return [
        Answer(NO_STOP_AFTER if (side, rank) in state.stops else STOP_AFTER, choice=str(rank))
        for rank in range(first, state.edition.ranks)
    ]


def with_calls_to_stop(state: RankState, procedure: Procedure[None]) -> Procedure[None]:
    """Run a procedure, and let any of its questions be answered first with a call to stop the count.

    The question is then put again. If it was the procedure's first step, that is done by starting afresh.
    """
    reply, has_begun = None, False
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration:
            return
        if not isinstance(step, Question):
            reply, has_begun = (yield step), True
            continue
        while (reply := (yield _with_stop_answers(state, step))).verb in (STOP_AFTER, NO_STOP_AFTER):
            yield StopAsked(step.side, int(reply.choice), reply.verb == STOP_AFTER)
            if not has_begun:
                return
        has_begun = True


def _with_stop_answers(state: RankState, question: Question) -> Question:
    """Return the question with the calls to stop among its asides, which no default or computer player takes."""

    def asides() -> Sequence[Answer]:
        return (*question.asides(), *stop_answers(state, question.side))

    return replace(question, asides=asides)


def ask_who_changes_action(state: RankState, figure: Figure, why: str) -> Procedure[None]:
    """Ask a side whether to change the action of any figure that has not yet been asked on this rank."""
    paused = (state.figures[name] for name, its in state.to_reconsider if its == why)
    names = [one.name for one in paused if one.side == figure.side and declares_intent(one)]
    can_stop_again = why == CALLED and not state.options.every_rank and state.rank + 1 < state.edition.ranks
    answers = [CARRY_ON, *[ONE_MORE_RANK] * can_stop_again, *(Answer("reconsider", name) for name in names)]
    answer = yield from choose(why, figure, answers)
    if answer.target:
        yield ActionChangeOffered(answer.target, "asked", is_first=True)
        return
    if answer == ONE_MORE_RANK:
        yield StopAsked(figure.side, state.rank + 1)
    for name in names:
        yield ActionChangeOffered(name)
