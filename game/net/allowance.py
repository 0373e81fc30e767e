"""Limits how fast a guest may use something up."""

import time


class Allowance:
    """An amount that can be spent, and overspent, and that grows back at a steady rate up to its `most`."""

    def __init__(self, most: float, per_second: float) -> None:
        self._most, self._per_second = most, per_second
        self._left, self._counted_at = most, time.monotonic()

    @property
    def left(self) -> float:
        return min(self._left + (time.monotonic() - self._counted_at) * self._per_second, self._most)

    def spend(self, amount: float) -> None:
        self._left, self._counted_at = self.left - amount, time.monotonic()
