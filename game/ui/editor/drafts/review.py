"""What is wrong with a draft: the reader's faults, and things that would spoil the battle."""

from pathlib import Path
from typing import NamedTuple

from game.board.base import Base
from game.disk.errors import FileError
from game.engine.ruleset import Scenario
from game.scenario.reader import read_scenario
from game.scenario.warnings import Concern, warnings_about
from game.ui.editor.drafts.contents import Contents
from game.ui.editor.drafts.figures import stands


class Review(NamedTuple):
    scenario: Scenario | None
    concerns: list[Concern]


def review(contents: Contents, place: Path) -> Review:
    try:
        scenario = read_scenario(contents, place)
    except FileError as error:
        bases = {contents["figures"][stand.entry]["name"]: stand.base for stand in reversed(stands(contents))}
        faults = [fault.removeprefix(f"{place}: ") for fault in error.faults]
        return Review(None, [Concern(text[:1].upper() + text[1:], _named(text, bases), True) for text in faults])
    concerns = warnings_about(scenario)
    if not scenario.is_playable:
        concerns.insert(0, Concern("A battle needs figures on two sides.", is_fault=True))
    return Review(scenario, concerns)


def _named(fault: str, bases: dict[str, Base]) -> Base | None:
    return next((base for name, base in bases.items() if f'"{name}"' in fault.partition(":")[0]), None)
