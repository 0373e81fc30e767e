"""Reads a Tiled map's objects, completes them from their templates and places them on our grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.importers.segments import bounds
from game.importers.tiled.hints import class_of, is_marked_solid
from game.importers.tiled.layers import Layer
from game.importers.tiled.linked_files import LinkedFiles
from game.importers.tiled.map_grid import MapGrid
from game.importers.tiled.placement import Placement, Shape, object_to_layer_transform, shape_of
from game.importers.tiled.schemas import TEMPLATE
from game.importers.tiled.tilesets import TILE_BITS, Tile, Tilesets
from game.importers.validation import validate

MOST_TEMPLATES = 2000
_MOST_COPIED = 20_000_000  # characters; without a limit, a small map could repeat a large template without end
_SHAPE_KEYS = {"polygon", "polyline", "ellipse", "capsule", "point", "text"}


@dataclass(eq=False)
class TiledObject:
    """One object of a Tiled map, measured in squares."""

    layer: Layer
    data: dict[str, Any]
    shape: Shape
    kind: str  # its class, or else its tile's
    is_solid: bool | None  # as its own properties say, or else its template's
    art: tuple[Tile, Placement] | None
    gid: int  # by the map's own numbering; 0 if it has no tile, or its template gives the tile
    lacks_template: bool

    @property
    def name(self) -> str:
        return str(self.data.get("name", ""))

    @property
    def name_and_class(self) -> str:
        return f"{self.name} {self.kind}".strip()

    @property
    def middle(self) -> complex:
        return sum(bounds(self.shape.corners)) / 2


class _Template(NamedTuple):
    data: dict[str, Any]  # its object
    tilesets: Tilesets  # the tilesets that the object's tile ID refers to
    is_solid: bool | None = None
    size: int = 0  # in characters


def read_objects(layers: list[Layer], grid: MapGrid, tilesets: Tilesets, links: LinkedFiles) -> Iterator[TiledObject]:
    """Yield every object in these layers, completed from its template and placed on our grid."""
    blank, copied = _Template({}, tilesets), 0
    templates = {"": blank}
    listed = [(layer, own) for layer in layers for own in layer.data.get("objects", ())]
    for layer, own in listed:
        if (name := own.get("template", "")) not in templates:
            if len(templates) > MOST_TEMPLATES:
                raise ValueError(f"there are more than the limit of {MOST_TEMPLATES:,} templates")
            templates[name] = _read_template(name, links, grid) or blank
        template = templates[name]
        if (copied := copied + template.size) > _MOST_COPIED:
            raise ValueError(f"the objects take more than the limit of {_MOST_COPIED:,} characters from templates")
        replaced = _SHAPE_KEYS if _SHAPE_KEYS & own.keys() else ()
        data = {key: value for key, value in template.data.items() if key not in replaced} | {"x": 0, "y": 0} | own
        gid = data.get("gid", 0)
        tile = (tilesets if "gid" in own else template.tilesets).tile(gid) if gid & TILE_BITS else None
        shape, art = _place_object(data, tile, layer, grid)
        kind = class_of(own) or class_of(template.data) or (class_of(tile.data) if tile else "")
        is_solid = is_marked_solid(own, otherwise=template.is_solid)
        yield TiledObject(layer, data, shape, kind, is_solid, art, own.get("gid", 0), bool(name) and template is blank)


def _read_template(name: str, links: LinkedFiles, grid: MapGrid) -> _Template | None:
    """Load the object template that has this file name, or return None if it cannot be read."""
    if not (document := links.load(name, links.folder, "template", lambda data: validate(data, TEMPLATE))):
        return None
    # Tiled gives a template only a tileset that has a file of its own.
    entries = [entry] if (entry := document.data.get("tileset", {})).get("source") else []
    data = document.data["object"]
    return _Template(data, Tilesets(entries, document.folder, links, grid.cell), is_marked_solid(data), len(repr(data)))


def _place_object(
    data: dict[str, Any], tile: Tile | None, layer: Layer, grid: MapGrid
) -> tuple[Shape, tuple[Tile, Placement] | None]:
    """Return an object's outline in squares and, if it shows a tile, that tile with its placement."""
    if not tile:
        return shape_of(data).transformed(lambda pixel: grid.pixel_to_squares(layer, pixel)), None
    position = object_to_layer_transform(data)
    placed = tile.place_as_object(data.get("width", 0), data.get("height", 0))
    placed = placed.transformed(lambda pixel: grid.pixel_to_squares(layer, position(pixel)))
    return Shape(placed.corners()), (tile, placed)
