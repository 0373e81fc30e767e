"""How far a battle has got: what saves, undo and the replay are made from."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.events import Event
from game.engine.questions import Answer
from game.engine.rulings import Ruling

LEVEL_NAMES = ("random", "quick", "strong")  # of the computer players that a seat may name


class HistoryEntry(NamedTuple):
    event: Event
    witnesses: tuple[str, ...] | None = None  # None: every side

    def is_known_to(self, side: str) -> bool:
        return self.witnesses is None or side in self.witnesses


class Rolled(NamedTuple):
    dice: int
    sides: int
    total: int


Mark = tuple[int, int]  # a boundary between two procedures: the history's length, and the position of the dice


class BattleRecord(NamedTuple):
    """All that a save needs besides the scenario."""

    history: Sequence[HistoryEntry] = ()  # up to the last boundary between two procedures
    answers: Sequence[Answer | Rolled | Ruling] = ()  # since then
    seed: int | None = None  # None: the players roll real dice
    position: int = 0  # of the dice, at the boundary
    marks: Sequence[Mark] = ()  # the earlier boundaries
    real_dice: bool = False  # for now, though there is a seed
