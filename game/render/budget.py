"""Limits the time that a frame spends on new painting. What does not fit is drawn roughly, and painted later."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter


class Budget:
    def __init__(self) -> None:
        self._seconds = math.inf
        self._longest = 0.0  # the longest step in this frame
        self.has_put_off = False  # something in this frame was drawn roughly for lack of time

    def renew(self, seconds: float) -> None:
        """Start a new frame with this many seconds to spend on painting."""
        self._seconds, self._longest, self.has_put_off = seconds, 0, False

    @property
    def is_spent(self) -> bool:
        """Say whether one more step, as long as the longest so far, would go over the budget."""
        return self._seconds <= self._longest

    @contextmanager
    def spending(self) -> Iterator[None]:
        """Take the time that the `with` block runs for out of the budget."""
        start = perf_counter()
        yield
        taken = perf_counter() - start
        self._seconds, self._longest = self._seconds - taken, max(self._longest, taken)
