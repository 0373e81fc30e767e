"""Words the notes that say where in a Tiled map something was approximated or left out."""

from collections.abc import Collection, Mapping

from game.board.base import Square
from game.importers.draft import Draft
from game.importers.tiled.layers import Sheet
from game.schema.reading import quoted


def tell_layers(draft: Draft, sheets: Collection[Sheet], what: str) -> None:
    if sheets:
        draft.notes.append(f"{what}: {', '.join(quoted(sheet.label) for sheet in sheets)}.")


def tell_squares(draft: Draft, places: Mapping[Sheet, Collection[Square]], what: str) -> None:
    for sheet, squares in places.items():
        draft.tell_at(squares, f"{what}, on the layer {quoted(sheet.label)}")
