"""Converts Tiled's XML to the layout of its JSON, so that the other modules read one format. Numbers stay as text."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from game.disk.documents import check_value_count

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def from_xml(text: str, what: str) -> dict[str, Any]:
    """Parse the XML of a "map", "tileset" or "template", as `what` says, into the layout of Tiled's JSON."""
    if re.search("<!(?:ENTITY|ATTLIST)", text):
        raise ValueError("the XML declares entities or default attributes, which no Tiled file does")
    check_value_count(text, "<>=,")
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise ValueError(f"the XML is damaged or cut short: {error}") from None
    if root.tag != what:
        raise ValueError(f"this XML is not a Tiled {what}, but a <{root.tag[:40]}>")
    if what == "tileset":
        return _tileset_to_json(root) | {"type": what}
    tilesets = list(map(_tileset_to_json, root.findall("tileset")))
    if what == "template":
        found = {"type": what, "object": next(map(_object_to_json, root.findall("object")), None)}
        return found | {"tileset": next(iter(tilesets), None)}
    return _common_fields_to_json(root) | {"tilesets": tilesets, "layers": _layers_to_json(root)}


def _common_fields_to_json(element: Element) -> dict[str, Any]:
    """Return an element's attributes, custom properties and image under the keys of Tiled's JSON."""
    found: dict[str, Any] = dict(element.attrib)
    found["properties"] = _properties_to_json(element)
    if (image := element.find("image")) is not None:
        found |= {
            "image": image.get("source", ""),
            "imagedata": image.findtext("data"),
            "imagewidth": image.get("width"),
            "imageheight": image.get("height"),
            "transparentcolor": image.get("trans"),
        }
    return found


def _properties_to_json(element: Element) -> dict[str, Any]:
    """Return an element's custom properties by name. The value of a class property is a table of its members."""
    return {
        one.get("name", ""): _properties_to_json(one) or one.get("value") or one.text
        for one in element.findall("properties/property")
    }


def _tileset_to_json(element: Element) -> dict[str, Any]:
    found = _common_fields_to_json(element) | {"tiles": list(map(_tile_to_json, element.findall("tile")))}
    if (offset := element.find("tileoffset")) is not None:
        found["tileoffset"] = offset.attrib
    found["terrains"] = list(map(_common_fields_to_json, element.findall("terraintypes/terrain")))
    found["wangsets"] = [
        {
            "colors": list(map(_common_fields_to_json, one.findall("wangcolor"))),
            "wangtiles": [
                tile.attrib | {"wangid": tile.get("wangid", "").split(",")} for tile in one.findall("wangtile")
            ],
        }
        for one in element.findall("wangsets/wangset")
    ]
    return found


def _tile_to_json(element: Element) -> dict[str, Any]:
    found = _common_fields_to_json(element) | {"terrain": element.get("terrain", "").split(",")}
    found["animation"] = [frame.attrib for frame in element.findall("animation/frame")]
    if (group := element.find("objectgroup")) is not None:
        found["objectgroup"] = group.attrib | {"objects": list(map(_object_to_json, group.findall("object")))}
    return found


def _layers_to_json(parent: Element) -> list[dict[str, Any]]:
    layers = []
    for element in (child for child in parent if child.tag in _LAYERS):
        layer = _common_fields_to_json(element) | {"type": _LAYERS[element.tag], "layers": _layers_to_json(element)}
        layer["objects"] = list(map(_object_to_json, element.findall("object")))
        if (data := element.find("data")) is not None:
            encoding = data.get("encoding", "").strip().lower()
            layer |= data.attrib
            if chunks := data.findall("chunk"):
                layer["chunks"] = [{**chunk.attrib, "data": _tile_data_to_json(chunk, encoding)} for chunk in chunks]
            else:
                layer["data"] = _tile_data_to_json(data, encoding)
        layers.append(layer)
    return layers


def _tile_data_to_json(element: Element, encoding: str) -> str | list[str]:
    """Return the tile IDs in a <data> or <chunk> element, as base64 text or as a list."""
    text = (element.text or "").strip()
    if encoding == "base64":
        return text
    return text.rstrip(",").split(",") if text else [tile.get("gid", "0") for tile in element.findall("tile")]


def _object_to_json(element: Element) -> dict[str, Any]:
    found = _common_fields_to_json(element)
    for child in element:
        if child.tag in ("polygon", "polyline"):
            found[child.tag] = [dict(zip("xy", at.split(","), strict=False)) for at in child.get("points", "").split()]
        elif child.tag in ("ellipse", "capsule", "point"):
            found[child.tag] = True
        elif child.tag == "text":
            found["text"] = {"text": child.text}
    return found
