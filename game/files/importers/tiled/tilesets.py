"""Finds each tile's picture and properties. Whatever cannot be found is a note, and not a failure."""

import json
import re
from bisect import bisect_right
from pathlib import Path, PureWindowsPath
from typing import Any

from PIL import Image, ImageChops

from game.engine.reading import quoted
from game.files.disk import LARGEST_FILE_MB, read_text
from game.files.errors import FileError
from game.files.importers.tiled.layers import TILE_BITS
from game.files.importers.tiled.tmx import from_xml
from game.files.importers.values import point, whole, words
from game.files.pictures import MOST_PIXELS, decode, picture_size

_FLIPS = (
    (0x20000000, Image.Transpose.TRANSPOSE),  # the diagonal comes first
    (0x80000000, Image.Transpose.FLIP_LEFT_RIGHT),
    (0x40000000, Image.Transpose.FLIP_TOP_BOTTOM),
)
_SOLID_PROPERTY = re.compile(r"(is.?)?(collides?|collidable|collisions?|solid|block(s|ed|ing)?|wall|impassable)", re.I)


def is_marked_solid(thing: dict[str, Any]) -> bool:
    properties = thing.get("properties") or ()
    pairs = (
        properties.items() if isinstance(properties, dict) else ((one["name"], one.get("value")) for one in properties)
    )
    return any(_SOLID_PROPERTY.fullmatch(name) and str(value).lower() in ("true", "1") for name, value in pairs)


class Tilesets:
    def __init__(self, entries: list[dict[str, Any]], folder: Path, notes: list[str]) -> None:
        self._notes = notes
        self._images: dict[tuple[Path, str, str], Image.Image | None] = {}
        self._pixels = 0
        entries = sorted(entries, key=lambda entry: whole(entry["firstgid"]))
        self._firsts = [whole(entry["firstgid"]) for entry in entries]
        self._sets = [self._load(entry, folder) for entry in entries]
        self._tiles = {
            first + whole(tile["id"]): tile
            for first, (data, _) in zip(self._firsts, self._sets, strict=True)
            for tile in _listed(data.get("tiles"))
        }
        self.solid = {gid for gid, tile in self._tiles.items() if is_marked_solid(tile)}

    def tile(self, gid: int) -> tuple[Image.Image, complex] | None:
        """Its picture, flipped as the top bits say, and how far it is drawn from its place."""
        bare = gid & TILE_BITS
        if not (place := bisect_right(self._firsts, bare)):
            return None
        data, folder = self._sets[place - 1]
        if data.get("image"):
            image = _cut(self.image(data, folder), data, bare - self._firsts[place - 1])
        else:
            image = self.image(self._tiles.get(bare, {}), folder)
        if image is None:
            return None
        for bit, flip in _FLIPS:
            if gid & bit:
                image = image.transpose(flip)
        return image, point({"x": 0, "y": 0} | data.get("tileoffset", {}))

    def image(self, owner: dict[str, Any], folder: Path) -> Image.Image | None:
        """The picture that a tileset, a tile or a layer names."""
        name, clear = words(owner.get("image")), words(owner.get("transparentcolor")).lstrip("#")
        if name and (folder, name, clear) not in self._images:
            self._images[folder, name, clear] = self._read_image(folder, name, clear)
        return self._images.get((folder, name, clear))

    def _read_image(self, folder: Path, name: str, clear: str) -> Image.Image | None:
        try:
            data = _find(folder, name).read_bytes()
            width, height = picture_size(data)
            if self._pixels + width * height > MOST_PIXELS:
                raise ValueError("the pictures together are past the limit of 300 million pixels")
            self._pixels += width * height
            image = decode(data).convert("RGBA")
        except (OSError, ValueError) as error:
            self._notes.append(f"The picture {quoted(name)} is left out: {getattr(error, 'strerror', error)}.")
            return None
        if re.fullmatch("[0-9a-fA-F]{6}", clear):
            apart = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, f"#{clear}"))
            differs = apart.point(lambda value: 255 * (value > 0)).convert("L").point(lambda value: 255 * (value > 0))
            image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
        return image

    def _load(self, entry: dict[str, Any], folder: Path) -> tuple[dict[str, Any], Path]:
        """A tileset, and the folder from which it names its pictures."""
        if not (name := words(entry.get("source"))):
            return entry, folder
        try:
            text = read_text(path := _find(folder, name))
            return dict(from_xml(text, "tileset") if text.lstrip()[:1] == "<" else json.loads(text)), path.parent
        except (OSError, ValueError, TypeError, FileError):
            self._notes.append(f"The tileset {quoted(name)} is missing or cannot be read, so its art is left out.")
            return {}, folder


def _listed(tiles: Any) -> list[dict[str, Any]]:
    """Before Tiled 1.2 they were a table by number."""
    return [tile | {"id": key} for key, tile in tiles.items()] if isinstance(tiles, dict) else list(tiles or ())


def _find(folder: Path, name: str) -> Path:
    """Where it is said to be, or else beside the file that names it. A network share is never opened."""
    written = PureWindowsPath(name)
    places = [] if written.drive.startswith("\\\\") else [folder / written.as_posix()]
    for path in (*places, folder / written.name):
        if path.is_file():
            if path.stat().st_size > LARGEST_FILE_MB << 20:
                raise ValueError(f"it is past the limit of {LARGEST_FILE_MB} MB")
            return path
    raise ValueError("it is missing")


def _cut(sheet: Image.Image | None, data: dict[str, Any], place: int) -> Image.Image | None:
    if sheet is None:
        return None
    width, height = whole(data["tilewidth"]), whole(data["tileheight"])
    margin, spacing = (max(0, whole(data.get(key, 0))) for key in ("margin", "spacing"))
    if not (0 < width <= sheet.width and 0 < height <= sheet.height):
        return None
    # Old tilesets do not say how many columns they have.
    columns = whole(data.get("columns", 0)) or (sheet.width - margin + spacing) // (width + spacing)
    row, column = divmod(place, max(1, columns))
    x, y = margin + column * (width + spacing), margin + row * (height + spacing)
    return sheet.crop((x, y, x + width, y + height)) if x < sheet.width and y < sheet.height else None
