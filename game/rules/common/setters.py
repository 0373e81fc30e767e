"""Base classes for the events that only set fields of a figure or of the state, and a way to list events."""

from functools import cache
from types import ModuleType
from typing import Any, ClassVar

from game.engine.events import Event
from game.engine.state import State


class SetsState(Event, frozen=True):
    """An event whose fields, apart from `rule` and `figure`, replace the state's fields of the same names.

    If the names differ, or only some fields are to be set, `sets` maps each field to be set to the event's field.
    """

    sets: ClassVar[dict[str, str]] = {}

    def apply(self, state: State[Any]) -> None:
        """Copy the event's fields to the figure that it names, or to the state if it names none."""
        owner = state.figures[self.figure] if isinstance(self, SetsFigure) else state
        for field, source in _fields_set_by(type(self)):
            setattr(owner, field, getattr(self, source))


class SetsFigure(SetsState, frozen=True):
    """An event that sets the fields of one figure, in the same way."""

    figure: str


@cache
def _fields_set_by(kind: type[SetsState]) -> list[tuple[str, str]]:
    """Return each field that an event class sets, paired with the event's field that holds the value."""
    return list(kind.sets.items()) or [(key, key) for key in kind.__struct_fields__ if key not in ("figure", "rule")]


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """Return the event classes that are defined in these modules."""
    return tuple(
        one
        for module in modules
        for one in vars(module).values()
        if isinstance(one, type) and issubclass(one, Event) and one.__module__ == module.__name__
    )
