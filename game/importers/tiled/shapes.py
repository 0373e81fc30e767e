"""The parts of a Tiled map, tileset or template that are read."""

import re
from typing import Any

from game.importers.values import POINT, anything, bits, flag, keyword, number, respelt, whole, words
from game.schema.reading import quoted

Colour = tuple[int, ...]  # red, green, blue and alpha, from 0 to 255


def _properties(value: Any) -> dict[str, Any]:
    """Before Tiled 1.2 they were a table by name."""
    if isinstance(value, dict):
        return respelt(value)
    if not isinstance(value, list) or not all(isinstance(one, dict) for one in value):
        raise ValueError("this should be a list of names and values")
    return {keyword(one.get("name")): one.get("value") for one in map(respelt, value)}


def _tile_data(value: Any) -> str | list[Any]:
    if not isinstance(value, str | list):
        raise ValueError("this should be a list of tiles, or their base64")
    return value


def _colour(value: Any) -> Colour | None:
    if value == "":
        return None
    if not (found := re.fullmatch("#?([0-9a-f]{2})?([0-9a-f]{6})", keyword(value))):
        raise ValueError(f"{quoted(value)} should be a colour, as #RRGGBB or #AARRGGBB")
    return tuple(bytes.fromhex(found[2] + (found[1] or "ff")))


_IMAGE = {"image": words, "imagedata": anything, "imagewidth": whole, "imageheight": whole, "transparentcolor": _colour}
# An object's or a tile's class is written as "type" by every version of Tiled but 1.9.
_MARKS = {"class": words, "type": words, "properties": _properties}
_OBJECT = {
    **_MARKS,
    **dict.fromkeys(("x", "y", "width", "height", "rotation", "opacity"), number),
    **dict.fromkeys(("visible", "point", "ellipse", "capsule"), flag),
    "name": words,
    "template": words,
    "gid": bits,
    "text": {"text": words},
    "polygon": [POINT],
    "polyline": [POINT],
}
_LAYER: dict[str, Any] = {
    **_IMAGE,
    **_MARKS,
    **dict.fromkeys(("offsetx", "offsety", "opacity", "parallaxx", "parallaxy"), number),
    **dict.fromkeys(("x", "y", "width", "height"), whole),
    **dict.fromkeys(("type", "compression", "draworder", "mode"), keyword),
    **dict.fromkeys(("visible", "repeatx", "repeaty"), flag),
    "name": words,
    "tintcolor": _colour,
    "data": _tile_data,
    "chunks": [{"x": whole, "y": whole, "width!": whole, "height!": whole, "data!": _tile_data}],
    "objects": [_OBJECT],
}
_LAYER["layers"] = [_LAYER]
TILE = {
    **_IMAGE,
    **_MARKS,
    **dict.fromkeys(("id!", "x", "y", "width", "height"), whole),
    "terrain": [anything],
    "animation": [{"tileid!": whole}],
    "objectgroup": {"offsetx": number, "offsety": number, "objects": [_OBJECT]},
}
_TERRAIN = {"name": words, "properties": _properties}
TILESET = {
    **_IMAGE,
    **dict.fromkeys(("tilewidth", "tileheight", "margin", "spacing", "columns"), whole),
    **dict.fromkeys(("objectalignment", "tilerendersize", "fillmode"), keyword),
    "properties": _properties,
    "tileoffset": {"x": number, "y": number},
    "tiles": anything,  # a list, or in old files a table
    "tileproperties": {"*": anything},  # only in old files
    "terrains": [_TERRAIN],
    "wangsets": [{"colors": [_TERRAIN], "wangtiles": [{"tileid!": whole, "wangid": anything}]}],
}
_TILESET_IN_USE = {**TILESET, "firstgid!": whole, "source": words}
TEMPLATE = {"object!": _OBJECT, "tileset": _TILESET_IN_USE}
MAP = {
    "orientation": keyword,
    "renderorder": keyword,
    "infinite": flag,
    "backgroundcolor": _colour,
    **dict.fromkeys(("width!", "height!", "tilewidth!", "tileheight!"), whole),
    "tilesets": [_TILESET_IN_USE],
    "layers!": [_LAYER],
}
