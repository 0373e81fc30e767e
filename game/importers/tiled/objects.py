"""A Tiled map's objects, completed from their templates and placed on our grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.importers.tiled.frame import Frame
from game.importers.tiled.layers import Sheet
from game.importers.tiled.links import Links
from game.importers.tiled.marks import class_of, solidity
from game.importers.tiled.placement import Placement, Shape, bounds, positioning, shape_of
from game.importers.tiled.shapes import TEMPLATE
from game.importers.tiled.tilesets import TILE_BITS, Tile, Tilesets
from game.importers.values import shaped

MOST_TEMPLATES = 2000
_MOST_COPIED = 20_000_000  # characters; without a limit, a small map could repeat a large template without end
_SHAPE_KEYS = {"polygon", "polyline", "ellipse", "capsule", "point", "text"}


@dataclass(eq=False)
class Thing:
    """One object. Its measures are in squares."""

    sheet: Sheet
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
    def description(self) -> str:
        return f"{self.name} {self.kind}".strip()

    @property
    def middle(self) -> complex:
        return sum(bounds(self.shape.corners)) / 2


class _Template(NamedTuple):
    data: dict[str, Any]  # its object
    tilesets: Tilesets  # by which that object's tile is numbered
    is_solid: bool | None = None
    size: int = 0  # in characters


def read_objects(sheets: list[Sheet], frame: Frame, tilesets: Tilesets, links: Links) -> Iterator[Thing]:
    blank, copied = _Template({}, tilesets), 0
    templates = {"": blank}
    listed = [(sheet, own) for sheet in sheets for own in sheet.data.get("objects", ())]
    for sheet, own in listed:
        if (name := own.get("template", "")) not in templates:
            if len(templates) > MOST_TEMPLATES:
                raise ValueError(f"there are more than the limit of {MOST_TEMPLATES:,} templates")
            templates[name] = _read_template(name, links, frame) or blank
        template = templates[name]
        if (copied := copied + template.size) > _MOST_COPIED:
            raise ValueError(f"the objects take more than the limit of {_MOST_COPIED:,} characters from templates")
        replaced = _SHAPE_KEYS if _SHAPE_KEYS & own.keys() else ()
        data = {key: value for key, value in template.data.items() if key not in replaced} | {"x": 0, "y": 0} | own
        gid = data.get("gid", 0)
        tile = (tilesets if "gid" in own else template.tilesets).tile(gid) if gid & TILE_BITS else None
        shape, art = _placed(data, tile, sheet, frame)
        kind = class_of(own) or class_of(template.data) or (class_of(tile.data) if tile else "")
        is_solid = solidity(own, otherwise=template.is_solid)
        yield Thing(sheet, data, shape, kind, is_solid, art, own.get("gid", 0), bool(name) and template is blank)


def _read_template(name: str, links: Links, frame: Frame) -> _Template | None:
    if not (document := links.document(name, links.folder, "template", lambda data: shaped(data, TEMPLATE))):
        return None
    # Tiled gives a template only a tileset that has a file of its own.
    entries = [entry] if (entry := document.data.get("tileset", {})).get("source") else []
    data = document.data["object"]
    return _Template(data, Tilesets(entries, document.folder, links, frame.cell), solidity(data), len(repr(data)))


def _placed(
    data: dict[str, Any], tile: Tile | None, sheet: Sheet, frame: Frame
) -> tuple[Shape, tuple[Tile, Placement] | None]:
    if not tile:
        return shape_of(data).mapped(lambda pixel: frame.place(sheet, pixel)), None
    position = positioning(data)
    placed = tile.as_object(data.get("width", 0), data.get("height", 0))
    placed = placed.mapped(lambda pixel: frame.place(sheet, position(pixel)))
    return Shape(placed.corners()), (tile, placed)
