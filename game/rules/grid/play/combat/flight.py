"""Which hit locations are behind cover."""

from game.rules.common.flight import is_behind_obstacle
from game.rules.grid.model.state import Figure, GridState


def covered_parts(state: GridState, shooter: Figure, target: Figure) -> tuple[int, ...]:
    """A low obstacle hides the legs and belly; all but the head of one lying down; a big figure's legs only."""
    if not is_behind_obstacle(state, shooter, target):
        return ()
    parts = list(enumerate(target.profile.parts))
    if min(target.profile.size) > 1:
        return tuple(number for number, part in parts if part.kind == "leg")
    if target.is_prone:
        return tuple(number for number, part in parts if part.kind not in ("head", "swarm"))
    return tuple(number for number, part in parts if part.kind in ("leg", "abdomen", "tail"))
