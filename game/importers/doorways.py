"""Places doors for the formats in which a door fills a whole square."""

from collections.abc import Collection, Mapping

from game.board.base import Square
from game.board.map import Door, DoorState, Wall
from game.importers.draft import ImportDraft, edge_of

Doorway = tuple[Square, DoorState, str]  # the direction of the edge that the door stands on; its state; its kind


def add_doors(draft: ImportDraft, doorways: Mapping[Square, Doorway], portcullises: Collection[Square]) -> None:
    """Add a door on one edge of each doorway's square, and on any edge that would bypass it; note the changes."""
    doors: dict[Wall, tuple[DoorState, str]] = {}
    several = []
    for (x, y), ((dx, dy), state, kind) in doorways.items():
        flanks = [(fx, fy) for fx, fy in ((dy, dx), (-dy, -dx)) if (x + fx, y + fy) not in doorways]
        ways = [(dx, dy), *flanks, (-dx, -dy)]
        # The square is left open to the last of the sides that have floor.
        shut = [way for way in ways if draft.is_floor((x + way[0], y + way[1]))][:-1] or ways[:1]
        doors |= {edge_of((x, y), *way): (state, kind) for way in shut}
        several += [(x, y)] * (len(shut) > 1)
    draft.doors += [Door(edge, *how) for edge, how in doors.items()]
    draft.note_places(doorways, "Doors moved from the middle of their square to its edge")
    draft.note_places(several, "Doors with floor on three or four sides, made into several")
    draft.note_places(portcullises, "Portcullises made doors, which also stop sight and missiles")
