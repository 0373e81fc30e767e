"""Makes a scenario of a Tiled map. Nothing standard marks a wall there, so which layers block is guessed."""

import re
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from game.board.board import Mask
from game.board.map import Note
from game.engine.reading import known, plain, printable, quoted
from game.files.importers.draft import Draft
from game.files.importers.imported import Layer
from game.files.importers.segments import CENTRE, Segment
from game.files.importers.tiled.art import Canvas
from game.files.importers.tiled.frame import Frame, frame_of
from game.files.importers.tiled.layers import MOST_LAYERS, TILE_BITS, Sheet, read_layers
from game.files.importers.tiled.shapes import MAP
from game.files.importers.tiled.tilesets import Tilesets, is_marked_solid
from game.files.importers.tracing import trace
from game.files.importers.values import shaped

# These are offered beside the real layers.
MARKED, EMPTY = "tiles marked solid", "empty squares"
_NO_WALLS = (
    "Nothing blocks the way yet. Choose a layer or a terrain that does; or in Tiled give the tiles of wall a custom "
    'property "solid" that is true, and import again; or paint the walls in the editor.'
)
_MASK = re.compile(r"colli[sd]", re.I)  # such a layer is a guide, and no part of the art
_BLOCKS = re.compile(r"colli[sd]|wall(?!paper)|block|obstac|solid|impass|barrier", re.I)
_DENIED = re.compile(r"(\b(no|non|not|un)[ _-]?)(colli|wall|block|solid)|shadow|decor", re.I)
_FLOOR = re.compile(r"floor|(?<!fore)ground|bottom|terrain", re.I)


def read_tiled(data: dict[str, Any], folder: Path, blocking: Collection[str] | None, outside: bool) -> Draft:
    data = shaped(data, MAP)
    if (orientation := data.get("orientation", "orthogonal")) != "orthogonal":
        raise ValueError(f"this Tiled map is {quoted(orientation)}, and only orthogonal ones fit a square grid")
    sheets = read_layers(data)
    frame = frame_of(data, sheets)
    draft = Draft("Tiled", [])
    tilesets = Tilesets(data.get("tilesets", []), folder, draft.notes, outside)
    _paint(draft, sheets, frame, Canvas(frame, tilesets, folder))
    kinds = {MARKED: tilesets.solid} | {f"{name} terrain": gids for name, gids in tilesets.terrains.items()}
    layers = {plain(sheet.name) for sheet in sheets}
    kinds |= {name: gids for name in blocking or () if plain(name) not in layers and (gids := _numbered(name))}
    squares, lines = _shapes(sheets, frame, kinds)
    chosen = _guess(sheets) if blocking is None else {known(name, squares, "layer") for name in blocking}
    draft.layers = tuple(Layer(name, name in chosen) for name in squares)
    names = [name for name, blocks in draft.layers if blocks]

    solid = np.zeros((frame.height, frame.width), bool)
    for name in names:
        solid |= squares[name]
    draft.rows = np.where(solid, "#", ".").tolist()
    trace(draft, [line for name in names for line in lines.get(name, ())])
    verdict = ", ".join(map(quoted, names)) or "none"
    draft.notes.append(f"Layers that block{', by a guess' if blocking is None else ''}: {verdict}.")
    if not solid.any() and not draft.walls:
        draft.notes.append(_NO_WALLS)
    _pin_names(draft, sheets, frame)
    draft.outside = tuple(printable(str(path)) for path in tilesets.outside)
    draft.tell(len(draft.outside), f"Files outside the map's folder, {'used' if outside else 'left out'}")
    return draft


def _numbered(name: str) -> set[int]:
    """The tiles of a name such as "tiles 3, 9-12". The first is 0, as Tiled shows the IDs of a map's first tileset."""
    if not (found := re.fullmatch(r"tiles? ((?:\d{1,5}(?:-\d{1,5})?(?:[, ]+|$))+)", name.strip(), re.I)):
        return set()
    runs = (run.split("-") for run in found[1].replace(",", " ").split())
    return {place + 1 for run in runs for place in range(int(run[0]), int(run[-1]) + 1)}


def _guess(sheets: list[Sheet]) -> set[str]:
    chosen = {
        sheet.name
        for sheet in sheets
        if is_marked_solid(sheet.data) or (_BLOCKS.search(sheet.name) and not _DENIED.search(sheet.name))
    }
    has_floor = any(sheet.name not in chosen and _FLOOR.search(sheet.name) and any(sheet.tiles()) for sheet in sheets)
    has_backdrop = any(sheet.data.get("image") for sheet in sheets)
    return chosen | {MARKED} | ({EMPTY} if has_floor and not has_backdrop else set())


def _shapes(
    sheets: list[Sheet], frame: Frame, kinds: dict[str, set[int]]
) -> tuple[dict[str, Mask], dict[str, list[Segment]]]:
    """By layer or kind of tile, the squares that it would make solid and the thin walls that it would raise."""
    squares: dict[str, Mask] = {}
    lines: dict[str, list[Segment]] = {}
    empty = np.ones((frame.height, frame.width), bool)
    of_kind = {name: np.zeros_like(empty) for name in list(kinds)[:MOST_LAYERS]}
    for sheet in (sheet for sheet in sheets if sheet.data.get("type") != "imagelayer"):
        covered, tiles = squares.setdefault(sheet.name, np.zeros_like(empty)), frame.laid(sheet)
        covered |= tiles > 0
        empty &= tiles == 0
        for name, mask in of_kind.items() if sheet.chunks else ():
            mask |= np.isin(tiles & TILE_BITS, list(kinds[name])) & (tiles > 0)
        for thing in (thing for thing in sheet.objects if not thing.get("point") and "text" not in thing):
            corners = frame.outline(sheet, thing)
            if "polyline" in thing or not _fill(covered, corners):
                lines.setdefault(sheet.name, []).extend(pairwise(corners))
    return squares | {
        name: mask for name, mask in (of_kind | {EMPTY: empty}).items() if mask.any() or _numbered(name)
    }, lines


def _fill(squares: Mask, corners: list[complex]) -> bool:
    """Mark the squares whose centres are inside a shape. False if there are none."""
    xs, ys = [at.real for at in corners] or [0], [at.imag for at in corners] or [0]
    columns = np.arange(max(0, int(min(xs))), min(squares.shape[1], int(max(xs)) + 1))
    rows = np.arange(max(0, int(min(ys))), min(squares.shape[0], int(max(ys)) + 1))[:, None]
    inside, x, y = np.zeros((len(rows), len(columns)), bool), columns + CENTRE.real, rows + CENTRE.imag
    for start, end in pairwise(corners):
        if abs(end.imag - start.imag) > 1e-9:
            reached = start.real + (y - start.imag) * (end.real - start.real) / (end.imag - start.imag)
            inside ^= ((start.imag > y) != (end.imag > y)) & (x < reached)
    squares[rows, columns] |= inside
    return bool(inside.any())


def _paint(draft: Draft, sheets: list[Sheet], frame: Frame, canvas: Canvas) -> None:
    shown = [sheet for sheet in sheets if sheet.is_visible]
    # A map may have nothing but its walls, and call them collisions.
    art = [sheet for sheet in shown if not _MASK.search(sheet.name) or _DENIED.search(sheet.name)] or shown
    canvas.compose(art)
    draft.picture = canvas.picture()
    draft.tell(len(sheets) - len(art), "Hidden and collision layers left out of the picture")
    draft.tell(canvas.missed, "Tiles with no picture, where painted stone shows instead")
    draft.tell(sum("tintcolor" in sheet.data for sheet in art), "Layers drawn without their tint")
    if draft.picture and canvas.scale < max(frame.tile):
        draft.notes.append(f"The art is reduced to {canvas.scale} pixels a square.")
    if frame.tile[0] != frame.tile[1]:
        draft.notes.append(f"Tiles of {frame.tile[0]} x {frame.tile[1]} pixels are stretched to squares.")


def _pin_names(draft: Draft, sheets: list[Sheet], frame: Frame) -> None:
    things = [(sheet, thing) for sheet in sheets for thing in sheet.objects]
    for sheet, thing in things:
        text = thing.get("text", {}).get("text") or thing.get("name")
        if text and (corners := frame.outline(sheet, thing)[:-1]):
            at = sum(corners) / len(corners)
            if 0 <= at.real < frame.width and 0 <= at.imag < frame.height:
                draft.pins.append(Note((int(at.real), int(at.imag)), text))
    draft.tell(len(draft.pins), "Named objects and text kept as the GM's notes")
    draft.tell(sum("template" in thing for _, thing in things), "Objects read without their templates")
