"""The ground that matters to a scenario: where sides deploy, leave and hold."""

from typing import Any

from game.engine.display import Zone
from game.engine.state import State


def marked_zones(view: State[Any]) -> list[Zone]:
    """Return the zones to draw. A deployment zone shows only while its side has figures to deploy."""
    found = []
    deploying = {view.figures[name].side for name in view.to_deploy}
    for side, orders in view.terms.sides.items():
        if orders.deploy and side in deploying:
            found.append(Zone("deploy", orders.deploy, side, f"Deployment: {side}"))
        if orders.exit:
            found.append(Zone("exit", orders.exit, side, f"Way out: {side}"))
        if orders.hold:
            held = view.ground_held.get(side, 0)
            found.append(Zone("hold", orders.hold, side, f"{side}: held {held} of {orders.hold_for}"))
    return found
