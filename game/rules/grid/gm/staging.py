"""Rulings on the board: moving, adding and removing figures, and working doors."""

from functools import partial
from itertools import count

import msgspec
from msgspec.structs import replace

from game.board.base import Base
from game.board.map import DoorState
from game.engine.events import Deployed, Moved, TakenOut
from game.engine.fog import door_change
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.reading import Table, plain
from game.engine.ruleset import Recruit
from game.engine.rulings import Blank, Ruling, RulingKind
from game.rules.common.room import in_the_way
from game.rules.grid.combat.wounds import lose_spell, unseat
from game.rules.grid.gm.power import Power, about_a_figure, figure_of
from game.rules.grid.model.events import GearChanged, Joined, Refreshed, Spent
from game.rules.grid.model.muster import Armoury, Muster
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.rounds import actions_for

_DOOR_STATES: dict[str, DoorState] = {"open": "open", "shut": "shut", "locked": "locked"}


def on_the_board(armoury: Armoury) -> tuple[Power, ...]:
    return (
        Power(
            RulingKind("move", "Move a figure", "Nobody strikes at it on the way. A rider and its mount go together."),
            "board",
            about_a_figure(lambda state, figure, draft: [_square(figure.base)], fallen_too=True),
            _move,
            _cannot_move,
        ),
        Power(
            RulingKind("add", "Add a figure", "It can defend itself at once, and takes turns from the next round."),
            "board",
            partial(_newcomer_blanks, armoury),
            partial(_add, armoury),
            lambda state, ruling: _no_room(state, newcomer := _newcomer(armoury, state, ruling), newcomer.base),
        ),
        Power(
            RulingKind("remove", "Remove a figure", "It counts as lost to its side."),
            "board",
            about_a_figure(lambda state, figure, draft: [], fallen_too=True),
            _remove,
        ),
        Power(RulingKind("door", "Door", "A broken door is mended."), "board", _door_blanks, _set_door, _cannot_shut),
    )


def _square(usual: Base) -> Blank:
    return Blank("at", "Square", default=usual.corner)


def _no_room(state: GridState, figure: Figure, place: Base) -> Refusal | None:
    if not state.board.holds(place):
        return Refusal("base-size", f"{figure.name}'s base would be off the map.")
    if not state.board.fits(place):
        return Refusal("corners", "No base may overlap a wall or a solid square.", place.corner)
    if not figure.out and (other := in_the_way(state, figure, place)):
        return Refusal("passing", f"{other.name} stands there.", figure=other.name)
    return None


def _destination(state: GridState, ruling: Ruling) -> tuple[Figure, Base]:
    assert ruling.at
    carrier = state.carrier(figure_of(state, ruling))
    return carrier, Base(*ruling.at, *carrier.base[2:])


def _cannot_move(state: GridState, ruling: Ruling) -> Refusal | None:
    carrier, place = _destination(state, ruling)
    return (
        Refusal("", f"{ruling.figure} is there already.") if place == carrier.base else _no_room(state, carrier, place)
    )


def _move(state: GridState, ruling: Ruling) -> Procedure[None]:
    carrier, place = _destination(state, ruling)
    yield Moved(carrier.name, place, forced=True)
    yield announce(f"{ruling.figure} is moved.", ruling.figure)


def _newcomer_blanks(armoury: Armoury, state: GridState, draft: Ruling) -> list[Blank]:
    on_foot = [name for name, entry in armoury.tables["figures"].items() if "mount" not in entry]
    middle = Base(state.board.map.width // 2, state.board.map.height // 2)
    return [Blank("choice", "Stock figure", on_foot), Blank("option", "Side", list(state.terms.sides)), _square(middle)]


def _newcomer(armoury: Armoury, state: GridState, ruling: Ruling) -> Figure:
    assert ruling.choice and ruling.option and ruling.at
    taken, title = set(map(plain, state.figures)), ruling.choice.capitalize()
    names = (f"{title} {number}" if number > 1 else title for number in count(1))
    name = next(name for name in names if plain(name) not in taken)
    recruit = Recruit(name, ruling.option, ruling.at, Table(armoury.tables["figures"][ruling.choice], []))
    return Muster(armoury, Table({}, [])).state(state.board, state.terms, [recruit]).figures[name]


def _add(armoury: Armoury, state: GridState, ruling: Ruling) -> Procedure[None]:
    new = _newcomer(armoury, state, ruling)
    last = _last_item(state)
    right, left = (item and replace(item, number=last + item.number) for item in new.hands)
    profile = msgspec.json.decode(msgspec.json.encode(new.profile))
    yield Joined(new.name, new.side, new.base, profile, new.worn, new.hide)
    yield GearChanged(new.name, (right, left), tuple(replace(item, number=last + item.number) for item in new.spare))
    yield Refreshed(new.name, *actions_for(state, state.figures[new.name]))
    yield announce(f"{new.name} joins {new.side}.", new.name)


def _last_item(state: GridState) -> int:
    items = [one.item for one in state.dropped]
    for figure in state.figures.values():
        items += [*figure.items, *figure.spare, *(one.item for one in figure.stuck if one.item)]
    return max((item.number for item in items), default=0)


def _remove(state: GridState, ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    yield announce(f"{figure.name} is taken off the table.", figure.name)
    if figure.mount or figure.rider:
        yield from unseat(state, state.figures[figure.rider or figure.name])
    yield from lose_spell(figure)
    yield Spent(figure.name, figure.actions, figure.style_action, lost=True)
    yield TakenOut(figure.name, "removed", "", leaves=True)
    if figure.name in state.to_deploy:
        yield Deployed(figure.name)


def _doors(state: GridState) -> dict[str, int]:
    squares = (next(iter(door.wall.sides())) for door in state.board.map.doors)
    return {f"Door {number + 1}, by {x},{y}": number for number, (x, y) in enumerate(squares)}


def _door_blanks(state: GridState, draft: Ruling) -> list[Blank]:
    """A square in the draft suggests the nearest door."""
    doors, near = _doors(state), Base(*draft.at or (0, 0))

    def distance(label: str) -> int:
        return min(near.distance(Base(*at)) for at in state.board.map.doors[doors[label]].wall.sides())

    which = Blank("choice", "Door", list(doors), min(doors, key=distance, default=None))
    if draft.choice not in doors:
        return [which]
    now = state.board.doors[doors[draft.choice]]
    return [which, Blank("option", f"Now {now}; make it", [name for name in _DOOR_STATES if name != now])]


def _cannot_shut(state: GridState, ruling: Ruling) -> Refusal | None:
    board = state.board.with_door(_doors(state)[ruling.choice or ""], _DOOR_STATES[ruling.option or ""])
    for figure in state.figures.values():
        if figure.on_board and not board.fits(figure.base):
            return Refusal("doors", f"{figure.name} is in the doorway.", figure=figure.name)
    return None


def _set_door(state: GridState, ruling: Ruling) -> Procedure[None]:
    yield door_change(state, _doors(state)[ruling.choice or ""], _DOOR_STATES[ruling.option or ""])
    yield announce(f"a door is now {ruling.option}.")
