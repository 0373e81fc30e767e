"""The strike-rank rules, as the rest of the game sees them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from game.board.base import Square
from game.board.board import Board
from game.engine.design import Field, Workshop
from game.engine.dice import Roll
from game.engine.display import (
    Card,
    Fact,
    Forecast,
    Intention,
    Line,
    Litter,
    Miniature,
    Place,
    Stencil,
    ThreatKind,
    Track,
    Wording,
)
from game.engine.events import SHARED_EVENTS, Event
from game.engine.orders import GivenOrders, StandingOrder
from game.engine.procedure import Procedure
from game.engine.questions import Advice, Answer, Question
from game.engine.reading import Table
from game.engine.ruleset import Ledger, Recruit
from game.engine.saving import Saving
from game.engine.stat_block import StatBlock
from game.engine.terms import Terms
from game.rules import Tables
from game.rules.common.book import read_book
from game.rules.common.ruleset import CommonRules
from game.rules.ranks.display import card, forecast, log, panels, prompts, tape, threats, track, wording
from game.rules.ranks.gm.chair import GM_EVENTS, RankChair
from game.rules.ranks.model import sheet
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.events import RANK_EVENTS
from game.rules.ranks.model.state import RankState
from game.rules.ranks.play import rounds
from game.rules.ranks.setup import adoption, format_1, muster, survivors
from game.rules.ranks.setup.options import option_fields
from game.rules.ranks.setup.reading.armoury import Armoury
from game.rules.ranks.setup.saving import SavedRankFigure, restore_figure, save_figure
from game.rules.ranks.setup.workshop import RankWorkshop
from game.rules.ranks.tactics import advice, standing_orders
from game.rules.ranks.tactics.ledger import RankLedger

CHAPTERS = (
    "Figures", "The round", "Moving", "Attack and defence", "Special attacks", "Wounds", "Weapons and armour",
    "Missiles", "Magic", "The battle",
)  # fmt: skip


class RankRules(CommonRules[RankState]):
    events: tuple[type[Event], ...] = (*SHARED_EVENTS, *RANK_EVENTS, *GM_EVENTS)
    standing_orders: Sequence[StandingOrder] = standing_orders.STANDING_ORDERS
    defences: Sequence[str] = tape.DEFENCES

    def __init__(self, edition: Edition, common: Tables, ranks: Tables, own: Tables) -> None:
        self.name = edition.name
        self._armoury = Armoury(edition, ranks, own)
        self.stock: Mapping[str, Mapping[str, Any]] = self._armoury.stock
        self.workshop: Workshop = RankWorkshop(self._armoury, self.card)
        self.option_fields: Sequence[Field] = option_fields(edition)
        self.saving = Saving(
            SavedRankFigure,
            save_figure,
            restore_figure,
            restored_keys=("wounds", "total wounds", "tired", "out", "dying"),
            settings=lambda state: {"options": state.options._asdict()},
            format_1_settings=format_1.SETTINGS,
            format_1_figure=format_1.figure_numbers,
            format_1_event=partial(format_1.upgrade_event, edition=edition),
        )
        both = ({"book": ranks.get(name, {})} for name in ("book-round", "book-blows", "book-missiles"))
        super().__init__(read_book(common, *both, own, chapters=CHAPTERS), RankChair(self._armoury))

    def set_up(self, scenario: Table, board: Board, terms: Terms, recruits: Sequence[Recruit]) -> RankState:
        return muster.set_up(self._armoury, scenario, board, terms, recruits)

    def warnings(self, state: RankState) -> list[str]:
        fighters = (figure for figure in state.figures.values() if sheet.takes_part(figure))
        return [warning for figure in fighters if (warning := muster.slow_blow(state, figure))]

    def borrowed(self, state: RankState) -> dict[str, Any]:
        return muster.borrowed(self._armoury, state)

    def named_by(self, entry: Mapping[str, Any]) -> dict[str, set[str]]:
        return muster.named_by(entry)

    def adopt(self, block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]) -> dict[str, Any]:
        return adoption.adopt(self._armoury, block, tables, notes)

    def survivors(self, state: RankState, side: str, past: Mapping[str, Sequence[Any]] = {}) -> list[dict[str, Any]]:
        return survivors.survivors(self._armoury, state, side, past)

    def aftermath(self, state: RankState, name: str) -> Sequence[Fact]:
        return survivors.aftermath(state, name)

    def next_procedure(self, state: RankState) -> Procedure[None]:
        return rounds.next_procedure(state)

    def by_orders(self, view: RankState, question: Question, orders: GivenOrders) -> Answer | None:
        return standing_orders.by_orders(view, question, orders, self.advise)

    def measure(self, state: RankState, name: str, other: str | None) -> dict[str, Any]:
        return (
            tape.tape(state, state.figures[name], state.figures[other])
            if other
            else tape.measure(state, state.figures[name])
        )

    def odds(self, state: RankState, attacker: str, defender: str, defence: str) -> dict[str, Any]:
        return tape.odds(state, attacker, defender, defence)

    def miniatures(self, view: RankState) -> list[Miniature]:
        return panels.miniatures(view)

    def litter(self, view: RankState) -> list[Litter]:
        return panels.litter(view)

    def stencils(self, view: RankState) -> list[Stencil]:
        return threats.stencils(view)

    def threats(self, view: RankState, side: str) -> Mapping[ThreatKind, frozenset[Square]]:
        return threats.threats(view, side)

    def reach(self, view: RankState, name: str) -> list[Square]:
        return threats.reach_of(view, view.figures[name])

    def charge_origins(self, state: RankState, name: str) -> frozenset[Square]:
        return threats.charge_origins(state, name)

    def card(self, view: RankState, name: str) -> Card:
        return card.card(view, view.figures[name])

    def turn_order(self, view: RankState) -> list[Place]:
        return panels.turn_order(view)

    def track(self, view: RankState) -> Track:
        return track.track(view)

    def intentions(self, view: RankState) -> list[Intention]:
        return track.intentions(view)

    def prompt(self, view: RankState, question: Question) -> str:
        return prompts.prompt(view, question)

    def wording(self, view: RankState, question: Question, answer: Answer) -> Wording:
        return wording.wording(view, question, answer)

    def forecast(self, view: RankState, question: Question, answer: Answer) -> Forecast | None:
        return forecast.forecast(view, question, answer)

    def line(self, event: Event) -> Line | None:
        return log.line(event)

    def advise(self, view: RankState, question: Question) -> list[Advice]:
        return advice.advise(view, question)

    def quiet_roll(self, roll: Roll, number: int) -> int:
        return advice.quiet_roll(roll)

    def ledger(self, view: RankState, side: str) -> Ledger:
        return RankLedger(view, side)
