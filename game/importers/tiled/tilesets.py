"""Reads a Tiled map's tilesets: each tile's picture, size, properties and collision shapes."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from game.importers.tiled.hints import class_of, is_marked_solid, is_marker_name
from game.importers.tiled.linked_files import Document, LinkedFiles
from game.importers.tiled.placement import Placement, Shape, divide_xy, multiply_xy, shape_of
from game.importers.tiled.schemas import TILE, TILESET
from game.importers.validation import as_point, validate

MOST_TILESETS = 500
TILE_BITS = 0x0FFFFFFF  # the other bits of a global tile ID say how the tile is flipped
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
Box = tuple[int, int, int, int]  # left, top, right and bottom


class Tileset:
    def __init__(self, document: Document, links: LinkedFiles) -> None:
        self.data, self._document, self._links = document.data, document, links
        self.tiles: dict[int, dict[str, Any]] = {tile["id"]: tile for tile in self.data.get("tiles", ())}
        self.is_one_picture = bool(self.data.get("image") or self.data.get("imagedata"))
        self._regions: dict[int, tuple[Image.Image, Box] | None] = {}

    @cached_property
    def terrains(self) -> dict[int, list[dict[str, Any]]]:
        """Return the terrains at each tile's corners and edges, by tile ID, from Wang sets or pre-1.5 terrains."""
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

    def image_region(self, number: int) -> tuple[Image.Image, Box] | None:
        """Return the picture that a tile is cut from and its box there, or None if it has no picture."""
        if number not in self._regions:
            tile = self.tiles.get(number, {})
            image = self._links.load_picture(self.data if self.is_one_picture else tile, self._document)
            box = image and (self._box_in_atlas(image, number) if self.is_one_picture else _box_in_image(image, tile))
            self._regions[number] = (image, box) if image and box else None
        return self._regions[number]

    def size(self, number: int) -> tuple[int, int]:
        """Return a tile's size in pixels. The stated size is preferred, so that a missing picture changes nothing."""
        if not self.is_one_picture:
            tile = self.tiles.get(number, {})
            width, height = (tile.get(key) or tile.get(f"image{key}", 0) for key in ("width", "height"))
            if min(width, height) > 0:
                return width, height
            if region := self.image_region(number):
                left, top, right, bottom = region[1]
                return right - left, bottom - top
        return self.data.get("tilewidth", 0), self.data.get("tileheight", 0)

    def _box_in_atlas(self, atlas: Image.Image, number: int) -> Box | None:
        """Return a tile's box in the tileset's single picture, or None if it does not fit there."""
        width, height = self.size(number)
        margin, spacing = (max(0, self.data.get(key, 0)) for key in ("margin", "spacing"))
        if min(width, height) < 1 or number < 0:
            return None
        # Old tilesets do not say how many columns they have.
        columns = self.data.get("columns") or (atlas.width - margin + spacing) // (width + spacing)
        row, column = divmod(number, max(1, columns))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return (x, y, x + width, y + height) if x + width <= atlas.width and y + height <= atlas.height else None


@dataclass(eq=False)
class Tile:
    """A tile as a layer or an object uses it."""

    tileset: Tileset
    number: int  # its ID within the tileset
    flips: int
    grid: complex  # the size of the map's cells, in pixels

    @property
    def data(self) -> dict[str, Any]:
        """Return what the tileset says about this tile, such as its properties and animation."""
        return self.tileset.tiles.get(self.number, {})

    @property
    def size(self) -> complex:
        """Return the tile's size in pixels, or a map cell's size if the tileset does not give one."""
        width, height = self.tileset.size(self.number)
        return complex(width, height) if min(width, height) > 0 else self.grid

    @cached_property
    def is_solid(self) -> bool | None:
        """Say whether the tile's properties, or else its terrains' or tileset's, mark it solid; None if none say."""
        by_terrain = {is_marked_solid(terrain) for terrain in self.tileset.terrains.get(self.number, ())} - {None}
        inherited = any(by_terrain) if by_terrain else is_marked_solid(self.tileset.data)
        return is_marked_solid(self.data, otherwise=inherited)

    @cached_property
    def terrain_names(self) -> list[str]:
        return [terrain["name"] for terrain in self.tileset.terrains.get(self.number, ()) if terrain.get("name")]

    @property
    def is_animated(self) -> bool:
        return len(self.data.get("animation", ())) > 1

    @property
    def image_region(self) -> tuple[Image.Image, Box] | None:
        """Return the picture that the tile is cut from and its box there. An animated tile gives its first frame."""
        frames = self.data.get("animation")
        return self.tileset.image_region(frames[0]["tileid"] if frames else self.number)

    @cached_property
    def collision_shapes(self) -> list[Shape]:
        """Return the tile's collision shapes, measured in fractions of its picture's width and height."""
        group = self.data.get("objectgroup", {})
        offset = complex(group.get("offsetx", 0), group.get("offsety", 0))
        shapes = (
            shape_of(one).transformed(lambda at: divide_xy(at + offset, self.size))
            for one in group.get("objects", ())
            if is_marked_solid(one, otherwise=not is_marker_name(f"{one.get('name', '')} {class_of(one)}"))
        )
        return [shape for shape in shapes if len(shape.corners) > 1]

    def place_in_cell(self) -> Placement:
        """Return where the tile is drawn, in pixels from its cell's top left. A large one stands at the bottom left."""
        size = self.grid if self.tileset.data.get("tilerendersize") == "grid" else self.size
        return self._place_in_box((self.grid.imag - size.imag) * 1j, size)

    def place_as_object(self, width: float, height: float) -> Placement:
        """Return where the tile is drawn as an object of this size, in pixels from the object's x and y, unrotated."""
        size, alignment = self.size, self.tileset.data.get("objectalignment", "")
        size = complex(width or size.real, height or size.imag)
        return self._place_in_box(-multiply_xy(size, _ANCHORS.get(alignment, _ANCHORS["bottomleft"])), size)

    def _place_in_box(self, corner: complex, box: complex) -> Placement:
        """Return where the tile is drawn to fill a `box` size at `corner`, with its offset, fill mode and flips."""
        size = self.size
        scale = divide_xy(box, size)
        if self.tileset.data.get("fillmode") == "preserve-aspect-fit":
            scale = min(scale.real, scale.imag) * (1 + 1j)
        offset = as_point({"x": 0, "y": 0} | self.tileset.data.get("tileoffset", {}))
        middle = corner + box / 2 + multiply_xy(offset, scale)
        drawn = multiply_xy(size, scale)
        across, down = complex(drawn.real, 0), complex(0, drawn.imag)
        if self.flips & _FLIPPED_DIAGONALLY:  # this comes first, and keeps the bottom left corner where it was
            across, down = complex(0, drawn.real), complex(drawn.imag, 0)
            middle += (box.imag - box.real) / 2 * (1 + 1j)
        mirror = complex(-1 if self.flips & _FLIPPED_ACROSS else 1, -1 if self.flips & _FLIPPED_DOWN else 1)
        across, down = multiply_xy(across, mirror), multiply_xy(down, mirror)
        return Placement(middle - (across + down) / 2, across, down)


class Tilesets:
    """Finds tiles by their global ID among the tilesets of a map or a template."""

    def __init__(self, entries: list[dict[str, Any]], folder: Path, links: LinkedFiles, grid: complex) -> None:
        if len(entries) > MOST_TILESETS:
            raise ValueError(f"there are more than the limit of {MOST_TILESETS} tilesets")
        self._grid, self._unknown = grid, Tileset(Document({}, folder), links)
        entries = sorted(entries, key=lambda entry: entry["firstgid"])
        self._firsts = [entry["firstgid"] for entry in entries]
        self._sets = []
        self._tiles: dict[int, Tile] = {}
        for entry in entries:
            if name := entry.get("source"):
                document = links.load(
                    name, folder, "tileset", lambda data: _with_validated_tiles(validate(data, TILESET))
                )
            else:
                document = Document(_with_validated_tiles(entry), folder)
            self._sets.append(Tileset(document, links) if document else self._unknown)

    def tile(self, gid: int) -> Tile:
        """Return the tile that has this global ID, with the flips that the ID's top bits give it."""
        if gid not in self._tiles:
            place = bisect_right(self._firsts, gid & TILE_BITS)
            tileset, first = (self._sets[place - 1], self._firsts[place - 1]) if place else (self._unknown, 0)
            self._tiles[gid] = Tile(tileset, (gid & TILE_BITS) - first, gid & ~TILE_BITS, self._grid)
        return self._tiles[gid]


def _with_validated_tiles(data: dict[str, Any]) -> dict[str, Any]:
    """Return a tileset's data with its tiles as a validated list. Before Tiled 1.2 they were tables by number."""
    if isinstance(tiles := data.get("tiles", {}), dict):
        by_number = {key.strip(): tile for key, tile in tiles.items() if isinstance(tile, dict)}
        for key, properties in data.get("tileproperties", {}).items():
            by_number[key] = by_number.get(key, {}) | {"properties": properties}
        tiles = [tile | {"id": key} for key, tile in by_number.items()]
    return {**data, **validate({"tiles": tiles}, {"tiles": [TILE]})}


def _box_in_image(image: Image.Image, tile: dict[str, Any]) -> Box | None:
    """Return the box that a tile uses of a picture of its own, which may be only a part. None if it is empty."""
    left, top = max(0, tile.get("x", 0)), max(0, tile.get("y", 0))
    right = min(image.width, left + (tile.get("width") or image.width))
    bottom = min(image.height, top + (tile.get("height") or image.height))
    return (left, top, right, bottom) if left < right and top < bottom else None
