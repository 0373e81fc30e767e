"""The parts of a Tiled map or tileset that are read."""

from typing import Any

from game.files.importers.values import POINT, anything, bits, flag, keyword, number, respelt, whole, words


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


_IMAGE = {"image": words, "transparentcolor": words}
_OBJECT = {
    **dict.fromkeys(("x", "y", "width", "height", "rotation"), number),
    **dict.fromkeys(("visible", "point", "ellipse"), flag),
    "name": words,
    "template": words,
    "gid": bits,
    "text": {"text": words},
    "polygon": [POINT],
    "polyline": [POINT],
}
_LAYER: dict[str, Any] = {
    **_IMAGE,
    **dict.fromkeys(("offsetx", "offsety", "opacity"), number),
    **dict.fromkeys(("x", "y", "width", "height"), whole),
    **dict.fromkeys(("type", "compression", "draworder", "tintcolor"), keyword),
    "name": words,
    "visible": flag,
    "properties": _properties,
    "data": _tile_data,
    "chunks": [{"x": whole, "y": whole, "width!": whole, "height!": whole, "data!": _tile_data}],
    "objects": [_OBJECT],
}
_LAYER["layers"] = [_LAYER]
TILE = {**_IMAGE, "id!": whole, "properties": _properties}
TILESET = {
    **_IMAGE,
    **dict.fromkeys(("tilewidth", "tileheight", "margin", "spacing", "columns"), whole),
    "tileoffset": {"x": number, "y": number},
    "tiles": anything,  # a list, or in old files a table
    "wangsets": [{"colors": [{"name": words}], "wangtiles": [{"tileid!": whole, "wangid": anything}]}],
}
MAP = {
    "orientation": keyword,
    "infinite": flag,
    **dict.fromkeys(("width!", "height!", "tilewidth!", "tileheight!"), whole),
    "tilesets": [{**TILESET, "firstgid!": whole, "source": words}],
    "layers!": [_LAYER],
}
