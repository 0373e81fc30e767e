"""The dialogs that ask for the host's name, address and port. Nothing listens until the player confirms."""

from collections.abc import Callable, Sequence
from functools import partial

from game.disk.errors import FileError
from game.net.hosting import USUAL_PORT, Hosting, earlier_hosting, own_addresses, usual_listening_address
from game.net.hosting_file import HostingRecord
from game.net.invitation import NetError
from game.table.table import Table
from game.ui.canvas import Action
from game.ui.dialogs import Dialog, list_faults
from game.ui.form_dialog import FormDialog, TextRow
from game.ui.option_rows import NO_AND_YES, OptionRow
from game.ui.screen import Host
from game.ui.textbox import TextBox
from game.ui.widgets import Button

_LONGEST_NAME, _HIGHEST_PORT = 30, 65535
_COMPUTER_OR_GUEST = {"The computer": False, "A guest": True}
_ADDRESS_NOTE = (
    "Invitations give the address. Friends on your network or VPN can use one of this computer's. For friends on the"
    " internet, forward the port on your router and type your public address."
)


def offer_to_host(host: Host, table: Table, on_hosting: Callable[[Hosting], None], play_alone: Action | None) -> None:
    """Open the dialog that starts hosting. With `play_alone`, it also has a button for playing without guests."""
    alone = [Button("Play without guests", play_alone, "Ctrl+W")] if play_alone else []
    try:
        host.ask(StartHostingDialog(host, table, earlier_hosting(table), on_hosting, alone))
    except FileError as error:
        faults = partial(list_faults, error=error)
        host.ask(
            Dialog(host, "This battle cannot be hosted again", faults, [Button("Cancel", None, "Esc"), *alone], 760)
        )


def invite_to_free_sides(hosting: Hosting, kept_side: str = "") -> None:
    """Make a seat for each side that people at this screen play, except the one that the host keeps."""
    for side in hosting.table.local_sides:
        if side != kept_side:
            hosting.invite("player", (side,))


class _HostDetails:
    """The fields for the host's name and for the address that invitations give."""

    def __init__(self, host: Host, listen: str, address: str = "") -> None:
        self._host, self._own_addresses = host, own_addresses(listen)
        self._name = TextBox(host.settings.player_name, longest=_LONGEST_NAME)
        self._address = TextBox(address or self._own_addresses[0], longest=253)

    def rows(self) -> list[TextRow | OptionRow]:
        own = {address: address for address in self._own_addresses}
        suggestions = [OptionRow("This computer's addresses", own, self._address.text, self._address.set_text)]
        return [TextRow("Your name", self._name), TextRow("Address", self._address), *suggestions]

    def apply_to(self, hosting: Hosting) -> None:
        """Give the hosting this address and name, and remember the name. Raises NetError if the address is no good."""
        hosting.set_address(self._address.text)
        self._host.change(player_name=self._name.text.strip())
        use_remembered_name(self._host, hosting.table)


def use_remembered_name(host: Host, table: Table) -> None:
    """Have guests see the host by the name in the settings, or as "Host" if there is none."""
    table.change(partial(setattr, table, "host_name", host.settings.player_name[:_LONGEST_NAME] or "Host"))


class StartHostingDialog(FormDialog):
    """With an `earlier` record, it offers to host again with the same seats."""

    def __init__(
        self,
        host: Host,
        table: Table,
        earlier: HostingRecord | None,
        on_hosting: Callable[[Hosting], None],
        other_buttons: Sequence[Button],
    ) -> None:
        title, verb = ("Host this battle again?", "Host again") if earlier else ("Host this battle", "Start hosting")
        super().__init__(host, title, verb, other_buttons)
        self._table, self._earlier, self._on_hosting = table, earlier, on_hosting
        self._details = (
            _HostDetails(host, earlier.listen, earlier.address)
            if earlier
            else _HostDetails(host, usual_listening_address())
        )
        self._port = TextBox(str(earlier.port if earlier else USUAL_PORT), letters="0123456789", longest=5)
        self._kept_side, self._is_gm = next(iter(table.local_sides), ""), table.is_gm_at_screen
        self._is_invited = {side: False for side in table.sides if side in table.seating.computers}
        self.footnote = _ADDRESS_NOTE
        self.introduction = (
            "This battle had guests. Their invitations still work if the address and the port stay the same."
            if earlier
            else "Each other side that people play gets a seat and an invitation. You can change the seats afterwards."
        )

    def rows(self) -> Sequence[TextRow | OptionRow]:
        name, *address = self._details.rows()
        sides = {side: side for side in self._table.local_sides} | {"None of the sides": ""}
        seat = [
            OptionRow("You play", sides, self._kept_side, partial(setattr, self, "_kept_side")),
            *(
                OptionRow(f"Who plays {side}", _COMPUTER_OR_GUEST, now, partial(self._is_invited.__setitem__, side))
                for side, now in self._is_invited.items()
            ),
            OptionRow("I am the GM: show me everything", NO_AND_YES, self._is_gm, partial(setattr, self, "_is_gm")),
        ]
        return [name, *(() if self._earlier else seat), *address, TextRow("Port", self._port)]

    def submit(self) -> None:
        if not self._port.text or int(self._port.text) > _HIGHEST_PORT:
            self.refuse(f"Type a port up to {_HIGHEST_PORT}. The usual one is {USUAL_PORT}, and 0 picks a free one.")
            return
        try:
            hosting = Hosting(self._table, port=int(self._port.text))
        except (NetError, FileError) as error:
            self.refuse(str(error))
            return
        try:
            self._set_up(hosting)
        except Exception as error:
            hosting.close(forgets=not self._earlier)
            if not isinstance(error, NetError):
                raise
            self.refuse(str(error))
        else:
            self._on_hosting(hosting)

    def _set_up(self, hosting: Hosting) -> None:
        """Apply the form to a hosting that has just begun. Raises NetError."""
        self._details.apply_to(hosting)
        if not self._earlier:
            invite_to_free_sides(hosting, self._kept_side)
            for side in filter(self._is_invited.get, self._table.sides):
                hosting.invite("player", (side,))
            self._table.seat_gm(self._is_gm)


class HostDetailsDialog(FormDialog):
    """Changes the host's name, or the address in the invitations, while the table is being hosted."""

    def __init__(self, host: Host, hosting: Hosting) -> None:
        super().__init__(host, "Your name and address", "Done")
        self._hosting, self._details = hosting, _HostDetails(host, hosting.record.listen, hosting.record.address)
        self.footnote = f"{_ADDRESS_NOTE} To change the port, stop hosting and start again."

    def rows(self) -> Sequence[TextRow | OptionRow]:
        return self._details.rows()

    def submit(self) -> None:
        try:
            self._details.apply_to(self._hosting)
        except NetError as error:
            self.refuse(str(error))
        else:
            self.host.dismiss(self)
