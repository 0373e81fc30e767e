"""How long a frame may spend on painting things afresh. What does not fit is improvised, and painted later."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter


class Budget:
    def __init__(self) -> None:
        self._seconds = math.inf
        self._longest = 0.0  # step of this frame
        self.has_put_off = False  # something of this frame

    def renew(self, seconds: float) -> None:
        self._seconds, self._longest, self.has_put_off = seconds, 0, False

    @property
    def is_spent(self) -> bool:
        """Whether another step, like the longest so far, would overrun."""
        return self._seconds <= self._longest

    @contextmanager
    def spending(self) -> Iterator[None]:
        start = perf_counter()
        yield
        taken = perf_counter() - start
        self._seconds, self._longest = self._seconds - taken, max(self._longest, taken)
