"""Edits to the map: terrain, heights, walls, doors, lights and notes."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from game.board.base import Base, Square
from game.board.map import Map, Wall
from game.scenario.maps import read_map
from game.schema.reading import Fault, Table
from game.ui.editor.drafts.contents import Contents, Entry, size_of, with_keys, with_map

Grid = NDArray[np.uint8]
Layer = Literal["rows", "heights"]
Partition = Literal["walls", "windows", "doors", "none"]


def map_of(contents: Contents, folder: Path | None = None) -> Map:
    """Without a folder to look in, the picture is left out. Raises ValueError for a fault in anything else."""
    faults: list[Fault] = []
    table = contents["map"] if folder else with_keys(contents["map"], picture=None)
    battlefield = read_map(Table(table, faults), folder or Path())
    if not battlefield or any("picture" not in fault.path for fault in faults):
        raise ValueError("the map cannot be read")
    return battlefield


def grid_of(contents: Contents, layer: Layer) -> Grid:
    """A copy to change, as [y, x]."""
    width, height = size_of(contents)
    text = contents["map"].get(layer, "").replace("\n", "") or "." * width * height
    return np.frombuffer(text.encode(), np.uint8).reshape(height, width).copy()


def with_grid(contents: Contents, layer: Layer, grid: Grid) -> Contents:
    text = b"\n".join(row.tobytes() for row in grid).decode()
    return with_map(contents, **{layer: text if layer == "rows" or text.strip(".0\n") else None})


def painted(contents: Contents, layer: Layer, areas: Iterable[Base], symbol: str) -> Contents:
    grid = grid_of(contents, layer)
    for x, y, width, height in areas:
        grid[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = ord(symbol)
    return with_grid(contents, layer, grid)


def built(contents: Contents, lines: Sequence[Wall], kind: Partition, /, **door: Any) -> Contents:
    """Whatever stood on these lines gives way."""
    edges = {edge for line in lines for edge in line.edges()}
    contents = razed(contents, edges.__contains__)
    if kind == "none":
        return contents
    return with_more(contents, kind, [{"at": list(one), **door} for one in lines] if kind == "doors" else joined(edges))


def doors_on(contents: Contents, line: Wall) -> list[Entry]:
    edges = set(line.edges())
    return [door for door in contents["map"].get("doors", ()) if edges.intersection(Wall(*door["at"]).edges())]


def with_door(contents: Contents, line: Wall, new: Entry, changes: Entry) -> Contents:
    """A door with the `new` keys. If the line meets one already, all of that gets the `changes` and grows to fit."""
    if not (met := doors_on(contents, line)):
        return built(contents, [line], "doors", **with_keys({}, **new))
    (whole,) = joined({edge for at in (line, *(door["at"] for door in met)) for edge in Wall(*at).edges()})
    door = with_keys(met[0], at=whole, **changes)
    if len(met) == 1 and Wall(*whole).edges() == Wall(*met[0]["at"]).edges():
        return with_map(contents, doors=[door if one is met[0] else one for one in contents["map"]["doors"]])
    return with_more(built(contents, [Wall(*whole)], "none"), "doors", [door])


def razed(contents: Contents, goes: Callable[[Wall], bool]) -> Contents:
    """Without the walls, windows and doors on the edges that go. The rest of a long one stays."""
    table = contents["map"]
    lists: dict[str, list[Any]] = {
        key: [piece for wall in table.get(key, ()) for piece in _without(wall, goes)] for key in ("walls", "windows")
    }
    lists["doors"] = [{**door, "at": piece} for door in table.get("doors", ()) for piece in _without(door["at"], goes)]
    return with_map(contents, **lists)


def with_more(contents: Contents, key: str, more: Iterable[Any]) -> Contents:
    """Added to one of the map's lists."""
    return with_map(contents, **{key: [*contents["map"].get(key, ()), *more]})


def joined(edges: Iterable[Wall]) -> list[list[int]]:
    walls: list[list[int]] = []
    for edge in sorted(edges, key=lambda edge: (0, edge.x1, edge.y1) if edge.x1 == edge.x2 else (1, edge.y1, edge.x1)):
        if walls and walls[-1][2:] == [edge.x1, edge.y1] and (walls[-1][0] == edge.x2 or walls[-1][1] == edge.y2):
            walls[-1][2:] = edge[2:]
        else:
            walls.append(list(edge))
    return walls


def _without(wall: list[int], goes: Callable[[Wall], bool]) -> list[list[int]]:
    edges = Wall(*wall).edges()
    return joined(edge for edge in edges if not goes(edge)) if any(map(goes, edges)) else [wall]


def mark_at(contents: Contents, kind: Literal["lights", "notes"], square: Square) -> Entry | None:
    return next((one for one in contents["map"].get(kind, ()) if tuple(one["at"]) == square), None)


def note_at(contents: Contents, square: Square) -> str:
    """A file may have several on one square."""
    notes = contents["map"].get("notes", ())
    return "\n\n".join(str(one.get("text", "")) for one in notes if tuple(one["at"]) == square)


def marked(contents: Contents, kind: Literal["lights", "notes"], square: Square, **keys: Any) -> Contents:
    """Without keys, the light or note on the square is taken away."""
    others = [one for one in contents["map"].get(kind, ()) if tuple(one["at"]) != square]
    own = {**(mark_at(contents, kind, square) or {}), "at": list(square), **keys}
    return with_map(contents, **{kind: [*others, own] if keys else others})
