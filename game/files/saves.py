"""Saves: versioned JSON that holds the whole scenario, the events so far, and the answers since."""

import secrets
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Union

import msgspec

from game.engine.battle import Battle, Progress, Record, Rolled
from game.engine.events import Event
from game.engine.questions import Answer
from game.engine.ruleset import Scenario
from game.files.disk import read_text, write_whole
from game.files.errors import FileError
from game.files.scenarios import find, parse_scenario, read_scenario

FORMAT = 1
SUFFIX = ".spearpoint"


class _Stamp(msgspec.Struct):
    spearpoint_save: Annotated[int, msgspec.Meta(ge=1)]


class _Save(_Stamp):
    saved: datetime
    scenario: dict[str, Any]
    seed: int | None
    position: Annotated[int, msgspec.Meta(ge=0, le=20_000_000)]
    history: msgspec.Raw  # its types depend on the scenario's ruleset
    answers: list[Answer | Rolled]


def save_battle(battle: Battle, path: Path) -> None:
    write_whole(path, encode(battle))


def encode(battle: Battle) -> bytes:
    history, answers, seed, position, _ = battle.progress()
    events = msgspec.Raw(msgspec.json.encode(history))
    document = dict(battle.scenario.document)
    return msgspec.json.encode(_Save(FORMAT, datetime.now(UTC), document, seed, position, events, list(answers)))


def decode(text: str | bytes, path: Path) -> Battle:
    try:
        version = msgspec.json.decode(text, type=_Stamp).spearpoint_save
        if version > FORMAT:
            raise FileError(
                [f"{path}: this is save format {version}, from a newer Spearpoint; this one reads {FORMAT}"]
            )
        save = msgspec.json.decode(text, type=_Save)
        scenario = read_scenario(save.scenario, path)
        history = [Record(*pair) for pair in _history_reader(scenario.rules.events).decode(save.history)]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FileError([f"{path}: this is not a Spearpoint save, or it is damaged: {error}"]) from None
    try:
        _check_places(scenario, history)
        return Battle.resume(scenario, Progress(history, save.answers, save.seed, save.position))
    except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, StopIteration, RuntimeError) as error:
        raise FileError([f"{path}: the save is damaged: its events do not fit its scenario ({error})"]) from None


def _check_places(scenario: Scenario, history: list[Record]) -> None:
    """The rules take it for granted that everyone is on the map."""
    state = scenario.start.copy()
    for record in history:
        record.event.apply(state)
    for figure in state.figures.values():
        if figure.on_board and (min(figure.base[2:]) < 1 or not state.board.holds(figure.base)):
            raise ValueError(f"{figure.name} is off the map")


def open_file(file: str | Path) -> Battle | Scenario:
    """A save or a scenario, told apart by what is in it."""
    path = find(file)
    text = read_text(path)
    return decode(text, path) if text.lstrip().startswith("{") else parse_scenario(text, path)


def open_battle(file: str | Path, seed: int | None = None) -> Battle:
    """Resume a save, or start a scenario with this seed or else a fresh one."""
    opened = open_file(file)
    if isinstance(opened, Battle):
        return opened
    check_playable(opened, file)
    return Battle(opened, secrets.randbelow(1_000_000) if seed is None else seed)


def check_playable(scenario: Scenario, file: str | Path) -> None:
    if not scenario.is_playable:
        raise FileError([f"{file}: a battle needs figures on at least two sides"])


@cache
def _history_reader(events: tuple[type[Event], ...]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(list[tuple[Union[events], tuple[str, ...] | None]])  # type: ignore[valid-type]  # noqa: UP007
