"""Schemas for the parts of a Tiled map, tileset or template that are read."""

import re
from typing import Any

from game.importers.validation import (
    POINT,
    as_bool,
    as_float,
    as_int,
    as_keyword,
    as_text,
    as_uint32,
    lowercase_keys,
    unchanged,
)
from game.schema.reading import quoted

Colour = tuple[int, ...]  # red, green, blue and alpha, from 0 to 255


def _as_properties(value: Any) -> dict[str, Any]:
    """Return custom properties as a table by lower-case name. Tiled writes a list, or before 1.2 a table."""
    if isinstance(value, dict):
        return lowercase_keys(value)
    if not isinstance(value, list) or not all(isinstance(one, dict) for one in value):
        raise ValueError("this should be a list of names and values")
    return {as_keyword(one.get("name")): one.get("value") for one in map(lowercase_keys, value)}


def _as_tile_data(value: Any) -> str | list[Any]:
    """Return a layer's tiles unchanged if they are a list or base64 text, or else raise ValueError."""
    if not isinstance(value, str | list):
        raise ValueError("this should be a list of tiles, or their base64")
    return value


def _as_colour(value: Any) -> Colour | None:
    """Convert "#RRGGBB" or "#AARRGGBB" to (red, green, blue, alpha), and "" to None."""
    if value == "":
        return None
    if not (found := re.fullmatch("#?([0-9a-f]{2})?([0-9a-f]{6})", as_keyword(value))):
        raise ValueError(f"{quoted(value)} should be a colour, as #RRGGBB or #AARRGGBB")
    return tuple(bytes.fromhex(found[2] + (found[1] or "ff")))


_IMAGE = {
    "image": as_text,
    "imagedata": unchanged,
    "imagewidth": as_int,
    "imageheight": as_int,
    "transparentcolor": _as_colour,
}
# An object's or a tile's class is written as "type" by every version of Tiled but 1.9.
_MARKS = {"class": as_text, "type": as_text, "properties": _as_properties}
_OBJECT = {
    **_MARKS,
    **dict.fromkeys(("x", "y", "width", "height", "rotation", "opacity"), as_float),
    **dict.fromkeys(("visible", "point", "ellipse", "capsule"), as_bool),
    "name": as_text,
    "template": as_text,
    "gid": as_uint32,
    "text": {"text": as_text},
    "polygon": [POINT],
    "polyline": [POINT],
}
_LAYER: dict[str, Any] = {
    **_IMAGE,
    **_MARKS,
    **dict.fromkeys(("offsetx", "offsety", "opacity", "parallaxx", "parallaxy"), as_float),
    **dict.fromkeys(("x", "y", "width", "height"), as_int),
    **dict.fromkeys(("type", "compression", "draworder", "mode"), as_keyword),
    **dict.fromkeys(("visible", "repeatx", "repeaty"), as_bool),
    "name": as_text,
    "tintcolor": _as_colour,
    "data": _as_tile_data,
    "chunks": [{"x": as_int, "y": as_int, "width!": as_int, "height!": as_int, "data!": _as_tile_data}],
    "objects": [_OBJECT],
}
_LAYER["layers"] = [_LAYER]
TILE = {
    **_IMAGE,
    **_MARKS,
    **dict.fromkeys(("id!", "x", "y", "width", "height"), as_int),
    "terrain": [unchanged],
    "animation": [{"tileid!": as_int}],
    "objectgroup": {"offsetx": as_float, "offsety": as_float, "objects": [_OBJECT]},
}
_TERRAIN = {"name": as_text, "properties": _as_properties}
TILESET = {
    **_IMAGE,
    **dict.fromkeys(("tilewidth", "tileheight", "margin", "spacing", "columns"), as_int),
    **dict.fromkeys(("objectalignment", "tilerendersize", "fillmode"), as_keyword),
    "properties": _as_properties,
    "tileoffset": {"x": as_float, "y": as_float},
    "tiles": unchanged,  # a list, or in old files a table
    "tileproperties": {"*": unchanged},  # only in old files
    "terrains": [_TERRAIN],
    "wangsets": [{"colors": [_TERRAIN], "wangtiles": [{"tileid!": as_int, "wangid": unchanged}]}],
}
_TILESET_IN_USE = {**TILESET, "firstgid!": as_int, "source": as_text}
TEMPLATE = {"object!": _OBJECT, "tileset": _TILESET_IN_USE}
MAP = {
    "orientation": as_keyword,
    "renderorder": as_keyword,
    "infinite": as_bool,
    "backgroundcolor": _as_colour,
    **dict.fromkeys(("width!", "height!", "tilewidth!", "tileheight!"), as_int),
    "tilesets": [_TILESET_IN_USE],
    "layers!": [_LAYER],
}
