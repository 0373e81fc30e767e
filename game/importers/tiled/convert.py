"""Makes a scenario of a Tiled map."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from game.board.base import Square
from game.board.map import Note
from game.importers.draft import Draft
from game.importers.tiled.art import paint
from game.importers.tiled.blocking import block
from game.importers.tiled.links import Links
from game.importers.tiled.marks import names_marker
from game.importers.tiled.objects import Thing
from game.importers.tiled.placement import bounds
from game.importers.tiled.source import Source
from game.schema.reading import printable, quoted

_MOST_NAMED = 50  # objects in one note


def read_tiled(data: dict[str, Any], folder: Path, blocking: Collection[str] | None, outside: bool) -> Draft:
    draft = Draft("Tiled", [])
    source = Source(data, Links(folder, draft.notes, outside))
    paint(draft, source)
    block(draft, source, blocking)
    _pin_names(draft, source)
    _tell_what_is_off_the_map(draft, source)
    lacking = (source.frame.square_at(thing.middle) for thing in source.every_thing() if thing.lacks_template)
    draft.tell_at(filter(None, lacking), "Objects read without their templates")
    draft.outside = tuple(printable(str(path)) for path in source.links.outside)
    draft.tell(len(draft.outside), f"Pictures outside the map's folder, {'used' if outside else 'left out'}")
    return draft


def _pin_names(draft: Draft, source: Source) -> None:
    names, texts = list[Square](), list[Square]()
    for thing in source.every_thing():
        written = thing.data.get("text", {}).get("text")
        is_marker = len(thing.shape.corners) == 1 or names_marker(thing.kind)
        text = written or thing.name or (thing.kind if is_marker else "")
        if text and (at := source.frame.square_at(thing.middle)):
            draft.pins.append(Note(at, text))
            (texts if written else names).append(at)
    draft.tell_at(names, "Squares with a named object, whose name is kept as a note for the GM")
    draft.tell_at(texts, "Squares with text, which is kept as a note for the GM and is not in the picture")


def _tell_what_is_off_the_map(draft: Draft, source: Source) -> None:
    frame = source.frame

    def is_off(thing: Thing) -> bool:
        first, last = bounds(thing.shape.corners)
        return min(last.real, last.imag) < 0 or first.real > frame.width or first.imag > frame.height

    for sheet in source.sheets:
        (xs, ys, _), (dx, dy) = sheet.cells(), frame.shift(sheet)
        if (is_lost := ~frame.holds(xs + dx, ys + dy)).any():
            xs, ys = xs[is_lost] + dx, ys[is_lost] + dy
            what = f"Tiles of the layer {quoted(sheet.label)} that lie off the map, left out"
            draft.tell_between(len(xs), (xs.min(), ys.min()), (xs.max(), ys.max()), what)
        if things := list(filter(is_off, source.things[sheet])):
            listed = ", ".join(map(_identified, things[:_MOST_NAMED]))
            listed += f" and {len(things) - _MOST_NAMED:,} more" if len(things) > _MOST_NAMED else ""
            draft.notes.append(f"Objects of the layer {quoted(sheet.label)} that lie off the map, left out: {listed}.")


def _identified(thing: Thing) -> str:
    if thing.name:
        return quoted(thing.name)
    return f"the one at x {thing.data['x']:g}, y {thing.data['y']:g}"
