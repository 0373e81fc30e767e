"""Chooses the layers that make a Tiled map's picture, and lists what that picture cannot show."""

from collections.abc import Callable

import numpy as np

from game.board.base import Square
from game.importers.draft import Draft
from game.importers.tiled.canvas import BLENDS, Canvas, shown_objects
from game.importers.tiled.layers import Sheet
from game.importers.tiled.marks import names_collisions
from game.importers.tiled.notes import tell_layers, tell_squares
from game.importers.tiled.source import Source
from game.importers.tiled.tilesets import Tile


def paint(draft: Draft, source: Source) -> None:
    """Give the draft its picture."""
    shown = [sheet for sheet in source.sheets if sheet.is_visible]
    # A map may have nothing but its walls, and call them collisions.
    art = [sheet for sheet in shown if not names_collisions(sheet.name)] or shown
    canvas = Canvas(source)
    canvas.compose(art)
    missing = _squares_where(source, art, lambda tile: not tile.piece)
    # The background would hide the painted stone that shows where a picture is missing.
    draft.picture = canvas.picture(None if missing else source.data.get("backgroundcolor"))
    left_out = [sheet for sheet in source.sheets if sheet not in art and _has_art(source, sheet)]
    tell_layers(draft, left_out, "Hidden and collision layers left out of the picture")
    if not draft.picture:
        if missing:
            draft.notes.append("No tile has a picture, so the game paints its own floor and walls.")
        return
    tell_squares(draft, missing, "Tiles drawn without their picture")
    tell_squares(draft, _squares_where(source, art, _is_animated), "Animated tiles drawn as their first frame")
    tell_layers(draft, [sheet for sheet in art if sheet.has_parallax], "Layers drawn without their parallax scrolling")
    unblended = [sheet for sheet in art if sheet.data.get("mode", "") not in (*BLENDS, "normal", "")]
    tell_layers(draft, unblended, "Layers drawn without their blend mode")
    cell = source.frame.cell
    if canvas.scale < max(cell.real, cell.imag):
        draft.notes.append(f"The art is reduced to {canvas.scale} pixels a square.")
    if cell.real != cell.imag:
        draft.notes.append(f"Tiles of {cell.real:.0f} x {cell.imag:.0f} pixels are stretched to squares.")


def _is_animated(tile: Tile) -> bool:
    return tile.is_animated and bool(tile.piece)


def _has_art(source: Source, sheet: Sheet) -> bool:
    return bool(sheet.gids) or sheet.is_image or any(thing.art for thing in source.things[sheet])


def _squares_where(source: Source, sheets: list[Sheet], is_wanted: Callable[[Tile], bool]) -> dict[Sheet, set[Square]]:
    found = {}
    for sheet in sheets:
        xs, ys, gids = sheet.cells()
        wanted = np.isin(gids, [gid for gid in sheet.gids if is_wanted(source.tilesets.tile(gid))])
        things = (thing for thing, tile, _ in shown_objects(source, sheet) if is_wanted(tile))
        squares = set(filter(None, (source.frame.square_at(thing.middle) for thing in things)))
        if squares := squares.union(source.frame.squares(sheet, xs[wanted], ys[wanted])):
            found[sheet] = squares
    return found
