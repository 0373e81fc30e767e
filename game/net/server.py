"""The host's sockets, in a thread of their own. They check what guests send, and never touch the battle."""

import asyncio
import errno
import logging
import socket
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

import msgspec
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from game.net.invitation import NetError
from game.net.messages import DROPPED, LARGEST_REQUEST, Hello, decode_call, decode_hello
from game.view.encoding import decode_request
from game.view.requests import Request

HELLO_SECONDS, CLOSING_SECONDS = 10, 2
MOST_CONNECTIONS = 64
MOST_AT_ONCE, MOST_A_SECOND = 1500, 150  # requests from one guest
MOST_UNSENT = 8 << 20  # bytes of messages, besides pictures, that may wait for a guest who is not reading
_QUIET = logging.Logger("quiet", logging.CRITICAL + 1)  # a stranger's failed handshake is nothing to print


class Link:
    """One guest's connection. The table's thread may call `send` and `close`, and neither waits."""

    def __init__(self, connection: ServerConnection) -> None:
        self._connection, self._loop = connection, asyncio.get_running_loop()
        self._outbox = asyncio.Queue[str | bytes | tuple[int, str]]()
        self._unsent = 0
        self.is_open = True

    def send(self, frames: Sequence[str | bytes]) -> None:
        self._call_in_loop(self._enqueue, frames)

    def close(self, code: int, reason: str) -> None:
        """Close the connection once everything before this has been sent."""
        self.is_open = False
        self._call_in_loop(self._outbox.put_nowait, (code, reason))
        self._call_in_loop(self._loop.call_later, CLOSING_SECONDS, self._connection.transport.abort)

    async def write_until_closed(self) -> None:
        with suppress(ConnectionClosed):
            while not isinstance(frame := await self._outbox.get(), tuple):
                await self._connection.send(frame)
                self._unsent -= len(frame) * isinstance(frame, str)
            await self._connection.close(frame[0], frame[1].encode()[:120].decode(errors="ignore"))

    def _enqueue(self, frames: Sequence[str | bytes]) -> None:
        if self._unsent > MOST_UNSENT:
            self._connection.transport.abort()
        for frame in frames:
            self._unsent += len(frame) * isinstance(frame, str)
            self._outbox.put_nowait(frame)

    def _call_in_loop(self, *call: Any) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(*call)


class Received(NamedTuple):
    """What a guest has sent: its hello, a request with its id, or None when the connection has closed."""

    link: Link
    content: Hello | Request[Any] | None
    id: int = 0


class Listener:
    """Accepts connections until it is closed, and puts all that arrives in `inbox`."""

    def __init__(self, address: str, port: int, tls: ssl.SSLContext) -> None:
        """Raises NetError if it cannot listen there. Port 0 picks a free one."""
        try:
            self._socket = socket.create_server(
                (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
            )
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise NetError(
                    f"Port {port} is in use by another program or another table. Choose another port."
                ) from None
            raise NetError(f"This computer cannot listen on {address}, port {port}: {error.strerror}.") from None
        self.port: int = self._socket.getsockname()[1]
        self.inbox = SimpleQueue[Received]()
        self._links: set[Link] = set()
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = Thread(target=self._loop.run_until_complete, args=[self._serve(tls)], name="host", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop listening, after giving the guests a moment to receive what they have been sent."""
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(3 * CLOSING_SECONDS)
        if not self._thread.is_alive():
            self._loop.close()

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
            logger=_QUIET,
            extensions=[ServerPerMessageDeflateFactory()],  # with the largest window, in which a record finds the last
        )
        await self._stop.wait()
        server.close(close_connections=False)
        for link in self._links:
            link.close(1001, "The host has closed the table.")
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * CLOSING_SECONDS)

    async def _handle(self, connection: ServerConnection) -> None:
        link = Link(connection)
        self._links.add(link)
        writing = asyncio.create_task(link.write_until_closed())
        try:
            if len(self._links) > MOST_CONNECTIONS:
                link.close(DROPPED, "The host has too many connections.")
            else:
                await self._read_until_closed(connection, link)
        except (msgspec.DecodeError, RecursionError, UnicodeError, TimeoutError):
            link.close(DROPPED, "The host did not understand a message.")
        except ConnectionClosed:
            link.close(DROPPED, "")
        finally:
            self.inbox.put(Received(link, None))
            await writing
            self._links.discard(link)

    async def _read_until_closed(self, connection: ServerConnection, link: Link) -> None:
        self.inbox.put(Received(link, decode_hello(await asyncio.wait_for(connection.recv(), HELLO_SECONDS))))
        allowance, last = float(MOST_AT_ONCE), time.monotonic()
        while True:
            call, now = decode_call(await connection.recv()), time.monotonic()
            allowance, last = min(allowance + (now - last) * MOST_A_SECOND, MOST_AT_ONCE) - 1, now
            if allowance < 0:
                link.close(DROPPED, "The host was sent too many messages.")
                return
            self.inbox.put(Received(link, decode_request(call.request), call.id))
