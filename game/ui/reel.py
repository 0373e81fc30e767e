"""Winds to and fro through a battle's history. It only applies events, so a change to the rules cannot alter it."""

from bisect import bisect_left, bisect_right
from copy import copy
from itertools import pairwise

from game.engine.battle import Battle, HistoryEntry
from game.engine.events import Arrived, Moved, RoundBegan
from game.ui.battle.playback import Playback
from game.ui.battle.viewpoint import Eyes, is_known

_BREATH = 0.35  # seconds between two actions


class Reel:
    def __init__(self, battle: Battle, eyes: Eyes) -> None:
        self._history, self._rules = battle.history, battle.rules
        self._cut = copy(battle)  # a playback runs to the end of its battle's history, so it is given a shorter one
        self.playback = Playback(self._cut, eyes)
        ends = sorted({0, *battle.boundaries(), len(battle.history)})
        # Where each action that there is something to see of has ended.
        self.stops = [0, *(end for start, end in pairwise(ends) if any(map(self._shows, battle.history[start:end])))]
        self.stops[max(1, len(self.stops) - 1) :] = [len(battle.history)] if battle.history else []
        self.rounds = {
            record.event.round: bisect_left(self.stops, number + 1)
            for number, record in enumerate(battle.history)
            if isinstance(record.event, RoundBegan)
        }
        self.is_playing, self._rested = False, 0.0
        self.go_to(0)

    @property
    def stop(self) -> int:
        """The one that it is at, or is on its way to."""
        return bisect_right(self.stops, len(self._cut.history)) - 1

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    @property
    def is_moving(self) -> bool:
        return self.is_playing or self.playback.is_behind or bool(self.playback.words)

    def go_to(self, stop: int, eyes: Eyes | None = None) -> None:
        length = self.stops[min(max(stop, 0), self.last)]
        self.is_playing, self._cut.history = False, self._history
        self.playback.start_at(length, self.playback.eyes if eyes is None else eyes)
        self._cut.history = self._history[:length]

    def step(self) -> None:
        self.is_playing = False
        self.playback.skip()
        self._let_out()

    def play_or_pause(self) -> None:
        if not self.is_playing and self.stop == self.last:
            self.go_to(0)
        self.is_playing, self._rested = not self.is_playing, _BREATH

    def turn_round(self, by: int) -> None:
        starts = [0, *self.rounds.values(), self.last]
        onward = [start for start in starts if (start - self.stop) * by > 0]
        self.go_to(min(onward, key=lambda start: abs(start - self.stop), default=self.stop))

    def advance(self, seconds: float) -> None:
        self.playback.advance(seconds)
        if self.is_playing and not self.playback.is_behind:
            self._rested += seconds
            if self.stop == self.last:
                self.is_playing = False
            elif self._rested >= _BREATH:
                self._let_out()

    def _let_out(self) -> None:
        self._cut.history, self._rested = self._history[: self.stops[min(self.stop + 1, self.last)]], 0

    def _shows(self, record: HistoryEntry) -> bool:
        is_worth_seeing = (
            isinstance(record.event, Moved | Arrived) or self._rules.display.line(record.event) is not None
        )
        return is_worth_seeing and is_known(self.playback.eyes, record)
