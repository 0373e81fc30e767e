"""A GM's rulings, and the forms that describe them to a screen that knows no rules."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.board.base import Square
from game.engine.questions import Refusal

Field = Literal["figure", "choice", "option", "amount", "at"]


class Ruling(Struct, frozen=True, omit_defaults=True):
    """Such as Ruling("hit-points", figure="Ada", choice="head", amount=3). A draft leaves some fields empty."""

    ruling: str
    figure: str | None = None
    choice: str | None = None
    option: str | None = None
    amount: int | None = None
    at: Square | None = None

    def having(self, field: Field, value: Any) -> "Ruling":
        """Return the ruling with one field set."""
        return replace(self, **{field: value})


class RulingKind(NamedTuple):
    name: str
    label: str
    hint: str


class RulingField(NamedTuple):
    """One field of a ruling: `amount` is a number from `low` to `high`, `at` a square, and the rest are choices."""

    field: Field
    label: str
    choices: Sequence[str] = ()
    default: Any = None  # for a choice, None means the first
    low: int = 0
    high: int = 0

    @property
    def usual(self) -> Any:
        """The value that the field has until the GM changes it."""
        return self.choices[0] if self.default is None and self.choices else self.default

    def fault(self, value: Any) -> str:
        """Say what is wrong with this value, or return nothing if it will do."""
        if self.field == "at":
            return "Say which square." if value is None else ""
        if self.field == "amount":
            fits = isinstance(value, int) and self.low <= value <= self.high
            return "" if fits else f"{self.label} must be from {self.low} to {self.high}."
        if not self.choices:
            return f"There is no {self.label.lower()} to choose."
        if value is None:
            return f"Say which {self.label.lower()}."
        return "" if value in self.choices else f'{self.label}: "{value}" is not one of the choices.'


def filled_in(draft: Ruling, blanks_of: Callable[[Ruling], Sequence[RulingField]]) -> Ruling:
    """Return the draft with the usual value in each field whose own will not do, going through them in order."""
    ruling, number = Ruling(draft.ruling), 0
    while number < len(blanks := blanks_of(draft)):
        blank = blanks[number]
        if blank.fault(getattr(draft, blank.field)):
            draft = draft.having(blank.field, blank.usual)
        ruling, number = ruling.having(blank.field, getattr(draft, blank.field)), number + 1
    return ruling


def validate_ruling(ruling: Ruling, blanks: Sequence[RulingField]) -> Refusal | None:
    """Say what is wrong with the first badly filled field, or return None."""
    faults = (blank.fault(getattr(ruling, blank.field)) for blank in blanks)
    return next((Refusal("", fault) for fault in faults if fault), None)
