"""What a save holds besides its scenario's keys, so that a later change to the rules cannot alter the battle."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from game.board.base import Base
from game.engine.events import Event
from game.engine.state import Piece
from game.schema.reading import Table


class SavedFigure(Struct, kw_only=True):
    """A figure as the battle began. A ruleset adds the numbers that it works out from the figure's keys.

    The field names are part of the save format.
    """

    at: Base
    out: str


def _save_place(figure: Piece) -> SavedFigure:
    """Save only where the figure stands and whether it is in the fight."""
    return SavedFigure(at=figure.base, out=figure.out)


@dataclass(frozen=True)
class Saving:
    """How a ruleset stores and restores the start of a battle. The defaults serve rules that derive no numbers."""

    saved_figure: type[SavedFigure] = SavedFigure
    save_figure: Callable[[Any], SavedFigure] = _save_place
    # Gives a figure that has just been read its saved numbers, in place of those that today's rules gave it.
    restore_figure: Callable[[Any, Any], None] = lambda figure, saved: None
    # The figure keys whose limits depend on derived numbers. A save is not refused for breaking today's limits.
    restored_keys: Collection[str] = ()
    # From a state, the scenario's options and other settings with every default written out, by top-level table.
    settings: Callable[[Any], dict[str, Any]] = lambda state: {}

    # Format 1 stored a scenario's keys and no more. These supply what it left to the rules of its release.
    format_1_settings: Mapping[str, Any] = field(default_factory=dict)
    format_1_figure: Callable[[Any, Table], SavedFigure] = lambda figure, entry: _save_place(figure)
    format_1_event: Callable[[Event], Event] = lambda event: event
