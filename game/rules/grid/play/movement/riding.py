"""Ride rolls, and whose actions pay for a mount's move."""

from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.rules.grid.model.events.turns import ActionsSpent
from game.rules.grid.model.rolls import FUMBLE
from game.rules.grid.model.skills import skill
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.wounds import throw_rider
from game.rules.grid.play.steps import add_condition, passes_test, roll_skill


def ride_roll(state: GridState, rider: Figure) -> Procedure[bool]:
    """Roll Ride, and say whether it succeeded. A rider who fumbles and then fails Athletics is thrown."""
    ride = yield from roll_skill(rider, skill(state, rider, "ride"), "ride", "mounted")
    if ride.grade == FUMBLE and not (yield from passes_test(rider, skill(state, rider, "athletics"), "mounted")):
        yield from throw_rider(state, rider)
    return ride.succeeded


def take_control(state: GridState, rider: Figure) -> Procedure[bool]:
    """Say whether a rider may act on the move, rolling Ride if needed. One success lasts until its next turn."""
    if "in control" not in rider.conditions and (yield from ride_roll(state, rider)):
        yield from add_condition(rider, "in control")
    return "in control" in rider.conditions


def rides_war_mount(state: GridState, figure: Figure) -> bool:
    return bool(figure.mount) and "war mount" in state.carrier(figure).profile.traits


def cannot_move_mount(state: GridState, rider: Figure) -> Refusal | None:
    """Return why a rider cannot move its mount just now, or None if it can."""
    if not rider.mount:
        return None
    mount = state.carrier(rider)
    if mount.is_helpless or "stunned" in mount.conditions:
        return Refusal("stun-location", f"{mount.name} is stunned.", figure=mount.name)
    rule = _rule_for_mounts_action(state, rider)
    return (
        Refusal(rule, f"{mount.name} has no actions left.", figure=mount.name) if rule and not mount.actions else None
    )


def pay_mounts_action(state: GridState, rider: Figure) -> Procedure[None]:
    """Spend one of the mount's actions for its rider's move, where the rules count them."""
    if rider.mount and (rule := _rule_for_mounts_action(state, rider)):
        yield ActionsSpent(rider.mount, actions=1, rule=rule)


def _rule_for_mounts_action(state: GridState, rider: Figure) -> str:
    """Return the rule by which a move costs the mount an action, or "" if none does."""
    return "war-mount" if rides_war_mount(state, rider) else "mount-actions" if state.options.mount_actions else ""
