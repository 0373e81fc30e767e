"""A seat: all that a window or a terminal has of a battle."""

from concurrent.futures import Future
from typing import Any, Protocol

from game.engine.questions import RefusedError
from game.view.requests import Reply, Request
from game.view.updates import Update


class Seat(Protocol):
    def receive(self, *, is_animated: bool = True) -> Update | None:
        """Return the next record, or None if there is none yet. Without animation, frames may be joined into one."""

    def send(self, request: Request[Reply]) -> Future[Reply]: ...

    @property
    def has_news(self) -> bool:
        """Whether a record or a reply has come since `receive` last gave None, or `wait` is about to bring one."""

    def wait(self, seconds: float | None) -> None:
        """Give the other players up to this long to answer. The computer plays only while some seat waits."""


class ReplyCache:
    """Sends each request once, and never waits for its reply, so that drawing can ask for things every frame."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._sent: dict[Request[Any], Future[Any]] = {}

    def get(self, request: Request[Reply]) -> Reply | None:
        """Return the reply, or None if it has not come yet or the request was refused."""
        if request not in self._sent:
            self._sent[request] = self._seat.send(request)
        reply: Future[Reply] = self._sent[request]
        if not reply.done() or reply.cancelled() or isinstance(reply.exception(), RefusedError):
            return None
        return reply.result()
