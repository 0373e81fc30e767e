"""Finds each tile's picture and properties. Whatever cannot be found is a note, and not a failure."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from PIL import Image, ImageChops

from game.engine.reading import quoted
from game.files.disk import LARGEST_FILE_MB, read_text
from game.files.documents import from_json
from game.files.errors import FileError
from game.files.importers.tiled.layers import TILE_BITS
from game.files.importers.tiled.shapes import TILE, TILESET
from game.files.importers.tiled.tmx import from_xml
from game.files.importers.values import MisshapenError, point, shaped
from game.files.pictures import MOST_PIXELS, decode, picture_size

_FLIPS = (
    (0x20000000, Image.Transpose.TRANSPOSE),  # the diagonal comes first
    (0x80000000, Image.Transpose.FLIP_LEFT_RIGHT),
    (0x40000000, Image.Transpose.FLIP_TOP_BOTTOM),
)
Box = tuple[int, int, int, int]
MOST_TILESETS = 500
_SOLID_PROPERTY = re.compile(r"(is.?)?(collides?|collidable|collisions?|solid|block(s|ed|ing)?|wall|impassable)", re.I)


def is_marked_solid(thing: dict[str, Any]) -> bool:
    pairs = thing.get("properties", {}).items()
    return any(_SOLID_PROPERTY.fullmatch(name) and str(value).strip().lower() in ("true", "1") for name, value in pairs)


class Tilesets:
    def __init__(self, entries: list[dict[str, Any]], folder: Path, notes: list[str], outside: bool) -> None:
        """Without `outside`, no file beyond the folder is opened: a stranger's map must not carry off the GM's own."""
        if len(entries) > MOST_TILESETS:
            raise ValueError(f"there are more than the limit of {MOST_TILESETS} tilesets")
        self._notes, self._home, self._may_go_outside = notes, folder.resolve(), outside
        self._images: dict[tuple[Path, str, str], Image.Image | None] = {}
        self._pixels = self._bytes = 0
        self.outside: dict[Path, None] = {}  # the files that are called for there
        entries = sorted(entries, key=lambda entry: entry["firstgid"])
        self._firsts = [entry["firstgid"] for entry in entries]
        self._sets = [self._load(entry, folder) for entry in entries]
        self._tiles: dict[int, dict[str, Any]] = {}
        self.terrains: dict[str, set[int]] = {}  # the tiles that show any of each
        for first, (data, _) in zip(self._firsts, self._sets, strict=True):
            self._tiles |= {first + tile["id"]: tile for tile in data.get("tiles", ())}
            for name, place in _terrains(data):
                self.terrains.setdefault(name, set()).add(first + place)
        self.solid = {gid for gid, tile in self._tiles.items() if is_marked_solid(tile)}

    def size(self, gid: int) -> tuple[int, int] | None:
        """Of a tile's picture, before any flip."""
        found = self._source(gid & TILE_BITS)
        return found and (found[1][2] - found[1][0], found[1][3] - found[1][1])

    def _source(self, bare: int) -> tuple[Image.Image, Box, dict[str, Any]] | None:
        """The picture that a tile is cut from, where, and its tileset."""
        if not bare or not (place := bisect_right(self._firsts, bare)):
            return None
        data, folder = self._sets[place - 1]
        if not (image := self.image(data if data.get("image") else self._tiles.get(bare, {}), folder)):
            return None
        box = _box(image, data, bare - self._firsts[place - 1]) if data.get("image") else (0, 0, *image.size)
        return box and (image, box, data)

    def tile(self, gid: int) -> tuple[Image.Image, complex] | None:
        """Its picture, flipped as the top bits say, and how far it is drawn from its place."""
        if not (found := self._source(gid & TILE_BITS)):
            return None
        image, data = found[0].crop(found[1]), found[2]
        for bit, flip in _FLIPS:
            if gid & bit:
                image = image.transpose(flip)
        return image, point({"x": 0, "y": 0} | data.get("tileoffset", {}))

    def image(self, owner: dict[str, Any], folder: Path) -> Image.Image | None:
        """The picture that a tileset, a tile or a layer names."""
        name, clear = owner.get("image", ""), owner.get("transparentcolor", "").lstrip("#")
        if name and (folder, name, clear) not in self._images:
            self._images[folder, name, clear] = self._read_image(folder, name, clear)
        return self._images.get((folder, name, clear))

    def _read_image(self, folder: Path, name: str, clear: str) -> Image.Image | None:
        try:
            if not (path := self._find(folder, name)):
                return None
            data = path.read_bytes()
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
        if not (name := entry.get("source")):
            return _with_tiles(entry), folder
        try:
            if not (path := self._find(folder, name)):
                return {}, folder
            text = read_text(path)
            data = from_xml(text, "tileset") if text.lstrip()[:1] == "<" else from_json(text)
            return _with_tiles(shaped(data, TILESET)), path.parent
        except (OSError, ValueError, FileError, MisshapenError):
            self._notes.append(f"The tileset {quoted(name)} is missing or cannot be read, so its art is left out.")
            return {}, folder

    def _find(self, folder: Path, name: str) -> Path | None:
        """Where it is said to be, or else beside the file that names it. None if it lies outside and may not be used.

        A network share is never opened.
        """
        written = PureWindowsPath(name)
        places = [] if written.drive.startswith("\\\\") else [folder / written.as_posix()]
        barred = []
        for path in (*places, folder / written.name):
            if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
                continue
            if not (real := path.resolve()).is_relative_to(self._home):
                if not self._may_go_outside:
                    barred.append(real)
                    continue
                self.outside[real] = None
            if (total := self._bytes + path.stat().st_size) > LARGEST_FILE_MB << 20:
                raise ValueError(f"the map's files together are past the limit of {LARGEST_FILE_MB} MB")
            self._bytes = total
            return path
        if barred:
            self.outside[barred[0]] = None
            return None
        raise ValueError("it is missing")


def _with_tiles(data: dict[str, Any]) -> dict[str, Any]:
    """Before Tiled 1.2 they were a table by number."""
    if isinstance(tiles := data.get("tiles", []), dict):
        tiles = [tile | {"id": key} for key, tile in tiles.items() if isinstance(tile, dict)]
    return {**data, **shaped({"tiles": tiles}, {"tiles": [TILE]})}


def _terrains(data: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """Each terrain of Tiled 1.5 and later, with each tile that has it at a corner or an edge."""
    for one in data.get("wangsets", ()):
        names = {str(number): colour.get("name") for number, colour in enumerate(one.get("colors", ()), 1)}
        for tile in one.get("wangtiles", ()):
            marks = tile["wangid"] if isinstance(tile.get("wangid"), list) else ()
            yield from ((name, tile["tileid"]) for mark in marks if (name := names.get(str(mark).strip())))


def _box(sheet: Image.Image, data: dict[str, Any], place: int) -> Box | None:
    width, height = data.get("tilewidth", 0), data.get("tileheight", 0)
    margin, spacing = (max(0, data.get(key, 0)) for key in ("margin", "spacing"))
    if not (0 < width <= sheet.width and 0 < height <= sheet.height):
        return None
    # Old tilesets do not say how many columns they have.
    columns = data.get("columns") or (sheet.width - margin + spacing) // (width + spacing)
    row, column = divmod(place, max(1, columns))
    x, y = margin + column * (width + spacing), margin + row * (height + spacing)
    return (x, y, x + width, y + height) if x < sheet.width and y < sheet.height else None
