"""Edits to the map: terrain, heights, walls, doors, lights and notes."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from game.board.base import Base, Square
from game.board.map import Map, Wall, joined_walls
from game.scenario.maps import read_map
from game.schema.reading import Fault, Table
from game.ui.editor.drafts.contents import Contents, TomlTable, map_size, with_keys, with_map_keys

Grid = NDArray[np.uint8]
GridName = Literal["rows", "heights"]
WallKind = Literal["walls", "windows", "doors", "none"]


def read_draft_map(contents: Contents, folder: Path | None = None) -> Map:
    """Read the contents' map, with its picture if `folder` is given. Any fault but the picture's is a ValueError."""
    faults: list[Fault] = []
    table = contents["map"] if folder else with_keys(contents["map"], picture=None)
    battlefield = read_map(Table(table, faults), folder or Path())
    if not battlefield or any("picture" not in fault.path for fault in faults):
        raise ValueError("the map cannot be read")
    return battlefield


def grid_of(contents: Contents, layer: GridName) -> Grid:
    """Return a copy of the terrain or the heights, as an array of character codes indexed by [y, x]."""
    width, height = map_size(contents)
    text = contents["map"].get(layer, "").replace("\n", "") or "." * width * height
    return np.frombuffer(text.encode(), np.uint8).reshape(height, width).copy()


def with_grid(contents: Contents, layer: GridName, grid: Grid) -> Contents:
    """Return the contents with the terrain or the heights replaced by this array."""
    text = b"\n".join(row.tobytes() for row in grid).decode()
    return with_map_keys(contents, **{layer: text if layer == "rows" or text.strip(".0\n") else None})


def paint_areas(contents: Contents, layer: GridName, areas: Iterable[Base], symbol: str) -> Contents:
    """Return the contents with every square of these areas set to a terrain's symbol or a height."""
    grid = grid_of(contents, layer)
    for x, y, width, height in areas:
        grid[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = ord(symbol)
    return with_grid(contents, layer, grid)


def build_walls(contents: Contents, lines: Sequence[Wall], kind: WallKind, /, **door: Any) -> Contents:
    """Return the contents with walls, windows, doors or nothing on these lines, in place of what stood there."""
    edges = {edge for line in lines for edge in line.edges()}
    contents = remove_edges(contents, edges.__contains__)
    if kind == "none":
        return contents
    built = [{"at": list(one), **door} for one in lines] if kind == "doors" else join_walls(edges)
    return extend_map_list(contents, kind, built)


def doors_on(contents: Contents, line: Wall) -> list[TomlTable]:
    """Return the doors that share an edge with the line."""
    edges = set(line.edges())
    return [door for door in contents["map"].get("doors", ()) if edges.intersection(Wall(*door["at"]).edges())]


def with_door(contents: Contents, line: Wall, new: TomlTable, changes: TomlTable) -> Contents:
    """Return the contents with a door on the line, which has the `new` keys.

    If the line meets a door already, the whole of that door gets the `changes` and grows to cover the line.
    """
    if not (met := doors_on(contents, line)):
        return build_walls(contents, [line], "doors", **with_keys({}, **new))
    (whole,) = join_walls([line, *(Wall(*door["at"]) for door in met)])
    door = with_keys(met[0], at=whole, **changes)
    if len(met) == 1 and Wall(*whole).edges() == Wall(*met[0]["at"]).edges():
        return with_map_keys(contents, doors=[door if one is met[0] else one for one in contents["map"]["doors"]])
    return extend_map_list(build_walls(contents, [Wall(*whole)], "none"), "doors", [door])


def remove_edges(contents: Contents, goes: Callable[[Wall], bool]) -> Contents:
    """Return the contents without the parts of walls, windows and doors on edges for which `goes` is true."""
    table = contents["map"]
    lists: dict[str, list[Any]] = {
        key: [piece for wall in table.get(key, ()) for piece in _pieces_left(wall, goes)]
        for key in ("walls", "windows")
    }
    lists["doors"] = [
        {**door, "at": piece} for door in table.get("doors", ()) for piece in _pieces_left(door["at"], goes)
    ]
    return with_map_keys(contents, **lists)


def extend_map_list(contents: Contents, key: str, more: Iterable[Any]) -> Contents:
    """Return the contents with more items in one of the map's lists, such as "doors"."""
    return with_map_keys(contents, **{key: [*contents["map"].get(key, ()), *more]})


def join_walls(walls: Iterable[Wall]) -> list[list[int]]:
    """Return the walls or edges joined into as few straight lines as possible, each as [x1, y1, x2, y2]."""
    return [list(wall) for wall in joined_walls(walls)]


def _pieces_left(wall: list[int], goes: Callable[[Wall], bool]) -> list[list[int]]:
    """Return what is left of a wall without the edges for which `goes` is true."""
    edges = Wall(*wall).edges()
    return join_walls(edge for edge in edges if not goes(edge)) if any(map(goes, edges)) else [wall]


def light_or_note_at(contents: Contents, kind: Literal["lights", "notes"], square: Square) -> TomlTable | None:
    return next((one for one in contents["map"].get(kind, ()) if tuple(one["at"]) == square), None)


def note_text_at(contents: Contents, square: Square) -> str:
    """Return the text of all the GM's notes on a square."""
    notes = contents["map"].get("notes", ())
    return "\n\n".join(str(one.get("text", "")) for one in notes if tuple(one["at"]) == square)


def with_light_or_note(contents: Contents, kind: Literal["lights", "notes"], square: Square, **keys: Any) -> Contents:
    """Return the contents with these keys set in the light or the note on a square. Without keys, it is removed."""
    others = [one for one in contents["map"].get(kind, ()) if tuple(one["at"]) != square]
    own = {**(light_or_note_at(contents, kind, square) or {}), "at": list(square), **keys}
    return with_map_keys(contents, **{kind: [*others, own] if keys else others})
