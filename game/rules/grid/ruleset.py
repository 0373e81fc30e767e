"""The grid rules, as the rest of the game sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.board.base import Square
from game.board.board import Board
from game.engine.design import Field, Workshop
from game.engine.display import (
    Card,
    Forecast,
    Line,
    Litter,
    Miniature,
    Patch,
    Place,
    Stencil,
    ThreatKind,
    Wording,
)
from game.engine.events import SHARED_EVENTS, Event
from game.engine.orders import GivenOrders, StandingOrder
from game.engine.procedure import Procedure
from game.engine.questions import Advice, Answer, Question
from game.engine.reading import Table
from game.engine.ruleset import Recruit
from game.engine.saving import Saving
from game.engine.stat_block import StatBlock
from game.engine.terms import Terms
from game.rules import Tables
from game.rules.common.book import read_book
from game.rules.common.muster import in_use
from game.rules.common.ruleset import CommonRules
from game.rules.grid.display import forecast, log, panels, stencils, tape, threats, wording
from game.rules.grid.gm.chair import GridChair
from game.rules.grid.gm.events import GM_EVENTS
from game.rules.grid.model.events import GRID_EVENTS
from game.rules.grid.model.state import GridState
from game.rules.grid.play import rounds
from game.rules.grid.play.movement.origins import charge_origins
from game.rules.grid.setup import adoption, format_1, needs, survivors
from game.rules.grid.setup.muster import Armoury, Muster
from game.rules.grid.setup.options import OPTION_FIELDS
from game.rules.grid.setup.saving import SavedGridFigure, restore_figure, save_figure
from game.rules.grid.setup.workshop import GridWorkshop
from game.rules.grid.tactics import advice, standing_orders


class GridRules(CommonRules[GridState]):
    name = "grid"
    events: tuple[type[Event], ...] = (*SHARED_EVENTS, *GRID_EVENTS, *GM_EVENTS)
    standing_orders: Sequence[StandingOrder] = standing_orders.STANDING_ORDERS
    option_fields: Sequence[Field] = OPTION_FIELDS
    defences: Sequence[str] = ("none", "parry", "conditional", "evade")
    middling_rolls = ("initiative", "location", "fumble")
    saving = Saving(
        SavedGridFigure,
        save_figure,
        restore_figure,
        restored_keys=("wounds", "magic points", "dying"),
        settings=lambda state: {"options": state.options._asdict()},
        format_1_settings=format_1.SETTINGS,
        format_1_figure=format_1.figure_numbers,
        format_1_event=format_1.upgrade_event,
    )

    def __init__(self, common: Tables, tables: Tables) -> None:
        self._armoury = Armoury(tables)
        super().__init__(read_book(common, tables), GridChair(self._armoury))
        self.workshop: Workshop = GridWorkshop(self._armoury)
        self.stock: Mapping[str, Mapping[str, Any]] = tables["figures"]

    def set_up(self, scenario: Table, board: Board, terms: Terms, recruits: Sequence[Recruit]) -> GridState:
        return Muster(self._armoury, scenario).state(board, terms, recruits)

    def borrowed(self, state: GridState) -> dict[str, Any]:
        figures = state.figures.values()
        used = {
            "weapons": {"unarmed"}
            | {item.name for figure in figures for item in (*figure.items, *figure.spare)}
            | {one.item.name for one in state.dropped}
            | {one.weapon for figure in figures for one in figure.stuck}
            | {weapon.name for figure in figures for weapon in figure.profile.natural},
            "spells": {spell.name for figure in figures for spell in figure.profile.spells},
        }
        return in_use(self._armoury.tables, used)

    def named_by(self, entry: Mapping[str, Any]) -> dict[str, set[str]]:
        return needs.named_by(entry)

    def adopt(self, block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]) -> dict[str, Any]:
        return adoption.adopt(self._armoury, block, tables, notes)

    def next_procedure(self, state: GridState) -> Procedure[None]:
        return rounds.next_procedure(state)

    def measure(self, state: GridState, name: str, other: str | None) -> dict[str, Any]:
        return tape.measure(state, name) if other is None else tape.tape(state, name, other)

    def odds(self, state: GridState, attacker: str, defender: str, defence: str) -> dict[str, Any]:
        return tape.attack_odds(state, attacker, defender, defence)

    def advise(self, view: GridState, question: Question) -> list[Advice]:
        return advice.advise(view, question)

    def by_orders(self, view: GridState, question: Question, orders: GivenOrders) -> Answer | None:
        return standing_orders.by_orders(view, question, orders)

    def survivors(self, state: GridState, side: str, past: Mapping[str, Sequence[Any]] = {}) -> list[dict[str, Any]]:
        return survivors.survivors(self._armoury, state, side, past)

    def miniatures(self, view: GridState) -> list[Miniature]:
        return panels.miniatures(view)

    def litter(self, view: GridState) -> list[Litter]:
        return panels.litter(view)

    def patches(self, view: GridState) -> list[Patch]:
        return panels.patches(view)

    def stencils(self, view: GridState) -> list[Stencil]:
        return stencils.stencils(view)

    def threats(self, view: GridState, side: str) -> Mapping[ThreatKind, frozenset[Square]]:
        return threats.threats(view, side)

    def reach(self, view: GridState, name: str) -> list[Square]:
        return panels.reach_of(view, view.figures[name])

    def charge_origins(self, state: GridState, name: str) -> frozenset[Square]:
        return charge_origins(state, name)

    def card(self, view: GridState, name: str) -> Card:
        return panels.card(view, view.figures[name])

    def turn_order(self, view: GridState) -> list[Place]:
        return panels.turn_order(view)

    def prompt(self, view: GridState, question: Question) -> str:
        return wording.prompt(view, question)

    def wording(self, view: GridState, question: Question, answer: Answer) -> Wording:
        return wording.wording(view, question, answer, self.book)

    def forecast(self, view: GridState, question: Question, answer: Answer) -> Forecast | None:
        return forecast.forecast(view, question, answer)

    def line(self, event: Event) -> Line | None:
        return log.line(event)
