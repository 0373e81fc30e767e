"""A scenario's keys as forms, so that a screen that knows no rules can edit them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from game.engine.description import Description
from game.engine.display import Card

Kind = Literal["flag", "choice", "number", "text", "several", "list", "body art", "item art"]


class Field(NamedTuple):
    """One key. `several` ticks any of a few choices, and `list` picks from many, in order."""

    key: str
    label: str
    kind: Kind
    default: Any = None  # what holds while the key is left out
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 0
    hint: str = ""
    within: str = ""  # the inner table that holds the key, if any
    roll: str = ""  # dice that may be rolled for a number
    names: str = ""  # the top-level table whose entries a list names
    glosses: Mapping[str, str] = {}  # a few words on each choice


class Section(NamedTuple):
    page: str
    title: str
    fields: tuple[Field, ...]
    across: int = 1  # fields to a row
    note: str = ""
    columns: tuple[str, ...] = ()  # these make it a table, whose rows take their first field's label


class Craft(NamedTuple):
    """A kind of thing that a GM may make, such as a weapon."""

    noun: str
    sections: tuple[Section, ...]
    blank: Mapping[str, Any]  # the least that is valid
    stock: Mapping[str, Any]


class Workshop(Protocol):
    """What a ruleset tells the figure designer. An `entry` has its stock figure filled in, and may be faulty."""

    crafts: Mapping[str, Craft]  # by top-level table

    def tidied(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> dict[str, Any]:
        """The entry spelt as the form spells it, without what no longer applies, such as a lost limb's armour."""

    def form(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Sequence[Section]:
        """Its defaults are those that follow from the rest of the entry."""

    def tidied_thing(self, table: str, thing: Mapping[str, Any]) -> dict[str, Any]:
        """A weapon or the like, spelt as its craft's form spells it."""

    def summary(self, table: str, thing: Mapping[str, Any]) -> tuple[str, str]:
        """A weapon or the like in one line, and its picture in assets/art/items, if any."""

    def describe(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> Description:
        """The figure, without its mount, for a change of ruleset."""

    def figure_from(
        self, figure: Description, like: Mapping[str, Any], tables: dict[str, Any], notes: list[str]
    ) -> dict[str, Any]:
        """The keys that make the stock figure `like` into one that another ruleset has described.

        The weapons that it needs are added to `tables`, and what it loses to `notes`, as in "cannot fly".
        """

    def card(self, state: Any, name: str) -> Card:
        """The figure's card as it will stand when the first round begins."""
