"""A vehicle that loses its driver rolls straight on, slowing until it stops."""

from game.board.base import DIRECTIONS
from game.board.steps import step_metres
from game.engine.events import Moved
from game.engine.procedure import Procedure
from game.rules.ranks.model.current_numbers import metres_per_rank, way_of_moving
from game.rules.ranks.model.events.rounds import Coasted
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.movement.short_steps import free_place_towards
from game.rules.ranks.play.steps import note


def start_coasting(state: RankState, driver: Figure) -> Procedure[None]:
    """Set the vehicle of a driver who is about to lose control rolling at half speed, if it has just been moving."""
    vehicle = state.carrier(driver)
    is_moving = vehicle.profile.is_vehicle and not vehicle.out and vehicle.moved_at >= state.clock - 1
    if is_moving and (speed := metres_per_rank(state, vehicle) // 2):
        yield note("vehicles", vehicle, "rolls on with nobody driving.", "bad")
        yield Coasted(vehicle.name, speed)


def coast_for_one_rank(state: RankState, vehicle: Figure) -> Procedure[None]:
    """Roll a driverless vehicle straight ahead, and halve its speed. It stops short of anything in its way."""
    metres, speed = vehicle.banked + vehicle.coasting, vehicle.coasting // 2
    while True:
        there = free_place_towards(state, vehicle, DIRECTIONS[vehicle.facing])
        if not there or vehicle.out or not metres_per_rank(state, vehicle):
            speed = 0
            break
        cost = step_metres(state.board, vehicle.base, there, way_of_moving(vehicle)) or 0
        if cost > metres:
            break
        yield Moved(vehicle.name, there, forced=True)
        metres -= cost
    yield Coasted(vehicle.name, speed, metres if speed else 0)
    if not speed:
        yield note("vehicles", vehicle, "comes to a stop.", "quiet")
