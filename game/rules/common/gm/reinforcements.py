"""The ruling that brings on, delays or cancels the figures that are waiting to arrive."""

from collections import defaultdict
from typing import Any

from game.board.base import Base
from game.engine.events import ArrivalChanged, Arrived
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import CANCELLED, NOT_ARRIVED, Piece, State
from game.rules.common.gm.board import Hook, why_not_stand_at
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.room import nearest_room

NOW, LATER, CANCEL = "bring on now", "set the round", "cancel"


def changing_reinforcements(prepare: Hook) -> RulingHandler:
    """Return the ruling on reinforcements. `prepare` readies a figure that has come on in the middle of a round."""

    def change_reinforcements(state: State[Any], ruling: Ruling) -> Procedure[None]:
        for figure, place in _chosen_with_places(state, ruling):
            if ruling.option == CANCEL:
                yield ArrivalChanged(figure.name, None, place)
                yield announce(f"{figure.name} will not arrive.", figure.name)
            elif ruling.option == LATER:
                yield ArrivalChanged(figure.name, ruling.amount, place)
                yield announce(f"{figure.name} will arrive in round {ruling.amount}.", figure.name)
            else:
                # One that finds no room goes on waiting, and tries again as each round begins.
                yield ArrivalChanged(figure.name, max(state.round, 1), place)
                if room := nearest_room(state, state.carrier(figure), place):
                    yield Arrived(state.carrier(figure).name, room, "reinforcements")
                    for one in state.team(figure):
                        yield from prepare(state, one)
                yield announce(f"{figure.name} {'is brought on' if room else 'waits for room'}.", figure.name)

    hint = "If the square is taken, they take the nearest free ones. Cancelled figures can still be brought on."
    kind = RulingKind("reinforcements", "Reinforcements", hint, "Figures")
    return RulingHandler(kind, "board", _reinforcement_fields, change_reinforcements, _why_not_arrive)


def _reinforcements_by_label(state: State[Any]) -> dict[str, list[Piece]]:
    """Return what the GM can choose: each side's figures that are due together, and then each one by its name."""
    figures = [one for one in state.figures.values() if one.out in NOT_ARRIVED and not one.rider]
    groups = defaultdict(list)
    for one in figures:
        groups[f"All of {one.side}, {CANCELLED if one.out == CANCELLED else f'round {one.arrives}'}"].append(one)
    return {label: group for label, group in groups.items() if len(group) > 1} | {one.name: [one] for one in figures}


def _reinforcement_fields(state: State[Any], draft: Ruling) -> list[RulingField]:
    """Ask for a reinforcement and what becomes of it, and then for its round and its square as they are needed."""
    choices = _reinforcements_by_label(state)
    fields = [RulingField("choice", "Reinforcement", list(choices))]
    if draft.choice not in choices:
        return fields
    first, next_round, last_round = choices[draft.choice][0], state.round + 1, state.terms.round_limit
    changes = [NOW, *[LATER] * (next_round <= last_round), *[CANCEL] * (first.out != CANCELLED)]
    fields.append(RulingField("option", "Change", changes))
    if draft.option == LATER:
        due = min(max(first.arrives, next_round), last_round)
        fields.append(RulingField("amount", "Round", (), due, next_round, last_round))
    if draft.option != CANCEL:
        fields.append(RulingField("at", "Square", default=first.base.corner, is_optional=True))
    return fields


def _chosen_with_places(state: State[Any], ruling: Ruling) -> list[tuple[Piece, Base]]:
    """Return the ruling's figures, each with where it is to arrive. They keep their places unless another is named."""
    figures = _reinforcements_by_label(state)[ruling.choice or ""]
    if ruling.at is None or ruling.at == figures[0].base.corner or ruling.option == CANCEL:
        return [(one, one.base) for one in figures]
    return [(one, Base(*ruling.at, one.base.width, one.base.height)) for one in figures]


def _why_not_arrive(state: State[Any], ruling: Ruling) -> Refusal | None:
    refusals = (why_not_stand_at(state, figure, place) for figure, place in _chosen_with_places(state, ruling))
    return None if ruling.option == CANCEL else next(filter(None, refusals), None)
