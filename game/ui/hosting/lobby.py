"""The host's lobby: who is at the table, each seat's invitation, and what the host can do about them."""

from functools import partial

import pygame

from game.net.hosting import Hosting
from game.table.guests import Guest
from game.ui import theme
from game.ui.battle.people import presence
from game.ui.canvas import Action, Canvas, Column, Spot, cut_left, cut_right, cut_top
from game.ui.dialogs import Dialog, message
from game.ui.hosting.seat_dialog import SeatDialog, figures_known_to_host
from game.ui.hosting.start_dialog import HostDetailsDialog
from game.ui.screen import Host
from game.ui.textbox import copy_to_clipboard
from game.ui.widgets import Button, draw_buttons_from_right, press_button_for_key

_WIDTH, _ROW, _NAMES = 960, 62, 150
_STAND_IN_LEVEL = "strong"


class LobbyDialog(Dialog):
    """The keys on a seat's buttons act on the chosen seat, which Up and Down change."""

    def __init__(self, host: Host, hosting: Hosting, stop_hosting: Action) -> None:
        super().__init__(host, "Lobby", self._draw_content, width=_WIDTH)
        self._hosting, self._table, self._stop_hosting = hosting, hosting.table, stop_hosting
        self._chosen = 0
        self.buttons[:0] = [
            Button("Stop hosting", self._ask_to_stop, "X"),
            Button("Your name and address", lambda: host.ask(HostDetailsDialog(host, hosting)), "N"),
            Button("Add a seat", partial(self._edit_seat, None), "A"),
        ]

    def on_key(self, key: str) -> None:
        guests = self._guests
        chosen = self._seat_buttons(guests[self._chosen], has_keys=True) if guests else []
        if key in ("Up", "Down", "Tab") and guests:
            self._choose(guests[(self._chosen + (-1 if key == "Up" else 1)) % len(guests)])
        elif not press_button_for_key([self._gm_button(), *chosen], key):
            super().on_key(key)

    @property
    def _guests(self) -> list[Guest]:
        return list(self._table.guests.values())

    def _choose(self, guest: Guest) -> None:
        self._chosen = self._guests.index(guest)
        self.scroll_to_row(self._chosen)

    def _gm_button(self) -> Button:
        is_gm = self._table.is_gm_at_screen
        action = partial(self._table.seat_gm, False) if is_gm else self._ask_to_be_gm
        return Button("I am the GM: show me everything", action, "G", "Yes" if is_gm else "No", is_on=is_gm)

    def _seat_buttons(self, guest: Guest, *, has_keys: bool) -> list[Button]:
        can_hand_over = guest.kind == "player" and not guest.is_present
        hand_over = partial(self._hosting.set_stand_in, guest, "" if guest.stand_in else _STAND_IN_LEVEL)
        actions = [
            ("Copy", partial(self._copy_invitation, guest), "C"),
            ("Change", partial(self._edit_seat, guest), "S"),
            ("Stop the computer" if guest.stand_in else "Computer plays", hand_over if can_hand_over else None, "P"),
            ("Withdraw", partial(self._ask_to_withdraw, guest), "W"),
        ]
        return [Button(label, action, key * has_keys) for label, action, key in actions]

    def _copy_invitation(self, guest: Guest) -> None:
        self._choose(guest)
        if copy_to_clipboard(str(self._hosting.invitation_for(guest))):
            self.host.tell(f"The invitation for {guest.label} has been copied. Send it to that player only.")
        else:
            self.host.tell("The clipboard cannot be used. The invitation is written under the seat's name.")

    def _edit_seat(self, guest: Guest | None) -> None:
        self.host.ask(SeatDialog(self.host, self._hosting, guest, self._choose))

    def _ask_to_withdraw(self, guest: Guest) -> None:
        def withdraw() -> None:
            self._hosting.withdraw(guest)
            self._chosen = max(min(self._chosen, len(self._guests) - 1), 0)

        text = "It will stop working, and anyone who is using it will be disconnected."
        text += " The seat's figures go back to whoever else has the side, which may be you." * (guest.kind == "player")
        buttons = [Button("Keep it", None, "Esc"), Button("Withdraw", withdraw, "Enter", is_main=True)]
        message(self.host, f"Withdraw the invitation for {guest.label}?", text, buttons)

    def _ask_to_be_gm(self) -> None:
        text = "Your screen will show all that is hidden from the players, and everyone's log will say so."
        seat = Button("Show me everything", partial(self._table.seat_gm, True), "Enter", is_main=True)
        message(self.host, "Are you the GM?", text, [Button("Cancel", None, "Esc"), seat])

    def _ask_to_stop(self) -> None:
        text = "Your guests will be disconnected and their invitations withdrawn. The battle goes on at this screen."
        buttons = [
            Button("Keep hosting", None, "Esc"),
            Button("Stop hosting", self._stop_hosting, "Enter", is_main=True),
        ]
        message(self.host, "Stop hosting?", text, buttons)

    def _describe_seat(self, guest: Guest) -> str:
        """Return what a guest's seat is, naming no figure that the host may not know of."""
        if guest.kind != "player":
            return "The GM" if guest.kind == "gm" else f"Watches {', '.join(guest.sides)}"
        if not guest.figures:
            return f"Plays {guest.sides[0]}"
        known = figures_known_to_host(self._table, guest.sides[0])
        names = [known[name] for name in guest.figures if name in known]
        names += ["figures that you cannot see"] * (len(names) < len(guest.figures))
        return f"Plays {', '.join(names)} ({guest.sides[0]})"

    def _draw_content(self, column: Column) -> None:
        canvas, table, guests = column.canvas, self._table, self._guests
        help = "Send each friend the invitation for their seat, to paste into Join. Up and Down choose a seat."
        column.paragraph(help if guests else "There are no seats for guests yet. Add one.", colour=theme.QUIET)
        if guests and not table.local_sides:
            column.paragraph("To play a side yourself, withdraw its seat.", colour=theme.QUIET)
        column.skip(theme.PAD)
        row = column.take(canvas.px(theme.BUTTON)).inflate(-2 * canvas.pad, 0)
        draw_buttons_from_right(canvas, row, [self._gm_button()])
        canvas.text(f"{table.host_name} (you)", cut_left(row, canvas.px(_NAMES)), theme.STRONG)
        canvas.text(f"Plays {', '.join(table.local_sides) or 'no side'}", row)
        column.skip()
        self.row_places = [column.take(canvas.px(_ROW + 4)) for _ in guests]
        for number, (guest, place) in enumerate(zip(guests, self.row_places, strict=True)):
            if canvas.shows(place):
                self._draw_seat(canvas, place.inflate(0, -canvas.px(4)), guest, is_chosen=number == self._chosen)

    def _draw_seat(self, canvas: Canvas, room: pygame.Rect, guest: Guest, *, is_chosen: bool) -> None:
        canvas.plate(room, theme.BACKDROP, theme.GOLD if is_chosen else theme.EDGE)
        canvas.add(Spot(room.copy(), guest.label, partial(self._choose, guest)))
        room.inflate_ip(-2 * canvas.pad, -2 * canvas.gap)
        row = cut_top(room, canvas.px(28))
        draw_buttons_from_right(canvas, row, self._seat_buttons(guest, has_keys=is_chosen))
        canvas.text(guest.name or "Nobody yet", cut_left(row, canvas.px(_NAMES)), theme.STRONG)
        if guest.has_joined or guest.stand_in:
            words, colour = presence(guest.is_present, bool(guest.stand_in))
            canvas.text(words, cut_right(row, canvas.width_of(words, theme.LABEL) + canvas.pad), theme.LABEL, colour)
        canvas.text(self._describe_seat(guest), row)
        canvas.text(str(self._hosting.invitation_for(guest)), room, theme.SMALL, theme.QUIET)
