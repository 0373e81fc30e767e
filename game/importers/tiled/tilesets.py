"""Each tile's picture, size, properties and collision shapes."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from game.importers.tiled.links import Document, Links
from game.importers.tiled.marks import class_of, names_marker, solidity
from game.importers.tiled.placement import Placement, Shape, divided, scaled, shape_of
from game.importers.tiled.shapes import TILE, TILESET
from game.importers.values import point, shaped

MOST_TILESETS = 500
TILE_BITS = 0x0FFFFFFF  # the rest say how it is flipped
_FLIPPED_ACROSS, _FLIPPED_DOWN, _FLIPPED_DIAGONALLY = 0x80000000, 0x40000000, 0x20000000
_ANCHORS = {
    "topleft": 0j,
    "top": 0.5 + 0j,
    "topright": 1 + 0j,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}
Box = tuple[int, int, int, int]


class Tileset:
    def __init__(self, document: Document, links: Links) -> None:
        self.data, self._document, self._links = document.data, document, links
        self.tiles: dict[int, dict[str, Any]] = {tile["id"]: tile for tile in self.data.get("tiles", ())}
        self.is_one_picture = bool(self.data.get("image") or self.data.get("imagedata"))
        self._pieces: dict[int, tuple[Image.Image, Box] | None] = {}

    @cached_property
    def terrains(self) -> dict[int, list[dict[str, Any]]]:
        """By tile, the terrains at its corners and edges. Before Tiled 1.5 each tile listed its own."""
        found = defaultdict(list)
        groups = [(self.data.get("terrains", ()), 0, [(n, tile.get("terrain")) for n, tile in self.tiles.items()])]
        for one in self.data.get("wangsets", ()):
            marked = [(tile["tileid"], tile.get("wangid")) for tile in one.get("wangtiles", ())]
            groups.append((one.get("colors", ()), 1, marked))
        for terrains, first, marked in groups:
            by_number = {str(number): terrain for number, terrain in enumerate(terrains, first)}
            for number, marks in marked:
                for mark in dict.fromkeys(str(mark).strip() for mark in marks) if isinstance(marks, list) else ():
                    if mark in by_number:
                        found[number].append(by_number[mark])
        return dict(found)

    def piece(self, number: int) -> tuple[Image.Image, Box] | None:
        """The picture that a tile is cut from, and where."""
        if number not in self._pieces:
            tile = self.tiles.get(number, {})
            image = self._links.picture(self.data if self.is_one_picture else tile, self._document)
            box = image and (self._box(image, number) if self.is_one_picture else _part(image, tile))
            self._pieces[number] = (image, box) if image and box else None
        return self._pieces[number]

    def size(self, number: int) -> tuple[int, int]:
        """As the tileset states it where it can, so that a tile blocks the same squares without its picture."""
        if not self.is_one_picture:
            tile = self.tiles.get(number, {})
            width, height = (tile.get(key) or tile.get(f"image{key}", 0) for key in ("width", "height"))
            if min(width, height) > 0:
                return width, height
            if piece := self.piece(number):
                left, top, right, bottom = piece[1]
                return right - left, bottom - top
        return self.data.get("tilewidth", 0), self.data.get("tileheight", 0)

    def _box(self, sheet: Image.Image, number: int) -> Box | None:
        width, height = self.size(number)
        margin, spacing = (max(0, self.data.get(key, 0)) for key in ("margin", "spacing"))
        if min(width, height) < 1 or number < 0:
            return None
        # Old tilesets do not say how many columns they have.
        columns = self.data.get("columns") or (sheet.width - margin + spacing) // (width + spacing)
        row, column = divmod(number, max(1, columns))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return (x, y, x + width, y + height) if x + width <= sheet.width and y + height <= sheet.height else None


@dataclass(eq=False)
class Tile:
    """A tile as a layer or an object uses it."""

    tileset: Tileset
    number: int  # its ID within the tileset
    flips: int
    grid: complex  # the size of the map's cells, in pixels

    @property
    def data(self) -> dict[str, Any]:
        return self.tileset.tiles.get(self.number, {})

    @property
    def size(self) -> complex:
        """In pixels. A tile of which nothing is known is taken to fill a cell."""
        width, height = self.tileset.size(self.number)
        return complex(width, height) if min(width, height) > 0 else self.grid

    @cached_property
    def is_solid(self) -> bool | None:
        """As its own properties say, or else its terrains', or else its tileset's."""
        by_terrain = {solidity(terrain) for terrain in self.tileset.terrains.get(self.number, ())} - {None}
        return solidity(self.data, otherwise=any(by_terrain) if by_terrain else solidity(self.tileset.data))

    @cached_property
    def terrains(self) -> list[str]:
        return [terrain["name"] for terrain in self.tileset.terrains.get(self.number, ()) if terrain.get("name")]

    @property
    def is_animated(self) -> bool:
        return len(self.data.get("animation", ())) > 1

    @property
    def piece(self) -> tuple[Image.Image, Box] | None:
        """The picture that it is cut from, and where. An animated tile shows its first frame."""
        frames = self.data.get("animation")
        return self.tileset.piece(frames[0]["tileid"] if frames else self.number)

    @cached_property
    def collision_shapes(self) -> list[Shape]:
        """In shares of the way across and down its picture."""
        group = self.data.get("objectgroup", {})
        offset = complex(group.get("offsetx", 0), group.get("offsety", 0))
        shapes = (
            shape_of(one).mapped(lambda at: divided(at + offset, self.size))
            for one in group.get("objects", ())
            if solidity(one, otherwise=not names_marker(f"{one.get('name', '')} {class_of(one)}"))
        )
        return [shape for shape in shapes if len(shape.corners) > 1]

    def in_cell(self) -> Placement:
        """In pixels from the cell's top left corner. A larger tile stands on the cell's bottom left corner."""
        size = self.grid if self.tileset.data.get("tilerendersize") == "grid" else self.size
        return self._in_box((self.grid.imag - size.imag) * 1j, size)

    def as_object(self, width: float, height: float) -> Placement:
        """In pixels from the object's x and y, before the object is turned."""
        size, alignment = self.size, self.tileset.data.get("objectalignment", "")
        size = complex(width or size.real, height or size.imag)
        return self._in_box(-scaled(size, _ANCHORS.get(alignment, _ANCHORS["bottomleft"])), size)

    def _in_box(self, corner: complex, box: complex) -> Placement:
        size = self.size
        scale = divided(box, size)
        if self.tileset.data.get("fillmode") == "preserve-aspect-fit":
            scale = min(scale.real, scale.imag) * (1 + 1j)
        middle = corner + box / 2 + scaled(point({"x": 0, "y": 0} | self.tileset.data.get("tileoffset", {})), scale)
        drawn = scaled(size, scale)
        across, down = complex(drawn.real, 0), complex(0, drawn.imag)
        if self.flips & _FLIPPED_DIAGONALLY:  # this comes first, and keeps the bottom left corner where it was
            across, down = complex(0, drawn.real), complex(drawn.imag, 0)
            middle += (box.imag - box.real) / 2 * (1 + 1j)
        mirror = complex(-1 if self.flips & _FLIPPED_ACROSS else 1, -1 if self.flips & _FLIPPED_DOWN else 1)
        across, down = scaled(across, mirror), scaled(down, mirror)
        return Placement(middle - (across + down) / 2, across, down)


class Tilesets:
    """Those of a map, or the one of a template."""

    def __init__(self, entries: list[dict[str, Any]], folder: Path, links: Links, grid: complex) -> None:
        if len(entries) > MOST_TILESETS:
            raise ValueError(f"there are more than the limit of {MOST_TILESETS} tilesets")
        self._grid, self._unknown = grid, Tileset(Document({}, folder), links)
        entries = sorted(entries, key=lambda entry: entry["firstgid"])
        self._firsts = [entry["firstgid"] for entry in entries]
        self._sets = []
        self._tiles: dict[int, Tile] = {}
        for entry in entries:
            if name := entry.get("source"):
                document = links.document(name, folder, "tileset", lambda data: _with_tiles(shaped(data, TILESET)))
            else:
                document = Document(_with_tiles(entry), folder)
            self._sets.append(Tileset(document, links) if document else self._unknown)

    def tile(self, gid: int) -> Tile:
        if gid not in self._tiles:
            place = bisect_right(self._firsts, gid & TILE_BITS)
            tileset, first = (self._sets[place - 1], self._firsts[place - 1]) if place else (self._unknown, 0)
            self._tiles[gid] = Tile(tileset, (gid & TILE_BITS) - first, gid & ~TILE_BITS, self._grid)
        return self._tiles[gid]


def _with_tiles(data: dict[str, Any]) -> dict[str, Any]:
    """Before Tiled 1.2 the tiles were a table by number, and their properties were another."""
    if isinstance(tiles := data.get("tiles", {}), dict):
        by_number = {key.strip(): tile for key, tile in tiles.items() if isinstance(tile, dict)}
        for key, properties in data.get("tileproperties", {}).items():
            by_number[key] = by_number.get(key, {}) | {"properties": properties}
        tiles = [tile | {"id": key} for key, tile in by_number.items()]
    return {**data, **shaped({"tiles": tiles}, {"tiles": [TILE]})}


def _part(image: Image.Image, tile: dict[str, Any]) -> Box | None:
    """A tile in a collection of pictures may use only a part of its picture."""
    left, top = max(0, tile.get("x", 0)), max(0, tile.get("y", 0))
    right = min(image.width, left + (tile.get("width") or image.width))
    bottom = min(image.height, top + (tile.get("height") or image.height))
    return (left, top, right, bottom) if left < right and top < bottom else None
