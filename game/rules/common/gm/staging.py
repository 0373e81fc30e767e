"""Rulings on the board: moving, adding, removing, felling and hiding figures, working doors, and ending the battle."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, TypeAlias

from game.board.base import Base
from game.board.map import DoorState
from game.engine.events import Deployed, Ended, Hid, Moved, TakenOut
from game.engine.fog import door_change
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.ruleset import FigureEntry
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.state import F, Piece, S, State
from game.rules.common.gm.handler import RulingHandler, about_a_figure, figure_of
from game.rules.common.room import in_the_way, nearest_room
from game.rules.common.stepping import part_company
from game.schema.reading import Table, plain

Hook: TypeAlias = Callable[[S, Any], Procedure[None]]  # from the state and a figure
FIGHTING, A_DRAW = "back in the fight", "nobody: a draw"
_DOOR_STATES: dict[str, DoorState] = {"open": "open", "shut": "shut", "locked": "locked"}


def adding(
    stock: Mapping[str, Mapping[str, Any]],
    enrol: Callable[[S, FigureEntry], F],
    join: Callable[[S, F], Procedure[None]],
    hint: str,
) -> RulingHandler[S]:
    """`enrol` makes the figure and changes nothing. `join` yields the ruleset's event, which calls `state.admit`."""

    def blanks(state: S, draft: Ruling) -> list[RulingField]:
        on_foot = [name for name, entry in stock.items() if "mount" not in entry]
        middle = _square(Base(state.board.map.width // 2, state.board.map.height // 2))
        return [
            RulingField("choice", "Stock figure", on_foot),
            RulingField("option", "Side", list(state.terms.sides)),
            middle,
        ]

    def newcomer(state: S, ruling: Ruling) -> F:
        assert ruling.choice and ruling.option and ruling.at
        taken, title = set(map(plain, state.figures)), ruling.choice.capitalize()
        names = (f"{title} {number}" if number > 1 else title for number in count(1))
        name = next(name for name in names if plain(name) not in taken)
        return enrol(state, FigureEntry(name, ruling.option, ruling.at, Table(stock[ruling.choice], [])))

    def add(state: S, ruling: Ruling) -> Procedure[None]:
        new = newcomer(state, ruling)
        yield from join(state, new)
        yield announce(f"{new.name} joins {new.side}.", new.name)

    def refusal(state: S, ruling: Ruling) -> Refusal | None:
        return _no_room(state, new := newcomer(state, ruling), new.base)

    return RulingHandler(RulingKind("add", "Add a figure", hint), "board", blanks, add, refusal)


def removing(let_go: Hook[S] = part_company) -> RulingHandler[S]:
    """`let_go` frees the figure of whatever must not leave with it, its rider or mount included."""

    def remove(state: S, ruling: Ruling) -> Procedure[None]:
        figure = figure_of(state, ruling)
        yield announce(f"{figure.name} is taken off the table.", figure.name)
        yield from let_go(state, figure)
        yield TakenOut(figure.name, "removed", "", leaves=True)
        if figure.name in state.to_deploy:
            yield Deployed(figure.name)

    kind = RulingKind("remove", "Remove a figure", "It counts as lost to its side.")
    return RulingHandler(kind, "board", about_a_figure(lambda state, figure, draft: [], fallen_too=True), remove)


def felling(
    fell: Callable[[S, Any, str], Procedure[None]],
    mend: Hook[S],
    hint: str,
    fates: Sequence[str] = ("unconscious", "dead"),
) -> RulingHandler[S]:
    """`fell` takes a figure out with one of the `fates`. `mend` undoes whatever would keep a revived one down."""

    def blanks(state: S, figure: Piece, draft: Ruling) -> list[RulingField]:
        return [RulingField("choice", "Fate", [why or FIGHTING for why in ("", *fates) if why != figure.out])]

    def refusal(state: S, ruling: Ruling) -> Refusal | None:
        figure = figure_of(state, ruling)
        is_stuck = ruling.choice == FIGHTING and not nearest_room(state, figure, figure.base)
        return Refusal("passing", f"There is no room for {figure.name}.") if is_stuck else None

    def set_fate(state: S, ruling: Ruling) -> Procedure[None]:
        figure = figure_of(state, ruling)
        yield announce(f"{figure.name} is {ruling.choice}.", figure.name)
        if ruling.choice != FIGHTING:
            yield from fell(state, figure, ruling.choice or "")
            return
        if not figure.mount and (place := nearest_room(state, figure, figure.base)) and place != figure.base:
            yield Moved(figure.name, place, forced=True)
        yield from mend(state, figure)
        yield TakenOut(figure.name, "", "")

    kind = RulingKind("fate", "Fell or revive", hint)
    return RulingHandler(kind, "board", about_a_figure(blanks, fallen_too=True), set_fate, refusal)


def _square(usual: Base) -> RulingField:
    return RulingField("at", "Square", default=usual.corner)


def _no_room(state: State[Any], figure: Piece, place: Base) -> Refusal | None:
    if not state.board.holds(place):
        return Refusal("base-size", f"{figure.name}'s base would be off the map.")
    if not state.board.fits(place):
        return Refusal("corners", "No base may overlap a wall or a solid square.", place.corner)
    if not figure.out and (other := in_the_way(state, figure, place)):
        return Refusal("passing", f"{other.name} stands there.", figure=other.name)
    return None


def _destination(state: State[Any], ruling: Ruling) -> tuple[Piece, Base]:
    assert ruling.at
    carrier = state.carrier(figure_of(state, ruling))
    return carrier, Base(*ruling.at, *carrier.base[2:])


def _cannot_move(state: State[Any], ruling: Ruling) -> Refusal | None:
    carrier, place = _destination(state, ruling)
    return (
        Refusal("", f"{ruling.figure} is there already.") if place == carrier.base else _no_room(state, carrier, place)
    )


def _move(state: State[Any], ruling: Ruling) -> Procedure[None]:
    carrier, place = _destination(state, ruling)
    yield Moved(carrier.name, place, forced=True)
    yield announce(f"{ruling.figure} is moved.", ruling.figure)


def _doors(state: State[Any]) -> dict[str, int]:
    squares = (next(iter(door.wall.sides())) for door in state.board.map.doors)
    return {f"Door {number + 1}, by {x},{y}": number for number, (x, y) in enumerate(squares)}


def _door_blanks(state: State[Any], draft: Ruling) -> list[RulingField]:
    """A square in the draft suggests the nearest door."""
    doors, near = _doors(state), Base(*draft.at or (0, 0))

    def distance(label: str) -> int:
        return min(near.distance(Base(*at)) for at in state.board.map.doors[doors[label]].wall.sides())

    which = RulingField("choice", "Door", list(doors), min(doors, key=distance, default=None))
    if draft.choice not in doors:
        return [which]
    now = state.board.doors[doors[draft.choice]]
    return [which, RulingField("option", f"Now {now}; make it", [name for name in _DOOR_STATES if name != now])]


def _cannot_shut(state: State[Any], ruling: Ruling) -> Refusal | None:
    board = state.board.with_door(_doors(state)[ruling.choice or ""], _DOOR_STATES[ruling.option or ""])
    for figure in state.figures.values():
        if figure.on_board and not board.fits(figure.base):
            return Refusal("doors", f"{figure.name} is in the doorway.", figure=figure.name)
    return None


def _set_door(state: State[Any], ruling: Ruling) -> Procedure[None]:
    yield door_change(state, _doors(state)[ruling.choice or ""], _DOOR_STATES[ruling.option or ""])
    yield announce(f"a door is now {ruling.option}.")


def _hide(state: State[Any], ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    hides = not figure.hidden
    for one in state.team(figure):
        yield Hid(one.name, hides)
    yield announce(f"{figure.name} is {'hidden' if hides else 'revealed'}.", figure.name)


def _end(state: State[Any], ruling: Ruling) -> Procedure[None]:
    yield announce("the battle is over.")
    yield Ended(None if ruling.choice == A_DRAW else ruling.choice, "The GM has ruled so.", "victory")


MOVE: RulingHandler[Any] = RulingHandler(
    RulingKind("move", "Move a figure", "Nobody strikes at it on the way. A rider and its mount go together."),
    "board",
    about_a_figure(lambda state, figure, draft: [_square(figure.base)], fallen_too=True),
    _move,
    _cannot_move,
)
DOOR: RulingHandler[Any] = RulingHandler(
    RulingKind("door", "Door", "A broken door is mended."), "board", _door_blanks, _set_door, _cannot_shut
)
HIDE: RulingHandler[Any] = RulingHandler(
    RulingKind("hide", "Hide or reveal", "A hidden figure is revealed, and any other is hidden."),
    "board",
    about_a_figure(lambda state, figure, draft: []),
    _hide,
)
END: RulingHandler[Any] = RulingHandler(
    RulingKind("end", "End the battle", "It ends at once, as things stand."),
    "board",
    lambda state, draft: [RulingField("choice", "Winner", [*state.terms.sides, A_DRAW])],
    _end,
)
