"""Writes the import notes that say where in a Tiled map something was approximated or left out."""

from collections.abc import Collection, Mapping

from game.board.base import Square
from game.importers.draft import ImportDraft
from game.importers.tiled.layers import Layer
from game.schema.reading import quoted


def note_layers(draft: ImportDraft, layers: Collection[Layer], what: str) -> None:
    """Add an import note that says `what` and lists these layers, if there are any."""
    if layers:
        draft.notes.append(f"{what}: {', '.join(quoted(layer.label) for layer in layers)}.")


def note_squares(draft: ImportDraft, places: Mapping[Layer, Collection[Square]], what: str) -> None:
    """Add an import note for each layer that says `what` and lists its squares."""
    for layer, squares in places.items():
        draft.note_places(squares, f"{what}, on the layer {quoted(layer.label)}")
