"""Makes solid squares, walls and doors of the tiles and objects that are chosen to block."""

from collections.abc import Collection, Iterable, Iterator

from game.board.base import Square
from game.board.board import Mask
from game.importers.draft import Draft
from game.importers.tiled import marks
from game.importers.tiled.choices import COLLISION_SHAPES, EMPTY, Choices, Reasons
from game.importers.tiled.layers import Numbers, Sheet
from game.importers.tiled.notes import tell_layers, tell_squares
from game.importers.tiled.objects import Thing
from game.importers.tiled.obstacles import (
    Box,
    Obstacles,
    could_be_door,
    is_whole_squares,
    nearly_fills_square,
    squares_under,
)
from game.importers.tiled.placement import Placement, Shape
from game.importers.tiled.source import Source
from game.importers.tiled.tilesets import TILE_BITS, Tile
from game.schema.reading import quoted

_MOST_COLLISION_CORNERS = 40_000
_NO_WALLS = (
    "Nothing blocks the way yet. Choose a layer or a terrain that does; or in Tiled give the tiles of wall a custom "
    'property "solid" that is true, and import again; or paint the walls in the editor.'
)
_CELL = Placement(0, 1, 1j)


def block(draft: Draft, source: Source, wanted: Collection[str] | None) -> None:
    """Give the draft its solid squares, walls and doors. `wanted` replaces the guess."""
    empty = _empty_squares(source)
    choices = Choices(source, wanted, has_empty_squares=bool(empty.any()))
    chosen, draft.layers = choices.chosen, choices.layers
    verdict = ", ".join(quoted(name) for name, blocks in draft.layers if blocks) or "none"
    draft.notes.append(f"Layers that block{', by a guess' if wanted is None else ''}: {verdict}.")

    gathering = _Gathering(source, chosen, choices.gids)
    if COLLISION_SHAPES in chosen and not gathering.traces_shapes:
        draft.notes.append("There are too many collision shapes to trace, so each tile that has one blocks as a whole.")
    if EMPTY in chosen:
        gathering.obstacles.solid |= empty
    for sheet in source.sheets:
        for gid, xs, ys in sheet.by_tile():
            gathering.add_tiles(sheet, gid, xs, ys, choices.of_tiles[sheet, gid])
    for thing, reasons in choices.of_things.items():
        gathering.add_object(thing, reasons)
    for what, places in gathering.told.items():
        tell_squares(draft, places, what)
    tell_layers(draft, gathering.shifted, "Layers offset by part of a square, whose tiles block the nearest squares")
    gathering.obstacles.lay_on(draft)
    if not draft.walls and not any("#" in row for row in draft.rows):
        draft.notes.append(_NO_WALLS)


class _Gathering:
    """Collects what blocks, and the places where that is only an approximation."""

    def __init__(self, source: Source, chosen: set[str], chosen_gids: set[int]) -> None:
        self._source, self._chosen, self._chosen_gids = source, chosen, chosen_gids
        self.traces_shapes = COLLISION_SHAPES in chosen and _collision_corners(source) <= _MOST_COLLISION_CORNERS
        self.obstacles = Obstacles(source.frame)
        self.told: dict[str, dict[Sheet, set[Square]]] = {}
        self._overlapping: dict[Sheet, bool] = {}
        self.shifted: dict[Sheet, None] = {}

    def add_tiles(self, sheet: Sheet, gid: int, xs: Numbers, ys: Numbers, reasons: Reasons) -> None:
        frame, tile = self._source.frame, self._source.tilesets.tile(gid)
        if not self._blocks(gid, reasons):
            self._tell_excuse(sheet, reasons, frame.squares(sheet, xs, ys))
            return
        placed, shift = frame.first_cell(sheet, tile), complex(*frame.shift(sheet))
        cell = Shape([corner + shift for corner in _CELL.corners()])
        if marks.names_door(marks.class_of(tile.data)):
            self.obstacles.add_door(cell, xs, ys)
        elif self._uses_shapes(reasons):
            for shape in _laid_shapes(self._source, sheet, tile):
                if nearly_fills_square(shape) and not is_whole_squares(shape):
                    self.obstacles.fill(squares_under(shape.corners), xs, ys)
                    what = "Tiles with a collision shape that nearly fills a square, and so makes it solid"
                    self._tell(sheet, what, frame.squares(sheet, xs, ys))
                else:
                    self.obstacles.add(shape, xs, ys)
        else:
            self.obstacles.add(cell, xs, ys)
            if abs(frame.place(sheet) - shift) > 0.1:
                self.shifted[sheet] = None
            if _is_large(placed):
                what = "Large tiles that block only the square that they stand on"
                if not self._has_overlapping_tiles(sheet):
                    what = "Large tiles that block every square under their picture"
                    self.obstacles.fill(squares_under(placed.corners()), xs, ys)
                self._tell(sheet, what, frame.squares(sheet, xs, ys))

    def add_object(self, thing: Thing, reasons: Reasons) -> None:
        at = self._source.frame.square_at(thing.middle)
        if not self._blocks(thing.gid, reasons):
            self._tell_excuse(thing.sheet, reasons, [at] if at else [])
        elif marks.names_door(thing.description) and could_be_door(thing.shape):
            self.obstacles.add_door(thing.shape)
        elif thing.art and self._uses_shapes(reasons):
            tile, placed = thing.art
            for shape in tile.collision_shapes:
                self.obstacles.add(shape.mapped(placed.at))
        else:
            self.obstacles.add(thing.shape)

    def _blocks(self, gid: int, reasons: Reasons) -> bool:
        return gid & TILE_BITS in self._chosen_gids or not self._chosen.isdisjoint(reasons.choices)

    def _uses_shapes(self, reasons: Reasons) -> bool:
        return COLLISION_SHAPES in reasons.choices and self.traces_shapes

    def _tell_excuse(self, sheet: Sheet, reasons: Reasons, squares: Iterable[Square]) -> None:
        if reasons.excuse and sheet.label in self._chosen:
            self._tell(sheet, f"{reasons.excuse} and left open", squares)

    def _tell(self, sheet: Sheet, what: str, squares: Iterable[Square]) -> None:
        self.told.setdefault(what, {}).setdefault(sheet, set()).update(squares)

    def _has_overlapping_tiles(self, sheet: Sheet) -> bool:
        """Large tiles that overlap are seen from the side. Those that do not are laid edge to edge, like paving."""
        if sheet not in self._overlapping:
            taken = Obstacles(self._source.frame)
            taken.fill_cells(sheet)
            self._overlapping[sheet] = any(
                taken.solid[max(0, y + top) : max(0, y + bottom), max(0, x + left) : max(0, x + right)].sum() > 1
                for (left, top, right, bottom), xs, ys in _large_tiles(self._source, sheet)
                for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
            )
        return self._overlapping[sheet]


def _collision_corners(source: Source) -> int:
    """How many corners of the tiles' collision shapes would have to be traced."""
    tiles = (thing.art[0] for thing in source.every_thing() if thing.art)
    count = sum(len(shape.corners) for tile in tiles for shape in tile.collision_shapes)
    for sheet in source.sheets:
        for gid, xs, _ in sheet.by_tile():
            shapes = _laid_shapes(source, sheet, source.tilesets.tile(gid))
            traced = (shape for shape in shapes if not is_whole_squares(shape) and not nearly_fills_square(shape))
            count += len(xs) * sum(len(shape.corners) for shape in traced)
    return count


def _laid_shapes(source: Source, sheet: Sheet, tile: Tile) -> list[Shape]:
    """The tile's collision shapes, in squares, if it were in the layer's cell at 0, 0."""
    return [shape.mapped(source.frame.first_cell(sheet, tile).at) for shape in tile.collision_shapes]


def _is_large(placed: Placement) -> bool:
    return max(abs(placed.across), abs(placed.down)) > 1.5


def _large_tiles(source: Source, sheet: Sheet) -> Iterator[tuple[Box, Numbers, Numbers]]:
    """For each, the squares under it if it were in the cell at 0, 0, and the cells that it is in."""
    for gid, xs, ys in sheet.by_tile():
        if _is_large(placed := source.frame.first_cell(sheet, source.tilesets.tile(gid))):
            yield squares_under(placed.corners()), xs, ys


def _empty_squares(source: Source) -> Mask:
    """Those with no tile on them or drawn over them."""
    drawn = Obstacles(source.frame)
    for sheet in source.sheets:
        drawn.fill_cells(sheet)
        for box, xs, ys in _large_tiles(source, sheet):
            drawn.fill(box, xs, ys)
    for thing in (thing for thing in source.every_thing() if thing.art):
        drawn.fill(squares_under(thing.shape.corners))
    return ~drawn.solid
