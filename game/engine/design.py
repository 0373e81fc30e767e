"""A scenario's keys as forms, so that a screen that knows no rules can edit them."""

from typing import Any, Literal, NamedTuple

Kind = Literal["flag", "choice", "number", "text", "several", "list", "art"]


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


class Section(NamedTuple):
    page: str
    title: str
    fields: tuple[Field, ...]
    note: str = ""


class Craft(NamedTuple):
    """A kind of thing that a GM may make, such as a weapon."""

    table: str  # the scenario's top-level key
    noun: str
    sections: tuple[Section, ...]
    blank: dict[str, Any]  # the least that is valid
    stock: dict[str, Any]
