"""Universal VTT: the picture, with walls, doors and lights for a virtual tabletop."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from game.board.base import METRES_PER_SQUARE
from game.board.board import Mask
from game.board.map import DIFFICULT, TERRAIN, DoorState, Wall
from game.files.disk import LARGEST_FILE_MB
from game.render.export.options import ExportError, Work
from game.render.export.png import png
from game.render.export.subject import Subject
from game.render.export.tabletop import Tabletop
from game.render.mat.survey import edges

_AMBIENT = {"lit": "ffffffff", "dim": "ff808080", "dark": "ff000000"}
_LAMPLIGHT = "ffffd9a0"
_AJAR = ("open", "broken")


def uvtt(table: Tabletop, scale: int, with_figures: bool) -> Work[bytes]:
    board, map = table.subject.view.board, table.subject.map
    picture = yield from png(table, scale, with_figures)
    masonry = board.symbols == ord("#")
    unseen = frozenset[int]() if table.subject.for_gm else table.subject.secret_doors
    doors = [(door.wall, board.doors[n]) for n, door in enumerate(map.doors) if n not in unseen]
    openings = edges(map, (*map.windows, *(wall for wall, _ in doors)))
    walls = (edges(map, (*map.walls, *(map.doors[n].wall for n in unseen))) | _outline(masonry)) & ~openings
    objects = _outline((board.metres == 0) & ~masonry) & ~walls & ~openings
    document = {
        "format": 0.3,
        "resolution": {"map_origin": _point(0, 0), "map_size": _point(map.width, map.height), "pixels_per_grid": scale},
        "line_of_sight": [_ends(wall) for wall in _runs(walls)],
        "objects_line_of_sight": [_ends(wall) for wall in _runs(objects)],
        "portals": [_door(wall, state) for wall, state in doors] + [_portal(wall, False) for wall in map.windows],
        "environment": {"baked_lighting": True, "ambient_light": _AMBIENT[map.light]},
        "lights": [
            {
                "position": _point(lamp.at[0] + 0.5, lamp.at[1] + 0.5),
                "range": lamp.metres / METRES_PER_SQUARE,
                "intensity": 1,
                "color": _LAMPLIGHT,
                "shadows": True,
            }
            for lamp in map.lamps
        ],
        "image": base64.b64encode(picture).decode("ascii"),
    }
    data = json.dumps(document).encode("ascii")
    if len(data) > LARGEST_FILE_MB << 20:
        raise ExportError(f"the file would be past the limit of {LARGEST_FILE_MB} MB; use fewer pixels to a square")
    return data


def losses(subject: Subject) -> list[str]:
    """What this map has that the format has no field for."""
    map, doors, lost = subject.map, subject.view.board.doors, []
    if any(door in _AJAR for door in doors):
        lost.append("Other programs will show open doors as shut.")
    if "locked" in doors:
        lost.append("Locked doors are written as plain shut doors.")
    if subject.secret_doors:
        lost.append(f"Secret doors are written as {'plain shut doors' if subject.for_gm else 'walls'}.")
    if map.heights or any(TERRAIN[symbol].metres >= DIFFICULT or symbol == "w" for symbol in set("".join(map.rows))):
        lost.append("Rough ground, water and heights are only in the picture.")
    if map.notes:
        lost.append("The text of the GM's notes is left out.")
    return lost


def _outline(squares: Mask) -> Mask:
    """The grid lines between marked squares and the rest, laid out as `edges` gives them."""
    padded = np.pad(squares, 1)
    return np.stack([padded[1:, 1:] != padded[:-1, 1:], padded[1:, 1:] != padded[1:, :-1]])


def _runs(lines: Mask) -> Iterator[Wall]:
    for is_south, grid in enumerate((lines[0], lines[1].T)):
        changes = np.argwhere(np.diff(grid, axis=1, prepend=False, append=False)).tolist()
        for (line, start), (_, end) in zip(changes[::2], changes[1::2], strict=True):
            yield Wall(line, start, line, end) if is_south else Wall(start, line, end, line)


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y}


def _ends(wall: Wall) -> list[dict[str, float]]:
    return [_point(wall.x1, wall.y1), _point(wall.x2, wall.y2)]


def _door(wall: Wall, state: DoorState) -> dict[str, Any]:
    """Readers take a portal that is not closed for a window, so "open" is a key of our own."""
    return _portal(wall, True) | ({"open": True} if state in _AJAR else {})


def _portal(wall: Wall, is_closed: bool) -> dict[str, Any]:
    return {
        "position": _point((wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2),
        "bounds": _ends(wall),
        "rotation": math.pi / 2 if wall.x1 == wall.x2 else 0,
        "closed": is_closed,
        "freestanding": False,
    }
