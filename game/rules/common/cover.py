"""Which hit locations a low obstacle hides from a shooter."""

from typing import Any

from game.engine.state import State
from game.rules.common.flight import is_behind_obstacle


def covered_parts(state: State[Any], shooter: Any, target: Any) -> tuple[int, ...]:
    """Return the target's hit locations that a low obstacle hides from the shooter, under rules that have locations.

    It hides the legs and belly, only the legs of a big figure, and all but the head of a prone one.
    """
    if not is_behind_obstacle(state, shooter, target):
        return ()
    parts = list(enumerate(target.profile.parts))
    if min(target.profile.size) > 1:
        return tuple(number for number, part in parts if part.kind == "leg")
    if target.is_prone:
        return tuple(number for number, part in parts if part.kind not in ("head", "swarm"))
    return tuple(number for number, part in parts if part.kind in ("leg", "abdomen", "tail"))
