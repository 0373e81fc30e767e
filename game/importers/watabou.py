"""Watabou's One Page Dungeon."""

import math
from typing import Any

import numpy as np

from game.board.base import Square
from game.board.map import STAIRS, DoorState, Note
from game.importers.doorways import Doorway, add_doors
from game.importers.draft import Draft, check_size
from game.importers.values import POINT, flag, point, shaped, whole, words

_GAPS, _STAIRS, _PORTCULLIS = (0, 2), (3, 8, 9), 4
_DOORS: dict[int, tuple[DoorState, str]] = {
    1: ("shut", "wooden"),
    _PORTCULLIS: ("shut", "iron"),
    5: ("shut", "wooden"),
    6: ("secret", "wooden"),
    7: ("shut", "reinforced"),
}
_SHAPE = {
    "title": words,
    "story": words,
    "rects!": [{"x!": whole, "y!": whole, "w!": whole, "h!": whole, "rotunda": flag}],
    "doors": [{**POINT, "type": whole, "dir": POINT}],
    "notes": [{"pos!": POINT, "ref": str, "text": words}],
    "water": [POINT],
    "columns": [POINT],
}


def read_watabou(data: dict[str, Any]) -> Draft:
    data = shaped(data, _SHAPE)
    rects = {tuple(rect[key] for key in "xywh") for rect in data["rects"]}
    rects = {rect for rect in rects if min(rect[2:]) > 0}
    if not rects:
        raise ValueError("the dungeon has no rooms")
    # A border of rock goes all round.
    left, top = min(x for x, _, _, _ in rects) - 1, min(y for _, y, _, _ in rects) - 1
    width, height = max(x + w for x, _, w, _ in rects) + 1 - left, max(y + h for _, y, _, h in rects) + 1 - top
    check_size(width, height)
    floor = np.zeros((height, width), bool)
    for x, y, w, h in rects:
        floor[y - top : y - top + h, x - left : x - left + w] = True
    rows = np.where(floor, ".", "#").tolist()
    draft = Draft("One Page Dungeon", rows, words(data.get("title")), words(data.get("story")))

    def square(value: Any) -> Square:
        at = point(value)
        return math.floor(at.real) - left, math.floor(at.imag) - top

    def is_floor(at: Square) -> bool:
        return 0 <= at[0] < width and 0 <= at[1] < height and rows[at[1]][at[0]] != "#"

    for x, y in filter(is_floor, map(square, data.get("water") or ())):
        rows[y][x] = "~"
    doorways: dict[Square, Doorway] = {}
    kinds = {}
    for door in data.get("doors") or ():
        (x, y), kind = square(door), door.get("type", 1)
        kinds[x, y] = kind
        if kind in _STAIRS and is_floor((x, y)):
            rows[y][x] = STAIRS
        elif kind in _DOORS and is_floor((x, y)):
            way = point(door["dir"]) if "dir" in door else 0j
            if way not in (1, -1, 1j, -1j):
                raise ValueError(f'the door at {door["x"]:g}, {door["y"]:g} has no "dir" along a row or a column')
            # On the side that is reached first, so that no alcove gives a secret one away.
            doorways[x, y] = (-round(way.real), -round(way.imag)), *_DOORS[kind]
    for note in data.get("notes") or ():
        x, y = square(note["pos"])
        text = ". ".join(filter(None, (words(note.get("ref")), words(note.get("text")))))
        draft.pins.append(Note((min(max(x, 0), width - 1), min(max(y, 0), height - 1)), text))

    add_doors(draft, doorways, [at for at in doorways if kinds[at] == _PORTCULLIS])
    unknown = [at for at, kind in kinds.items() if is_floor(at) and kind not in (*_GAPS, *_STAIRS, *_DOORS)]
    draft.tell_at(unknown, "Doors of an unknown type, left as open gaps")
    draft.tell_at((at for at in kinds if not is_floor(at)), "Doors and stairs that lie outside every room, left out")
    round_rooms = [rect for rect in data["rects"] if rect.get("rotunda")]
    middles = ((rect["x"] + rect["w"] // 2 - left, rect["y"] + rect["h"] // 2 - top) for rect in round_rooms)
    draft.tell_at(middles, "Round rooms made square")
    corners = ((round(column["x"]) - left, round(column["y"]) - top) for column in data.get("columns", ()))
    draft.tell_at(corners, "Columns left out, since they stand on the corners between squares")
    return draft
