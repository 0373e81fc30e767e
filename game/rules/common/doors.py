"""Opening, shutting and finding doors."""

from collections.abc import Iterator
from typing import Any

from game.engine.events import DoorNoticed, Noted
from game.engine.fog import door_change
from game.engine.procedure import Procedure
from game.engine.questions import Answer, Refusal
from game.engine.state import Piece, State


def door_offers(view: State[Any], figure: Piece, *, has_hands: bool = True) -> Iterator[tuple[Answer, Refusal | None]]:
    """Yield the answers that open or shut each door beside a figure, each with its refusal if it has one."""
    for door in view.board.doors_beside(figure.base):
        now = view.board.doors[door]
        refusal = None if has_hands else Refusal("doors", f"{figure.name} has no hands for a door.")
        if now in ("shut", "locked"):
            yield (
                Answer("use-door", door=door, choice="open"),
                Refusal("doors", "The door is locked.") if now == "locked" else refusal,
            )
        elif now == "open":
            yield Answer("use-door", door=door, choice="shut"), refusal or in_the_doorway(view, door)


def in_the_doorway(state: State[Any], door: int) -> Refusal | None:
    """Return the refusal to shut a door if a figure stands in the doorway, or else None."""
    shut = state.board.with_door(door, "shut")
    blocker = next((one for one in state.figures.values() if one.on_board and not shut.fits(one.base)), None)
    return Refusal("doors", f"{blocker.name} is in the doorway.", figure=blocker.name) if blocker else None


def use_door(state: State[Any], figure: Piece, answer: Answer) -> Procedure[bool]:
    """Open or shut the answer's door, and say whether it moved. A figure in the doorway keeps it from shutting."""
    door, opens = answer.door, answer.choice == "open"
    assert door is not None
    if not opens and in_the_doorway(state, door):
        yield Noted("doors", figure.name, "Something keeps the door from shutting.")
        return False
    yield Noted("doors", figure.name, f"{figure.name} {'opens' if opens else 'shuts'} a door.")
    yield door_change(state, door, "open" if opens else "shut")
    return True


def find_secret_doors(state: State[Any], figure: Piece) -> Procedure[bool]:
    """Show a figure's side the secret doors beside the figure, and say whether there were any."""
    beliefs = state.hidden_info[figure.side].doors if state.hidden_info else ()
    secret = [door for door in state.board.doors_beside(figure.base) if (door, "secret") in beliefs]
    for door in secret:
        yield DoorNoticed(figure.side, door)
    return bool(secret)
