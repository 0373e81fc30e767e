"""All that the rest of the game may ask of a ruleset."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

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
from game.engine.events import Event
from game.engine.orders import GivenOrders, StandingOrder
from game.engine.procedure import Procedure
from game.engine.progress import Record
from game.engine.questions import Advice, Answer, Question, Refusal
from game.engine.reading import Table
from game.engine.rulings import Blank, Ruling, RulingKind
from game.engine.saving import Saving
from game.engine.stat_block import StatBlock
from game.engine.state import State
from game.engine.terms import Terms

S = TypeVar("S", bound=State[Any])


class Recruit(NamedTuple):
    """A figure in a scenario, with the keys that only its ruleset can read still in `entry`."""

    name: str
    side: str
    at: Square
    entry: Table
    hidden: bool = False
    arrives: int = 1
    rider: str | None = None  # for a figure that comes as another's mount
    picture: bytes = b""


class Ledger(Protocol):
    """Counts, for one side, what the attacks in a look-ahead's round are worth as they are made.

    It replaces an answer's `gain`, so under such rules that holds only what the ledger will count.
    """

    balance: float  # in figures, as advice is
    heed: float  # how far to trust it; this falls to 0 in a lull, so that two careful players do not wait for ever

    def count(self, state: Any, roll: Roll, history: Sequence[Record]) -> None:
        """Before each roll of the line."""


class Ruleset(Protocol[S]):
    """A `view` is a state as one side knows it."""

    name: str
    events: tuple[type[Event], ...]
    book: Mapping[str, Rule]
    stock: Mapping[str, Mapping[str, Any]]  # figures, written as in a scenario
    standing_orders: Sequence[StandingOrder]
    rulings: Sequence[RulingKind]
    option_fields: Sequence[Field]  # the keys of [options]
    starting_states: Sequence[str]  # a figure's flags for how it begins, such as "prone"
    defences: Sequence[str]  # the names that `odds` takes. The first is the default
    foresight: int  # the positions for which the strong player follows an answer, unless there is a `ledger`
    workshop: Workshop
    saving: Saving

    def set_up(self, scenario: Table, board: Board, terms: Terms, recruits: Sequence[Recruit]) -> S:
        """Read the ruleset's own keys, noting faults on their tables. The caller then places the figures."""

    def warnings(self, state: S) -> list[str]:
        """Whatever is legal but was probably not meant, a sentence for each."""

    def borrowed(self, state: S) -> dict[str, Any]:
        """The stock weapons and the like that are in use, as scenario keys, so that a save needs no other file."""

    def named_by(self, entry: Mapping[str, Any]) -> dict[str, set[str]]:
        """By top-level table, the plain names of the weapons and the like that a figure's entry calls for."""

    def adopt(self, block: StatBlock, tables: dict[str, dict[str, Any]], notes: list[str]) -> dict[str, Any]:
        """The creature as a figure's entry. What it needs is added to `tables`, and what is lost to `notes`."""

    def in_the_way(self, state: S, name: str) -> str | None:
        """Another figure that this one may not share its squares with."""

    def next_procedure(self, state: S) -> Procedure[None]:
        """What happens next: one action, one declaration, one piece of bookkeeping."""

    def measure(self, state: S, name: str, other: str | None) -> dict[str, Any]:
        """A figure's sheet and moves, or the tape from it to another."""

    def odds(self, state: S, attacker: str, defender: str, defence: str) -> dict[str, Any]:
        """Raises RefusedError if the attack or the defence is not allowed."""

    def advise(self, view: S, question: Question) -> list[Advice]:
        """The answers worth considering, complete and legal, in any order. There is at least one."""

    def by_orders(self, view: S, question: Question, orders: GivenOrders) -> Answer | None:
        """The legal answer that the standing orders give, or None if the player must be asked."""

    def survivors(self, state: S, side: str, past: Mapping[str, Sequence[Any]] = {}) -> list[dict[str, Any]]:
        """The side's living figures as a scenario's [[figures]] entries, with their wounds, fatigue and gear.

        `past` has each figure as it began and after each event that names it, which tells whose a lost weapon was.
        """

    def blanks(self, state: S, draft: Ruling) -> Sequence[Blank]:
        """The form for a ruling, as far as the fields that are filled in settle it."""

    def cannot_rule(self, state: S, ruling: Ruling) -> Refusal | None:
        """For a ruling whose blanks are all properly filled in."""

    def carry_out(self, state: S, ruling: Ruling) -> Procedure[None]:
        """It may roll, but asks no questions."""

    def touches(self, state: S, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        """Whether the open procedure, which has named these figures, cannot go on after the ruling."""

    def break_off(self, state: S, *, was_under_way: bool) -> Procedure[None]:
        """Bring the state to a boundary after a ruling, in place of the rest of the open procedure."""

    def quiet_roll(self, roll: Roll, number: int) -> int:
        """The total for a look-ahead's roll of this number, such that nothing unusual happens."""

    def ledger(self, view: S, side: str) -> Ledger | None:
        """For rules in which a round is declared and then played out. None where an answer takes effect at once."""

    def miniatures(self, view: S) -> list[Miniature]: ...

    def litter(self, view: S) -> list[Litter]: ...

    def zones(self, view: S) -> list[Zone]: ...

    def patches(self, view: S) -> list[Patch]: ...

    def stencils(self, view: S) -> list[Stencil]:
        """The areas that the view's figures can cover, as they fall on open ground."""

    def threats(self, view: S, side: str) -> Mapping[ThreatKind, frozenset[Square]]:
        """The squares where the side's enemies could attack one of its figures. Costly: keep it until play moves on."""

    def reach(self, view: S, name: str) -> list[Square]:
        """The squares that a figure could strike from where it stands."""

    def charge_origins(self, state: S, name: str) -> frozenset[Square]:
        """The squares from which the figure could charge an enemy that it would see from there."""

    def card(self, view: S, name: str) -> Card: ...

    def turn_order(self, view: S) -> list[Place]: ...

    def track(self, view: S) -> Track | None:
        """When each figure acts, if the round is counted in ranks. It is shown in place of the turn order."""

    def intentions(self, view: S) -> list[Intention]:
        """The declared intents that the view's side knows of."""

    def aftermath(self, state: S, name: str) -> Sequence[Fact]:
        """What the figure takes away from the fight: time to heal, lasting harm, experience."""

    def prompt(self, view: S, question: Question) -> str: ...

    def wording(self, view: S, question: Question, answer: Answer) -> Wording:
        """For a legal answer, an aside or a refused one."""

    def forecast(self, view: S, question: Question, answer: Answer) -> Forecast | None:
        """For a legal answer, or for a refused one where there is something to show."""

    def line(self, event: Event) -> Line | None:
        """The event as the log tells it, if it is worth telling."""


@dataclass(frozen=True)
class Scenario:
    title: str
    briefing: str
    rules: Ruleset[Any]
    start: State[Any]
    document: Mapping[str, Any]  # the file's contents, with everything that it borrows written out
    notes: str = ""  # for the GM's eyes only
    entries: Mapping[str, Table] = field(default_factory=dict)  # the keys of each figure, by its name

    @property
    def is_playable(self) -> bool:
        return len({figure.side for figure in self.start.figures.values()}) > 1
