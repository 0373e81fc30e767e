"""What damage that has got through would do to one figure, counted for one hit or for several."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import copy
from itertools import product
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.ranks.model.sheet import fatigue_points, is_useless
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.wounds import is_senseless, taken_by

Grid = NDArray[np.float64]  # by part, and then by the damage that gets through to it
MOST_KEPT = 5000


class Toll(NamedTuple):
    wounds: float = 0
    disables: float = 0
    takes_out: float = 0
    damage: float = 0


class Frailty:
    """A figure's answer to each amount of damage in each part. More than `most` does no more than that."""

    def __init__(self, state: RankState, figure: Figure) -> None:
        self.total, parts = figure.total, range(len(figure.hit_points))
        self.most = max(figure.total, 2 * max(figure.profile.hit_points))
        amounts, ghost = range(self.most + 1), copy(figure)

        def fells(part: int | None, damage: int) -> bool:
            taken = damage if part is None else taken_by(figure, part, damage)
            ghost.hit_points = tuple(left - taken * (n == part) for n, left in enumerate(figure.hit_points))
            ghost.total = max(figure.total - taken, 0)
            is_final = figure.profile.is_vehicle or figure.out
            return taken > 0 and (not ghost.total if is_final else is_senseless(state, ghost))

        def least(part: int | None) -> int:
            return bisect_left(amounts, True, key=lambda damage: fells(part, damage))

        self.spare = least(None)  # the loss of total hit points that takes it out
        self.taken = np.array([[taken_by(figure, part, damage) for damage in amounts] for part in parts])
        self.out = np.arange(self.most + 1) >= np.array([[least(part)] for part in parts])
        is_sound = np.array([[not is_useless(figure, part)] for part in parts])
        self.disabled = self.out | (is_sound & (self.taken >= np.array(figure.hit_points)[:, None]))
        measures = (self.taken > 0, self.disabled, self.out, np.minimum(self.taken, self.total))
        self._measures = np.array(measures, dtype=float).reshape(len(measures), -1)
        self._crippled = self.disabled & ~self.out

    def of_one(self, hit: Grid) -> Toll:
        return Toll(*(self._measures @ hit.ravel()).tolist())

    def crippling(self, hit: Grid) -> list[float]:
        found: list[float] = (hit * self._crippled).sum(axis=1).tolist()
        return found

    def of_burst(self, first: Grid, later: Grid, rounds: int) -> Toll:
        """Of 1 to `rounds` hits, each number as likely. `first` sums to the chance that there are any."""
        sums = self._sums(first, later, rounds)
        chance, lost = float(first.sum()), self._losses(sums, np.ones_like(self.out))
        whole, awake = (float(self._losses(sums, ~ruled_out)[: self.spare].sum()) for ruled_out in self._fates)
        mean = float(lost @ np.arange(len(lost))) + (chance - float(lost.sum())) * self.total
        return Toll(chance - float(lost[0]), chance - whole, chance - awake, mean)

    @property
    def _fates(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        return self.disabled, self.out

    def _added(self, one: Grid, other: Grid) -> Grid:
        sums = np.array([np.convolve(row, its) for row, its in zip(one, other, strict=True)])
        sums[:, self.most] = sums[:, self.most :].sum(axis=1)
        return sums[:, : self.most + 1]

    def _sums(self, first: Grid, later: Grid, rounds: int) -> Grid:
        """[Whether the first hit is on it, how many later ones are, part, damage in all], over that number's orders."""
        none = np.zeros_like(later)
        none[:, 0] = 1
        rows = [[none], [first]]
        for row, count in product(rows, range(1, rounds)):
            row.append(self._added(row[-1], later) / count)
        return np.array(rows)

    def _losses(self, sums: Grid, allowed: NDArray[np.bool_]) -> Grid:
        """The chance of each loss short of the total, with every part's damage among the `allowed`.

        Each part is a polynomial in its hits and its loss, and the parts are multiplied together.
        """
        rounds, size = sums.shape[1], max(self.total, 1)

        def times(one: Grid, other: Grid) -> Grid:
            found = np.convolve(one.ravel(), other.ravel())[: one.size].reshape(one.shape)
            found[:, size:] = 0
            return found

        without, having = np.zeros((2, rounds, 2 * size))
        without[0, 0] = 1
        for part, taken in enumerate(self.taken):
            as_loss = (taken[:, None] == np.arange(2 * size)) & (allowed[part] & (taken < size))[:, None]
            plain, struck_first = sums[:, :, part] @ as_loss
            without, having = times(without, plain), times(having, plain) + times(without, struck_first)
        orders = np.array([factorial(count) for count in range(rounds)], dtype=float)
        losses: Grid = (orders @ having)[:size] / rounds
        return losses

    def of_shares(self, shares: Sequence[int], struck: Sequence[float], armour: Sequence[int]) -> Toll:
        """Each share goes to a part of its own choosing, by the chances `struck`."""
        parts = np.arange(len(struck))
        picks = np.indices((len(parts),) * len(shares)).reshape(len(shares), -1)
        through = np.maximum(np.array(shares)[:, None] - np.array(armour)[picks], 0)
        damage = np.minimum(((picks[..., None] == parts) * through[..., None]).sum(axis=0), self.most)
        lost, chance = self.taken[parts, damage].sum(axis=1), np.array(struck)[picks].prod(axis=0)
        disabled, out = (fate[parts, damage].any(axis=1) | (lost >= self.spare) for fate in self._fates)
        return Toll(*(float(chance @ one) for one in (lost > 0, disabled, out, np.minimum(lost, self.total))))


_known: dict[tuple[object, ...], Frailty] = {}


def frailty(state: RankState, figure: Figure) -> Frailty:
    weariness = state.options.tiring and fatigue_points(state, figure)
    wounds = figure.total, figure.hit_points, figure.severed, figure.out, "heroic" in figure.conditions
    key = figure.profile, wounds, weariness
    if (found := _known.get(key)) is None:
        if len(_known) > MOST_KEPT:
            _known.clear()
        found = _known[key] = Frailty(state, figure)
    return found
