"""Hosts a table: gives out invitations, seats the guests who bring them, and passes on records and requests."""

import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from queue import Empty
from typing import Any

import ifaddr
from msgspec import Raw

from game import __version__
from game.disk.errors import FileError
from game.engine.questions import Refusal, RefusedError
from game.files.crash_recovery import log_error
from game.files.saves import SOURCES
from game.net.certificate import host_identity
from game.net.hosting_file import HostingRecord, delete_record, hosting_folder, read_record, write_record
from game.net.invitation import Invitation, NetError
from game.net.messages import DROPPED, PICTURE_CHUNK, REFUSED, Answered, Hello, Pictures, Sent
from game.net.packing import Packer
from game.net.server import Link, Listener, Received
from game.schema.reading import one_line
from game.table.guests import Guest, GuestKind
from game.table.seat import ForbiddenError, TableSeat
from game.table.table import Table
from game.view.encoding import encode

USUAL_PORT = 47820
_LONGEST_NAME = 30
_LONGEST_PUMP = 0.01  # seconds of requests between two looks at the rest, so that one busy guest holds nobody up


def usual_listening_address() -> str:
    """Return SPEARPOINT_LISTEN if it is set, or else the address that means every one of this computer's."""
    return os.environ.get("SPEARPOINT_LISTEN") or "0.0.0.0"


def own_addresses(listen: str) -> list[str]:
    """Return the addresses at which a guest might reach a host that listens on this one, the likeliest first."""
    if listen not in ("0.0.0.0", "::"):
        return [listen]
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    ranked = sorted(found, key=lambda one: (one.is_loopback or one.is_link_local, not str(one).startswith("192.168.")))
    return [str(one) for one in ranked] or ["127.0.0.1"]


def earlier_hosting(table: Table) -> HostingRecord | None:
    """Return how this battle was last hosted, if it was opened from that hosting's autosave. Raises FileError."""
    source = SOURCES.get(table.battle)
    return read_record(source.path) if source else None


@dataclass
class _Visit:
    """A guest for as long as one connection lasts."""

    guest: Guest
    seat: TableSeat
    packer: Packer = field(default_factory=Packer)


class Hosting:
    """Nothing happens between calls of `pump`, which must come from the thread that uses the table."""

    def __init__(self, table: Table, listen: str = "", port: int | None = None, address: str = "") -> None:
        """Start listening, with any guests that the battle had before. Raises NetError or FileError.

        What is left out is as it was before, or else the usual. Port 0 picks a free one for a battle that had none.
        """
        earlier = earlier_hosting(table)
        listen = listen or (earlier.listen if earlier else usual_listening_address())
        port = port or (earlier.port if earlier else USUAL_PORT if port is None else 0)
        address = address or (earlier.address if earlier and earlier.listen == listen else own_addresses(listen)[0])
        tls, self._fingerprint = host_identity(hosting_folder())
        self.table, self._listener = table, Listener(listen, port, tls)
        self.record = earlier or HostingRecord(listen=listen, port=port, address=address)
        self.record.listen, self.record.port, self.record.address = listen, self._listener.port, address
        self._visits: dict[Link, _Visit] = {}
        self._written: tuple[Path, bytes] | None = None
        for guest in self.record.guests.values():
            guest.is_present = False
        table.is_gm_at_screen |= self.record.is_gm_at_screen and table.has_screen
        if trouble := table.start_autosaving().save(even_if_unchanged=True):
            table.notices.append(trouble)
        self._change_guests(lambda: None)

    def invite(self, kind: GuestKind, sides: tuple[str, ...] = (), figures: tuple[str, ...] = ()) -> Guest:
        """Make a seat with an invitation of its own. The arguments are as for `assign`."""
        guest = Guest(id=f"guest {self.record.invited + 1}", kind=kind)
        self._check_seat(guest, kind, sides, figures)
        self.record.invited += 1
        self.record.guests[secrets.token_urlsafe(16)] = guest
        self.assign(guest, kind, sides, figures)
        return guest

    def invitation_for(self, guest: Guest) -> Invitation:
        secret = next(secret for secret, one in self.record.guests.items() if one is guest)
        return Invitation(self.record.address, self.record.port, secret, self._fingerprint)

    def assign(self, guest: Guest, kind: GuestKind, sides: tuple[str, ...] = (), figures: tuple[str, ...] = ()) -> None:
        """Change what a seat is. Raises NetError if that cannot be.

        A player has one side, or some of its figures. A watcher sees what all its sides know (by default, all).
        """
        self._check_seat(guest, kind, sides, figures)

        def assign() -> None:
            guest.kind, guest.figures = kind, figures if kind == "player" else ()
            guest.sides = () if kind == "gm" else sides or self.table.sides

        self._change_guests(assign)

    def set_stand_in(self, guest: Guest, level: str) -> None:
        """Have the computer play for a guest at this level until they next join, or with no level stop it."""
        self._change_guests(lambda: setattr(guest, "stand_in", level))

    def withdraw(self, guest: Guest) -> None:
        """Make a guest's invitation worthless, and disconnect them. Their figures go back to whoever has the side."""
        secret = self.invitation_for(guest).secret
        self._disconnect(guest, "The host has withdrawn your invitation.")
        self._change_guests(lambda: self.record.guests.pop(secret))

    def set_address(self, address: str) -> None:
        """Have invitations give this address, such as the router's for a forwarded port. Raises NetError."""
        checked = Invitation(address.strip().strip("[]"), self.record.port, "s" * 22, self._fingerprint)
        try:
            is_sound = Invitation.parse(str(checked)) == checked
        except NetError:
            is_sound = False
        if not is_sound:
            raise NetError("Type an address such as 192.168.1.20 or a name such as games.example.org, without a port.")
        self.record.address = checked.address
        self._remember()

    def pump(self, seconds: float = 0, *, lets_computer_play: bool = True) -> None:
        """Carry out what guests have asked, and send them what is new. Wait up to this long for something to do."""
        table = self.table
        is_computers_turn = lets_computer_play and table.battle.question and table.asked_player is None
        if is_computers_turn:
            table.let_computer_answer(min(seconds, _LONGEST_PUMP))
        self._send_updates()
        try:
            self._handle(self._listener.inbox.get(timeout=0 if is_computers_turn else seconds))
            deadline = time.monotonic() + _LONGEST_PUMP
            while time.monotonic() < deadline:
                self._handle(self._listener.inbox.get_nowait())
        except Empty:
            pass
        self._send_updates()
        self._remember()

    def close(self, *, forgets: bool = False) -> None:
        """Stop listening, and hand the guests' figures back. Unless it `forgets`, the invitations are kept."""
        self._send_updates()
        self._remember()
        for link in self._visits if forgets or self.table.battle.outcome else ():
            link.close(REFUSED, "The host has closed the table.")
        self._listener.close()
        self._visits.clear()
        self.table.change(self.table.guests.clear)
        if forgets and self._written:
            delete_record(self._written[0])

    def _check_seat(self, guest: Guest, kind: GuestKind, sides: tuple[str, ...], figures: tuple[str, ...]) -> None:
        """Raise NetError if the guest cannot have this seat."""
        pieces = self.table.battle.state.figures
        if not set(sides) <= set(self.table.sides) or (kind == "player" and len(sides) != 1):
            raise NetError("A player's seat needs one of the battle's sides.")
        if kind != "player":
            return
        if strangers := [name for name in figures if name not in pieces or pieces[name].side != sides[0]]:
            raise NetError(f"{sides[0]} has no figure called {strangers[0]}.")
        for other in self.record.guests.values():
            if other is not guest and other.kind == "player" and other.sides == sides:
                if shared := [name for name in figures if name in other.figures]:
                    raise NetError(f"{other.label} has {shared[0]} already.")
                if not figures and not other.figures:
                    raise NetError(f"Another seat has {sides[0]} already. Give this one single figures.")

    def _change_guests(self, make_change: Callable[[], object]) -> None:
        """Change the list of guests or one of them, and bring the table and the guests' seats into line."""

        def change() -> None:
            make_change()
            self.table.guests = {guest.id: guest for guest in self.record.guests.values()}

        self.table.change(change)
        for visit in self._visits.values():
            if visit.seat.role != visit.guest.role:
                visit.seat.change_role(visit.guest.role)
        self._remember()

    def _remember(self) -> None:
        """Write the invitations beside the autosave, if they or its name have changed."""
        autosaver, self.record.is_gm_at_screen = self.table.autosaver, self.table.is_gm_at_screen
        if autosaver and autosaver.path and (now := (autosaver.path, encode(self.record))) != self._written:
            self._written = now
            try:
                write_record(autosaver.path, self.record)
            except FileError as error:
                self.table.notices.append(f"The invitations will not work after a restart.\n{error}")

    def _handle(self, received: Received) -> None:
        link, content, id = received
        if content is None:
            if visit := self._visits.pop(link, None):
                self._change_guests(lambda: setattr(visit.guest, "is_present", False))
        elif isinstance(content, Hello):
            self._seat(link, content)
        elif link.is_open and link in self._visits:
            self._send_updates()  # a request is about the latest question that its seat was sent
            try:
                reply = self._visits[link].seat.send(content)
            except Exception as error:  # what one guest sends must not end the battle for the rest
                log_error(error)
                link.close(DROPPED, "The host met an error in a request.")
                return
            self._send_updates()  # so that a guest with the reply also has what came of it
            reply.add_done_callback(partial(_send_reply, link, id))

    def _seat(self, link: Link, hello: Hello) -> None:
        """Seat a guest who has the right version and a good invitation, in place of anyone who is using it."""
        matches = (
            one
            for secret, one in self.record.guests.items()
            if secrets.compare_digest(secret.encode(), hello.secret.encode())
        )
        if not (guest := next(matches, None)):
            link.close(REFUSED, "This invitation is wrong, or has been withdrawn. Ask the host for a new one.")
        elif hello.version != __version__:
            link.close(
                REFUSED,
                f"The host has Spearpoint {__version__}, and you have {hello.version}. Both need the same version.",
            )
        else:
            self._disconnect(guest, "Someone has taken this seat with the same invitation.")

            def arrive() -> None:
                guest.name = one_line(hello.name).strip()[:_LONGEST_NAME] or guest.name
                guest.has_joined, guest.is_present, guest.stand_in = True, True, ""

            self._change_guests(arrive)
            self._visits[link] = _Visit(guest, TableSeat(self.table, guest.role, player=guest.id))

    def _disconnect(self, guest: Guest, reason: str) -> None:
        for link in [link for link, visit in self._visits.items() if visit.guest is guest]:
            del self._visits[link]
            link.close(REFUSED, reason)

    def _send_updates(self) -> None:
        for link, visit in self._visits.items():
            frames: list[str | bytes] = []
            while link.is_open and (update := visit.seat.receive()):
                packed, pictures = visit.packer.pack(update)
                if data := b"".join(pictures):
                    frames.append(encode(Pictures(tuple(map(len, pictures)))).decode())
                    frames += [data[at : at + PICTURE_CHUNK] for at in range(0, len(data), PICTURE_CHUNK)]
                frames.append(encode(Sent(packed)).decode())
            if frames:
                link.send(frames)


def _send_reply(link: Link, id: int, reply: Future[Any]) -> None:
    """Send a finished request's reply or refusal, or drop a guest who asked for what their seat may never have."""
    error = RefusedError(Refusal("", "Play has moved on.")) if reply.cancelled() else reply.exception()
    if error is None:
        link.send([encode(Answered(id, Raw(encode(reply.result())))).decode()])
    elif isinstance(error, RefusedError) and not isinstance(error, ForbiddenError):
        link.send([encode(Answered(id, refusal=error.refusal)).decode()])
    else:
        link.close(DROPPED, "The host was sent a request that this seat may not make.")
