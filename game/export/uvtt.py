"""Universal VTT: the picture, with walls, doors and lights for a virtual tabletop."""

import base64
import json
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from game.board.base import METRES_PER_SQUARE
from game.board.board import Mask
from game.board.map import DEEP_WATER, DIFFICULT, SOLID, TERRAIN, Door, DoorState, Wall
from game.disk.read_write import LARGEST_FILE_MB
from game.export.options import ExportError, Work
from game.export.png import png
from game.export.subject import Subject
from game.export.tabletop import Tabletop
from game.importers.draft import list_places
from game.importers.uvtt import OWN_KEY
from game.render.mat.terrain import edge_masks

_AMBIENT = {"lit": "ffffffff", "dim": "ff808080", "dark": "ff000000"}
_LAMPLIGHT = "ffffd9a0"
_AJAR = ("open", "broken")


def uvtt(table: Tabletop, scale: int, with_figures: bool) -> Work[bytes]:
    board, map = table.subject.view.board, table.subject.map
    picture = yield from png(table, scale, with_figures)
    solid, secret = board.metres == SOLID, table.subject.secret_doors
    unseen = frozenset[int]() if table.subject.for_gm else secret
    doors = [(door, "secret" if n in secret else board.doors[n]) for n, door in enumerate(map.doors) if n not in unseen]
    openings = edge_masks(map, (*map.windows, *(door.wall for door, _ in doors)))
    thin_walls = edge_masks(map, (*map.walls, *(map.doors[n].wall for n in unseen))) & ~openings
    outlines = _outline(solid) & ~openings
    document = {
        "format": 0.3,
        "resolution": {"map_origin": _point(0, 0), "map_size": _point(map.width, map.height), "pixels_per_grid": scale},
        # Trees and rocks are here too, since some programs skip the objects' outlines.
        "line_of_sight": [_ends(wall) for wall in _runs(thin_walls | outlines)],
        "objects_line_of_sight": [],
        "portals": [_door(door, state) for door, state in doors] + [_portal(wall, False) for wall in map.windows],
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
        OWN_KEY: {
            "rows": map.rows,
            **({"heights": map.heights} if map.heights else {}),
            "ground": map.ground,
            "walls_beside_solid": [edge for wall in _runs(thin_walls & outlines) for edge in wall.edges()],
        },
        "image": base64.b64encode(picture).decode("ascii"),
    }
    data = json.dumps(document).encode("ascii")
    if len(data) > LARGEST_FILE_MB << 20:
        raise ExportError(f"the file would be past the limit of {LARGEST_FILE_MB} MB; use fewer pixels to a square")
    return data


def losses(subject: Subject) -> list[str]:
    """What this map has that the format has no field for."""
    map, states = subject.map, subject.view.board.doors
    known = [(door.wall, states[n]) for n, door in enumerate(map.doors) if n not in subject.secret_doors]
    secret = f"Secret doors are written as {'doors that other programs will not hide' if subject.for_gm else 'walls'}"
    placed: dict[str, Sequence[Sequence[int]]] = {
        "Other programs will show open doors as shut": [wall for wall, state in known if state in _AJAR],
        "Other programs will not lock the locked doors": [wall for wall, state in known if state == "locked"],
        secret: [map.doors[n].wall for n in subject.secret_doors],
        "The text of the GM's notes is left out": [note.at for note in map.notes],
    }
    lost = [f"{what}, at {list_places(places)}." for what, places in placed.items() if places]
    if map.heights or any(TERRAIN[one].metres >= DIFFICULT or one == DEEP_WATER for one in set("".join(map.rows))):
        lost.append("Other programs will have rough ground, water and heights only in the picture.")
    if subject.view.figures:
        lost.append("The format has no figures, sides or objectives.")
    return lost


def _outline(squares: Mask) -> Mask:
    """The grid lines between marked squares and the rest, laid out as `edge_masks` gives them."""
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


def _door(door: Door, state: DoorState) -> dict[str, Any]:
    """Readers take a portal that is not closed for a window, so "open" is a key of our own."""
    own = {OWN_KEY: {"state": state, "kind": door.kind}}
    return _portal(door.wall, True) | ({"open": True} if state in _AJAR else {}) | own


def _portal(wall: Wall, is_closed: bool) -> dict[str, Any]:
    return {
        "position": _point((wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2),
        "bounds": _ends(wall),
        "rotation": math.pi / 2 if wall.x1 == wall.x2 else 0,
        "closed": is_closed,
        "freestanding": False,
    }
