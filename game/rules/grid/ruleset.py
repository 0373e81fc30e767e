"""The grid rules, as the rest of the game sees them."""

from collections.abc import Collection, Mapping, Sequence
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
    Patch,
    Place,
    Rule,
    Stencil,
    ThreatKind,
    Track,
    Wording,
    Zone,
)
from game.engine.events import SHARED_EVENTS, Event
from game.engine.orders import GivenOrders, StandingOrder
from game.engine.procedure import Procedure
from game.engine.questions import Advice, Answer, Question, Refusal
from game.engine.reading import Table
from game.engine.ruleset import Recruit
from game.engine.rulings import Blank, Ruling, RulingKind
from game.engine.stat_block import StatBlock
from game.engine.terms import Terms
from game.rules.common.room import in_the_way
from game.rules.grid import rounds, standing_orders, survivors
from game.rules.grid.design import adoption, needs
from game.rules.grid.design.options import OPTION_FIELDS
from game.rules.grid.design.workshop import GridWorkshop
from game.rules.grid.gm import chair
from game.rules.grid.model.events import GRID_EVENTS
from game.rules.grid.model.muster import Armoury, Muster
from game.rules.grid.model.state import GridState
from game.rules.grid.movement.origins import charge_origins
from game.rules.grid.shown import forecast, log, panels, stencils, tape, threats, wording
from game.rules.grid.tactics import advice


class GridRules:
    name = "grid"
    events: tuple[type[Event], ...] = (*SHARED_EVENTS, *GRID_EVENTS)
    standing_orders: Sequence[StandingOrder] = standing_orders.STANDING_ORDERS
    option_fields: Sequence[Field] = OPTION_FIELDS
    defences: Sequence[str] = ("none", "parry", "conditional", "evade")

    def __init__(self, tables: Mapping[str, Mapping[str, Any]]) -> None:
        self._armoury = Armoury(tables)
        self.workshop: Workshop = GridWorkshop(self._armoury)
        self._powers = chair.powers(self._armoury)
        self.rulings: Sequence[RulingKind] = [power.kind for power in self._powers.values()]
        self.stock: Mapping[str, Mapping[str, Any]] = tables["figures"]
        self.book: Mapping[str, Rule] = {name: Rule(name, **entry) for name, entry in tables["book"].items()}

    def set_up(self, scenario: Table, board: Board, terms: Terms, recruits: Sequence[Recruit]) -> GridState:
        return Muster(self._armoury, scenario).state(board, terms, recruits)

    def borrowed(self, state: GridState) -> dict[str, Any]:
        figures = state.figures.values()
        used = {
            "weapons": {"unarmed"}
            | {item.name for figure in figures for item in (*figure.items, *figure.spare)}
            | {weapon.name for figure in figures for weapon in figure.profile.natural},
            "spells": {spell.name for figure in figures for spell in figure.profile.spells},
        }
        tables = self._armoury.tables
        return {
            key: {name: entry for name, entry in tables[key].items() if name in names} for key, names in used.items()
        }

    def named_by(self, entry: Mapping[str, Any]) -> dict[str, set[str]]:
        return needs.named_by(entry)

    def adopt(self, block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]) -> dict[str, Any]:
        return adoption.adopt(self._armoury, block, tables, notes)

    def in_the_way(self, state: GridState, name: str) -> str | None:
        other = in_the_way(state, state.figures[name], state.figures[name].base)
        return other.name if other else None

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

    def survivors(self, state: GridState, side: str) -> list[dict[str, Any]]:
        return survivors.survivors(self._armoury, state, side)

    def blanks(self, state: GridState, draft: Ruling) -> Sequence[Blank]:
        return self._powers[draft.ruling].blanks(state, draft)

    def cannot_rule(self, state: GridState, ruling: Ruling) -> Refusal | None:
        return self._powers[ruling.ruling].refusal(state, ruling)

    def carry_out(self, state: GridState, ruling: Ruling) -> Procedure[None]:
        return chair.carry_out(state, self._powers[ruling.ruling], ruling)

    def touches(self, state: GridState, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        return chair.touches(state, self._powers[ruling.ruling], ruling, question, involved)

    def break_off(self, state: GridState, *, was_under_way: bool) -> Procedure[None]:
        return chair.break_off(state, was_under_way=was_under_way)

    def quiet_roll(self, roll: Roll, number: int) -> int:
        return advice.quiet_roll(roll, number)

    def miniatures(self, view: GridState) -> list[Miniature]:
        return panels.miniatures(view)

    def litter(self, view: GridState) -> list[Litter]:
        return panels.litter(view)

    def zones(self, view: GridState) -> list[Zone]:
        return panels.zones(view)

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

    def track(self, view: GridState) -> Track | None:
        return None

    def intentions(self, view: GridState) -> list[Intention]:
        return []

    def aftermath(self, state: GridState, name: str) -> Sequence[Fact]:
        return ()

    def prompt(self, view: GridState, question: Question) -> str:
        return wording.prompt(view, question)

    def wording(self, view: GridState, question: Question, answer: Answer) -> Wording:
        return wording.wording(view, question, answer, self.book)

    def forecast(self, view: GridState, question: Question, answer: Answer) -> Forecast | None:
        return forecast.forecast(view, question, answer)

    def line(self, event: Event) -> Line | None:
        return log.line(event)
