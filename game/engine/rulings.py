"""A GM's rulings, and the forms that describe them to a screen that knows no rules."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.board.base import Base, Square
from game.engine.questions import Refusal

Field = Literal["figure", "choice", "option", "amount", "at", "area", "side", "text", "visibility"]
Group = Literal["Figures", "Map", "Rolls", "A figure's state", "Battle"]

# The names of the rulings for which a screen has something of its own to show.
ADD_FROM_LIBRARY, ADD_PASTED = "add-from-library", "add-pasted"
DOOR_RULINGS = ("door", "secret-door")
A_ROOM, A_RECTANGLE, THE_WHOLE_MAP = "a room", "a rectangle", "the whole map"
OPEN, SECRET = "open", "secret"  # the `visibility` of a roll
SECRET_PREFIX = "GM, in secret: "  # of each log line of a secret roll


class Ruling(Struct, frozen=True, omit_defaults=True):
    """Such as Ruling("hit-points", figure="Ada", choice="head", amount=3). A draft leaves some fields empty."""

    ruling: str
    figure: str | None = None
    choice: str | None = None
    option: str | None = None
    amount: int | None = None
    at: Square | None = None
    area: Base | None = None  # a rectangle of squares
    side: str | None = None
    text: str | None = None  # dice, or figures in TOML
    visibility: str | None = None
    seed: int | None = None  # for the rolls that the game makes for the GM. Without one, it picks one

    def having(self, field: Field, value: Any) -> "Ruling":
        """Return the ruling with one field set."""
        return replace(self, **{field: value})


class RulingKind(NamedTuple):
    name: str
    label: str
    hint: str
    group: Group = "A figure's state"  # the heading that it is listed under


class RulingField(NamedTuple):
    """One field of a ruling: `amount` is a number from `low` to `high`, `at` a square, and `area` a rectangle.

    `text` is free text, and the rest are choices.
    """

    field: Field
    label: str
    choices: Sequence[str] = ()
    default: Any = None  # for a choice, None means the first
    low: int = 0
    high: int = 0
    is_optional: bool = False  # left empty, it has its usual value

    @property
    def usual(self) -> Any:
        """The value that the field has until the GM changes it."""
        return self.choices[0] if self.default is None and self.choices else self.default

    def fault(self, value: Any) -> str:
        """Say what is wrong with this value, or return nothing if it will do."""
        if value is None and self.is_optional:
            return ""
        if self.field in ("at", "area"):
            return f"Say which {'square' if self.field == 'at' else 'rectangle'}." if value is None else ""
        if self.field == "text":
            return "" if isinstance(value, str) else f"Give the {self.label.lower()}."
        if self.field == "amount":
            fits = isinstance(value, int) and self.low <= value <= self.high
            return "" if fits else f"{self.label} must be from {self.low} to {self.high}."
        if not self.choices:
            return f"There is no {self.label.lower()} to choose."
        if value is None:
            return f"Say which {self.label.lower()}."
        return "" if value in self.choices else f'{self.label}: "{value}" is not one of the choices.'


ROLL_VISIBILITY = RulingField("visibility", "The roll is", (OPEN, SECRET), is_optional=True)


def filled_in(draft: Ruling, blanks_of: Callable[[Ruling], Sequence[RulingField]]) -> Ruling:
    """Return the draft with the usual value in each field whose own will not do, going through them in order."""
    ruling, number = Ruling(draft.ruling), 0
    while number < len(blanks := blanks_of(draft)):
        blank = blanks[number]
        if (value := getattr(draft, blank.field)) is None or blank.fault(value):
            draft = draft.having(blank.field, blank.usual)
        ruling, number = ruling.having(blank.field, getattr(draft, blank.field)), number + 1
    return ruling


def validate_ruling(ruling: Ruling, blanks: Sequence[RulingField]) -> Refusal | None:
    """Say what is wrong with the first badly filled field, or return None."""
    faults = (blank.fault(getattr(ruling, blank.field)) for blank in blanks)
    return next((Refusal("", fault) for fault in faults if fault), None)
