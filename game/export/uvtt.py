"""Writes Universal VTT: the map's picture, with walls, doors and lights for a virtual tabletop."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from game.board.board import Board, Mask
from game.board.map import Door, DoorState, Wall
from game.disk.read_write import LARGEST_FILE_MB
from game.export.options import ExportError, Work
from game.export.painter import ExportPainter
from game.export.png import make_png
from game.render.painted_map.terrain import edge_masks

OWN_KEY = "spearpoint"  # for what the format has no field for; importers/uvtt.py reads it back
_AMBIENT = {"lit": "ffffffff", "dim": "ff808080", "dark": "ff000000"}
_LAMPLIGHT = "ffffd9a0"
OPEN_DOORS = ("open", "broken")


def make_uvtt(painter: ExportPainter, scale: int, with_figures: bool) -> Work[bytes]:
    """Return a Universal VTT file of the map, with its picture at this many pixels to a square."""
    map, states, secret = painter.contents.map, painter.contents.position.ground.doors, painter.contents.secret_doors
    picture = yield from make_png(painter, scale, with_figures)
    doors = [(door, "secret" if n in secret else states[n]) for n, door in enumerate(map.doors)]
    openings = edge_masks(map, (*map.windows, *(door.wall for door in map.doors)))
    thin_walls = edge_masks(map, map.walls) & ~openings
    outlines = _outline_edges(Board(map).solid) & ~openings
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _json_point(0, 0),
            "map_size": _json_point(map.width, map.height),
            "pixels_per_grid": scale,
        },
        # Trees and rocks are here too, since some programs skip the objects' outlines.
        "line_of_sight": [_json_ends(wall) for wall in _walls_along(thin_walls | outlines)],
        "objects_line_of_sight": [],
        "portals": [_door_portal(door, state) for door, state in doors]
        + [_portal(wall, False) for wall in map.windows],
        "environment": {"baked_lighting": True, "ambient_light": _AMBIENT[map.light]},
        "lights": [
            {
                "position": _json_point(lamp.at[0] + 0.5, lamp.at[1] + 0.5),
                "range": lamp.metres / map.square,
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
            "square": map.square,
            "walls_beside_solid": [edge for wall in _walls_along(thin_walls & outlines) for edge in wall.edges()],
        },
        "image": base64.b64encode(picture).decode("ascii"),
    }
    data = json.dumps(document).encode("ascii")
    if len(data) > LARGEST_FILE_MB << 20:
        raise ExportError(f"the file would be past the limit of {LARGEST_FILE_MB} MB; use fewer pixels to a square")
    return data


def _outline_edges(squares: Mask) -> Mask:
    """Mark the grid lines between the marked squares and the rest, in the form that `edge_masks` returns."""
    padded = np.pad(squares, 1)
    return np.stack([padded[1:, 1:] != padded[:-1, 1:], padded[1:, 1:] != padded[1:, :-1]])


def _walls_along(lines: Mask) -> Iterator[Wall]:
    """Yield the marked grid lines as the fewest straight walls."""
    for is_south, grid in enumerate((lines[0], lines[1].T)):
        changes = np.argwhere(np.diff(grid, axis=1, prepend=False, append=False)).tolist()
        for (line, start), (_, end) in zip(changes[::2], changes[1::2], strict=True):
            yield Wall(line, start, line, end) if is_south else Wall(start, line, end, line)


def _json_point(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y}


def _json_ends(wall: Wall) -> list[dict[str, float]]:
    """Return a wall's two ends as Universal VTT points."""
    return [_json_point(wall.x1, wall.y1), _json_point(wall.x2, wall.y2)]


def _door_portal(door: Door, state: DoorState) -> dict[str, Any]:
    """Return a door as a portal. It is always "closed", since other programs read any other as a window."""
    own = {OWN_KEY: {"state": state, "kind": door.kind}}
    return _portal(door.wall, True) | ({"open": True} if state in OPEN_DOORS else {}) | own


def _portal(wall: Wall, is_closed: bool) -> dict[str, Any]:
    """Return a Universal VTT portal along a wall: a door if it is closed, and otherwise a window."""
    return {
        "position": _json_point((wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2),
        "bounds": _json_ends(wall),
        "rotation": math.pi / 2 if wall.x1 == wall.x2 else 0,
        "closed": is_closed,
        "freestanding": False,
    }
