"""A thread with an event loop, so that neither a window nor a table ever waits for a socket."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread
from typing import Any

# A failed handshake or a write to a lost connection is nothing to print.
QUIET = logging.Logger("quiet", logging.CRITICAL + 1)
logging.getLogger("asyncio").setLevel(logging.ERROR)


class SocketThread:
    def __init__(self, name: str) -> None:
        self.loop = asyncio.SelectorEventLoop()  # on Windows too, whose usual loop would not call a socket's `accept`
        self._name = name

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run the work in the thread, and close the loop when it is done."""

        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
                runner.run(work)

        self._thread = Thread(target=run, name=self._name, daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *arguments: Any) -> None:
        """Have the thread call a function soon, unless its work is done."""
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(function, *arguments)

    def join(self, seconds: float) -> None:
        """Wait up to this long for the work to be done."""
        self._thread.join(seconds)
