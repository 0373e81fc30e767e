"""The strong player, which plays each promising answer forward before it chooses.

Such a rollout uses fixed dice and the quick player on every side, and counts each blow at its exact worth. So one
rollout an answer is enough, where rolled dice would need hundreds to tell two answers apart. Where a whole round is
declared before anything happens, the rollout runs to the end of that round.
"""

from typing import Any

from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.questions import Advice, Answer, Question
from game.engine.ruleset import Ruleset, Scenario
from game.engine.state import SOMEONE, State

CANDIDATES = 5
FADE = 0.955  # the weight of each position of a rollout, as a share of the one before
DOUBT = 0.3  # an answer that is rated this much below the best is not looked into
WIN = 0.5  # the bonus for winning a rollout; small, because rollout dice are fixed
TRUST = 0.8  # the weight of the first rating; it grows with the rounds, so that a careful player does not wait for ever
ROUND_POSITIONS = 45  # for one decision, shared among candidates whose lines play a round out
PLAYING_OUT = 2  # what playing a round's ranks costs, counted in positions


def best_advice(rules: Ruleset, view: State[Any], question: Question) -> Advice:
    """Return the answer that the ruleset rates highest, with its rating, without looking ahead."""
    return max(rules.tactics.advise(view, question), key=lambda advice: advice.score)


def ranked_advice(rules: Ruleset, view: State[Any], question: Question) -> list[Advice]:
    """Return the ruleset's rated answers, best first, without looking ahead."""
    return sorted(rules.tactics.advise(view, question), key=lambda advice: -advice.score)


def advice_after_rollouts(rules: Ruleset, view: State[Any], question: Question) -> list[Advice]:
    """Return rated answers, best first: the top few rescored by rollouts if possible, or else all as first rated."""
    advice = ranked_advice(rules, view, question)
    candidates = _varied_candidates([one for one in advice if one.score > advice[0].score - DOUBT])
    if not question.at_boundary or len(candidates) < 2:
        return advice
    try:
        return _rate_by_rollouts(rules, view, question, candidates) or advice
    except KeyError as error:
        if error.args != (SOMEONE,):
            raise
        return advice  # a figure in sight is engaged with, or acts on, one out of sight, so play cannot go on


def _rate_by_rollouts(rules: Ruleset, view: State[Any], question: Question, candidates: list[Advice]) -> list[Advice]:
    """Return the candidates rescored by playing each one forward, best first, or [] if rollouts would not help."""
    if ledger := rules.tactics.round_evaluator(view, question.side):
        return _rate_by_round_rollouts(rules, view, question, candidates) if ledger.weight else []
    trust = TRUST * (1 + view.round / 6)
    rated = [
        one._replace(score=trust * one.score + _roll_out_answer(rules, view, question.side, one)) for one in candidates
    ]
    return sorted(rated, key=lambda one: -one.score)


def _rate_by_round_rollouts(
    rules: Ruleset, view: State[Any], question: Question, candidates: list[Advice]
) -> list[Advice]:
    """Rescore two or more candidates, as the budget allows, by playing out the round; return [] if it is too long."""
    rated: list[Advice] = []
    used = 0
    for one in candidates:
        if len(rated) > 1 and used + used / len(rated) > ROUND_POSITIONS:
            break
        found = _roll_out_round(rules, view, question, one)
        if not found:
            return []
        rated.append(one._replace(score=found[0]))
        used += found[1]
    return sorted(rated, key=lambda one: -one.score)


def _roll_out_round(rules: Ruleset, view: State[Any], asked: Question, first: Advice) -> tuple[float, int] | None:
    """Play out the round after the answer `first`; return its new score and the work done, or None if too long."""
    line, ledger = Battle(Scenario("", "", rules, view, {}), seed=None), rules.tactics.round_evaluator(view, asked.side)
    assert ledger
    answer, rolls = first.answer, 0
    for used in range(1, ROUND_POSITIONS * 2 // 3):
        line.answer(answer)
        while isinstance(line.question, Roll):
            ledger.count(line.state, line.question, line.history)
            line.answer(rules.tactics.rollout_roll(line.question, rolls))
            rolls += 1
        question = line.question
        if question is None or line.state.round > view.round:
            return first.score + ledger.weight * (ledger.balance - first.gain), used + PLAYING_OUT
        answer = best_advice(rules, line.view(question.side), question).answer
    return None


def _varied_candidates(advice: list[Advice]) -> list[Advice]:
    """Choose a few answers to roll out: the best for each verb and target, and then the second best for each."""
    kinds: dict[tuple[str, str | None], list[Advice]] = {}
    for one in advice:
        kinds.setdefault((one.answer.verb, one.answer.target), []).append(one)
    return [group[rank] for rank in range(2) for group in kinds.values() if rank < len(group)][:CANDIDATES]


def _roll_out_answer(rules: Ruleset, view: State[Any], side: str, first: Advice) -> float:
    """Play a fixed number of decisions on from the answer `first`, and return the side's discounted net gain."""
    line = Battle(Scenario("", "", rules, view, {}), seed=None)
    total, weight, rolls = first.gain, 1.0, 0
    answer: Answer = first.answer
    for _ in range(rules.tactics.foresight):
        line.answer(answer)
        while isinstance(line.question, Roll):
            line.answer(rules.tactics.rollout_roll(line.question, rolls))
            rolls += 1
        weight *= FADE
        if line.question is None:
            winner = line.outcome and line.outcome.winner
            return total + weight * WIN * (0 if not winner else 1 if winner == side else -1)
        reply = best_advice(rules, line.view(line.question.side), line.question)
        total += weight * reply.gain * (1 if line.question.side == side else -1)
        answer = reply.answer
    return total
