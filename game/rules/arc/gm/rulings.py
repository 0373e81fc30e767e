"""The GM's rulings: those that every ruleset has, and those on a figure's stats, states, cover and checks."""

from collections.abc import Mapping
from typing import Any

from game.engine.events import TakenOut
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.rules.arc.model.events import Became, Held, Joined, MoveDeclared, Overruled, Stunned, Wounded
from game.rules.arc.model.numbers import BODILY, STATS
from game.rules.arc.model.state import CONDITIONS, ArcState, Figure, wounded
from game.rules.arc.model.weapons import OTHER_SKILLS
from game.rules.arc.play.checks import roll_check, rung, score
from game.rules.arc.play.turn import settle, wound
from game.rules.arc.setup.figure_reader import enrol
from game.rules.common.gm import staging
from game.rules.common.gm.handler import RulingHandler, about_a_figure, figure_of
from game.rules.common.gm.rulings import GmRulings

BY_THE_MAP = "as the map has it"


class ArcChair(GmRulings[ArcState]):
    def __init__(self, stock: Mapping[str, Mapping[str, Any]]) -> None:
        super().__init__(
            staging.MOVE,
            staging.adding(
                stock,
                lambda state, recruit: enrol(state.numbers, state.weapons, recruit),
                _join,
                "It first acts next turn.",
            ),
            staging.removing(),
            staging.felling(
                _fell, _mend, "A revived figure has at least 1 in Build and Control.", ("incapacitated", "dead")
            ),
            *_POWERS,
            staging.HIDE,
            staging.DOOR,
            staging.END,
        )

    def tidy_up(self, state: ArcState) -> Procedure[None]:
        for figure in state.fighters():
            route = figure.turn.route
            if route and not figure.turn.has_moved and route[0] not in figure.base.steps():
                yield MoveDeclared(figure.name)  # its route began somewhere else
        if not state.outcome:
            yield from settle(state)

    def tied_to(self, figure: Figure) -> list[str]:
        return [figure.holder] if figure.holder else []


def _join(state: ArcState, figure: Figure) -> Procedure[None]:
    yield Joined(figure.name, figure.side, figure.base, figure.sheet, figure.held, figure.spare)


def _fell(state: ArcState, figure: Figure, fate: str) -> Procedure[None]:
    yield TakenOut(figure.name, fate, "out-of-the-fight")


def _mend(state: ArcState, figure: Figure) -> Procedure[None]:
    lost = {name: min(points, figure.sheet.stats[name] - (name in BODILY)) for name, points in figure.lost.items()}
    yield Wounded(figure.name, 0, lost, {name: figure.sheet.stats[name] - lost.get(name, 0) for name in BODILY})


def _damage(state: ArcState, ruling: Ruling) -> Procedure[None]:
    figure, points = figure_of(state, ruling), ruling.amount or 0
    yield announce(f"{figure.name} takes {points} damage.", figure.name)
    yield from wound(figure, points, wounded(figure, points))


def _stat_blanks(state: ArcState, figure: Figure, draft: Ruling) -> list[RulingField]:
    name = draft.choice if draft.choice in STATS else STATS[0]
    return [
        RulingField("choice", "Stat", STATS),
        RulingField("amount", "Score", (), figure.stat(name), 0, figure.sheet.stats[name]),
    ]


def _set_stat(state: ArcState, ruling: Ruling) -> Procedure[None]:
    figure, name = figure_of(state, ruling), ruling.choice or ""
    yield announce(f"{figure.name}'s {name} is set to {ruling.amount}.", figure.name)
    yield from wound(figure, 0, {**figure.lost, name: figure.sheet.stats[name] - (ruling.amount or 0)})


def _states(figure: Figure) -> dict[str, tuple[str, bool]]:
    """By the choice's words: the state, and whether it is to hold."""
    holds = {name: name in figure.conditions for name in CONDITIONS} | {"stunned": bool(figure.stunned)}
    holds |= {"held": True} if figure.holder else {}
    return {f"no longer {name}" if now else name: (name, not now) for name, now in holds.items()}


def _set_state(state: ArcState, ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    name, holds = _states(figure)[ruling.choice or ""]
    yield announce(f"{figure.name} is {ruling.choice}.", figure.name)
    if name == "stunned":
        yield Stunned(figure.name, state.numbers.stunned_turns * holds)
    else:
        yield Held(figure.name, None) if name == "held" else Became(figure.name, name, holds)


def _set_cover(state: ArcState, ruling: Ruling) -> Procedure[None]:
    figure, choice = figure_of(state, ruling), ruling.choice or ""
    yield Overruled(
        figure.name, None if choice == BY_THE_MAP else int(choice.removesuffix("%")) // 10, figure.adjustment
    )
    yield announce(f"{figure.name}'s cover is {choice}.", figure.name)


def _adjust(state: ArcState, ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    yield Overruled(figure.name, figure.cover, ruling.amount or 0)
    yield announce(f"{figure.name}'s checks are at {ruling.amount:+}.", figure.name)


def _check(state: ArcState, ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    yield announce(f"{figure.name} tests {ruling.choice} against the {ruling.option} threshold.", figure.name)
    yield from roll_check(figure, score(state, figure, ruling.choice or ""), rung(state, ruling.option or ""), "checks")


_COVERS = (BY_THE_MAP, *(f"{percent}%" for percent in range(0, 101, 10)))
_POWERS: tuple[RulingHandler[ArcState], ...] = (
    RulingHandler(
        RulingKind("damage", "Deal damage", "It comes off Build and Control at once, past any armour."),
        "figure",
        about_a_figure(lambda state, figure, draft: [RulingField("amount", "Damage", (), 1, 1, 20)]),
        _damage,
    ),
    RulingHandler(
        RulingKind("stat", "Set a stat", "To heal, or to put a wound where you choose."),
        "figure",
        about_a_figure(_stat_blanks),
        _set_stat,
    ),
    RulingHandler(
        RulingKind("state", "Set a state", "Prone, unaware, asleep, bound or stunned."),
        "figure",
        about_a_figure(lambda state, figure, draft: [RulingField("choice", "State", list(_states(figure)))]),
        _set_state,
    ),
    RulingHandler(
        RulingKind("cover", "Judge cover", "It holds against everyone in sight, until you hand it back to the map."),
        "figure",
        about_a_figure(lambda state, figure, draft: [RulingField("choice", "Hidden", _COVERS)]),
        _set_cover,
    ),
    RulingHandler(
        RulingKind("modifier", "Adjust its checks", "Usually -3 to +3. It lasts until you set it back to 0."),
        "figure",
        about_a_figure(
            lambda state, figure, draft: [RulingField("amount", "Adjustment", (), figure.adjustment, -10, 10)]
        ),
        _adjust,
    ),
    RulingHandler(
        RulingKind("check", "Call for a check", "The log gives the result. What comes of it is up to you."),
        "rolls",
        about_a_figure(
            lambda state, figure, draft: [
                RulingField("choice", "Skill", OTHER_SKILLS),
                RulingField("option", "Threshold", list(state.numbers.thresholds), "average"),
            ]
        ),
        _check,
    ),
)
