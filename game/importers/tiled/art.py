"""Chooses the layers that make a Tiled map's picture, and lists what that picture cannot show."""

from collections.abc import Callable

import numpy as np

from game.board.base import Square
from game.importers.draft import ImportDraft
from game.importers.tiled.canvas import BLENDS, Canvas, visible_tile_objects
from game.importers.tiled.hints import is_collision_layer_name
from game.importers.tiled.layers import Layer
from game.importers.tiled.notes import note_layers, note_squares
from game.importers.tiled.tiled_map import TiledMap
from game.importers.tiled.tilesets import Tile


def add_picture(draft: ImportDraft, tiled: TiledMap) -> None:
    """Draw the map's visible layers into the draft's picture, and note what that picture cannot show."""
    shown = [layer for layer in tiled.layers if layer.is_visible]
    # Collision layers are drawn only if the map has no others.
    art = [layer for layer in shown if not is_collision_layer_name(layer.name)] or shown
    canvas = Canvas(tiled)
    canvas.draw_layers(art)
    missing = _squares_showing_tiles(tiled, art, lambda tile: not tile.image_region)
    # The background would hide the painted stone that shows where a picture is missing.
    draft.picture = canvas.to_picture(None if missing else tiled.data.get("backgroundcolor"))
    left_out = [layer for layer in tiled.layers if layer not in art and _layer_has_art(tiled, layer)]
    note_layers(draft, left_out, "Hidden and collision layers left out of the picture")
    if not draft.picture:
        if missing:
            draft.notes.append("No tile has a picture, so the game paints its own floor and walls.")
        return
    note_squares(draft, missing, "Tiles drawn without their picture")
    note_squares(
        draft, _squares_showing_tiles(tiled, art, _has_animated_picture), "Animated tiles drawn as their first frame"
    )
    note_layers(draft, [layer for layer in art if layer.has_parallax], "Layers drawn without their parallax scrolling")
    unblended = [layer for layer in art if layer.data.get("mode", "") not in (*BLENDS, "normal", "")]
    note_layers(draft, unblended, "Layers drawn without their blend mode")
    cell = tiled.grid.cell
    if canvas.scale < max(cell.real, cell.imag):
        draft.notes.append(f"The art is reduced to {canvas.scale} pixels a square.")
    if cell.real != cell.imag:
        draft.notes.append(f"Tiles of {cell.real:.0f} x {cell.imag:.0f} pixels are stretched to squares.")


def _has_animated_picture(tile: Tile) -> bool:
    return tile.is_animated and bool(tile.image_region)


def _layer_has_art(tiled: TiledMap, layer: Layer) -> bool:
    return bool(layer.gids) or layer.is_image or any(obj.art for obj in tiled.objects[layer])


def _squares_showing_tiles(
    tiled: TiledMap, layers: list[Layer], is_wanted: Callable[[Tile], bool]
) -> dict[Layer, set[Square]]:
    """Return, for each layer, the squares that show a tile or a tile object for which `is_wanted` is true."""
    found = {}
    for layer in layers:
        xs, ys, gids = layer.cells()
        wanted = np.isin(gids, [gid for gid in layer.gids if is_wanted(tiled.tilesets.tile(gid))])
        objects = (obj for obj, tile, _ in visible_tile_objects(tiled, layer) if is_wanted(tile))
        squares = set(filter(None, (tiled.grid.square_at(obj.middle) for obj in objects)))
        if squares := squares.union(tiled.grid.squares_of_cells(layer, xs[wanted], ys[wanted])):
            found[layer] = squares
    return found
