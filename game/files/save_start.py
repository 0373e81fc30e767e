"""The position that a saved battle started from: stored in the save, and put back in place of today's reading."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from game.board.map import DoorState
from game.engine.battle import Battle
from game.engine.ruleset import Scenario
from game.engine.state import HiddenInfo
from game.scenario.reader import read_scenario
from game.schema.merging import with_defaults


class Unknown(msgspec.Struct):
    """What one side did not know."""

    figures: list[str]
    doors: list[tuple[int, DoorState]]  # by number, as it believed them to be


class Start(msgspec.Struct):
    figures: dict[str, Any]  # by name, each as its ruleset's SavedFigure
    unknown: dict[str, Unknown]  # by side; empty in a battle without secrets


def saved_document(battle: Battle) -> dict[str, Any]:
    """Return the scenario as a save stores it, with its options and the stock items in use written out in full."""
    rules, start = battle.rules, battle.scenario.start
    stock_rows = rules.setup.stock_rows_used(battle.state)  # as it is now, since the GM may have added figures
    document = with_defaults(battle.scenario.document, stock_rows)
    return document | {"round limit": start.terms.round_limit} | rules.saving.settings(start)


def saved_start(scenario: Scenario) -> Start:
    """Return the position that the battle started from, as a save stores it."""
    figures = {name: scenario.rules.saving.save_figure(figure) for name, figure in scenario.start.figures.items()}
    return Start(figures, _unknown_by_side(scenario))


def start_in_format_1(scenario: Scenario) -> Start:
    """Work out the start of a format 1 save, which stored none, by the rules of the release that wrote it."""
    saving, today = scenario.rules.saving, scenario.start.figures
    if scenario.start.terms.fog:  # that release set figures up, and turned them, as if they could see through it
        today = read_scenario({**scenario.document, "fog": False}, Path(), is_saved=True).start.figures
    figures = {name: saving.format_1_figure(figure, scenario.entries[name]) for name, figure in today.items()}
    return Start(msgspec.to_builtins(figures), _unknown_by_side(scenario))


def restored(scenario: Scenario, start: Start) -> Scenario:
    """Return the scenario with a save's starting position as its own. Raises ValueError if the two do not match."""
    saving, state = scenario.rules.saving, scenario.start.copy()
    if start.figures.keys() != state.figures.keys():
        raise ValueError("the figures under `start` are not those of its scenario")
    if start.unknown and start.unknown.keys() != state.terms.sides.keys():
        raise ValueError("the sides under `start` are not those of its scenario")
    for name, figure in state.figures.items():
        try:
            saved = msgspec.convert(start.figures[name], saving.saved_figure)
        except msgspec.ValidationError as error:
            raise ValueError(f"the start of {name}: {error}") from None
        if saved != saving.save_figure(figure):
            figure.base, figure.out = saved.at, saved.out
            saving.restore_figure(figure, saved)
    state.hidden_info = {
        side: HiddenInfo(frozenset(one.figures), tuple(one.doors)) for side, one in start.unknown.items()
    }
    return replace(scenario, start=state)


def _unknown_by_side(scenario: Scenario) -> dict[str, Unknown]:
    """Return the figures and doors that each side did not know of at the start."""
    return {side: Unknown(sorted(one.figures), list(one.doors)) for side, one in scenario.start.hidden_info.items()}
