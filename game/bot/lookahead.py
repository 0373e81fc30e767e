"""The strong player: it plays each promising answer forward before it chooses.

A line of play is followed with quiet dice and the quick player on every side, and each blow along it is counted at
its exact worth. So one line an answer is enough, where rolled dice would need hundreds to tell two answers apart.
Where a whole round is declared before anything happens, the line runs to the end of that round.
"""

from typing import Any

from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.questions import Advice, Answer, Question
from game.engine.ruleset import Ruleset, Scenario
from game.engine.state import State

CANDIDATES = 5
FADE = 0.955  # each position further off counts this much of the one before
DOUBT = 0.3  # an answer that is rated this much below the best is not looked into
WIN = 0.5  # little, since quiet dice decide a fight no more truly than loud ones
TRUST = 0.8  # in the first rating; it grows with the rounds, so that a careful player does not wait for ever
ROUND_POSITIONS = 45  # for one decision, shared among candidates whose lines play a round out
PLAYING_OUT = 2  # the positions that a round's ranks cost as much as


def best(rules: Ruleset, view: State[Any], question: Question) -> Advice:
    return max(rules.tactics.advise(view, question), key=lambda advice: advice.score)


def ranked(rules: Ruleset, view: State[Any], question: Question) -> list[Advice]:
    return sorted(rules.tactics.advise(view, question), key=lambda advice: -advice.score)


def considered(rules: Ruleset, view: State[Any], question: Question) -> list[Advice]:
    """The best answers, best first, after looking ahead where that can be done."""
    advice = ranked(rules, view, question)
    candidates = _varied([one for one in advice if one.score > advice[0].score - DOUBT])
    if not question.at_boundary or len(candidates) < 2:
        return advice
    if ledger := rules.tactics.ledger(view, question.side):
        return (_by_rounds(rules, view, question, candidates) if ledger.weight else []) or advice
    trust = TRUST * (1 + view.round / 6)
    rated = [one._replace(score=trust * one.score + _follow(rules, view, question.side, one)) for one in candidates]
    return sorted(rated, key=lambda one: -one.score)


def _by_rounds(rules: Ruleset, view: State[Any], question: Question, candidates: list[Advice]) -> list[Advice]:
    """As many as there are positions for, and at least two; none if the round is too long to see through."""
    rated: list[Advice] = []
    used = 0
    for one in candidates:
        if len(rated) > 1 and used + used / len(rated) > ROUND_POSITIONS:
            break
        found = _play_round(rules, view, question, one)
        if not found:
            return []
        rated.append(one._replace(score=found[0]))
        used += found[1]
    return sorted(rated, key=lambda one: -one.score)


def _play_round(rules: Ruleset, view: State[Any], asked: Question, first: Advice) -> tuple[float, int] | None:
    """The score with what the round brings in place of the expected gain, and the positions that it took."""
    line, ledger = Battle(Scenario("", "", rules, view, {}), seed=None), rules.tactics.ledger(view, asked.side)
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
        answer = best(rules, line.view(question.side), question).answer
    return None


def _varied(advice: list[Advice]) -> list[Advice]:
    """The best of each kind before the second best of any."""
    kinds: dict[tuple[str, str | None], list[Advice]] = {}
    for one in advice:
        kinds.setdefault((one.answer.verb, one.answer.target), []).append(one)
    return [group[rank] for rank in range(2) for group in kinds.values() if rank < len(group)][:CANDIDATES]


def _follow(rules: Ruleset, view: State[Any], side: str, first: Advice) -> float:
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
        reply = best(rules, line.view(line.question.side), line.question)
        total += weight * reply.gain * (1 if line.question.side == side else -1)
        answer = reply.answer
    return total
