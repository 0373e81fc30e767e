"""All that the rest of the game may ask of a ruleset."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from game.board.base import Square
from game.board.board import Board
from game.engine.description import Description
from game.engine.design import Workshop
from game.engine.dice import Roll
from game.engine.display import (
    AreaTemplate,
    Card,
    DeclaredAction,
    DroppedItem,
    Fact,
    Forecast,
    Line,
    Miniature,
    Patch,
    Rule,
    ThreatKind,
    Track,
    TurnPlace,
    Wording,
)
from game.engine.events import Event
from game.engine.history import HistoryEntry
from game.engine.procedure import Procedure
from game.engine.questions import Advice, Answer, Question, Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.engine.saving import Saving
from game.engine.standing_orders import GivenOrders, StandingOrder
from game.engine.stat_block import StatBlock
from game.engine.state import Piece, State
from game.engine.terms import Terms
from game.schema.keys import Key
from game.schema.reading import Table, plain

Tables = Mapping[str, Mapping[str, Any]]  # the files of a folder in assets/rules, by name
LoadTables = Callable[[str], Tables]  # from the name of such a folder
Entry = Mapping[str, Any]  # a figure's keys, as a scenario has them


class FigureEntry(NamedTuple):
    """A figure in a scenario, with the keys that only its ruleset can read still in `entry`."""

    name: str
    side: str
    at: Square
    entry: Table
    hidden: bool = False
    arrives: int = 1
    rider: str | None = None  # for a figure that comes as another's mount
    picture: bytes = b""


class RoundEvaluator(Protocol):
    """Counts, for one side, what the attacks in a look-ahead's round are worth as they are made.

    It replaces an answer's `gain`, so under such rules that holds only what the ledger will count.
    """

    balance: float  # in figures, as advice is
    weight: float  # how far to trust it; this falls to 0 in a lull, so that two careful players do not wait for ever

    def count(self, state: Any, roll: Roll, history: Sequence[HistoryEntry]) -> None:
        """Before each roll of the line."""


def _none(*_: object) -> list[Any]:
    return []


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    """How figures come into a battle and leave it."""

    # Reads the ruleset's own keys into a state, noting faults on their tables. The caller then places the figures.
    start_state: Callable[[Table, Board, Terms, Sequence[FigureEntry]], State[Any]]
    # From a state and a figure's name, another figure that it may not share its squares with.
    in_the_way: Callable[[Any, str], str | None]
    stock: Mapping[str, Mapping[str, Any]]  # ready-made figures, written as in a scenario
    workshop: Workshop
    # From a battle under way, one more figure. It changes nothing.
    read_figure: Callable[[Any, FigureEntry], Piece]
    option_keys: Sequence[Key] = ()  # the keys of [options]
    starting_states: Sequence[str] = ()  # a figure's flags for how it begins, such as "prone"
    facing_key: str = ""  # the figure's key that takes a point of the compass, under rules with facing
    harm_keys: Collection[str] = ()  # the plain names of a figure's keys that rest and care would clear
    blank_values: Collection[Any] = ()  # the values that mean the same as leaving their key out
    family: str = ""  # rulesets of one family share their keys
    can_fly: Callable[[Any], bool] = lambda figure: False
    mount_noun: Callable[[Table], str] = lambda mount: "mount"  # from a mount's entry, the "horse" of "Ada's horse"
    # From a key, a figure's own value for it and that of the stock figure that it is like, the value that holds.
    override_stock: Callable[[str, Any, Any], Any] = lambda key, own, stock: own
    # From a figure's entry, a top-level table, an item's plain name and a new name, the entry that uses the new name.
    rename_item: Callable[[Entry, str, str, str], dict[str, Any]] = lambda entry, table, old, new: dict(entry)
    # From a state, a sentence for each thing that is legal but was probably not meant.
    warnings: Callable[[Any], list[str]] = _none
    # From a state, the stock weapons and the like that are in use, as scenario keys, so that a save can hold them.
    stock_rows_used: Callable[[Any], dict[str, Any]] = lambda state: {}
    # From a figure's entry, the plain names of the weapons and the like that it needs, by top-level table.
    referenced_items: Callable[[Mapping[str, Any]], dict[str, set[str]]] = lambda entry: {}
    # Turns a stat block into a figure's entry. It adds what that needs to the tables, and what is lost to the notes.
    import_creature: Callable[[StatBlock, dict[str, dict[str, Any]], list[str]], dict[str, Any]]
    # From a state and a side, its living figures as [[figures]] entries, with their wounds, fatigue and gear. The third
    # argument has each figure as it began and after each event that names it, which tells whose a lost weapon was.
    survivors: Callable[[Any, str, Mapping[str, Sequence[Any]]], list[dict[str, Any]]]

    @property
    def option_fields(self) -> Sequence[Key]:
        return self.option_keys

    @property
    def item_kinds(self) -> Mapping[str, Any]:
        return self.workshop.crafts

    def describe(self, entry: Entry, tables: Mapping[str, Any]) -> Description:
        return self.workshop.describe(entry, tables)

    def figure_from(self, figure: Description, like: Entry, tables: dict[str, Any], notes: list[str]) -> dict[str, Any]:
        return self.workshop.figure_from(figure, like, tables, notes)

    def healed(self, entry: Entry) -> dict[str, Any]:
        """Return the figure's entry, and its mount's, without wounds and fatigue."""
        return {
            key: self.healed(value) if plain(key) == "mount" and isinstance(value, Mapping) else value
            for key, value in entry.items()
            if plain(key) not in self.harm_keys
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class Display:
    """What players are shown. Each function but `line` takes a state first, which is usually one side's view."""

    miniatures: Callable[[Any], list[Miniature]]
    card: Callable[[Any, str], Card]  # of the figure with this name
    turn_order: Callable[[Any], list[TurnPlace]]
    prompt: Callable[[Any, Question], str]
    wording: Callable[[Any, Question, Answer], Wording]  # for a legal answer, an aside or a refused one
    # For a legal answer, or for a refused one where there is something to show.
    forecast: Callable[[Any, Question, Answer], Forecast | None]
    line: Callable[[Event], Line | None]  # the event as the log tells it, if it is worth telling
    dropped_items: Callable[[Any], list[DroppedItem]] = _none
    patches: Callable[[Any], list[Patch]] = _none
    area_templates: Callable[[Any], list[AreaTemplate]] = _none  # the areas that the figures can cover on open ground
    # The squares where a side's enemies could attack one of its figures. It is costly, so keep it until play moves on.
    threats: Callable[[Any, str], Mapping[ThreatKind, frozenset[Square]]] = lambda view, side: {}
    reach: Callable[[Any, str], list[Square]] = _none  # the squares that a figure could strike from where it stands
    # The squares from which a figure could charge an enemy that it would see from there.
    charge_origins: Callable[[Any, str], frozenset[Square]] = lambda state, name: frozenset()
    # When each figure acts, if the round is counted in ranks. It is shown in place of the turn order.
    track: Callable[[Any], Track | None] = lambda view: None
    intentions: Callable[[Any], list[DeclaredAction]] = _none  # the declared intents that the side knows of
    # What a figure takes away from the fight: time to heal, lasting harm, experience.
    aftermath: Callable[[Any, str], Sequence[Fact]] = _none
    # For the `measure` command: a figure's sheet and moves, or, given a second name, how it stands to that figure.
    measure: Callable[[Any, str, str | None], dict[str, Any]] = lambda state, name, other: {}
    # For the `odds` command, from attacker, defender and defence. Raises RefusedError if the rules forbid either.
    odds: Callable[[Any, str, str, str], dict[str, Any]] = lambda state, attacker, defender, defence: {}
    defences: Sequence[str] = ("none",)  # the names that `odds` takes. The first is the default
    # From a state and a figure's name, a copy in which that figure has all its actions, under rules that count them.
    refreshed: Callable[[Any, str], Any] = lambda state, name: state

    def full_card(self, state: Any, name: str) -> Card:
        """Return the figure's card as it would stand at the start of a round, with no action spent."""
        return self.card(self.refreshed(state, name), name)


@dataclass(frozen=True, kw_only=True, eq=False)
class Tactics:
    """How answers are chosen without asking a person. Each function takes the state as one side knows it."""

    # The answers worth considering, complete and legal, in any order. There is at least one.
    advise: Callable[[Any, Question], list[Advice]]
    # From a roll and its number in a look-ahead, a total with which nothing unusual happens.
    rollout_roll: Callable[[Roll, int], int]
    foresight: int = 40  # the positions for which the strong player follows an answer, unless there is a `ledger`
    # For a side, under rules in which a round is declared and then played out. None where answers act at once.
    ledger: Callable[[Any, str], RoundEvaluator | None] = lambda view, side: None
    standing_orders: Sequence[StandingOrder] = ()
    # The legal answer that the standing orders give, or None if the player must be asked.
    by_orders: Callable[[Any, Question, GivenOrders], Answer | None] = lambda view, question, orders: None


class Gm(Protocol):
    """The rulings that a GM can make."""

    @property
    def kinds(self) -> Sequence[RulingKind]: ...

    def blanks(self, state: Any, draft: Ruling) -> Sequence[RulingField]:
        """Return the form for a ruling, as far as the fields that are filled in settle it."""

    def cannot_rule(self, state: Any, ruling: Ruling) -> Refusal | None:
        """Say why a ruling cannot be made, given that its fields are all properly filled in."""

    def carry_out(self, state: Any, ruling: Ruling) -> Procedure[None]:
        """Make the ruling. This may roll dice, but asks no questions."""

    def touches(self, state: Any, ruling: Ruling, question: Question, involved: Collection[str]) -> bool:
        """Say whether the ruling breaks off the open procedure, which has named the figures in `involved`."""

    def break_off(self, state: Any, *, was_under_way: bool) -> Procedure[None]:
        """Bring the state to a boundary after a ruling, in place of the rest of the open procedure."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    """A set of rules, as a record of parts. The rest of the game takes only the part that it needs."""

    name: str
    events: tuple[type[Event], ...]
    book: Mapping[str, Rule]
    # From a state, what happens next: one action, one declaration or one piece of bookkeeping.
    next_procedure: Callable[[Any], Procedure[None]]
    setup: Setup
    display: Display
    tactics: Tactics
    gm: Gm
    saving: Saving = field(default_factory=Saving)


@dataclass(frozen=True)
class Scenario:
    title: str
    briefing: str
    rules: Ruleset
    start: State[Any]
    document: Mapping[str, Any]  # the file's contents, with everything that it borrows written out
    notes: str = ""  # for the GM's eyes only
    entries: Mapping[str, Table] = field(default_factory=dict)  # the keys of each figure, by its name

    @property
    def is_playable(self) -> bool:
        return len({figure.side for figure in self.start.figures.values()}) > 1
