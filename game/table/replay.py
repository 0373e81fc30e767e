"""A seat that watches a battle from any point of its history. It only applies events, so no rule can alter it."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any

from game.engine.events import RoundBegan
from game.table.seat import TableSeat
from game.table.table import Table
from game.view import requests
from game.view.requests import Request, Timeline
from game.view.updates import Role


class ReplaySeat(TableSeat):
    def __init__(self, table: Table) -> None:
        battle, history = table.battle, table.battle.history
        # A battle that may yet go on keeps its secrets.
        super().__init__(table, Role(() if battle.outcome else table.local_sides), shown=0)
        self._feed.end = 0
        ends = sorted({0, *(length for length, _ in battle.checkpoints), len(history)})
        self.stops = [0, *(end for start, end in pairwise(ends) if any(map(self._feed.is_shown, history[start:end])))]
        self.stops[max(1, len(self.stops) - 1) :] = [len(history)] if history else []

    @property
    def _sees_as_gm(self) -> bool:
        return self.table.is_gm_at_screen

    def wait(self, seconds: float | None) -> None:
        pass

    def _post_prompt(self) -> None:
        self._post(self._feed.settle())

    def _carry_out(self, request: Request[Any]) -> Any:
        match request:
            case requests.GetTimeline():
                events = enumerate((entry.event for entry in self.table.battle.history), 1)
                rounds = {one.round: bisect_left(self.stops, at) for at, one in events if isinstance(one, RoundBegan)}
                return Timeline(len(self.stops) - 1, rounds, bool(self.table.battle.outcome))
            case requests.GoToStop(stop, is_animated):
                self._feed.end, self._version = self.stops[min(max(stop, 0), len(self.stops) - 1)], None
                if not is_animated or self._feed.end < self._feed.length:
                    self._feed.go_to(self._feed.end)
                    self._post(self._feed.reset())
                return None
        return super()._carry_out(request)
