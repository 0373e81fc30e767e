"""The arc rules, as the rest of the game sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.board.base import Square
from game.board.board import Board
from game.engine.design import Field, Workshop
from game.engine.dice import Roll
from game.engine.display import Card, Fact, Forecast, Intention, Line, Miniature, Place, ThreatKind, Wording
from game.engine.events import SHARED_EVENTS, Event
from game.engine.orders import GivenOrders, StandingOrder
from game.engine.procedure import Procedure
from game.engine.questions import Advice, Answer, Question
from game.engine.reading import Table
from game.engine.ruleset import Recruit
from game.engine.stat_block import StatBlock
from game.engine.terms import Terms
from game.rules import Tables
from game.rules.arc.display import forecast, log, panels, tape, wording
from game.rules.arc.gm.chair import ArcChair
from game.rules.arc.model.events import ARC_EVENTS
from game.rules.arc.model.state import CONDITIONS, ArcState
from game.rules.arc.play import turn
from game.rules.arc.setup import adoption, muster, survivors, workshop
from game.rules.arc.setup.saving import SAVING
from game.rules.arc.tactics import advice
from game.rules.common.book import read_book
from game.rules.common.muster import in_use
from game.rules.common.reach import within_reach
from game.rules.common.ruleset import CommonRules


class ArcRules(CommonRules[ArcState]):
    name = "arc"
    events: tuple[type[Event], ...] = (*SHARED_EVENTS, *ARC_EVENTS)
    standing_orders: Sequence[StandingOrder] = advice.STANDING_ORDERS
    option_fields: Sequence[Field] = workshop.OPTION_FIELDS
    starting_states: Sequence[str] = CONDITIONS
    defences: Sequence[str] = tape.DEFENCES
    saving = SAVING
    foresight = 20  # a declaration costs more to rate than a turn under other rules

    def __init__(self, common: Tables, tables: Tables) -> None:
        self._tables = tables
        self.stock: Mapping[str, Mapping[str, Any]] = tables["figures"]
        self.workshop: Workshop = workshop.ArcWorkshop(tables)
        super().__init__(read_book(common, tables), ArcChair(self.stock))

    def set_up(self, scenario: Table, board: Board, terms: Terms, recruits: Sequence[Recruit]) -> ArcState:
        return muster.set_up(self._tables, scenario, board, terms, recruits)

    def borrowed(self, state: ArcState) -> dict[str, Any]:
        gear = {name for one in state.figures.values() for name in (*one.held, *one.spare, *one.sheet.natural)}
        return in_use(self._tables, {"weapons": gear, "numbers": self._tables["numbers"]})

    def named_by(self, entry: Mapping[str, Any]) -> dict[str, set[str]]:
        return workshop.named_by(entry)

    def adopt(self, block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]) -> dict[str, Any]:
        return adoption.adopt(self._tables["weapons"], block, tables, notes)

    def survivors(self, state: ArcState, side: str, past: Mapping[str, Sequence[Any]] = {}) -> list[dict[str, Any]]:
        return survivors.survivors(state, side, past)

    def next_procedure(self, state: ArcState) -> Procedure[None]:
        return turn.next_procedure(state)

    def measure(self, state: ArcState, name: str, other: str | None) -> dict[str, Any]:
        figure = state.figures[name]
        return tape.measure(state, figure) if other is None else tape.tape(state, figure, state.figures[other])

    def odds(self, state: ArcState, attacker: str, defender: str, defence: str) -> dict[str, Any]:
        return tape.odds(state, attacker, defender, defence)

    def advise(self, view: ArcState, question: Question) -> list[Advice]:
        return advice.advise(view, question)

    def by_orders(self, view: ArcState, question: Question, orders: GivenOrders) -> Answer | None:
        return advice.by_orders(view, question, orders)

    def quiet_roll(self, roll: Roll, number: int) -> int:
        return advice.quiet_roll(roll)

    def miniatures(self, view: ArcState) -> list[Miniature]:
        return panels.miniatures(view)

    def threats(self, view: ArcState, side: str) -> Mapping[ThreatKind, frozenset[Square]]:
        return panels.threats(view, side)

    def reach(self, view: ArcState, name: str) -> list[Square]:
        return within_reach(view, view.figures[name], view.figures[name].sheet.build.reach)

    def card(self, view: ArcState, name: str) -> Card:
        return panels.card(view, view.figures[name])

    def turn_order(self, view: ArcState) -> list[Place]:
        return panels.turn_order(view)

    def intentions(self, view: ArcState) -> list[Intention]:
        return panels.intentions(view)

    def aftermath(self, state: ArcState, name: str) -> Sequence[Fact]:
        return panels.aftermath(state.figures[name])

    def prompt(self, view: ArcState, question: Question) -> str:
        return wording.prompt(view, question)

    def wording(self, view: ArcState, question: Question, answer: Answer) -> Wording:
        return wording.wording(view, answer)

    def forecast(self, view: ArcState, question: Question, answer: Answer) -> Forecast | None:
        return forecast.forecast(view, question, answer)

    def line(self, event: Event) -> Line | None:
        return log.line(event)
