"""Turns the tiles and objects that are chosen to block the way into solid squares, walls and doors."""

from collections.abc import Collection, Iterable, Iterator

from game.board.base import Square
from game.board.board import Mask
from game.importers.draft import ImportDraft
from game.importers.tiled import hints
from game.importers.tiled.choices import COLLISION_SHAPES, EMPTY, BlockChoices, BlockReasons
from game.importers.tiled.layers import Layer, Numbers
from game.importers.tiled.notes import note_layers, note_squares
from game.importers.tiled.objects import TiledObject
from game.importers.tiled.obstacles import (
    Obstacles,
    could_be_door,
    is_whole_squares,
    nearly_fills_square,
    squares_under,
)
from game.importers.tiled.placement import Placement, Shape
from game.importers.tiled.tiled_map import TiledMap
from game.importers.tiled.tilesets import TILE_BITS, Box, Tile
from game.schema.reading import quoted

_MOST_COLLISION_CORNERS = 40_000
_NO_WALLS = (
    "Nothing blocks the way yet. Choose a layer or a terrain that does; or in Tiled give the tiles of wall a custom "
    'property "solid" that is true, and import again; or paint the walls in the editor.'
)
_CELL = Placement(0, 1, 1j)


def add_obstacles(draft: ImportDraft, tiled: TiledMap, wanted: Collection[str] | None) -> None:
    """Give the draft its solid squares, walls and doors. `wanted` names the layers that block, or is None to guess."""
    empty = _empty_squares(tiled)
    choices = BlockChoices(tiled, wanted, has_empty_squares=bool(empty.any()))
    chosen, draft.layers = choices.chosen, choices.layers
    verdict = ", ".join(quoted(name) for name, blocks in draft.layers if blocks) or "none"
    draft.notes.append(f"Layers that block{', by a guess' if wanted is None else ''}: {verdict}.")

    collector = _ObstacleCollector(tiled, chosen, choices.gids)
    if COLLISION_SHAPES in chosen and not collector.traces_shapes:
        draft.notes.append("There are too many collision shapes to trace, so each tile that has one blocks as a whole.")
    if EMPTY in chosen:
        collector.obstacles.solid |= empty
    for layer in tiled.layers:
        for gid, xs, ys in layer.cells_by_tile():
            collector.add_tiles(layer, gid, xs, ys, choices.of_tiles[layer, gid])
    for obj, reasons in choices.of_objects.items():
        collector.add_object(obj, reasons)
    for what, places in collector.approximations.items():
        note_squares(draft, places, what)
    note_layers(draft, collector.shifted, "Layers offset by part of a square, whose tiles block the nearest squares")
    collector.obstacles.write_to_draft(draft)
    if not draft.walls and not any("#" in row for row in draft.rows):
        draft.notes.append(_NO_WALLS)


class _ObstacleCollector:
    """Collects what blocks, and the places where that is only an approximation."""

    def __init__(self, tiled: TiledMap, chosen: set[str], chosen_gids: set[int]) -> None:
        self._tiled, self._chosen, self._chosen_gids = tiled, chosen, chosen_gids
        self.traces_shapes = COLLISION_SHAPES in chosen and _count_collision_corners(tiled) <= _MOST_COLLISION_CORNERS
        self.obstacles = Obstacles(tiled.grid)
        self.approximations: dict[str, dict[Layer, set[Square]]] = {}
        self._overlapping: dict[Layer, bool] = {}
        self.shifted: dict[Layer, None] = {}

    def add_tiles(self, layer: Layer, gid: int, xs: Numbers, ys: Numbers, reasons: BlockReasons) -> None:
        """Add the obstacles that the tile `gid` makes in each of the layer's cells (xs, ys), if it blocks."""
        grid, tile = self._tiled.grid, self._tiled.tilesets.tile(gid)
        if not self._is_chosen_to_block(gid, reasons):
            self._note_left_open(layer, reasons, grid.squares_of_cells(layer, xs, ys))
            return
        placed, shift = grid.place_in_first_cell(layer, tile), complex(*grid.cell_offset(layer))
        cell = Shape([corner + shift for corner in _CELL.corners()])
        if hints.is_door_name(hints.class_of(tile.data)):
            self.obstacles.add_door(cell, xs, ys)
        elif self._uses_collision_shapes(reasons):
            for shape in _collision_shapes_in_first_cell(self._tiled, layer, tile):
                if nearly_fills_square(shape) and not is_whole_squares(shape):
                    self.obstacles.fill(squares_under(shape.corners), xs, ys)
                    what = "Tiles with a collision shape that nearly fills a square, and so makes it solid"
                    self._note_approximation(layer, what, grid.squares_of_cells(layer, xs, ys))
                else:
                    self.obstacles.add(shape, xs, ys)
        else:
            self.obstacles.add(cell, xs, ys)
            if abs(grid.pixel_to_squares(layer) - shift) > 0.1:
                self.shifted[layer] = None
            if _is_large_tile(placed):
                what = "Large tiles that block only the square that they stand on"
                if not self._has_overlapping_tiles(layer):
                    what = "Large tiles that block every square under their picture"
                    self.obstacles.fill(squares_under(placed.corners()), xs, ys)
                self._note_approximation(layer, what, grid.squares_of_cells(layer, xs, ys))

    def add_object(self, obj: TiledObject, reasons: BlockReasons) -> None:
        """Add the obstacle or door that one object makes, if it is chosen to block."""
        at = self._tiled.grid.square_at(obj.middle)
        if not self._is_chosen_to_block(obj.gid, reasons):
            self._note_left_open(obj.layer, reasons, [at] if at else [])
        elif hints.is_door_name(obj.name_and_class) and could_be_door(obj.shape):
            self.obstacles.add_door(obj.shape)
        elif obj.art and self._uses_collision_shapes(reasons):
            tile, placed = obj.art
            for shape in tile.collision_shapes:
                self.obstacles.add(shape.transformed(placed.at))
        else:
            self.obstacles.add(obj.shape)

    def _is_chosen_to_block(self, gid: int, reasons: BlockReasons) -> bool:
        """Say whether the tile's ID, or any of the choices in `reasons`, is among those chosen to block."""
        return gid & TILE_BITS in self._chosen_gids or not self._chosen.isdisjoint(reasons.choices)

    def _uses_collision_shapes(self, reasons: BlockReasons) -> bool:
        return COLLISION_SHAPES in reasons.choices and self.traces_shapes

    def _note_left_open(self, layer: Layer, reasons: BlockReasons, squares: Iterable[Square]) -> None:
        """Record the squares for an import note, if `reasons` says why they stay open on a layer that blocks."""
        if reasons.excuse and layer.label in self._chosen:
            self._note_approximation(layer, f"{reasons.excuse} and left open", squares)

    def _note_approximation(self, layer: Layer, what: str, squares: Iterable[Square]) -> None:
        """Record the layer's squares for the import note whose text is `what`."""
        self.approximations.setdefault(what, {}).setdefault(layer, set()).update(squares)

    def _has_overlapping_tiles(self, layer: Layer) -> bool:
        """Say whether any large tile of the layer is drawn over another's cell, as walls seen from the side are."""
        if layer not in self._overlapping:
            taken = Obstacles(self._tiled.grid)
            taken.fill_cells(layer)
            self._overlapping[layer] = any(
                taken.solid[max(0, y + top) : max(0, y + bottom), max(0, x + left) : max(0, x + right)].sum() > 1
                for (left, top, right, bottom), xs, ys in _large_tiles(self._tiled, layer)
                for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
            )
        return self._overlapping[layer]


def _count_collision_corners(tiled: TiledMap) -> int:
    """Count the corners of the tiles' collision shapes that would have to be fitted to the grid."""
    tiles = (obj.art[0] for obj in tiled.all_objects() if obj.art)
    count = sum(len(shape.corners) for tile in tiles for shape in tile.collision_shapes)
    for layer in tiled.layers:
        for gid, xs, _ in layer.cells_by_tile():
            shapes = _collision_shapes_in_first_cell(tiled, layer, tiled.tilesets.tile(gid))
            traced = (shape for shape in shapes if not is_whole_squares(shape) and not nearly_fills_square(shape))
            count += len(xs) * sum(len(shape.corners) for shape in traced)
    return count


def _collision_shapes_in_first_cell(tiled: TiledMap, layer: Layer, tile: Tile) -> list[Shape]:
    """Return the tile's collision shapes, in squares, as they would lie if it were in the layer's cell at 0, 0."""
    return [shape.transformed(tiled.grid.place_in_first_cell(layer, tile).at) for shape in tile.collision_shapes]


def _is_large_tile(placed: Placement) -> bool:
    """Say whether a placed tile is more than one and a half squares wide or tall."""
    return max(abs(placed.across), abs(placed.down)) > 1.5


def _large_tiles(tiled: TiledMap, layer: Layer) -> Iterator[tuple[Box, Numbers, Numbers]]:
    """Yield for each large tile the squares that it would cover from cell 0, 0, and the xs and ys of its cells."""
    for gid, xs, ys in layer.cells_by_tile():
        if _is_large_tile(placed := tiled.grid.place_in_first_cell(layer, tiled.tilesets.tile(gid))):
            yield squares_under(placed.corners()), xs, ys


def _empty_squares(tiled: TiledMap) -> Mask:
    """Return a mask of the squares that no tile is placed on or drawn over."""
    drawn = Obstacles(tiled.grid)
    for layer in tiled.layers:
        drawn.fill_cells(layer)
        for box, xs, ys in _large_tiles(tiled, layer):
            drawn.fill(box, xs, ys)
    for obj in (obj for obj in tiled.all_objects() if obj.art):
        drawn.fill(squares_under(obj.shape.corners))
    return ~drawn.solid
