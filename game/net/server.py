"""The host's sockets, in a thread of their own. They check what guests send, and never touch the battle."""

import asyncio
import errno
import socket
import ssl
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple

import msgspec
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from game.net.allowance import Allowance
from game.net.invitation import NetError
from game.net.messages import DROPPED, LARGEST_REQUEST, Hello, decode_call, decode_hello
from game.net.socket_thread import QUIET, SocketThread
from game.view.encoding import decode_request
from game.view.requests import Request

HELLO_SECONDS, CLOSING_SECONDS = 10, 2
MOST_STRANGERS = 64  # connections that have not been given a seat
MOST_AT_ONCE, MOST_A_SECOND = 1500, 150  # requests from one guest
_LARGEST_COUNTS_AS = 64  # requests
MOST_UNSENT = 16 << 20  # bytes of messages, besides pictures, that may wait for a guest who is not reading


class Link:
    """One guest's connection. The table's thread may call `send`, `mark_seated` and `close`, and none of them waits."""

    def __init__(self, connection: ServerConnection, thread: SocketThread, on_seated: Callable[[], object]) -> None:
        self._connection, self._thread, self._on_seated = connection, thread, on_seated
        self._outbox = asyncio.Queue[str | bytes | tuple[int, str]]()
        self._unsent = 0
        self.is_open, self.largest_request = True, LARGEST_REQUEST

    @property
    def was_lost(self) -> bool:
        """Whether the connection, once it has ended, did so without a goodbye from the guest."""
        return self._connection.protocol.close_rcvd is None

    def send(self, frames: Sequence[str | bytes]) -> None:
        self._thread.call(self._enqueue, frames)

    def mark_seated(self, largest_request: int) -> None:
        """Keep this connection however many strangers connect, and accept messages of up to so many bytes on it."""
        self.largest_request = self._connection.protocol.max_message_size = largest_request
        self._thread.call(self._on_seated)

    def close(self, code: int, reason: str) -> None:
        """Close the connection once everything before this has been sent. Only the first call counts."""
        if self.is_open:
            self.is_open = False
            self._thread.call(self._outbox.put_nowait, (code, reason))
            self._thread.call(self._thread.loop.call_later, CLOSING_SECONDS, self._connection.transport.abort)

    async def write_until_closed(self) -> None:
        with suppress(ConnectionClosed):
            while not isinstance(frame := await self._outbox.get(), tuple):
                await self._connection.send(frame)
                self._unsent -= len(frame) * isinstance(frame, str)
            await self._connection.close(frame[0], frame[1].encode()[:120].decode(errors="ignore"))

    def _enqueue(self, frames: Sequence[str | bytes]) -> None:
        if self._unsent > MOST_UNSENT:
            self._connection.transport.abort()
            return
        for frame in frames:
            self._unsent += len(frame) * isinstance(frame, str)
            self._outbox.put_nowait(frame)


class Received(NamedTuple):
    """What a guest has sent: its hello, a request with its id, or None when the connection has closed."""

    link: Link
    content: Hello | Request[Any] | None
    id: int = 0


class _ListeningSocket(socket.socket):
    """Makes room for each new connection, so that those which never bring an invitation cannot lock guests out."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self.strangers: dict[Any, socket.socket] = {}  # by address and port, the oldest first

    def accept(self) -> tuple[socket.socket, Any]:
        """Accept a connection. If there are too many strangers, end the oldest from the address that has most."""
        connection, peer = super().accept()
        with suppress(OSError):  # without this, each small message after the first is held back for 40 ms or more
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.strangers = {its: one for its, one in self.strangers.items() if one.fileno() >= 0} | {peer: connection}
        if len(self.strangers) > MOST_STRANGERS:
            counts = Counter(address for address, *_ in self.strangers)
            self.turn_away(max(self.strangers, key=lambda its: counts[its[0]]))
        return connection, peer

    def forget(self, peer: Any) -> None:
        """Stop counting the connection from this address and port as a stranger's."""
        self.strangers.pop(peer, None)

    def turn_away(self, peer: Any) -> None:
        """End the connection of the stranger at this address and port."""
        with suppress(OSError):
            self.strangers.pop(peer).shutdown(socket.SHUT_RDWR)


def _listen(address: str, port: int) -> _ListeningSocket:
    """Return a socket that listens there. Raises NetError."""
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return _ListeningSocket(socket.create_server((address, port), family=family, dualstack_ipv6=address == "::"))
    except (
        OSError,
        OverflowError,
        TypeError,
        ValueError,
    ) as error:  # the last three are for what is no address or port
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise NetError(f"Port {port} is in use by another program or another table. Choose another port.") from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise NetError(f"This computer cannot listen on {address}, port {port}: {reason}.") from None


class Listener:
    """Accepts connections until it is closed, and puts all that arrives in `inbox`."""

    def __init__(self, address: str, port: int, tls: ssl.SSLContext) -> None:
        """Raises NetError if it cannot listen there. Port 0 picks a free one."""
        self._socket = _listen(address, port)
        self.port: int = self._socket.getsockname()[1]
        self.inbox = SimpleQueue[Received]()
        self._links: set[Link] = set()
        self._thread, self._stop = SocketThread("host"), asyncio.Event()
        self._thread.start(self._serve(tls))

    def close(self) -> None:
        """Stop listening, after giving the guests a moment to receive what they have been sent."""
        self._thread.call(self._stop.set)
        self._thread.join(3 * CLOSING_SECONDS)

    async def _serve(self, tls: ssl.SSLContext) -> None:
        server: Server = await serve(
            self._handle,
            sock=self._socket,
            ssl=tls,
            max_size=LARGEST_REQUEST,
            open_timeout=HELLO_SECONDS,
            close_timeout=CLOSING_SECONDS,
            ping_timeout=60,
            server_header=None,
            logger=QUIET,
            extensions=[ServerPerMessageDeflateFactory()],  # with the largest window, in which a record finds the last
        )
        await self._stop.wait()
        server.close(close_connections=False)
        for peer in list(self._socket.strangers):
            self._socket.turn_away(peer)
        for link in self._links:
            link.close(1001, "The host has closed the table.")
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * CLOSING_SECONDS)

    async def _handle(self, connection: ServerConnection) -> None:
        link = Link(connection, self._thread, partial(self._socket.forget, connection.remote_address))
        self._links.add(link)
        writing = asyncio.create_task(link.write_until_closed())
        try:
            with suppress(msgspec.DecodeError, RecursionError, UnicodeError, TimeoutError, ConnectionClosed):
                await self._read_until_closed(connection, link)
        finally:
            link.close(DROPPED, "The host did not understand a message.")  # unless it is closed already
            with suppress(ConnectionClosed):
                while True:  # the guest's goodbye comes after whatever else it has sent
                    await connection.recv(decode=False)
            self.inbox.put(Received(link, None))
            await writing
            self._links.discard(link)

    async def _read_until_closed(self, connection: ServerConnection, link: Link) -> None:
        self.inbox.put(Received(link, decode_hello(await asyncio.wait_for(connection.recv(), HELLO_SECONDS))))
        allowance = Allowance(MOST_AT_ONCE, MOST_A_SECOND)
        while link.is_open:
            message = await connection.recv()
            allowance.spend(1 + _LARGEST_COUNTS_AS * len(message) // link.largest_request)
            if allowance.left < 0:
                link.close(DROPPED, "The host was sent too many messages.")
            else:
                call = decode_call(message)
                self.inbox.put(Received(link, decode_request(call.request), call.id))
