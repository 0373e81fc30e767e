"""Writing a side's survivors as the figures of another scenario, as far as that is the same under all rules."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from game.engine.state import F, Piece, State
from game.rules.common.figure_reader import Build
from game.rules.common.size import base_size

Keys = dict[str, tuple[Any, Any]]  # an entry's keys, each with its value and the default that need not be written
LOST = ("dead", "wrecked")
DOWN = ("unconscious", "incapacitated")  # alive, but unable to begin another battle


def living(state: State[F], side: str, past: Mapping[str, Sequence[F]]) -> list[F]:
    """Copies of the side's figures that are not lost. `out` is empty for all who could fight again."""
    figures = []
    for figure in state.figures.values():
        if figure.side == side:
            # Taking a figure off the table neither kills it nor cures it.
            fates = (one.out for one in reversed([*past.get(figure.name, ()), figure]) if one.out != "removed")
            if (fate := next(fates, "")) not in LOST:
                figures.append(replace(figure, out=fate if fate in DOWN else ""))
    return figures


def has_won(state: State[Any], side: str) -> bool:
    return state.outcome is not None and state.outcome.winner == side


def entries(figures: Sequence[F], keys_of: Callable[[F], Keys]) -> list[dict[str, Any]]:
    """A mount is written in its rider's entry while both can fight, and otherwise has an entry of its own."""
    able = {figure.name: figure for figure in figures if not figure.out}
    mounts = {name: able[rider.mount] for name, rider in able.items() if rider.mount in able}
    ridden = {mount.name for mount in mounts.values()}

    def written(figure: F) -> dict[str, Any]:
        return {key: value for key, (value, default) in keys_of(figure).items() if value != default}

    found = []
    for figure in figures:
        if figure.name not in ridden:
            entry = {"name": figure.name, "side": figure.side, "at": list(figure.base.corner)} | written(figure)
            if figure.name in mounts:
                entry["mount"] = {"name": figure.mount} | written(mounts[figure.name])
            elif figure.is_steed:
                entry["riderless"] = True
            found.append(entry)
    return found


def build_keys(figure: Piece, build: Build, siz: int, picture: bytes) -> Keys:
    """What `read_build` and `read_base` read, and the GM's picture."""
    return {
        "shape": (build.shape, "upright"),
        "base": (list(build.size), list(base_size(siz, build.shape))),
        "reach": (build.reach, min(build.size)),
        "turned": (not figure.mount and figure.base[2:] != build.size, False),
        "picture": ({"data": b64encode(picture).decode()}, {"data": ""}),
    }
