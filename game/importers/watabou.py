"""Imports dungeons from Watabou's One Page Dungeon."""

import math
from typing import Any

import numpy as np

from game.board.base import Square
from game.board.map import STAIRS, DoorState, Note
from game.importers.doorways import Doorway, add_doors
from game.importers.draft import ImportDraft, check_map_size
from game.importers.validation import POINT, as_bool, as_int, as_point, as_text, validate

_GAPS, _STAIRS, _PORTCULLIS = (0, 2), (3, 8, 9), 4
_DOORS: dict[int, tuple[DoorState, str]] = {
    1: ("shut", "wooden"),
    _PORTCULLIS: ("shut", "iron"),
    5: ("shut", "wooden"),
    6: ("secret", "wooden"),
    7: ("shut", "reinforced"),
}
_SCHEMA = {
    "title": as_text,
    "story": as_text,
    "rects!": [{"x!": as_int, "y!": as_int, "w!": as_int, "h!": as_int, "rotunda": as_bool}],
    "doors": [{**POINT, "type": as_int, "dir": POINT}],
    "notes": [{"pos!": POINT, "ref": str, "text": as_text}],
    "water": [POINT],
    "columns": [POINT],
}


def read_watabou(data: dict[str, Any]) -> ImportDraft:
    """Convert a One Page Dungeon's parsed JSON into a draft scenario."""
    data = validate(data, _SCHEMA)
    rects = {tuple(rect[key] for key in "xywh") for rect in data["rects"]}
    rects = {rect for rect in rects if min(rect[2:]) > 0}
    if not rects:
        raise ValueError("the dungeon has no rooms")
    # A border of rock goes all round.
    left, top = min(x for x, _, _, _ in rects) - 1, min(y for _, y, _, _ in rects) - 1
    width, height = max(x + w for x, _, w, _ in rects) + 1 - left, max(y + h for _, y, _, h in rects) + 1 - top
    check_map_size(width, height)
    floor = np.zeros((height, width), bool)
    for x, y, w, h in rects:
        floor[y - top : y - top + h, x - left : x - left + w] = True
    rows = np.where(floor, ".", "#").tolist()
    draft = ImportDraft("One Page Dungeon", rows, as_text(data.get("title")), as_text(data.get("story")))
    draft.source_feet = 5

    def square_of_place(value: Any) -> Square:
        """Return our square for an {x, y} in the dungeon's own coordinates."""
        at = as_point(value)
        return math.floor(at.real) - left, math.floor(at.imag) - top

    for x, y in filter(draft.is_floor, map(square_of_place, data.get("water") or ())):
        rows[y][x] = "~"
    doorways: dict[Square, Doorway] = {}
    kinds = {}
    for door in data.get("doors") or ():
        (x, y), kind = square_of_place(door), door.get("type", 1)
        kinds[x, y] = kind
        if kind in _STAIRS and draft.is_floor((x, y)):
            rows[y][x] = STAIRS
        elif kind in _DOORS and draft.is_floor((x, y)):
            way = as_point(door["dir"]) if "dir" in door else 0j
            if way not in (1, -1, 1j, -1j):
                raise ValueError(f'the door at {door["x"]:g}, {door["y"]:g} has no "dir" along a row or a column')
            # The door goes on the side that is reached first, so that no alcove gives away a secret door.
            doorways[x, y] = (-round(way.real), -round(way.imag)), *_DOORS[kind]
    for note in data.get("notes") or ():
        x, y = square_of_place(note["pos"])
        text = ". ".join(filter(None, (as_text(note.get("ref")), as_text(note.get("text")))))
        draft.pins.append(Note((min(max(x, 0), width - 1), min(max(y, 0), height - 1)), text))

    add_doors(draft, doorways, [at for at in doorways if kinds[at] == _PORTCULLIS])
    unknown = [at for at, kind in kinds.items() if draft.is_floor(at) and kind not in (*_GAPS, *_STAIRS, *_DOORS)]
    draft.note_places(unknown, "Doors of an unknown type, left as open gaps")
    outside = [at for at in kinds if not draft.is_floor(at)]
    draft.note_places(outside, "Doors and stairs that lie outside every room, left out")
    round_rooms = [rect for rect in data["rects"] if rect.get("rotunda")]
    middles = ((rect["x"] + rect["w"] // 2 - left, rect["y"] + rect["h"] // 2 - top) for rect in round_rooms)
    draft.note_places(middles, "Round rooms made square")
    corners = ((round(column["x"]) - left, round(column["y"]) - top) for column in data.get("columns", ()))
    draft.note_places(corners, "Columns left out, since they stand on the corners between squares")
    return draft
