"""Imports donjon's random dungeons, from JSON or from tab-separated text."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from game.board.base import Square
from game.board.map import STAIRS, DoorState, Light, Note
from game.importers.doorways import Doorway, add_doors
from game.importers.draft import ImportDraft, check_map_size
from game.importers.validation import FormatError, as_int, as_text, as_uint32, unchanged, validate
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
_DIRECTIONS = {"L": (-1, 0), "R": (1, 0), "T": (0, -1), "B": (0, 1)}
_DOOR_CODE = re.compile(r"D([SP]?)([LRTB])")
_STAIR_CODES = ("SU", "SUU", "SD", "SDD")
_CODE = re.compile(rf"F|{_DOOR_CODE.pattern}|{'|'.join(_STAIR_CODES)}")
_SEPARATORS = "\t,;"  # a spreadsheet saves with any of them
_SAMPLE_LENGTH = 2_000_000  # characters that are searched to recognise the format; the largest map has fewer
_SAMPLE_CELLS = 2000
_DOOR_APPROXIMATIONS = {
    r"\bStuck": "Stuck doors, which open freely here",
    r"Secret.*\bLocked": "Secret doors that are also locked, which here open once they are found",
    r"Stone Door": "Stone doors, which are iron doors here",
}
_LIGHTS: dict[str, Light] = {"dark": "dark", "shadowy": "dim"}
_PLACE = {"col!": as_int, "row!": as_int}
_TEXTS = {"detail": unchanged, "summary": unchanged}
_SCHEMA = {
    "cells!": [[as_uint32]],
    "cell_bit": {"*": as_uint32},
    "settings": {"name": as_text, "bleed": lambda value: as_int(value or 0)},
    "details": {"*": unchanged},
    "wandering_monsters": unchanged,
    "rooms": [
        {
            **dict.fromkeys(("north!", "south!", "west!", "east!"), as_int),
            "id": as_int,
            "contents": _TEXTS,
            "doors": {"*": [{**_PLACE, "desc": as_text, "trap": unchanged, "secret": unchanged}]},
        }
    ],
    "corridor_features": {"*": {**_TEXTS, "marks": [_PLACE]}},
}


def is_tsv(text: str) -> bool:
    """Say whether the text is a donjon TSV map. Most cells must be its codes, so a typed title or remark is allowed."""
    start = text[:_SAMPLE_LENGTH]
    separator = _commonest_separator(start)
    cells = islice(re.finditer(rf'[^\s"{separator}][^\n{separator}]*', start), _SAMPLE_CELLS)
    codes = [_cell_code(cell[0]) for cell in cells]
    return separator in start and "F" in codes and 2 * sum(bool(_CODE.fullmatch(one)) for one in codes) > len(codes)


def _commonest_separator(text: str) -> str:
    return max(_SEPARATORS, key=text[:_SAMPLE_LENGTH].count)


def _cell_code(cell: str) -> str:
    """Return a TSV cell's code, in upper case and without spaces or quotation marks."""
    return cell.strip().strip(' "').upper()


def read_tsv(text: str) -> ImportDraft:
    """Convert a donjon TSV map, which has one cell for each square, into a draft scenario."""
    text = text.rstrip("\n ")  # leading tabs are squares, so nothing else is stripped
    check_map_size(1, text.count("\n") + 1)
    lines = text.replace(_commonest_separator(text), "\t").split("\n")
    width = max(line.count("\t") for line in lines) + 1
    check_map_size(width, len(lines))
    if faults := [
        f"line {number}, column {column}: {quoted(cell)} is not the code of a square; "
        "take out any title, heading, numbering or remark"
        for number, line in enumerate(lines, 1)
        for column, cell in islice(_cells_that_are_not_codes(line), 1)
    ]:
        raise FormatError(faults)
    if all(line.count("\t") + 1 == width or not line.strip(" ") for line in lines):
        lines = [line for line in lines if "\t" in line]  # no tabs were trimmed, so a blank line is not a row of rock
    rows = [["#"] * width for _ in lines]
    draft = ImportDraft("donjon TSV", rows, source_feet=10)
    doorways: dict[Square, Doorway] = {}
    unknown, portcullises = [], []
    for y, line in enumerate(lines):
        for x, code in enumerate(map(_cell_code, line.split("\t"))):
            if code:
                rows[y][x] = STAIRS if code in _STAIR_CODES else "."
            if door := _DOOR_CODE.fullmatch(code):
                state: DoorState = "secret" if door[1] == "S" else "shut"
                doorways[x, y] = _DIRECTIONS[door[2]], state, "iron" if door[1] == "P" else "wooden"
                portcullises += [(x, y)] * (door[1] == "P")
            elif code not in ("", "F", *_STAIR_CODES):
                unknown.append((x, y))
    add_doors(draft, doorways, portcullises)
    draft.note_places(unknown, "Squares with an unknown code, made floor")
    _note_empty_rows_and_columns(draft)
    if len({line.count("\t") for line in lines}) > 1:
        draft.notes.append("Some rows are short, and were filled out with rock. The file may be cut short.")
    draft.notes.append("This format has no locks, traps or room text; donjon's JSON has.")
    return draft


def _cells_that_are_not_codes(line: str) -> Iterator[tuple[int, str]]:
    """Yield the column number and text of each cell in the line that is anything but up to three letters."""
    for column, cell in enumerate(line.split("\t"), 1):
        if not re.fullmatch("[A-Z]{0,3}", _cell_code(cell)):
            yield column, cell.strip()


def _note_empty_rows_and_columns(draft: ImportDraft) -> None:
    """Note any row or column of rock that cuts the dungeon apart. donjon makes none, so it is probably a mistake."""
    for what, axis, lines in ("rows", "y", draft.rows), ("columns", "x", zip(*draft.rows, strict=True)):
        with_floor = [number for number, line in enumerate(lines) if set(line) != {"#"}]
        if empty := [str(number) for one, other in pairwise(with_floor) for number in range(one + 1, other)]:
            draft.notes.append(
                f"Empty {what} cut the dungeon apart, at {axis} = {', '.join(empty)}. "
                "If they were added by mistake, delete them from the file and import it again."
            )


def read_donjon(data: dict[str, Any]) -> ImportDraft:
    """Convert a donjon dungeon's parsed JSON into a draft scenario."""
    if isinstance(written := data["cells"], list):  # refuse a huge map before validating every cell
        check_map_size(max((len(row) for row in written if isinstance(row, list)), default=1), len(written))
    data = validate(data, _SCHEMA)
    cells, settings = data["cells"], data.get("settings", {})
    width, height = max(map(len, cells), default=0), len(cells)
    check_map_size(width, height)
    if short := [
        f"cells[{y}]: the row has {len(row)} cells, not {width}" for y, row in enumerate(cells) if len(row) < width
    ]:
        raise FormatError(short)
    masks = _BITS | data.get("cell_bit", {})
    floor, stairs = masks["room"] | masks["corridor"], masks["stair_down"] | masks["stair_up"]
    rows = [["#" if not cell & floor else STAIRS if cell & stairs else "." for cell in row] for row in cells]
    draft = ImportDraft("donjon JSON", rows, as_text(settings.get("name")), _gm_notes(data), source_feet=10)
    bleed = settings.get("bleed", 0)

    def square_at(place: Any) -> Square:
        """Return the square of a listed row and column, which do not count the map's margin (its bleed)."""
        return place["col"] + bleed, place["row"] + bleed

    def has_bits(x: int, y: int, mask: int) -> bool:
        """Say whether the cell at x, y is on the map and has any of the mask's bits."""
        return draft.has_square((x, y)) and bool(cells[y][x] & mask)

    def door_side_rank(x: int, y: int, dx: int, dy: int) -> tuple[int, bool, Square]:
        """Rank a side of a door's square. The best lies across the passage, and flush with a room's wall."""
        floors = has_bits(x + dx, y + dy, floor) + has_bits(x - dx, y - dy, floor)
        return floors, has_bits(x + dx, y + dy, masks["room"]), (dx, dy)

    rooms = data.get("rooms", ())
    listed = {square_at(door): door for room in rooms for side in (room.get("doors") or {}).values() for door in side}
    doorways: dict[Square, Doorway] = {}
    portcullises = []
    for x, y in ((x, y) for y in range(height) for x in range(width) if cells[y][x] & floor):
        if name := next((name for name in _DOORS if cells[y][x] & masks[name]), None):
            _, _, way = max(door_side_rank(x, y, dx, dy) for dx, dy in _DIRECTIONS.values())
            doorways[x, y] = way, *_door_state_and_kind(name, as_text(listed.get((x, y), {}).get("desc")))
            portcullises += [(x, y)] * (name == "portcullis")
    add_doors(draft, doorways, portcullises)
    for pattern, what in _DOOR_APPROXIMATIONS.items():
        draft.note_places((at for at, door in listed.items() if re.search(pattern, door.get("desc", ""))), what)

    pins = [Note(at, "\n".join(text)) for at, door in listed.items() if (text := list(_door_note_lines(door)))]
    for room in rooms:
        middle = {"col": (room["west"] + room["east"]) // 2, "row": (room["north"] + room["south"]) // 2}
        contents = room.get("contents") or {}
        if text := list(_text_lines(contents.get("detail") or contents.get("summary"))):
            pins.append(Note(square_at(middle), "\n".join([f"Room {room.get('id', '')}", *text])))
    for feature in (data.get("corridor_features") or {}).values():
        detail = "\n".join(_text_lines(feature.get("detail") or feature.get("summary")))
        pins += [Note(square_at(mark), detail) for mark in feature.get("marks") or ()]
    draft.pins = [pin for pin in pins if draft.has_square(pin.at)]

    draft.note_count(
        len(draft.pins),
        "Notes pinned to the map for the GM, on rooms, doors, traps and monsters (no rule enforces them)",
    )
    draft.note_places({pin.at for pin in pins} - {pin.at for pin in draft.pins}, "Notes that lie off the map, left out")
    lighting = as_text(data.get("details", {}).get("illumination")).partition(" ")[0].lower()
    if lighting in _LIGHTS:
        draft.light = _LIGHTS[lighting]
        draft.notes.append(f"The dungeon is described as {lighting}, so the map is {draft.light}. It has no lights.")
    if as_text(data.get("details", {}).get("floor")):
        draft.notes.append("The floor is open ground everywhere. Its description is in the scenario's notes.")
    return draft


def _door_state_and_kind(name: str, about: str) -> tuple[DoorState, str]:
    """Return our state and kind for a donjon door, from its type's `name` and its description, `about`."""
    state = "locked" if name != "secret" and re.search(r"\bLocked", about) else _DOORS[name]
    if name == "portcullis":
        return state, "reinforced" if "Wooden" in about else "iron"
    return state, "iron" if re.search("Iron|Stone", about) else "reinforced" if "Strong" in about else "wooden"


def _door_note_lines(door: dict[str, Any]) -> Iterator[str]:
    """Yield the GM's note for a door that is trapped, secret, stuck or a portcullis, and nothing for any other."""
    if door.get("trap") or door.get("secret") or re.search("Stuck|Portcullis", door.get("desc", "")):
        yield from _text_lines([door.get("desc"), door.get("secret"), door.get("trap")])


def _gm_notes(data: dict[str, Any]) -> str:
    """Return the dungeon's general details and wandering monsters as one text for the GM."""
    details = [
        f"{key.capitalize()}: {line}" for key, text in (data.get("details") or {}).items() for line in _text_lines(text)
    ]
    wanderers = [f"- {line}" for line in _text_lines(data.get("wandering_monsters"))]
    return "\n".join([*details, *(["Wandering monsters:"] if wanderers else []), *wanderers])


def _text_lines(value: Any) -> Iterator[str]:
    """Yield each text in a JSON value as one line, however deeply it is nested."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _text_lines(part)
    elif as_text(value).strip("-"):
        yield " ".join(value.split())
