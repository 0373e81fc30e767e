"""The line of flight: who else a missile might strike, and what shelters its target."""

from game.board.base import Base, Square
from game.board.lines import crossed, sight_line
from game.board.map import LOW_OBSTACLE
from game.board.sight import in_sight
from game.rules.grid.model.state import Figure, GridState


def line_of_flight(state: GridState, shooter: Figure, target: Figure) -> list[Square]:
    """The squares between the two; none if they cannot see each other."""
    ends = sight_line(state.board, shooter.base, target.base)
    return crossed(*ends) if ends else []


def bystanders(state: GridState, shooter: Figure, target: Figure) -> list[Figure]:
    """Everyone on the line, or beside the target and not behind a wall."""
    if not in_sight(state.board, shooter.base, target.base):
        return []
    line = set(line_of_flight(state, shooter, target))
    spared = (shooter.name, shooter.mount, target.name)
    return [
        other
        for other in state.figures.values()
        if not other.out
        and other.name not in spared
        and (
            not line.isdisjoint(other.base.squares())
            or (other.base.distance(target.base) <= 1 and in_sight(state.board, shooter.base, other.base))
        )
    ]


def covered_parts(state: GridState, shooter: Figure, target: Figure) -> tuple[int, ...]:
    """A low obstacle hides the legs and belly; all but the head of one lying down; a big figure's legs only."""
    board = state.board
    if target.mount or not board.has(LOW_OBSTACLE, board.clipped(target.base.grown(1))):
        return ()
    line = line_of_flight(state, shooter, target)
    if not any(board.map.symbol(at) == LOW_OBSTACLE and target.base.distance(Base(*at)) == 1 for at in line):
        return ()
    parts = list(enumerate(target.profile.parts))
    if min(target.profile.size) > 1:
        return tuple(number for number, part in parts if part.kind == "leg")
    if target.is_prone:
        return tuple(number for number, part in parts if part.kind not in ("head", "swarm"))
    return tuple(number for number, part in parts if part.kind in ("leg", "abdomen", "tail"))
