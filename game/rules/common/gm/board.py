"""Rulings on the board: moving, adding, removing, felling and hiding figures, setting doors, and ending the battle."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeAlias

from msgspec.structs import replace

from game.board.base import Base
from game.board.map import DoorState
from game.engine.events import Deployed, Ended, Hid, Moved, TakenOut
from game.engine.fog import door_change
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.ruleset import FigureEntry, Setup
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import Piece, State
from game.rules.common.gm.handler import RulingHandler, figure_ruling
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.stepping import unseat_rider
from game.schema.reading import Table, plain

Hook: TypeAlias = Callable[[Any, Any], Procedure[None]]  # called with the state and a figure
REVIVED, A_DRAW = "back in the fight", "nobody: a draw"
_DOOR_STATES: dict[str, DoorState] = {"open": "open", "shut": "shut", "locked": "locked"}


def _do_nothing(state: State[Any], figure: Piece) -> Procedure[None]:
    yield from ()


def _take_out_of_fight(state: State[Any], figure: Piece, fate: str) -> Procedure[None]:
    yield TakenOut(figure.name, fate, "")


def adding(setup: Setup, join: Hook, hint: str) -> RulingHandler:
    """Return the ruling that adds a stock figure. `join` yields the ruleset's event, which calls `state.admit`."""

    def fields(state: State[Any], draft: Ruling) -> list[RulingField]:
        """Ask for a stock figure that is on foot, a side and a square."""
        on_foot = [name for name, entry in setup.stock.items() if "mount" not in entry]
        return [
            RulingField("choice", "Stock figure", on_foot),
            RulingField("option", "Side", list(state.terms.sides)),
            RulingField("at", "Square", default=(state.board.map.width // 2, state.board.map.height // 2)),
        ]

    def new_figure(state: State[Any], ruling: Ruling) -> Piece:
        """Return the figure that the ruling would add, under a name that is not yet taken."""
        assert ruling.choice and ruling.option and ruling.at
        taken, title = set(map(plain, state.figures)), ruling.choice.capitalize()
        names = (f"{title} {number}" if number > 1 else title for number in count(1))
        name = next(name for name in names if plain(name) not in taken)
        entry = Table(setup.stock[ruling.choice], [])
        return setup.read_figure(state, FigureEntry(name, ruling.option, ruling.at, entry))

    def add_figure(state: State[Any], ruling: Ruling) -> Procedure[None]:
        new = new_figure(state, ruling)
        yield from join(state, new)
        yield announce(f"{new.name} joins {new.side}.", new.name)

    def why_not_add(state: State[Any], ruling: Ruling) -> Refusal | None:
        return _why_not_stand_at(state, new := new_figure(state, ruling), new.base)

    return RulingHandler(RulingKind("add", "Add a figure", hint), "board", fields, add_figure, why_not_add)


def removing(release: Hook = unseat_rider) -> RulingHandler:
    """Return the ruling that removes a figure. `release` parts it from what stays behind, such as its mount."""
    kind = RulingKind("remove", "Remove a figure", "It counts as lost to its side.")

    @figure_ruling(kind, changes="board", fallen_too=True)
    def remove_figure(state: State[Any], figure: Piece, ruling: Ruling) -> Procedure[None]:
        yield announce(f"{figure.name} is taken off the table.", figure.name)
        yield from release(state, figure)
        yield TakenOut(figure.name, "removed", "", leaves=True)
        if figure.name in state.to_deploy:
            yield Deployed(figure.name)

    return remove_figure


def hiding(disengage: Hook = _do_nothing) -> RulingHandler:
    """Return the ruling that hides or reveals a figure. `disengage` takes one that is about to hide out of melee."""
    kind = RulingKind("hide", "Hide or reveal", "A hidden figure is revealed, and any other is hidden.")

    @figure_ruling(kind, changes="board")
    def hide_or_reveal(state: State[Any], figure: Piece, ruling: Ruling) -> Procedure[None]:
        hides = not figure.hidden
        for one in state.team(figure):
            if hides:
                yield from disengage(state, one)
            yield Hid(one.name, hides)
        yield announce(f"{figure.name} is {'hidden' if hides else 'revealed'}.", figure.name)

    return hide_or_reveal


def felling(
    fell: Callable[[Any, Any, str], Procedure[None]] = _take_out_of_fight,
    revive: Hook = _do_nothing,
    hint: str = "A felled figure is out of the fight until you revive it.",
    fates: Sequence[str] = ("unconscious", "dead"),
) -> RulingHandler:
    """Return the ruling that fells or revives a figure.

    `fell` takes a figure out of the fight with one of the `fates`. `revive` undoes whatever would keep it down.
    """

    def fields(state: State[Any], figure: Piece, draft: Ruling) -> list[RulingField]:
        """Ask for any fate but the one that the figure has already."""
        return [RulingField("choice", "Fate", [why or REVIVED for why in ("", *fates) if why != figure.out])]

    def why_not_revive(state: State[Any], figure: Piece, ruling: Ruling) -> Refusal | None:
        is_stuck = ruling.choice == REVIVED and not nearest_room(state, figure, figure.base)
        return Refusal("passing", f"There is no room for {figure.name}.") if is_stuck else None

    @figure_ruling(RulingKind("fate", "Fell or revive", hint), fields, why_not_revive, changes="board", fallen_too=True)
    def fell_or_revive(state: State[Any], figure: Piece, ruling: Ruling) -> Procedure[None]:
        yield announce(f"{figure.name} is {ruling.choice}.", figure.name)
        if ruling.choice != REVIVED:
            yield from fell(state, figure, ruling.choice or "")
            return
        if not figure.mount and (place := nearest_room(state, figure, figure.base)) and place != figure.base:
            yield Moved(figure.name, place, forced=True)
        yield from revive(state, figure)
        yield TakenOut(figure.name, "", "")

    return fell_or_revive


def _why_not_stand_at(state: State[Any], figure: Piece, place: Base) -> Refusal | None:
    """Return why the GM cannot put the figure there, or None if there is room."""
    if not state.board.holds(place):
        return Refusal("base-size", f"{figure.name}'s base would be off the map.")
    if not state.board.fits(place):
        return Refusal("corners", "No base may overlap a wall or a solid square.", place.corner)
    if not figure.out and (other := in_the_way(state, figure, place)):
        return Refusal("passing", f"{other.name} stands there.", figure=other.name)
    return None


def _destination(figure: Piece, ruling: Ruling) -> Base:
    """Return the figure's base with its top left corner on the ruling's square."""
    assert ruling.at
    return Base(*ruling.at, *figure.base[2:])


def _why_not_move(state: State[Any], figure: Piece, ruling: Ruling) -> Refusal | None:
    if ruling.at == figure.base.corner:
        return Refusal("", f"{figure.name} is there already.")
    return _why_not_stand_at(state, state.carrier(figure), _destination(figure, ruling))


def _move_figure(state: State[Any], figure: Piece, ruling: Ruling) -> Procedure[None]:
    yield Moved(state.carrier(figure).name, _destination(figure, ruling), forced=True)
    yield announce(f"{figure.name} is moved.", figure.name)


def _doors_by_label(state: State[Any]) -> dict[str, int]:
    """Return each door's number, by the words with which the GM chooses it."""
    squares = (next(iter(door.wall.sides())) for door in state.board.map.doors)
    return {f"Door {number + 1}, by {x},{y}": number for number, (x, y) in enumerate(squares)}


def _door_fields(state: State[Any], draft: Ruling) -> list[RulingField]:
    """Ask for a door and its new state. The door nearest to the draft's square is suggested."""
    doors, near = _doors_by_label(state), Base(*draft.at or (0, 0))

    def distance_to_door(label: str) -> int:
        return min(near.distance(Base(*at)) for at in state.board.map.doors[doors[label]].wall.sides())

    which = RulingField("choice", "Door", list(doors), min(doors, key=distance_to_door, default=None))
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


def _end_battle(state: State[Any], ruling: Ruling) -> Procedure[None]:
    yield announce("the battle is over.")
    yield Ended(None if ruling.choice == A_DRAW else ruling.choice, "The GM has ruled so.", "victory")


MOVE = figure_ruling(
    RulingKind("move", "Move a figure", "Nobody strikes at it on the way. A rider and its mount go together."),
    lambda state, figure, draft: [RulingField("at", "Square", default=figure.base.corner)],
    _why_not_move,
    changes="board",
    fallen_too=True,
)(_move_figure)
DOOR = RulingHandler(
    RulingKind("door", "Door", "A broken door is mended."), "board", _door_fields, _set_door, _why_not_shut_door
)
END = RulingHandler(
    RulingKind("end", "End the battle", "It ends at once, as things stand."),
    "board",
    lambda state, draft: [RulingField("choice", "Winner", [*state.terms.sides, A_DRAW])],
    _end_battle,
)
