"""Who goes first when the rules rank two figures equally. It is rolled, so the scenario file's order never decides."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from game.engine.dice import Roll
from game.engine.events import TieRolled
from game.engine.procedure import Procedure
from game.engine.state import F, Piece, State, by_precedence

MOST_TIE_ROLLS = 4  # for one figure. Without a limit, a look-ahead's fixed dice would tie for ever


def roll_for_ties(figures: Iterable[Piece]) -> Procedure[None]:
    """Roll D100 for each figure that has no roll for ties yet, and again for those whose rolls are equal."""
    # In order of name, so that a seed gives each figure the same roll wherever the file lists it.
    rolling = sorted((figure for figure in figures if not figure.rider), key=lambda figure: figure.name)
    while True:
        counts = Counter(figure.precedence for figure in rolling)
        tied = [one for one in rolling if not one.precedence or counts[one.precedence] > 1]
        tied = [one for one in tied if len(one.precedence) < MOST_TIE_ROLLS]
        if not tied:
            return
        for figure in tied:
            yield TieRolled(figure.name, (yield Roll("tie", figure.name, 100)))


def in_tie_order(state: State[Any], figures: Iterable[F]) -> list[F]:
    """Sort figures by their rolls for ties: the highest first in odd rounds, and last in even ones."""
    ordered = by_precedence(figures)
    return ordered[::-1] if state.round and state.round % 2 == 0 else ordered
