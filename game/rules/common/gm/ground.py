"""The ruling that reveals ground to a side under fog of war, or hides it again."""

from typing import Any

from game.board.base import Base
from game.board.bits import Bits, all_squares, bits_of_base
from game.board.rooms import as_rectangles, room_around
from game.engine.events import GroundKnowledgeSet
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import A_RECTANGLE, A_ROOM, THE_WHOLE_MAP, Ruling, RulingField, RulingKind
from game.engine.state import State
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.gm.sides import HIDE, REVEAL, announce_to, chosen_sides, side_field


def _ground_fields(state: State[Any], draft: Ruling) -> list[RulingField]:
    """Ask whether to reveal or to hide, for which side, and which ground."""
    middle = state.board.width // 2, state.board.height // 2
    fields = [
        RulingField("option", "Change", (REVEAL, HIDE)),
        side_field(state),
        RulingField("choice", "Ground", (A_ROOM, A_RECTANGLE, THE_WHOLE_MAP)),
    ]
    if draft.choice == A_ROOM:
        fields.append(RulingField("at", "A square in the room", default=middle))
    elif draft.choice == A_RECTANGLE:
        fields.append(RulingField("area", "Rectangle", default=Base(*middle)))
    return fields


def _chosen_squares(state: State[Any], ruling: Ruling) -> Bits:
    """Return the squares of the room, the rectangle or the whole map that the ruling names."""
    if ruling.choice == A_ROOM and ruling.at:
        return room_around(state.board, ruling.at)
    if ruling.choice == A_RECTANGLE and ruling.area:
        part = state.board.clipped(Base(*ruling.area))
        return bits_of_base(state.board, part) if min(part.width, part.height) > 0 else 0
    return all_squares(state.board)


def _changed_squares(state: State[Any], ruling: Ruling, side: str) -> Bits:
    """Return the squares that a side would learn or forget. It keeps those in sight, and its zone while it deploys."""
    ground, chosen, zone = state.exploration(side), _chosen_squares(state, ruling), state.terms.sides[side].deploy
    assert ground
    if ruling.option == REVEAL:
        return chosen & ~ground.explored
    if zone and any(state.figures[name].side == side for name in state.to_deploy):
        chosen &= ~bits_of_base(state.board, state.board.clipped(zone))
    return chosen & ground.explored & ~ground.in_view


def _why_not_change_ground(state: State[Any], ruling: Ruling) -> Refusal | None:
    if not state.terms.fog:
        return Refusal("", "This battle has no fog of war, so every side always knows the whole map.")
    if not _chosen_squares(state, ruling):
        return Refusal("", "Pick a square of floor." if ruling.choice == A_ROOM else "That rectangle is off the map.")
    if any(_changed_squares(state, ruling, side) for side in chosen_sides(state, ruling)):
        return None
    if ruling.option == REVEAL:
        return Refusal("", "All of that ground is known already.")
    return Refusal("", "There is nothing to hide there: that ground is either unknown or in sight.")


def _change_ground(state: State[Any], ruling: Ruling) -> Procedure[None]:
    """Reveal or hide the ground. Each side is told only of its own change."""
    for side in chosen_sides(state, ruling):
        if squares := _changed_squares(state, ruling, side):
            yield GroundKnowledgeSet(side, as_rectangles(state.board, squares), ruling.option == REVEAL)
            change = "revealed to" if ruling.option == REVEAL else "hidden from"
            yield announce_to(state, [side], f"some ground is {change} {side}.")


_HINT = "Revealed ground shows without the figures on it. Ground that a side can see now cannot be hidden from it."
GROUND = RulingHandler(
    RulingKind("ground", "Hide or reveal ground", _HINT, "Map"),
    "knowledge",
    _ground_fields,
    _change_ground,
    _why_not_change_ground,
)
