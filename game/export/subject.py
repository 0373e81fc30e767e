"""A position as the players or the GM may see it."""

from dataclasses import dataclass, replace
from typing import Any

from game.board.map import Map, Note
from game.engine.ruleset import Ruleset, Scenario
from game.engine.state import Piece, State


@dataclass(frozen=True)
class Subject:
    title: str
    briefing: str
    rules: Ruleset
    view: State[Any]
    for_gm: bool
    secret_doors: frozenset[int]
    remarks: dict[str, str]  # on the figures that only the GM sees
    notes: tuple[Note, ...] = ()
    gm_briefing: str = ""
    unseen: int = 0  # figures that are left out only because of fog

    @property
    def map(self) -> Map:
        return self.view.board.map


def subject_of(scenario: Scenario, state: State[Any], for_gm: bool, side: str = "") -> Subject:
    """`state` is the scenario's start, or a later position from a save."""
    # A secret door is shut in truth, and secret only in what the sides believe.
    viewers = [unknown for its, unknown in state.hidden_info.items() if for_gm or side in ("", its)]
    believed = {n: door for unknown in viewers for n, door in unknown.doors}
    secret = {n for unknown in viewers for n, door in unknown.doors if door == "secret"}
    if not state.hidden_info:
        secret = {n for n, door in enumerate(state.board.map.doors) if door.starts == "secret"}
    view = state.copy()
    view.hidden_info = {}
    remarks = {name: remark for name, figure in state.figures.items() if (remark := _remark(state, figure))}
    unseen = set[str]()
    if for_gm:
        for figure in view.figures.values():
            if figure.out == "waiting":
                figure.out, figure.on_board = "", True
    else:
        unseen = {name for unknown in viewers if not state.outcome for name in unknown.figures} - set(remarks)
        secrets = {name for name, remark in remarks.items() if (state.figures[name].side, remark) != (side, "hidden")}
        view.figures = {
            name: figure for name, figure in view.figures.items() if name not in secrets and name not in unseen
        }
        view.board = view.board.with_doors(
            tuple("secret" if n in secret else believed.get(n, door) for n, door in enumerate(view.board.doors))
        )
    subject = Subject(scenario.title, scenario.briefing, scenario.rules, view, for_gm, frozenset(secret), {})
    if for_gm:
        return replace(subject, remarks=remarks, notes=subject.map.notes, gm_briefing=scenario.notes)
    return replace(subject, unseen=len(unseen))


def _remark(state: State[Any], figure: Piece) -> str:
    """A rider and its mount keep each other's secret."""
    for one in (state.figures[name] for name in (figure.name, figure.mount, figure.rider) if name):
        if one.out == "waiting":
            return f"round {one.arrives}"
        if one.hidden:
            return "hidden"
    return ""
