"""Writes a side's survivors as the figures of another scenario, as far as that is the same under all rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from game.engine.state import F, State

LOST = ("dead", "wrecked")
DOWN = ("unconscious", "incapacitated")  # alive, but unable to begin another battle


def living(state: State[F], side: str, past: Mapping[str, Sequence[F]]) -> list[F]:
    """Return copies of the side's figures not dead or wrecked, with `out` cleared unless it is in `DOWN`."""
    figures = []
    for figure in state.figures.values():
        if figure.side == side:
            # Taking a figure off the table neither kills it nor cures it.
            fates = (one.out for one in reversed([*past.get(figure.name, ()), figure]) if one.out != "removed")
            if (fate := next(fates, "")) not in LOST:
                figures.append(replace(figure, out=fate if fate in DOWN else ""))
    return figures


def has_won(state: State[Any], side: str) -> bool:
    """Say whether the battle is over and this side won it."""
    return state.outcome is not None and state.outcome.winner == side


def survivor_entries(figures: Sequence[F], write: Callable[[F], dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the figures as [[figures]] entries, where `write` gives the keys that belong to the ruleset.

    A mount is written in its rider's entry while both can fight, and otherwise has an entry of its own.
    """
    able = {figure.name: figure for figure in figures if not figure.out}
    mounts = {name: able[rider.mount] for name, rider in able.items() if rider.mount in able}
    ridden = {mount.name for mount in mounts.values()}
    entries = []
    for figure in figures:
        if figure.name not in ridden:
            entry: dict[str, Any] = {"name": figure.name, "side": figure.side, "at": list(figure.base.corner)}
            entry |= ({"out": figure.out} if figure.out else {}) | write(figure)
            if figure.name in mounts:
                entry["mount"] = {"name": figure.mount} | write(mounts[figure.name])
            elif figure.is_steed:
                entry["riderless"] = True
            entries.append(entry)
    return entries
