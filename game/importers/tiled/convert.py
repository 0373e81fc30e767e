"""Converts a Tiled map into a scenario."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from game.board.base import Square
from game.board.map import Note
from game.importers.draft import ImportDraft
from game.importers.segments import bounds
from game.importers.tiled.art import add_picture
from game.importers.tiled.blocking import add_obstacles
from game.importers.tiled.hints import is_marker_name
from game.importers.tiled.linked_files import LinkedFiles
from game.importers.tiled.objects import TiledObject
from game.importers.tiled.tiled_map import TiledMap
from game.schema.reading import printable, quoted

_MOST_NAMED = 50  # objects in one note


def read_tiled(data: dict[str, Any], folder: Path, blocking: Collection[str] | None, outside: bool) -> ImportDraft:
    """Convert a parsed Tiled map, whose other files are in `folder`, into a draft scenario.

    `blocking` replaces the guess at what blocks the way, and `outside` allows pictures from outside the folder.
    """
    draft = ImportDraft("Tiled", [])
    tiled = TiledMap(data, LinkedFiles(folder, draft.notes, outside))
    add_picture(draft, tiled)
    add_obstacles(draft, tiled, blocking)
    _add_notes_for_named_objects(draft, tiled)
    _note_what_is_off_the_map(draft, tiled)
    lacking = (tiled.grid.square_at(obj.middle) for obj in tiled.all_objects() if obj.lacks_template)
    draft.note_places(filter(None, lacking), "Objects read without their templates")
    draft.outside = tuple(printable(str(path)) for path in tiled.links.outside)
    draft.note_count(len(draft.outside), f"Pictures outside the map's folder, {'used' if outside else 'left out'}")
    return draft


def _add_notes_for_named_objects(draft: ImportDraft, tiled: TiledMap) -> None:
    """Put a GM's note on the square of each object that has a name or text, or marks a place."""
    names, texts = list[Square](), list[Square]()
    for obj in tiled.all_objects():
        written = obj.data.get("text", {}).get("text")
        is_marker = len(obj.shape.corners) == 1 or is_marker_name(obj.kind)
        text = written or obj.name or (obj.kind if is_marker else "")
        if text and (at := tiled.grid.square_at(obj.middle)):
            draft.pins.append(Note(at, text))
            (texts if written else names).append(at)
    draft.note_places(names, "Squares with a named object, whose name is kept as a note for the GM")
    draft.note_places(texts, "Squares with text, which is kept as a note for the GM and is not in the picture")


def _note_what_is_off_the_map(draft: ImportDraft, tiled: TiledMap) -> None:
    """Add import notes that list each layer's tiles and objects that lie off the map."""
    grid = tiled.grid

    def is_off_the_map(obj: TiledObject) -> bool:
        first, last = bounds(obj.shape.corners)
        return min(last.real, last.imag) < 0 or first.real > grid.width or first.imag > grid.height

    for layer in tiled.layers:
        (xs, ys, _), (dx, dy) = layer.cells(), grid.cell_offset(layer)
        if (is_lost := ~grid.contains(xs + dx, ys + dy)).any():
            xs, ys = xs[is_lost] + dx, ys[is_lost] + dy
            what = f"Tiles of the layer {quoted(layer.label)} that lie off the map, left out"
            draft.note_area(len(xs), (xs.min(), ys.min()), (xs.max(), ys.max()), what)
        if objects := list(filter(is_off_the_map, tiled.objects[layer])):
            listed = ", ".join(map(_describe_object, objects[:_MOST_NAMED]))
            listed += f" and {len(objects) - _MOST_NAMED:,} more" if len(objects) > _MOST_NAMED else ""
            draft.notes.append(f"Objects of the layer {quoted(layer.label)} that lie off the map, left out: {listed}.")


def _describe_object(obj: TiledObject) -> str:
    """Return how a note refers to an object: by its name, or else by its position."""
    if obj.name:
        return quoted(obj.name)
    return f"the one at x {obj.data['x']:g}, y {obj.data['y']:g}"
