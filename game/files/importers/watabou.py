"""Watabou's One Page Dungeon."""

import math
from collections import Counter
from typing import Any

import numpy as np

from game.board.base import Square
from game.board.map import STAIRS, Door, DoorState, Note
from game.files.importers.draft import Draft, check_size, side_of
from game.files.importers.values import POINT, flag, point, shaped, whole, words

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
    "columns": [{}],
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
    kinds: Counter[int] = Counter()
    for door in data.get("doors") or ():
        (x, y), kind = square(door), door.get("type", 1)
        if not is_floor((x, y)):
            continue
        kinds[kind] += 1
        if kind in _STAIRS:
            rows[y][x] = STAIRS
        elif kind in _DOORS:
            # On the side that is reached first, so that no alcove gives a secret one away.
            if "dir" not in door:
                raise ValueError(f'the door at {door["x"]:g}, {door["y"]:g} has no "dir"')
            way = point(door["dir"])
            draft.doors.append(Door(side_of((x, y), -round(way.real), -round(way.imag)), *_DOORS[kind]))
    for note in data.get("notes") or ():
        x, y = square(note["pos"])
        text = ". ".join(filter(None, (words(note.get("ref")), words(note.get("text")))))
        draft.pins.append(Note((min(max(x, 0), width - 1), min(max(y, 0), height - 1)), text))

    unknown = sum(count for kind, count in kinds.items() if kind not in (*_GAPS, *_STAIRS, *_DOORS))
    draft.tell(len(draft.doors), "Doors moved from the middle of their square to its edge")
    draft.tell(kinds[_PORTCULLIS], "Portcullises made iron doors, which also stop sight")
    draft.tell(unknown, "Doors of an unknown type, left as open gaps")
    draft.tell(sum(bool(rect.get("rotunda")) for rect in data["rects"]), "Round rooms made square")
    draft.tell(len(data.get("columns") or ()), "Columns left out, since they stand between squares")
    return draft
