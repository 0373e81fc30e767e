"""donjon's random dungeons, as JSON or as tab-separated text."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from game.board.base import Square
from game.board.map import STAIRS, DoorState, Light, Note
from game.importers.doorways import Doorway, add_doors
from game.importers.draft import Draft, check_size
from game.importers.values import MisshapenError, anything, bits, shaped, whole, words
from game.schema.reading import quoted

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
_CODE = re.compile(rf"F|{_DOOR_CODE.pattern}|{'|'.join(_STAIR_CODES)}")
_SEPARATORS = "\t,;"  # a spreadsheet saves with any of them
_GLANCE = 2_000_000  # characters, which is more than the largest map takes
_CELLS_GLANCED = 2000
_LOST_OF_DOORS = {
    r"\bStuck": "Stuck doors, which open freely here",
    r"Secret.*\bLocked": "Secret doors that are also locked, which here open once they are found",
    r"Stone Door": "Stone doors, which are iron doors here",
}
_LIGHTS: dict[str, Light] = {"dark": "dark", "shadowy": "dim"}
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
    """By most of its cells, so that one with a title or a remark typed into it is still known for what it is."""
    start = text[:_GLANCE]
    separator = _separator(start)
    cells = islice(re.finditer(rf'[^\s"{separator}][^\n{separator}]*', start), _CELLS_GLANCED)
    codes = [_code(cell[0]) for cell in cells]
    return separator in start and "F" in codes and 2 * sum(bool(_CODE.fullmatch(one)) for one in codes) > len(codes)


def _separator(text: str) -> str:
    return max(_SEPARATORS, key=text[:_GLANCE].count)


def _code(cell: str) -> str:
    return cell.strip().strip(' "').upper()


def read_tsv(text: str) -> Draft:
    text = text.rstrip("\n ")  # leading tabs are squares, so nothing else is stripped
    check_size(1, text.count("\n") + 1)
    lines = text.replace(_separator(text), "\t").split("\n")
    width = max(line.count("\t") for line in lines) + 1
    check_size(width, len(lines))
    if words_in := [
        f"line {number}, column {column}: {quoted(cell)} is not the code of a square; "
        "take out any title, heading, numbering or remark"
        for number, line in enumerate(lines, 1)
        for column, cell in islice(_words_in(line), 1)
    ]:
        raise MisshapenError(words_in)
    if all(line.count("\t") + 1 == width or not line.strip(" ") for line in lines):
        lines = [line for line in lines if "\t" in line]  # no tabs were trimmed, so a blank line is not a row of rock
    rows = [["#"] * width for _ in lines]
    draft = Draft("donjon TSV", rows)
    doorways: dict[Square, Doorway] = {}
    unknown, portcullises = [], []
    for y, line in enumerate(lines):
        for x, code in enumerate(map(_code, line.split("\t"))):
            if code:
                rows[y][x] = STAIRS if code in _STAIR_CODES else "."
            if door := _DOOR_CODE.fullmatch(code):
                state: DoorState = "secret" if door[1] == "S" else "shut"
                doorways[x, y] = _WAYS[door[2]], state, "iron" if door[1] == "P" else "wooden"
                portcullises += [(x, y)] * (door[1] == "P")
            elif code not in ("", "F", *_STAIR_CODES):
                unknown.append((x, y))
    add_doors(draft, doorways, portcullises)
    draft.tell_at(unknown, "Squares with an unknown code, made floor")
    _tell_cuts(draft)
    if len({line.count("\t") for line in lines}) > 1:
        draft.notes.append("Some rows are short, and were filled out with rock. The file may be cut short.")
    draft.notes.append("This format has no locks, traps or room text; donjon's JSON has.")
    return draft


def _words_in(line: str) -> Iterator[tuple[int, str]]:
    """The cells that could not be a square's code, each with its column."""
    for column, cell in enumerate(line.split("\t"), 1):
        if not re.fullmatch("[A-Z]{0,3}", _code(cell)):
            yield column, cell.strip()


def _tell_cuts(draft: Draft) -> None:
    """donjon's dungeons are in one piece, so a line of rock right across one was probably added by mistake."""
    for what, axis, lines in ("rows", "y", draft.rows), ("columns", "x", zip(*draft.rows, strict=True)):
        with_floor = [number for number, line in enumerate(lines) if set(line) != {"#"}]
        if empty := [str(number) for one, other in pairwise(with_floor) for number in range(one + 1, other)]:
            draft.notes.append(
                f"Empty {what} cut the dungeon apart, at {axis} = {', '.join(empty)}. "
                "If they were added by mistake, delete them from the file and import it again."
            )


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
    doorways: dict[Square, Doorway] = {}
    portcullises = []
    for x, y in ((x, y) for y in range(height) for x in range(width) if cells[y][x] & floor):
        if name := next((name for name in _DOORS if cells[y][x] & masks[name]), None):
            # Across the passage, and flush with the room's wall.
            _, _, way = max(
                (has(x + dx, y + dy, floor) + has(x - dx, y - dy, floor), has(x + dx, y + dy, masks["room"]), (dx, dy))
                for dx, dy in _WAYS.values()
            )
            doorways[x, y] = way, *_state_and_kind(name, words(listed.get((x, y), {}).get("desc")))
            portcullises += [(x, y)] * (name == "portcullis")
    add_doors(draft, doorways, portcullises)
    for pattern, what in _LOST_OF_DOORS.items():
        draft.tell_at((at for at, door in listed.items() if re.search(pattern, door.get("desc", ""))), what)

    pins = [Note(at, "\n".join(text)) for at, door in listed.items() if (text := list(_door_note(door)))]
    for room in rooms:
        middle = {"col": (room["west"] + room["east"]) // 2, "row": (room["north"] + room["south"]) // 2}
        contents = room.get("contents") or {}
        if text := list(_lines(contents.get("detail") or contents.get("summary"))):
            pins.append(Note(square(middle), "\n".join([f"Room {room.get('id', '')}", *text])))
    for feature in (data.get("corridor_features") or {}).values():
        detail = "\n".join(_lines(feature.get("detail") or feature.get("summary")))
        pins += [Note(square(mark), detail) for mark in feature.get("marks") or ()]
    draft.pins = [pin for pin in pins if 0 <= pin.at[0] < width and 0 <= pin.at[1] < height]

    draft.tell(
        len(draft.pins),
        "Notes pinned to the map for the GM, on rooms, doors, traps and monsters (no rule enforces them)",
    )
    draft.tell_at({pin.at for pin in pins} - {pin.at for pin in draft.pins}, "Notes that lie off the map, left out")
    lighting = words(data.get("details", {}).get("illumination")).partition(" ")[0].lower()
    if lighting in _LIGHTS:
        draft.light = _LIGHTS[lighting]
        draft.notes.append(f"The dungeon is described as {lighting}, so the map is {draft.light}. It has no lights.")
    if words(data.get("details", {}).get("floor")):
        draft.notes.append("The floor is open ground everywhere. Its description is in the scenario's notes.")
    draft.notes.append("Each 10 ft square became one 2 m square.")
    return draft


def _state_and_kind(name: str, about: str) -> tuple[DoorState, str]:
    state = "locked" if name != "secret" and re.search(r"\bLocked", about) else _DOORS[name]
    if name == "portcullis":
        return state, "reinforced" if "Wooden" in about else "iron"
    return state, "iron" if re.search("Iron|Stone", about) else "reinforced" if "Strong" in about else "wooden"


def _door_note(door: dict[str, Any]) -> Iterator[str]:
    """For a door that has more to it than the game's doors have."""
    if door.get("trap") or door.get("secret") or re.search("Stuck|Portcullis", door.get("desc", "")):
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
