"""Shares the host's time among its guests, so that one who asks for costly things holds up only themselves."""

from collections import defaultdict, deque
from functools import partial

from game.net.allowance import Allowance
from game.net.messages import DROPPED
from game.net.server import MOST_AT_ONCE, Received

MOST_SECONDS, SHARE_OF_TIME = 2, 1 / 3  # of the host's work for one guest: at a stretch, and in the long run


class RequestQueue:
    """What guests have sent and the host has yet to handle. The guests take turns, each in the order of sending."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Received]] = {}  # by guest's id, the next to have a turn first
        self._seconds = defaultdict[str, Allowance](partial(Allowance, MOST_SECONDS, SHARE_OF_TIME))

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def is_ready(self) -> bool:
        """Whether `take` has something to give."""
        return any(self._seconds[guest].left > 0 for guest in self._waiting)

    def add(self, guest: str, received: Received) -> None:
        """Put a message at the end of its guest's line, or drop the connection if that line is too long."""
        line = self._waiting.setdefault(guest, deque())
        if len(line) < MOST_AT_ONCE:
            line.append(received)
        else:
            received.link.close(DROPPED, "The host was sent too many messages.")

    def take(self) -> tuple[str, Received] | None:
        """Return the next guest who has some of the host's time left, with their oldest message."""
        guest = next((guest for guest in self._waiting if self._seconds[guest].left > 0), None)
        if guest is None:
            return None
        line = self._waiting.pop(guest)
        received = line.popleft()
        if line:
            self._waiting[guest] = line
        return guest, received

    def charge(self, guest: str, seconds: float) -> None:
        """Count this much of the host's time as spent for a guest."""
        self._seconds[guest].spend(seconds)
