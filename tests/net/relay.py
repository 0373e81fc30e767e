"""A relay on the loopback interface, which passes one guest's bytes to and from a host as a poor network would."""

import asyncio
import time
from contextlib import suppress
from functools import cache
from threading import Thread


@cache
def _loop():
    """Return the event loop that every relay in this process shares."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="relays", daemon=True).start()
    return loop


class Relay:
    """Listens at `port`, and holds everything back for `delay` seconds in each direction."""

    def __init__(self, host_port, delay=0.0):
        self._host_port, self._delay, self._writers = host_port, delay, set()
        self.bytes_to_guest = self.cuts = 0
        self.cut_after = {}  # how many more bytes may go "up" to the host or "down" before the connection is cut
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        """End the guest's connection without a word to either end."""
        _loop().call_soon_threadsafe(self._cut)

    def close(self):
        _loop().call_soon_threadsafe(self._server.close)
        self.cut()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, _loop()).result()

    def _cut(self):
        self.cuts += bool(self._writers)
        self.cut_after = {}
        while self._writers:
            self._writers.pop().transport.abort()

    async def _connect(self, from_guest, to_guest):
        with suppress(OSError):
            from_host, to_host = await asyncio.open_connection("127.0.0.1", self._host_port)
            self._writers |= {to_guest, to_host}
            await asyncio.gather(self._pass_on(from_guest, to_host, "up"), self._pass_on(from_host, to_guest, "down"))
            self._writers -= {to_guest, to_host}
        to_guest.close()

    async def _pass_on(self, reader, writer, way):
        """Copy one direction of a connection until it ends."""
        held = asyncio.Queue()
        writing = asyncio.create_task(self._write_when_due(held, writer, way))
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                held.put_nowait((time.monotonic() + self._delay, data))
        held.put_nowait(None)
        await writing
        writer.close()

    async def _write_when_due(self, held, writer, way):
        while (item := await held.get()) and not writer.is_closing():
            due, data = item
            await asyncio.sleep(due - time.monotonic())
            allowed = self.cut_after.get(way, len(data))
            self.bytes_to_guest += len(data[:allowed]) * (way == "down")
            writer.write(data[:allowed])
            if allowed < len(data):
                self._cut()
            elif way in self.cut_after:
                self.cut_after[way] = allowed - len(data)
