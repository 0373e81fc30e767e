"""Doors for the formats in which a door fills a whole square."""

from collections.abc import Collection, Mapping

from game.board.base import Square
from game.board.map import Door, DoorState, Wall
from game.importers.draft import Draft, side_of

Doorway = tuple[Square, DoorState, str]  # the direction of the edge that the door stands on; its state; its kind


def add_doors(draft: Draft, doorways: Mapping[Square, Doorway], portcullises: Collection[Square]) -> None:
    """Each door stands on one edge of its square, and on any other by which one could walk round it."""

    def is_floor(x: int, y: int) -> bool:
        return 0 <= y < len(draft.rows) and 0 <= x < len(draft.rows[0]) and draft.rows[y][x] != "#"

    doors: dict[Wall, tuple[DoorState, str]] = {}
    several = []
    for (x, y), ((dx, dy), state, kind) in doorways.items():
        flanks = [(fx, fy) for fx, fy in ((dy, dx), (-dy, -dx)) if (x + fx, y + fy) not in doorways]
        ways = [(dx, dy), *flanks, (-dx, -dy)]
        # The square is left open to the last of the sides that have floor.
        shut = [way for way in ways if is_floor(x + way[0], y + way[1])][:-1] or ways[:1]
        doors |= {side_of((x, y), *way): (state, kind) for way in shut}
        several += [(x, y)] * (len(shut) > 1)
    draft.doors += [Door(edge, *how) for edge, how in doors.items()]
    draft.tell_at(doorways, "Doors moved from the middle of their square to its edge")
    draft.tell_at(several, "Doors with floor on three or four sides, made into several")
    draft.tell_at(portcullises, "Portcullises made doors, which also stop sight and missiles")
