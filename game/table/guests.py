"""The people who have seats at a table from somewhere else."""

from typing import Literal

from msgspec import Struct

from game.view.updates import Role

GuestKind = Literal["player", "gm", "watcher"]


class Guest(Struct, kw_only=True, eq=False):
    """One remote seat, whether or not anyone is in it now."""

    id: str
    kind: GuestKind
    sides: tuple[str, ...] = ()  # a player's one side, or the sides whose common knowledge a watcher is shown
    figures: tuple[str, ...] = ()  # the figures that a player has; with none, all of the side that nobody else has
    name: str = ""  # as the guest gave it on joining
    stand_in: str = ""  # the level at which the computer plays for the guest, until they come back
    has_joined: bool = False
    is_present: bool = False

    @property
    def role(self) -> Role:
        return Role(self.sides, self.sides if self.kind == "player" else (), self.kind == "gm", self.figures)

    @property
    def seat_label(self) -> str:
        """What the seat is, in words that anyone may be told: the side, "GM" or "Watcher"."""
        return self.sides[0] if self.kind == "player" else "GM" if self.kind == "gm" else "Watcher"

    @property
    def label(self) -> str:
        """The guest's name, or the seat's until someone has joined."""
        return self.name or self.seat_label
