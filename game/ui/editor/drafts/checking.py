"""Checks a draft for the reader's faults, and for things that would spoil the battle."""

from pathlib import Path
from typing import NamedTuple

from game.board.base import Base
from game.disk.errors import FileError
from game.engine.ruleset import Scenario
from game.scenario.reader import read_scenario
from game.scenario.warnings import ScenarioWarning, warnings_about
from game.ui.editor.drafts.contents import Contents
from game.ui.editor.drafts.figures import placed_figures
from game.view.words import capital


class CheckResult(NamedTuple):
    """The scenario, if it could be read, and its faults and warnings."""

    scenario: Scenario | None
    concerns: list[ScenarioWarning]


def check_contents(contents: Contents, place: Path) -> CheckResult:
    """Read the contents as a scenario at the path `place`, and return it with its faults and warnings."""
    try:
        scenario = read_scenario(contents, place)
    except FileError as error:
        bases = {
            contents["figures"][figure.entry]["name"]: figure.base for figure in reversed(placed_figures(contents))
        }
        faults = [fault.removeprefix(f"{place}: ") for fault in error.faults]
        return CheckResult(None, [ScenarioWarning(capital(text), _base_named_in(text, bases), True) for text in faults])
    concerns = warnings_about(scenario)
    if not scenario.is_playable:
        concerns.insert(0, ScenarioWarning("A battle needs figures on two sides.", is_fault=True))
    return CheckResult(scenario, concerns)


def _base_named_in(fault: str, bases: dict[str, Base]) -> Base | None:
    """Return the base of the figure that a fault is about, if it is about one."""
    return next((base for name, base in bases.items() if f'"{name}"' in fault.partition(":")[0]), None)
