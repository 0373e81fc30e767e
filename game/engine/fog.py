"""Keeps each side's knowledge in step with what its figures can see."""

from collections.abc import Callable, Iterator
from typing import Any

from game.board.base import Base
from game.board.board import is_passable
from game.board.map import DoorState
from game.board.sight import Lookouts, in_sight
from game.engine.events import DoorChanged, DoorNoticed, Event, Sighted
from game.engine.state import HiddenInfo, State


def keep_secrets(state: State[Any]) -> None:
    """Give a newly set up state its sides' ignorance, if there is anything to be ignorant of."""
    doors = tuple((number, door) for number, door in enumerate(state.board.doors) if door == "secret")
    if state.terms.fog or doors or any(figure.hidden or figure.out for figure in state.figures.values()):
        state.hidden_info = {side: HiddenInfo(doors=doors) for side in state.terms.sides}
        state.board = state.board.with_doors(tuple("shut" if door == "secret" else door for door in state.board.doors))
        for event in list(sightings(state)):
            event.apply(state)


def sightings(state: State[Any]) -> Iterator[Event]:
    """Whatever each side has newly seen or lost sight of."""
    for side, unknown in state.hidden_info.items():
        sees = _eyes_of(state, side)
        for figure in state.figures.values():
            if figure.side != side:
                seen = not figure.hidden and figure.out != "waiting" and sees(figure.base)
                if seen == (figure.name in unknown.figures):
                    yield Sighted(side, figure.name, seen)
        for door, believed in unknown.doors:
            if _would_notice(state, side, door, believed, state.board.doors[door]):
                yield DoorNoticed(side, door)


def _eyes_of(state: State[Any], side: str) -> Callable[[Base], bool]:
    """`watches`, for asking about many places."""
    if not state.terms.fog:
        return lambda _: True
    return Lookouts(state.board, [one.base for one in state.figures.values() if one.side == side and not one.out]).see


def watches(state: State[Any], side: str, place: Base) -> bool:
    return not state.terms.fog or any(
        figure.side == side and not figure.out and in_sight(state.board, figure.base, place)
        for figure in state.figures.values()
    )


def door_change(state: State[Any], door: int, now: DoorState) -> DoorChanged:
    unnoticed = (
        side
        for side, unknown in state.hidden_info.items()
        if not _would_notice(state, side, door, dict(unknown.doors).get(door), now)
    )
    return DoorChanged(door, now, tuple(unnoticed))


def _would_notice(state: State[Any], side: str, door: int, believed: DoorState | None, now: DoorState) -> bool:
    if believed == "secret" and not is_passable(now):
        return False
    board = state.board
    return any(at in board.map and watches(state, side, Base(*at)) for at in board.map.doors[door].wall.sides())
