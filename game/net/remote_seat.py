"""A guest's seat at a table on another computer. It reconnects by itself, and writes nothing to disk."""

import logging
import ssl
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from itertools import accumulate, count, pairwise
from threading import Event, Lock, Thread
from typing import Any, Literal

import msgspec
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from game import __version__
from game.engine.questions import Refusal, RefusedError
from game.net.invitation import Invitation, NetError, fingerprint_of
from game.net.limits import check_picture, check_position
from game.net.messages import (
    LARGEST_MESSAGE,
    MOST_PICTURE_BYTES,
    REFUSED,
    Answered,
    Call,
    Hello,
    Pictures,
    decode_from_host,
)
from game.net.packing import Unpacker
from game.view.encoding import decode_reply, encode
from game.view.requests import Reply, Request
from game.view.updates import Frame, Notice, Prompt, Reset, Update, Welcome

CONNECT_SECONDS = 8
RETRY_SECONDS = 0.05, 0.25, 0.5, 1, 2  # between tries to reconnect; the last goes on for as long as it takes
_MOST_WAITING = 20_000  # records that have not been shown, beyond which no more are read
_QUIET = logging.Logger("quiet", logging.CRITICAL + 1)

Status = Literal["joining", "seated", "reconnecting", "closed"]


class RemoteSeat:
    """It joins in a thread of its own. Once `status` is "seated", its first records can be received."""

    def __init__(self, invitation: Invitation, name: str = "") -> None:
        self.invitation, self._name = invitation, name[:200]
        self.status: Status = "joining"
        self.why_closed = ""
        self.download = 0, 0  # the bytes of pictures that have come and are due, while some are on their way
        self._inbox = deque[Update]()
        self._calls: dict[int, tuple[Request[Any], Future[Any]]] = {}
        self._connection: ClientConnection | None = None
        self._welcomes = self._welcomes_received = 0  # one for each connection
        self._ids, self._lock = count(1), Lock()
        self._news, self._closing = Event(), Event()
        self._thread = Thread(target=self._stay_connected, name="guest", daemon=True)
        self._thread.start()

    @property
    def has_news(self) -> bool:
        return self._news.is_set() or bool(self._inbox)

    def wait_until_seated(self) -> None:
        """Wait for the first records. Raises NetError if the host cannot be reached or refuses the invitation."""
        while self.status == "joining":
            self._news.wait(0.05)
            self._news.clear()
        if not self._inbox:
            raise NetError(self.why_closed)

    def receive(self, *, is_animated: bool = True) -> Update | None:
        self._news.clear()
        update = self._inbox.popleft() if self._inbox and self.status != "joining" else None
        self._welcomes_received += isinstance(update, Welcome)
        return update

    def wait(self, seconds: float | None) -> None:
        """Wait up to this long for news. Raises NetError if there is no time limit and the seat has closed for good."""
        if seconds is None and self.status == "closed" and not self._inbox:
            raise NetError(self.why_closed)
        if not self.has_news:
            self._news.wait(0.5 if seconds is None else seconds)

    def send(self, request: Request[Reply]) -> Future[Reply]:
        reply = Future[Reply]()
        reply.set_running_or_notify_cancel()  # what has been sent cannot be called back
        with self._lock:
            # Questions are numbered afresh on each connection, so a request about an earlier one's must not go.
            connection = self._connection if self._welcomes == self._welcomes_received else None
            if connection:
                self._calls[id := next(self._ids)] = request, reply
        if not connection:
            reply.set_exception(_not_connected())
            return reply
        with suppress(ConnectionClosed):  # the other thread then fails the call
            connection.send(encode(Call(id, msgspec.Raw(encode(request)))), text=True)
        return reply

    def close(self) -> None:
        """Leave the table, without waiting for the host to notice."""
        self._closing.set()
        if connection := self._connection:
            Thread(target=connection.close, daemon=True).start()

    def _stay_connected(self) -> None:
        tries = 0
        try:
            while not self._closing.is_set():
                welcomes, trouble = self._welcomes, self._visit()
                if self.status == "joining":
                    raise NetError(trouble)
                if self.status == "seated":
                    self.status = "reconnecting"
                    self._post(Prompt(), Notice(f"{trouble} Trying to reconnect…"))
                tries = 0 if self._welcomes > welcomes else tries + 1
                self._closing.wait(RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)])
        except NetError as error:
            self.why_closed = str(error)
            if self.status == "joining":
                self._inbox.clear()
        self.status = "closed"
        self._news.set()

    def _visit(self) -> str:
        """Connect, and read until the connection ends. Say why, or raise NetError if it must not be tried again."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the invitation's fingerprint is checked instead
        place = self.invitation.place
        try:
            with connect(
                f"wss://{place}",
                ssl=tls,
                proxy=None,
                open_timeout=CONNECT_SECONDS,
                close_timeout=1,
                ping_timeout=60,
                max_size=LARGEST_MESSAGE,
                user_agent_header=None,
                logger=_QUIET,
            ) as connection:
                self._introduce(connection)
                self._read_until_closed(connection)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == REFUSED:
                raise NetError(closed.rcvd.reason) from None
            return (closed.rcvd and closed.rcvd.reason) or "The connection to the host was lost."
        except (OSError, WebSocketException):
            return f"No table answers at {place}. Check that the host is running, and can be reached from here."
        except (ValueError, RecursionError) as error:
            raise NetError(f"The host sent something that cannot be used: {error!s:.200}") from None
        finally:
            self._fail_calls()
        return ""

    def _introduce(self, connection: ClientConnection) -> None:
        """Send the invitation's secret, but only if this is the host that made the invitation."""
        assert isinstance(connection.socket, ssl.SSLSocket)
        if fingerprint_of(connection.socket.getpeercert(binary_form=True) or b"") != self.invitation.fingerprint:
            raise NetError(f"The table at {self.invitation.place} did not make this invitation. Ask for a new one.")
        connection.send(encode(Hello(__version__, self.invitation.secret, self._name)), text=True)

    def _read_until_closed(self, connection: ClientConnection) -> None:
        unpacker = Unpacker()
        while not self._closing.wait(0.05 if len(self._inbox) > _MOST_WAITING else 0):
            if len(self._inbox) > _MOST_WAITING:
                continue
            message = decode_from_host(connection.recv())
            if isinstance(message, Pictures):
                self._read_pictures(connection, message.sizes, unpacker.pictures)
            elif isinstance(message, Answered):
                self._finish_call(message)
            else:
                self._take_update(connection, unpacker.unpack(message.update))

    def _take_update(self, connection: ClientConnection, update: Update) -> None:
        if isinstance(update, Frame | Reset):
            check_position(update.position)
        if isinstance(update, Welcome):
            with self._lock:
                self._connection, self._welcomes = connection, self._welcomes + 1
        self._post(update)
        if isinstance(update, Reset) and self._connection and self.status != "seated":
            self._post(*[Notice("You are connected again.")] * (self.status == "reconnecting"))
            self.status = "seated"

    def _read_pictures(self, connection: ClientConnection, sizes: tuple[int, ...], pictures: list[bytes]) -> None:
        """Read the files that a `Pictures` message announced, and add them to the list."""
        total, data = sum(sizes), bytearray()
        if total + sum(map(len, pictures)) > MOST_PICTURE_BYTES:
            raise ValueError(f"its pictures are past the limit of {MOST_PICTURE_BYTES >> 20} MB")
        while len(data) < total:
            self.download = len(data), total
            data += connection.recv(decode=False)
        self.download = 0, 0
        for start, end in pairwise(accumulate(sizes, initial=0)):
            check_picture(picture := bytes(data[start:end]))
            pictures.append(picture)

    def _finish_call(self, message: Answered) -> None:
        if message.id not in self._calls:
            raise ValueError("a reply answers no request")
        request, reply = self._calls[message.id]
        if message.refusal:
            reply.set_exception(RefusedError(message.refusal))
        else:
            reply.set_result(decode_reply(request, bytes(message.reply)))
        del self._calls[message.id]
        self._news.set()

    def _fail_calls(self) -> None:
        with self._lock:
            calls, self._calls, self._connection, self.download = self._calls, {}, None, (0, 0)
        for _, reply in calls.values():
            reply.set_exception(_not_connected())

    def _post(self, *updates: Update) -> None:
        self._inbox += updates
        self._news.set()


def _not_connected() -> RefusedError:
    return RefusedError(Refusal("", "There is no connection to the host."))
