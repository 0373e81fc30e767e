"""Where a side's enemies could attack a figure of one square, from where they stand. Actions left are not counted."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import tcod.constants
import tcod.map

from game.board.base import METRES_PER_SQUARE, Base, Square
from game.board.board import Board, Mask, lattice_of
from game.board.sight import in_sight
from game.engine.display import ThreatKind
from game.rules.grid.actions.shooting import cannot_shoot
from game.rules.grid.model.able import cannot_attack, takes_turns
from game.rules.grid.model.arms import melee_arms, missile_arms, reach, weapon_reach
from game.rules.grid.model.sheet import gaits, mov
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.movement import charge
from game.rules.grid.shown.panels import reach_of


def threats(view: GridState, side: str) -> dict[ThreatKind, frozenset[Square]]:
    board = view.board
    struck: set[Square] = set()
    charged: set[Square] = set()
    shot = np.zeros_like(board.metres, dtype=bool)
    for enemy in view.fighters():
        if enemy.side == side or not takes_turns(enemy) or cannot_attack(view, enemy, own_turn=True):
            continue
        if melee_arms(view, enemy):
            struck.update(reach_of(view, enemy))
            charged.update(_charges(view, enemy, charged))
        if ranges := [arm.weapon.range for arm in missile_arms(view, enemy) if not cannot_shoot(view, enemy, arm)]:
            shot |= _seen_from(board, enemy.base, 2 * max(ranges) // METRES_PER_SQUARE, shot)
    taken = {at for one in view.fighters() if one.side != side for at in one.base.squares()}
    found: dict[ThreatKind, set[Square]] = {
        "strike": struck,
        "charge": charged,
        "shoot": {(x, y) for y, x in np.argwhere(shot).tolist()},
    }
    return {kind: frozenset(at for at in squares - taken if board.metres[at[::-1]]) for kind, squares in found.items()}


def _charges(view: GridState, charger: Figure, known: set[Square]) -> Iterator[Square]:
    if charge.cannot_charge(view, charger):
        return
    arm = max(melee_arms(view, charger), key=lambda arm: weapon_reach(charger, arm.weapon))
    span = gaits(mov(view, view.carrier(charger)))["run"] // METRES_PER_SQUARE + reach(view, charger)
    nearby, target = copy(view), copy(charger)
    nearby.figures = {one.name: one for one in view.near(charger.base, span)}  # a lane looks at every figure
    for at in view.board.clipped(charger.base.grown(span)).squares():
        target.base = Base(*at)
        if at not in known and view.board.metres[at[::-1]] and not charge.lane(nearby, charger, target, arm)[1]:
            yield at


def _seen_from(board: Board, base: Base, squares: int, known: Mask) -> Mask:
    """A field of view settles most squares at once. Along its edges, where ties matter, the rules' own sight does."""
    own_level, seen = board.level(base), np.zeros_like(known)
    levels = np.maximum(board.levels, own_level)
    for level in np.unique(levels).tolist():
        clear = ~(board.stops_eyes | lattice_of(board.levels > level))
        for x, y in base.squares():
            lit = tcod.map.compute_fov(
                clear, (2 * y + 1, 2 * x + 1), light_walls=False, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST
            )
            seen |= lit[1::2, 1::2] & (levels == level)
    x, y, width, height = board.clipped(base.grown(squares))
    in_range = np.zeros_like(known)
    in_range[y : y + height, x : x + width] = True
    around = np.pad(seen, 1, mode="edge")
    beside = (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:])
    doubtful = np.any([one != seen for one in beside], axis=0) & in_range & ~known & (board.metres > 0)
    for y, x in np.argwhere(doubtful).tolist():
        seen[y, x] = in_sight(board, base, Base(x, y))
    return seen & in_range
