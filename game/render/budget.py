"""How long a frame may spend on painting things afresh. What does not fit is improvised, and painted later."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter


class Budget:
    def __init__(self) -> None:
        self._seconds = math.inf
        self.has_put_off = False  # something of this frame

    def renew(self, seconds: float) -> None:
        self._seconds, self.has_put_off = seconds, False

    @property
    def is_spent(self) -> bool:
        return self._seconds <= 0

    @contextmanager
    def spending(self) -> Iterator[None]:
        start = perf_counter()
        yield
        self._seconds -= perf_counter() - start
