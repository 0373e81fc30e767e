"""Rulings on doors: opening, shutting and locking one, and making one secret or known."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from game.board.base import Base
from game.board.board import is_passable
from game.board.map import DoorState
from game.engine.events import DoorSecrecySet
from game.engine.fog import door_change, doors_secret_from
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import State
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.gm.sides import HIDE, REVEAL, announce_to, chosen_sides, side_field

_DOOR_STATES: dict[str, DoorState] = {"open": "open", "shut": "shut", "locked": "locked"}


def _doors_by_label(state: State[Any]) -> dict[str, int]:
    """Return each door's number, by the words with which the GM chooses it."""
    squares = (next(iter(door.wall.sides())) for door in state.board.map.doors)
    return {f"Door {number + 1}, by {x},{y}": number for number, (x, y) in enumerate(squares)}


def _door_field(state: State[Any], draft: Ruling, likely: Collection[int] = ()) -> RulingField:
    """Ask for a door. Of the `likely` ones, or else of all, the nearest to the draft's square is suggested."""
    doors, near = _doors_by_label(state), Base(*draft.at or (0, 0))

    def distance_to_door(label: str) -> int:
        return min(near.distance(Base(*at)) for at in state.board.map.doors[doors[label]].wall.sides())

    suggested = (label for label, number in doors.items() if number in likely or not likely)
    return RulingField("choice", "Door", list(doors), min(suggested, key=distance_to_door, default=None))


def _door_fields(state: State[Any], draft: Ruling) -> list[RulingField]:
    """Ask for a door and its new state."""
    doors, which = _doors_by_label(state), _door_field(state, draft)
    if draft.choice not in doors:
        return [which]
    now = state.board.doors[doors[draft.choice]]
    return [which, RulingField("option", f"Now {now}; make it", [name for name in _DOOR_STATES if name != now])]


def _why_not_shut_door(state: State[Any], ruling: Ruling) -> Refusal | None:
    board = state.board.with_door(_doors_by_label(state)[ruling.choice or ""], _DOOR_STATES[ruling.option or ""])
    for figure in state.figures.values():
        if figure.on_board and not board.fits(figure.base):
            return Refusal("doors", f"{figure.name} is in the doorway.", figure=figure.name)
    return None


def _set_door(state: State[Any], ruling: Ruling) -> Procedure[None]:
    """Open, shut or lock the door that the ruling names. Only the sides that notice the change are told."""
    change = door_change(state, _doors_by_label(state)[ruling.choice or ""], _DOOR_STATES[ruling.option or ""])
    yield change
    yield replace(announce(f"a door is now {ruling.option}."), unnoticed_by=change.unnoticed_by)


def _secret_door_fields(state: State[Any], draft: Ruling) -> list[RulingField]:
    """Ask for a door, whether to reveal or to hide it, and for which side. A secret door is suggested."""
    doors, secret = _doors_by_label(state), doors_secret_from(state, *state.terms.sides)
    which = _door_field(state, draft, secret)
    if draft.choice not in doors:
        return [which]
    change = RulingField("option", "Change", (REVEAL, HIDE), REVEAL if doors[draft.choice] in secret else HIDE)
    return [which, change, side_field(state)]


def _secrecy_changes(state: State[Any], ruling: Ruling) -> list[DoorSecrecySet]:
    """Return an event for each of the ruling's sides whose knowledge of the door it would change."""
    door, hides = _doors_by_label(state)[ruling.choice or ""], ruling.option == HIDE
    sides = chosen_sides(state, ruling)
    return [DoorSecrecySet(side, door, hides) for side in sides if (door in doors_secret_from(state, side)) != hides]


def _why_not_change_secrecy(state: State[Any], ruling: Ruling) -> Refusal | None:
    if not (changes := _secrecy_changes(state, ruling)):
        return Refusal("", "That door is secret already." if ruling.option == HIDE else "That door is not secret.")
    if ruling.option == HIDE and is_passable(state.board.doors[changes[0].door]):
        return Refusal("", "Only a shut or locked door can be hidden. Shut it first.")
    return None


def _change_secrecy(state: State[Any], ruling: Ruling) -> Procedure[None]:
    """Hide or reveal the door. A side is told only if it knows the ground beside it."""
    for change in _secrecy_changes(state, ruling):
        yield change
        text = "a door is hidden from" if change.is_secret else "a secret door is revealed to"
        yield announce_to(state, [change.side] * change.is_seen_by(change.side, state), f"{text} {change.side}.")


DOOR = RulingHandler(
    RulingKind("door", "Door", "A broken door is mended.", "Map"), "board", _door_fields, _set_door, _why_not_shut_door
)
SECRET_DOOR = RulingHandler(
    RulingKind("secret-door", "Secret door", "A hidden door looks like a wall until it is found or opened.", "Map"),
    "knowledge",
    _secret_door_fields,
    _change_secrecy,
    _why_not_change_secrecy,
)
