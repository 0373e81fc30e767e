"""A guest's seat at a table on another computer. It reconnects by itself, and writes nothing to disk."""

import asyncio
import ssl
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from itertools import accumulate, count, pairwise
from threading import Event, Lock
from typing import Any, Literal, NoReturn

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from game import __version__
from game.board.map import Map
from game.engine.questions import Refusal, RefusedError
from game.net.invitation import Invitation, NetError, fingerprint_of
from game.net.limits import check_numbers, check_picture, check_reply, checked_update
from game.net.messages import (
    DROPPED,
    LARGEST_MESSAGE,
    MOST_PICTURE_BYTES,
    REFUSED,
    Answered,
    Call,
    Hello,
    Pictures,
    decode_from_host,
    largest_request,
)
from game.net.packing import Unpacker
from game.net.socket_thread import QUIET, SocketThread
from game.schema.reading import one_line
from game.view.encoding import decode_reply, encode
from game.view.requests import Reply, Request
from game.view.updates import Frame, Notice, Prompt, Reset, Role, Update, Welcome

CONNECT_SECONDS, SEATING_SECONDS = 8, 60
RETRY_SECONDS = 0.05, 0.25, 0.5, 1, 2  # between tries to reconnect; the last goes on for as long as it takes
# While this much has not been shown, no more is read.
MOST_WAITING, MOST_WAITING_BYTES = 20_000, 64 << 20
_FIRST_RECORDS = Welcome, Role, Reset
_MOST_IDS = 999_999  # a larger number would be refused

Status = Literal["joining", "seated", "reconnecting", "closed"]


class _Connection(ClientConnection):
    """Notes the host's certificate as it connects, since that cannot be asked for once the connection is lost."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.certificate: bytes = transport.get_extra_info("ssl_object").getpeercert(binary_form=True) or b""
        super().connection_made(transport)


class RemoteSeat:
    """It joins in a thread of its own. Once `status` is "seated", its first records can be received."""

    def __init__(self, invitation: Invitation, name: str = "") -> None:
        self.invitation, self._name = invitation, name[:200]
        self.status: Status = "joining"
        self.why_closed = ""
        self.download = 0, 0  # the bytes of pictures that have come and are due, while some are on their way
        self._inbox = deque[Update]()
        self._waiting_bytes = 0  # of the messages that have come since the inbox was last empty
        self._calls: dict[int, tuple[Request[Any], Future[Any]]] = {}
        self._outbox: asyncio.Queue[bytes] | None = None  # of the connection, while it has a seat
        self._welcomes = self._welcomes_received = 0  # one for each connection
        self._role, self._has_result = Role(), False
        self._drops = 0  # how often the host has dropped this guest for what it sent
        self._ids, self._lock, self._news = count(), Lock(), Event()
        self._thread, self._closing = SocketThread("guest"), asyncio.Event()
        self._thread.start(self._run_until_closed())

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
        reply, id = Future[Reply](), next(self._ids) % _MOST_IDS + 1
        reply.set_running_or_notify_cancel()  # what has been sent cannot be called back
        message = encode(Call(id, msgspec.Raw(encode(request))))
        if len(message) > largest_request(self._role):
            reply.set_exception(RefusedError(Refusal("", "That is too large to send to the host.")))
            return reply
        with self._lock:
            # Questions are numbered afresh on each connection, so a request about an earlier one's must not go.
            if self._outbox and self._welcomes == self._welcomes_received:
                self._calls[id] = request, reply
                self._thread.call(self._outbox.put_nowait, message)
            else:
                reply.set_exception(_not_connected())
        return reply

    def close(self) -> None:
        """Leave the table, waiting only a moment for the host to notice."""
        self._thread.call(self._closing.set)
        self._thread.join(0.05)

    async def _run_until_closed(self) -> None:
        """Stay connected until the player leaves or the host turns them away, and then mark the seat as closed."""
        staying = asyncio.create_task(self._stay_connected())
        asyncio.create_task(self._closing.wait()).add_done_callback(lambda _: staying.cancel())
        try:
            await staying
        except asyncio.CancelledError:
            pass
        except Exception as error:  # whatever a host sends, the player must be told, and not left waiting
            unusable = f"The host sent something that cannot be used: {error!s:.200}"
            self.why_closed = one_line(str(error) if isinstance(error, NetError) else unusable)
        if self.status == "joining":
            self._inbox.clear()
        elif self.status == "seated" and not self._has_result:
            self._post(Prompt())
        self.status = "closed"
        self._news.set()

    async def _stay_connected(self) -> None:
        """Connect again whenever the connection ends. Raises NetError once that is of no use."""
        tries = 0
        while True:
            welcomes, drops, trouble = self._welcomes, self._drops, await self._visit()
            if self.status == "joining":
                raise NetError(trouble)
            if self.status == "seated":
                self.status = "reconnecting"
                if not self._has_result:
                    self._post(Prompt(), Notice(f"{trouble} Trying to reconnect…"))
            # What had this guest dropped may well be sent again, so that must not go round at full speed.
            tries = drops if self._drops > drops else 0 if self._welcomes > welcomes else tries + 1
            await asyncio.sleep(RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)])

    async def _visit(self) -> str:
        """Connect, and read until the connection ends. Say why, or raise NetError if it must not be tried again."""
        try:
            connection = await self._connect()
        except (OSError, ValueError, WebSocketException):
            place = self.invitation.place
            return f"No table answers at {place}. Check that the host is running, and can be reached from here."
        outbox = asyncio.Queue[bytes]()
        writing = asyncio.create_task(_write_until_closed(connection, outbox))
        try:
            self._check_fingerprint(connection)
            outbox.put_nowait(encode(Hello(__version__, self.invitation.secret, self._name)))
            await self._read_until_closed(connection, outbox)
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG and not closed.rcvd_then_sent:
                raise ValueError(f"a message is past the limit of {LARGEST_MESSAGE >> 20} MB") from None
            if closed.rcvd and closed.rcvd.code == REFUSED:
                raise NetError(closed.rcvd.reason) from None
            self._drops += bool(closed.rcvd and closed.rcvd.code == DROPPED)
            return one_line(closed.rcvd.reason if closed.rcvd else "") or "The connection to the host was lost."
        except TimeoutError:
            return "The host does not answer."
        finally:
            self._fail_calls()
            writing.cancel()
            await connection.close()

    async def _connect(self) -> ClientConnection:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the invitation's fingerprint is checked instead
        return await connect(
            f"wss://{self.invitation.place}",
            host=self.invitation.address,  # with these two given, no redirect to another place is followed
            port=self.invitation.port,
            ssl=tls,
            create_connection=_Connection,
            proxy=None,
            open_timeout=CONNECT_SECONDS,
            close_timeout=1,
            ping_timeout=60,
            max_size=LARGEST_MESSAGE,
            user_agent_header=None,
            logger=QUIET,
        )

    def _check_fingerprint(self, connection: ClientConnection) -> None:
        """Raise NetError unless this is the host that made the invitation. No other may be sent its secret."""
        assert isinstance(connection, _Connection)
        if fingerprint_of(connection.certificate) != self.invitation.fingerprint:
            raise NetError(f"The table at {self.invitation.place} did not make this invitation. Ask for a new one.")

    async def _read_until_closed(self, connection: ClientConnection, outbox: asyncio.Queue[bytes]) -> NoReturn:
        unpacker, records = Unpacker(), 0
        last_map: Map | None = None
        while True:
            while self._inbox and (len(self._inbox) > MOST_WAITING or self._waiting_bytes > MOST_WAITING_BYTES):
                await asyncio.sleep(0.05)
            async with asyncio.timeout(None if records else SEATING_SECONDS):
                data = await connection.recv(decode=False)
            self._waiting_bytes = len(data) + self._waiting_bytes * bool(self._inbox)
            message = decode_from_host(data)
            if isinstance(message, Pictures):
                await self._read_pictures(connection, message.sizes, unpacker.pictures)
                continue
            check_numbers(data)
            if isinstance(message, Answered):
                self._finish_call(message)
                continue
            update = checked_update(unpacker.unpack(bytes(message.update)), last_map)
            if records < len(_FIRST_RECORDS) and not isinstance(update, _FIRST_RECORDS[records]):
                raise ValueError("its first records are out of order")
            last_map, records = (
                update.position.ground.map if isinstance(update, Frame | Reset) else last_map,
                records + 1,
            )
            self._take_update(update, outbox)

    def _take_update(self, update: Update, outbox: asyncio.Queue[bytes]) -> None:
        """Pass a record on to the player. A connection's first `Reset` means that it has its seat."""
        if isinstance(update, Welcome):
            with self._lock:
                self._outbox, self._welcomes = outbox, self._welcomes + 1
        elif isinstance(update, Role):
            self._role = update
        elif isinstance(update, Prompt | Frame | Reset):
            self._has_result = isinstance(update, Prompt) and bool(update.result)
        self._post(update)
        if isinstance(update, Reset) and self.status != "seated":
            notices = [Notice("You are connected again.")] * (self.status == "reconnecting")
            self.status = "seated"
            self._post(*notices)

    async def _read_pictures(self, connection: ClientConnection, sizes: tuple[int, ...], pictures: list[bytes]) -> None:
        """Read the files that a `Pictures` message announced, and add them to the list."""
        total, data = sum(sizes), bytearray()
        if total + sum(map(len, pictures)) > MOST_PICTURE_BYTES:
            raise ValueError(f"its pictures are past the limit of {MOST_PICTURE_BYTES >> 20} MB")
        while len(data) < total:
            self.download = len(data), total
            data += await connection.recv(decode=False)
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
            check_reply(result := decode_reply(request, bytes(message.reply)))
            reply.set_result(result)
        del self._calls[message.id]
        self._news.set()

    def _fail_calls(self) -> None:
        with self._lock:
            calls, self._calls, self._outbox, self.download = self._calls, {}, None, (0, 0)
        for _, reply in calls.values():
            reply.set_exception(_not_connected())

    def _post(self, *updates: Update) -> None:
        self._inbox += updates
        self._news.set()


async def _write_until_closed(connection: ClientConnection, outbox: asyncio.Queue[bytes]) -> None:
    with suppress(ConnectionClosed):
        while True:
            await connection.send(await outbox.get(), text=True)


def _not_connected() -> RefusedError:
    return RefusedError(Refusal("", "There is no connection to the host."))
