"""The dialog that says what a guest's seat is: a side, some of its figures, the GM's or a watcher's."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.fog import cover_names
from game.net.hosting import Hosting
from game.net.invitation import NetError
from game.table.guests import Guest, GuestKind
from game.table.table import Table
from game.ui.form_dialog import FormDialog
from game.ui.option_rows import NO_AND_YES, OptionRow
from game.ui.screen import Host

_KINDS: dict[str, GuestKind] = {"Player": "player", "GM": "gm", "Watcher": "watcher"}
_EXPLANATIONS = {
    "player": "A player sees what their side sees. A whole side is every figure that no other seat has.",
    "gm": "A GM sees everything and makes rulings, but answers for no figure.",
    "watcher": "A watcher can chat and ping, and sees only what all the chosen sides know.",
}


def figures_known_to_host(table: Table, side: str) -> dict[str, str]:
    """Return the side's figures that the host's screen may name: the name to show, by the figure's own name."""
    state, viewers = table.battle.state, () if table.is_gm_at_screen else table.local_sides or table.sides
    covers = cover_names(state, *viewers)
    figures = state.told_to(*viewers).figures
    return {name: covers.get(name, name) for name, one in figures.items() if one.side == side and not one.rider}


class SeatDialog(FormDialog):
    """Changes a guest's seat, or with None makes a new one. `on_done` is given the guest."""

    def __init__(self, host: Host, hosting: Hosting, guest: Guest | None, on_done: Callable[[Guest], None]) -> None:
        super().__init__(host, f"Change the seat: {guest.label}" if guest else "Add a seat", "Done")
        self._hosting, self._table, self._guest, self._on_done = hosting, hosting.table, guest, on_done
        sides = self._table.sides
        self._side = guest.sides[0] if guest and guest.kind == "player" else (self._table.local_sides or sides)[0]
        self._watched = set(guest.sides if guest and guest.kind == "watcher" else sides)
        self._figures = set(guest.figures if guest else ())
        self._is_whole_side = bool(guest and not guest.figures)
        self._set_kind(guest.kind if guest else "player")

    def rows(self) -> Sequence[OptionRow]:
        rows = [OptionRow("Seat", _KINDS, self._kind, self._set_kind)]
        if self._kind == "watcher":
            rows += [_membership_row(f"Watches {side}", side, self._watched) for side in self._table.sides]
        elif self._kind == "player":
            shares = {"The whole side": True, "Single figures": False}
            rows.append(OptionRow("Side", {side: side for side in self._table.sides}, self._side, self._set_side))
            rows.append(OptionRow("Plays", shares, self._is_whole_side, partial(setattr, self, "_is_whole_side")))
            known = {} if self._is_whole_side else figures_known_to_host(self._table, self._side)
            rows += [_membership_row(shown, name, self._figures) for name, shown in known.items()]
        return rows

    def submit(self) -> None:
        kind, hosting = self._kind, self._hosting
        sides = tuple(side for side in self._table.sides if side in self._watched) if kind == "watcher" else ()
        sides = (self._side,) if kind == "player" else sides
        figures = () if self._is_whole_side or kind != "player" else tuple(sorted(self._figures))
        if kind == "watcher" and not sides:
            self.refuse("Choose at least one side to watch.")
        elif kind == "player" and not (figures or self._is_whole_side):
            self.refuse("Choose at least one figure, or the whole side.")
        else:
            try:
                if self._guest:
                    hosting.assign(self._guest, kind, sides, figures)
                guest = self._guest or hosting.invite(kind, sides, figures)
            except NetError as error:
                self.refuse(str(error))
            else:
                self.host.dismiss(self)
                self._on_done(guest)

    def _set_kind(self, kind: GuestKind) -> None:
        self._kind, self.fault, self.footnote = kind, "", _EXPLANATIONS[kind]
        if kind == "player" and not self._table.is_gm_at_screen:
            self.footnote += " Figures that you cannot see are listed only if you are the GM."

    def _set_side(self, side: str) -> None:
        if side != self._side:
            self._side, self._figures = side, set()


def _membership_row(label: str, name: str, chosen: set[str]) -> OptionRow:
    """Return a No or Yes row that takes a name out of the set or puts it in."""
    return OptionRow(label, NO_AND_YES, name in chosen, lambda is_in: (chosen.add if is_in else chosen.discard)(name))
