"""Reads the [map] table of a scenario."""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from game.board.base import Base, Square
from game.board.map import TERRAIN, Door, DoorState, Lamp, Light, Map, Note, Picture, Wall
from game.board.scale import DEFAULT_SQUARE, FIVE_FEET, SQUARE_SIZES, Metres, metres_text, whole_if_possible
from game.disk.pictures import read_picture
from game.schema.keys import choice, number
from game.schema.reading import Fault, Table, as_numbers, as_text, quoted

LARGEST_MAP = 512
GROUNDS = ("grass", "earth", "stone", "sand", "planks")
DOOR_KINDS = ("wooden", "reinforced", "iron")
FARTHEST_PICTURE = 4096  # squares
MOST_WALL = 1_000_000  # squares of length, which is about twice every line of the largest grid

_FIVE_FEET_AS_TYPED = re.compile(r"(5|five)[ -]?(ft\.?|feet|foot|['\N{PRIME}\N{RIGHT SINGLE QUOTATION MARK}])")
_METRES_AS_TYPED = re.compile(r"([0-9]{1,9}([.,][0-9]{1,9})?) ?(m|metres?|meters?)?")


def as_square_size(value: Any) -> Metres:
    """Convert a number of metres, or text such as "1,5", "1.5 m" or "5 ft", to a square's size. Raises ValueError."""
    typed = " ".join(str(value).lower().split())
    if _FIVE_FEET_AS_TYPED.fullmatch(typed):
        return FIVE_FEET
    if (match := _METRES_AS_TYPED.fullmatch(typed)) and (metres := float(match[1].replace(",", "."))) in SQUARE_SIZES:
        return whole_if_possible(metres)
    raise ValueError(f"{quoted(value)} should be 1, 1.5 or 2, the metres across a square; for 5 ft squares, use 1.5")


SIZES_BY_LABEL = {metres_text(size) + " (5 ft)" * (size == FIVE_FEET): size for size in SQUARE_SIZES}
SQUARE = choice("square", "Squares are", list(SIZES_BY_LABEL), default=DEFAULT_SQUARE, convert=as_square_size)
GROUND = choice("ground", "Open ground is", GROUNDS)
LIGHT = choice("light", "Light", get_args(Light), default="lit")
DOOR_STATE = choice("state", "Doors are", get_args(DoorState), default="shut")
DOOR_KIND = choice("kind", "Kind", DOOR_KINDS)
LIGHT_RADIUS = number("radius", "A light reaches", 6, 1, 200)


def read_map(table: Table, folder: Path) -> Map | None:
    """Read a [map] table, or return None if it has no rows or its walls are too long.

    Faulty rows are patched, so that the rest can be checked. The picture is looked for in `folder`, and is embedded in
    `table.data`.
    """
    rows = _read_rows(table, "rows", TERRAIN, f"the known ones are {' '.join(TERRAIN)}", needed=True)
    heights = _read_rows(table, "heights", "0123456789.", "a height is a digit")
    size = (len(rows[0]), len(rows)) if rows else (LARGEST_MAP, LARGEST_MAP)
    if table.faulty:
        heights = ()
    elif rows and heights and (len(heights[0]), len(heights)) != size:
        table.fault("heights", f"these are {len(heights[0])} x {len(heights)}, but the map is {size[0]} x {size[1]}")
        heights = ()
    battlefield = Map(
        rows=rows,
        walls=_read_walls(table, "walls", size),
        doors=tuple(door for entry in table.tables("doors", "door") if (door := _read_door(entry, size))),
        windows=_read_walls(table, "windows", size),
        heights=tuple(row.replace(".", "0") for row in heights),
        ground=GROUND.read(table),
        light=LIGHT.read(table),
        lamps=tuple(_read_lamp(entry, size) for entry in table.tables("lights", "light")),
        picture=_read_background_picture(table, folder, size) if "picture" in table else None,
        notes=tuple(_read_note(entry, size) for entry in table.tables("notes", "note")),
        square=SQUARE.read(table),
    )
    table.finish()
    lines = (*battlefield.walls, *battlefield.windows, *(door.wall for door in battlefield.doors))
    if sum(x2 - x1 + y2 - y1 for x1, y1, x2, y2 in lines) > MOST_WALL:
        table.fault(None, f"the walls, windows and doors are longer than the limit of {MOST_WALL:,} squares in all")
        return None
    return _with_doorways(battlefield) if rows else None


def as_square(value: Any, size: Square) -> Square:
    """Convert [x, y] to a square of a map of this size. Raises ValueError."""
    x, y = as_numbers(value, "[x, y]")
    if not (0 <= x < size[0] and 0 <= y < size[1]):
        raise ValueError(f"[{x}, {y}] is off the map, which runs from [0, 0] to [{size[0] - 1}, {size[1] - 1}]")
    return x, y


def as_area(value: Any, size: Square) -> Base:
    """Convert [x, y, width, height] to an area of a map of this size. Raises ValueError."""
    area = Base(*as_numbers(value, "[x, y, width, height]"))
    if area.width < 1 or area.height < 1:
        raise ValueError(f"{list(area)} covers no squares; write [x, y, width, height]")
    if min(area.x, area.y) < 0 or area.x + area.width > size[0] or area.y + area.height > size[1]:
        raise ValueError(f"{list(area)} runs off the map, which is {size[0]} x {size[1]}")
    return area


def _read_rows(table: Table, key: str, symbols: Container[str], hint: str, *, needed: bool = False) -> tuple[str, ...]:
    """Read the grid of symbols under `key`. Unknown symbols and uneven rows are faults, and are filled with "."."""

    def as_rows(value: Any) -> tuple[str, ...]:
        """Convert a text or a list of texts to rows, without blank ones. Raises ValueError."""
        lines = value.split("\n") if isinstance(value, str) else value if isinstance(value, list) else [value]
        found = (row for line in lines if (row := as_text(line)))
        rows = tuple(islice(found, LARGEST_MAP + 1))
        if not rows:
            raise ValueError("there are no squares")
        if max(len(rows), *map(len, rows)) > LARGEST_MAP:
            raise ValueError(f"the map is past the limit of {LARGEST_MAP} x {LARGEST_MAP} squares")
        return rows

    rows: tuple[str, ...] = table.read(key, as_rows, (), needed=needed)
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count, default=0)
    patched = []
    for y, row in enumerate(rows):
        strange = [symbol for symbol in dict.fromkeys(row) if symbol.lower() not in symbols]
        causes = [f'unknown symbol "{symbol}" at [{row.index(symbol)}, {y}]; {hint}' for symbol in strange]
        if len(row) != usual:
            causes.append(f"the row at y = {y} has {len(row)} squares, but the others have {usual}")
        for cause in causes:
            table.faulty.add(key)
            table.faults.append(Fault((*table.path, key, y), f"{table.place}, {key}", cause))
        patched.append(row.translate(dict.fromkeys(map(ord, strange), ".")).lower().ljust(max(lengths), "."))
    return tuple(patched)


def _read_walls(table: Table, key: str, size: Square) -> tuple[Wall, ...]:
    """Read the list of [x1, y1, x2, y2] walls or windows under `key`. One alone counts as a list."""
    written = table.data.get(key)
    if isinstance(written, list) and written and not any(isinstance(one, list) for one in written):
        table.data[key] = [written]  # one wall, without the outer brackets
    return tuple(table.each(key, lambda value: _as_wall(value, size)))


def _as_wall(value: Any, size: Square) -> Wall:
    """Convert [x1, y1, x2, y2] to a wall along one grid line of the map. Raises ValueError."""
    x1, y1, x2, y2 = as_numbers(value, "[x1, y1, x2, y2]")
    if (x1 == x2) == (y1 == y2):
        raise ValueError(f"{quoted(value)} must run along one grid line, from a corner to another")
    if min(x1, y1, x2, y2) < 0 or max(x1, x2) > size[0] or max(y1, y2) > size[1]:
        raise ValueError(f"{quoted(value)} runs off the map, whose corners go from 0, 0 to {size[0]}, {size[1]}")
    return Wall(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def _read_door(entry: Table, size: Square) -> Door | None:
    """Read one of a map's door entries, or return None if its `at` is missing or faulty."""
    wall = entry.read("at", lambda value: _as_wall(value, size), None, needed=True)
    state, kind = DOOR_STATE.read(entry), DOOR_KIND.read(entry)
    entry.finish()
    return Door(wall, state, kind) if wall else None


def _read_lamp(entry: Table, size: Square) -> Lamp:
    at = entry.read("at", lambda value: as_square(value, size), (0, 0), needed=True)
    lamp = Lamp(at, LIGHT_RADIUS.read(entry))
    entry.finish()
    return lamp


def _read_note(entry: Table, size: Square) -> Note:
    """Read one of the GM's notes on a square of the map."""
    at = entry.read("at", lambda value: as_square(value, size), (0, 0), needed=True)
    note = Note(at, entry.read("text", as_text, "", needed=True))
    entry.finish()
    return note


def _read_background_picture(table: Table, folder: Path, size: Square) -> Picture | None:
    """Read the map's picture from `folder` and embed it in `table`, or return None if it cannot be read."""
    if isinstance(table.data["picture"], str):
        table.data["picture"] = {"file": table.data["picture"]}
    entry = table.table("picture")
    if "picture" in table.faulty:
        return None
    found = read_picture(entry, folder)
    x, y = (entry.read(key, lambda value: _as_distance_in_squares(value, -FARTHEST_PICTURE), 0.0) for key in "xy")
    squares = entry.read("squares", lambda value: _as_distance_in_squares(value, 0.1), float(size[0]))
    entry.flag("guessed")  # only the editor acts on it
    entry.finish()
    if not found:
        return None
    picture = Picture(found.data, found.size, x, y, squares, found.name)
    if picture.squares_tall > FARTHEST_PICTURE:
        entry.fault("squares", f"this makes the picture more than {FARTHEST_PICTURE} squares tall")
    table.data["picture"] = entry.data | found.written_out()
    return picture


def _as_distance_in_squares(value: Any, least: float) -> float:
    """Convert a number, or a number as text, to a float from `least` to FARTHEST_PICTURE. Raises ValueError."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,9}(\.[0-9]+)?\s*", value):
        value = float(value)
    if not isinstance(value, int | float) or isinstance(value, bool) or not least <= value <= FARTHEST_PICTURE:
        raise ValueError(f"{quoted(value)} should be a number of squares, from {least} to {FARTHEST_PICTURE}")
    return float(value)


def _with_doorways(battlefield: Map) -> Map:
    """Return the map with a gap cut in each wall where a door or a window lies over it."""
    gaps = {
        edge for wall in (*(door.wall for door in battlefield.doors), *battlefield.windows) for edge in wall.edges()
    }
    walls: list[Wall] = []
    for wall in battlefield.walls:
        start = wall[:2]
        for edge in wall.edges() if gaps else ():
            if edge in gaps:
                walls.append(Wall(*start, edge.x1, edge.y1))
                start = edge[2:]
        walls.append(Wall(*start, wall.x2, wall.y2))
    return replace(battlefield, walls=tuple(wall for wall in walls if wall[:2] != wall[2:]))
