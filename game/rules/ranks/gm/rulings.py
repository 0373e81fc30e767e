"""All the rulings together, and what each does to an action that is under way."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec

from game.board.base import Base
from game.engine.events import Event
from game.engine.procedure import Procedure
from game.engine.questions import Question
from game.engine.ruleset import FigureEntry
from game.engine.rulings import Ruling
from game.rules.common.gm.rulings import GmRulings
from game.rules.common.gm.staging import DOOR, END, HIDE, MOVE, adding, removing
from game.rules.common.stepping import part_company
from game.rules.ranks.gm.gear import GEAR
from game.rules.ranks.gm.sheets import ON_SHEETS
from game.rules.ranks.model.events import Drafted, Strode
from game.rules.ranks.model.gear import Armour, Item
from game.rules.ranks.model.profile import Profile
from game.rules.ranks.model.state import Figure, Intent, RankState
from game.rules.ranks.play.combat.wounds import stop_short
from game.rules.ranks.play.movement.facing import face_towards
from game.rules.ranks.play.movement.melee import nearest_enemy
from game.rules.ranks.play.rounds import tidy
from game.rules.ranks.play.steps import cancel, set_guards
from game.rules.ranks.setup.figure_reader import Armoury, FigureReader
from game.rules.ranks.setup.saving import profile_fields
from game.schema.reading import Table


class Joined(Event, frozen=True, tag="joined"):
    """A figure that the scenario lacks. Its whole profile is written out, so a change to the stock cannot alter it."""

    changes_sight = True
    figure: str
    side: str
    at: Base
    profile: dict[str, Any]
    worn: tuple[Armour, ...]
    gear: tuple[Item, ...]

    def apply(self, state: RankState) -> None:
        profile = msgspec.convert(self.profile | {"edition": state.edition}, Profile)
        newcomer = Figure(
            name=self.figure,
            side=self.side,
            base=self.at,
            is_steed=profile.is_vehicle,
            profile=profile,
            total=profile.total_hit_points,
            hit_points=profile.hit_points,
            worn=self.worn,
            gear=self.gear,
            magic_points=profile.stats.POW,
        )
        state.admit(newcomer)


GM_EVENTS: tuple[type[Event], ...] = (Joined,)


class RankChair(GmRulings[RankState]):
    """When an action is broken off it is lost, and the count of ranks goes on."""

    def __init__(self, armoury: Armoury) -> None:
        add = adding(armoury.stock, partial(_enrol, armoury), _join, "It declares from the next round.")
        super().__init__(MOVE, add, removing(_let_go), DOOR, HIDE, *ON_SHEETS, GEAR, END)

    def touches(self, state: RankState, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        """Bookkeeping is never broken off, since it would then be done twice."""
        return question.topic != "heroism" and super().touches(state, ruling, question, involved)

    def tidy_up(self, state: RankState) -> Procedure[None]:
        for figure in state.figures.values():
            if figure.draft != Intent():  # it may no longer be legal
                yield Drafted(figure.name, Intent(), figure.habit)

    def halt(self, state: RankState, figure: Figure) -> Procedure[None]:
        if state.to_move[:1] == (figure.name,):  # or it would have this rank's metres again
            yield Strode(figure.name, figure.path)

    def break_off(self, state: RankState, *, was_under_way: bool) -> Procedure[None]:
        yield from super().break_off(state, was_under_way=was_under_way)
        if not state.outcome:
            yield from tidy(state)

    def tied_to(self, figure: Figure) -> Collection[str]:
        return figure.foes


def _enrol(armoury: Armoury, state: RankState, recruit: FigureEntry) -> Figure:
    """The scenario may have its own idea of a stock weapon."""
    muster = FigureReader(armoury, Table({}, []))
    muster.stores = muster.stores._replace(weapons=state.weapons)
    return muster.enrol(recruit)


def _join(state: RankState, new: Figure) -> Procedure[None]:
    yield Joined(new.name, new.side, new.base, profile_fields(new.profile), new.worn, new.gear)
    if enemy := nearest_enemy(state.known_to(new.side), new):
        yield from face_towards(state.figures[new.name], enemy.base)


def _let_go(state: RankState, figure: Figure) -> Procedure[None]:
    yield from part_company(state, figure)
    yield from stop_short(figure)
    yield from cancel(figure, lambda task: True)
    yield from set_guards(figure, ())
