"""The parts of the `measure` and `odds` commands that all rulesets share. Keys and their order are a public format."""

from collections.abc import Mapping
from typing import Any

from game.board.base import Base
from game.board.scale import Metres
from game.board.sight import in_sight
from game.engine.questions import Refusal, RefusedError
from game.engine.state import Piece, State
from game.rules.common.walking import listed_moves


def figure_report(figure: Piece, reach: int, stops: Mapping[Base, Metres], **numbers: object) -> dict[str, Any]:
    """Return what `measure` prints for one figure: its base and reach, the ruleset's own numbers, and its moves."""
    return {"base": list(figure.base[2:]), "reach": reach, **numbers, "moves": listed_moves(stops, figure.base)}


def pair_report(
    state: State[Any], figure: Piece, other: Piece, *, in_reach: bool, **distances: Metres
) -> dict[str, Any]:
    """Return the first keys that `measure` prints for two figures: distance, reach and sight."""
    return {
        "squares": figure.base.distance(other.base),
        **distances,
        "in_reach": in_reach,
        "sight": in_sight(state.board, figure.base, other.base),
    }


def charge_report(why_not: str) -> dict[str, Any]:
    """Return the value of `measure`'s "charge" key. `why_not` is empty if the charge is allowed."""
    return {"allowed": not why_not, "why": why_not}


def raise_if_refused(refusal: Refusal | None) -> None:
    if refusal:
        raise RefusedError(refusal)
