"""donjon's random dungeons, as JSON or as tab-separated text."""

import re
from collections.abc import Iterator
from typing import Any

from game.board.base import Square
from game.board.map import STAIRS, Door, DoorState, Note
from game.engine.reading import quoted
from game.files.importers.draft import Draft, check_size, side_of
from game.files.importers.values import MisshapenError, anything, bits, shaped, whole, words

_BITS = {
    "room": 2,
    "corridor": 4,
    "door": 0x20000,
    "locked": 0x40000,
    "trapped": 0x80000,
    "secret": 0x100000,
    "portcullis": 0x200000,
    "stair_down": 0x400000,
    "stair_up": 0x800000,
}
_DOORS: dict[str, DoorState] = {
    "secret": "secret",
    "locked": "locked",
    "portcullis": "shut",
    "trapped": "shut",
    "door": "shut",
}
_WAYS = {"L": (-1, 0), "R": (1, 0), "T": (0, -1), "B": (0, 1)}
_DOOR_CODE = re.compile(r"D([SP]?)([LRTB])")
_STAIR_CODES = ("SU", "SUU", "SD", "SDD")
_GLANCE = 2_000_000  # characters, which is more than the largest map takes
_MOVED = "Doors moved from the middle of their square to its edge"
_PORTCULLISES = "Portcullises made iron doors, which also stop sight"
_PLACE = {"col!": whole, "row!": whole}
_TEXTS = {"detail": anything, "summary": anything}
_SHAPE = {
    "cells!": [[bits]],
    "cell_bit": {"*": bits},
    "settings": {"name": words, "bleed": lambda value: whole(value or 0)},
    "details": {"*": anything},
    "wandering_monsters": anything,
    "rooms": [
        {
            **dict.fromkeys(("north!", "south!", "west!", "east!"), whole),
            "id": whole,
            "contents": _TEXTS,
            "doors": {"*": [{**_PLACE, "desc": words, "trap": anything, "secret": anything}]},
        }
    ],
    "corridor_features": {"*": {**_TEXTS, "marks": [_PLACE]}},
}


def is_tsv(text: str) -> bool:
    start = text[:_GLANCE].upper()
    has_floor = re.search(r'\t[ "]*F[ "]*(?:\t|$)|^[ "]*F[ "]*\t', start, re.MULTILINE)
    return bool(has_floor) and not re.search(r'[^A-Z"\s]', start)


def read_tsv(text: str) -> Draft:
    text = text.rstrip("\n ")  # leading tabs are squares, so nothing else is stripped
    check_size(1, text.count("\n") + 1)
    lines = text.split("\n")
    width = max(line.count("\t") for line in lines) + 1
    check_size(width, len(lines))
    if words_in := [
        f"line {number}: {quoted(found[0])} is not the code of a square; take out any title or heading"
        for number, line in enumerate(lines, 1)
        if (found := re.search(r"\w{4,}", line))
    ]:
        raise MisshapenError(words_in)
    if all(line.count("\t") + 1 == width or not line.strip(" ") for line in lines):
        lines = [line for line in lines if "\t" in line]  # no tabs were trimmed, so a blank line is not a row of rock
    rows = [["#"] * width for _ in lines]
    draft, unknown, portcullises = Draft("donjon TSV", rows), 0, 0
    for y, line in enumerate(lines):
        for x, code in enumerate(code.strip(' "').upper() for code in line.split("\t")):
            if code:
                rows[y][x] = STAIRS if code in _STAIR_CODES else "."
            if door := _DOOR_CODE.fullmatch(code):
                state: DoorState = "secret" if door[1] == "S" else "shut"
                draft.doors.append(
                    Door(side_of((x, y), *_WAYS[door[2]]), state, "iron" if door[1] == "P" else "wooden")
                )
                portcullises += door[1] == "P"
            elif code not in ("", "F", *_STAIR_CODES):
                unknown += 1
    draft.tell(len(draft.doors), _MOVED)
    draft.tell(portcullises, _PORTCULLISES)
    draft.tell(unknown, "Squares with an unknown code, made floor")
    if len({line.count("\t") for line in lines}) > 1:
        draft.notes.append("Some rows are short, and were filled out with rock. The file may be cut short.")
    draft.notes.append("This format has no locks, traps or room text; donjon's JSON has.")
    return draft


def read_donjon(data: dict[str, Any]) -> Draft:
    if isinstance(written := data["cells"], list):  # before the slow work
        check_size(max((len(row) for row in written if isinstance(row, list)), default=1), len(written))
    data = shaped(data, _SHAPE)
    cells, settings = data["cells"], data.get("settings", {})
    width, height = max(map(len, cells), default=0), len(cells)
    check_size(width, height)
    if short := [
        f"cells[{y}]: the row has {len(row)} cells, not {width}" for y, row in enumerate(cells) if len(row) < width
    ]:
        raise MisshapenError(short)
    masks = _BITS | data.get("cell_bit", {})
    floor, stairs = masks["room"] | masks["corridor"], masks["stair_down"] | masks["stair_up"]
    rows = [["#" if not cell & floor else STAIRS if cell & stairs else "." for cell in row] for row in cells]
    draft = Draft("donjon JSON", rows, words(settings.get("name")), _story(data))
    bleed = settings.get("bleed", 0)

    def square(place: Any) -> Square:
        """The cells are padded by the bleed, but the listed places are not."""
        return place["col"] + bleed, place["row"] + bleed

    def has(x: int, y: int, mask: int) -> bool:
        return 0 <= x < width and 0 <= y < height and bool(cells[y][x] & mask)

    rooms = data.get("rooms", ())
    listed = {square(door): door for room in rooms for side in (room.get("doors") or {}).values() for door in side}
    portcullises = 0
    for x, y in ((x, y) for y in range(height) for x in range(width) if cells[y][x] & floor):
        if name := next((name for name in _DOORS if cells[y][x] & masks[name]), None):
            # Across the passage, and flush with the room's wall.
            _, _, way = max(
                (has(x + dx, y + dy, floor) + has(x - dx, y - dy, floor), has(x + dx, y + dy, masks["room"]), (dx, dy))
                for dx, dy in _WAYS.values()
            )
            about = words(listed.get((x, y), {}).get("desc"))
            draft.doors.append(_door(name, about, (x, y), way))
            portcullises += name == "portcullis"

    pins = [Note(at, "\n".join(text)) for at, door in listed.items() if (text := list(_door_secrets(door)))]
    for room in rooms:
        middle = {"col": (room["west"] + room["east"]) // 2, "row": (room["north"] + room["south"]) // 2}
        contents = room.get("contents") or {}
        if text := list(_lines(contents.get("detail") or contents.get("summary"))):
            pins.append(Note(square(middle), "\n".join([f"Room {room.get('id', '')}", *text])))
    for feature in (data.get("corridor_features") or {}).values():
        detail = "\n".join(_lines(feature.get("detail") or feature.get("summary")))
        pins += [Note(square(mark), detail) for mark in feature.get("marks") or ()]
    draft.pins = [pin for pin in pins if 0 <= pin.at[0] < width and 0 <= pin.at[1] < height]

    draft.tell(len(draft.doors), _MOVED)
    draft.tell(portcullises, _PORTCULLISES)
    draft.tell(len(draft.pins), "Rooms, traps and monsters kept only as the GM's notes")
    draft.notes.append("A 10 ft square became a 2 m one.")
    return draft


def _door(name: str, about: str, square: Square, way: Square) -> Door:
    state = "locked" if name != "secret" and re.search(r"\bLocked", about) else _DOORS[name]
    is_iron = name == "portcullis" or re.search("Iron|Stone", about)
    return Door(side_of(square, *way), state, "iron" if is_iron else "reinforced" if "Strong" in about else "wooden")


def _door_secrets(door: dict[str, Any]) -> Iterator[str]:
    if door.get("trap") or door.get("secret"):
        yield from _lines([door.get("desc"), door.get("secret"), door.get("trap")])


def _story(data: dict[str, Any]) -> str:
    details = [
        f"{key.capitalize()}: {line}" for key, text in (data.get("details") or {}).items() for line in _lines(text)
    ]
    wanderers = [f"- {line}" for line in _lines(data.get("wandering_monsters"))]
    return "\n".join([*details, *(["Wandering monsters:"] if wanderers else []), *wanderers])


def _lines(value: Any) -> Iterator[str]:
    """All the text in a value, however it is nested."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _lines(part)
    elif words(value).strip("-"):
        yield " ".join(value.split())
