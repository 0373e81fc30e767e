"""Where a figure would have to stand to charge."""

from copy import copy

from game.board.base import Base, Square
from game.rules.common.room import standing_on
from game.rules.grid.model.current_numbers import run_in_squares
from game.rules.grid.model.skills import is_swimming
from game.rules.grid.model.state import GridState
from game.rules.grid.model.wielding import longest_reach, melee_weapons, weapon_reach
from game.rules.grid.play.movement import charge


def charge_origins(state: GridState, name: str) -> frozenset[Square]:
    """Return the top left squares of the places that a figure could charge an enemy from, were it free to act."""
    figure = state.figures[name]
    if not (arms := melee_weapons(state, figure)):
        return frozenset()
    arm = max(arms, key=lambda arm: weapon_reach(state, figure, arm.weapon))
    team = {one.name: copy(one) for one in state.team(figure)}
    charger, runner = team[name], team[state.carrier(figure).name]
    size, board = runner.base[2:], state.board
    span = run_in_squares(state, figure) + longest_reach(state, figure) + max(size)
    found: set[Square] = set()
    for enemy in state.fighters():
        if enemy.side == figure.side or enemy.hidden:
            continue
        nearby = copy(state)  # a lane looks at every figure
        nearby.figures = {one.name: one for one in state.near(enemy.base, span + max(size))} | team
        for at in board.clipped(enemy.base.grown(span)).squares():
            place = charger.base = runner.base = Base(*at, *size)
            if at in found or not board.fits(place) or standing_on(nearby, place, runner):
                continue
            if not is_swimming(nearby, runner) and not charge.lane(nearby, charger, enemy, arm)[1]:
                found.add(at)
    return frozenset(found)
