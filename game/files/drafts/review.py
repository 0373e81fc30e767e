"""What is wrong with a draft: the reader's faults, and things that would spoil the battle."""

from pathlib import Path
from typing import Any, NamedTuple

from game.board.base import Base
from game.board.paths import Routes
from game.board.steps import Going
from game.engine.ruleset import Scenario
from game.engine.state import Piece, State
from game.files.drafts.contents import Contents
from game.files.drafts.figures import stands
from game.files.errors import FileError
from game.files.scenarios import read_scenario

_ANY_DISTANCE = 100_000
_ANY_WAY = Going(climbs=True, swims=True)


class Concern(NamedTuple):
    text: str
    at: Base | None = None
    is_fault: bool = False  # the scenario cannot be played until it is mended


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
    concerns = _out_of_reach(scenario.start)
    if not scenario.is_playable:
        concerns.insert(0, Concern("A battle needs figures on two sides.", is_fault=True))
    return Review(scenario, concerns)


def _named(fault: str, bases: dict[str, Base]) -> Base | None:
    return next((base for name, base in bases.items() if f'"{name}"' in fault.partition(":")[0]), None)


def _out_of_reach(state: State[Any]) -> list[Concern]:
    """On foot, with every door open, since any can be opened or broken."""
    board = state.board.with_doors(tuple("open" for _ in state.board.doors))
    whole, open_squares = Base(0, 0, board.width, board.height), int((board.metres > 0).sum())
    regions: list[Routes] = []

    def region_of(figure: Piece) -> Routes:
        size = sorted(figure.base[2:])
        for region in regions:
            if sorted(region.start[2:]) == size and region.metres_to(figure.base) is not None:
                return region
        regions.append(Routes(board, figure.base, _ANY_DISTANCE, going=_ANY_WAY, within=whole))
        return regions[-1]

    def gets_to(figure: Piece, goal: Base) -> bool:
        region, (width, height) = region_of(figure), figure.base[2:]
        return any(
            region.metres_to(Base(x, y, across, down)) is not None
            for across, down in {(width, height), (height, width)}
            for y in range(max(goal.y - down + 1, 0), goal.y + goal.height)
            for x in range(max(goal.x - across + 1, 0), goal.x + goal.width)
        )

    figures = [figure for figure in state.figures.values() if not figure.rider]
    concerns = []
    for figure in figures:
        # A base that could share a square with an enemy's can get at it; a big one need only come alongside.
        slack = max(figure.base[2:]) > 1
        enemies = [other for other in figures if other.side != figure.side]
        if not enemies or any(gets_to(figure, enemy.base.grown(slack)) for enemy in enemies):
            continue
        if 2 * len(region_of(figure).stops) < open_squares - 2:
            concerns.append(Concern(f"{figure.name} is walled in: it cannot walk to any enemy.", figure.base))
    for side, orders in state.terms.sides.items():
        quarry = state.figures[orders.fell].base if orders.fell else None
        own = [figure for figure in figures if figure.side == side]
        for goal, name in (
            (orders.hold, "the ground that it must hold"),
            (orders.exit, "its exit"),
            (quarry, orders.fell),
        ):
            if goal and own and not any(gets_to(figure, goal) for figure in own):
                concerns.append(Concern(f"No figure of {side} can walk to {name}.", goal))
    return concerns
