"""A Tiled map's layers, taken out of their groups and decoded."""

import base64
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.importers.draft import check_size
from game.importers.tiled.marks import solidity
from game.importers.values import bits
from game.schema.reading import plain, quoted

Gids = NDArray[np.uint32]
Numbers = NDArray[np.int64]
MOST_CELLS, MOST_LAYERS = 10_000_000, 500
MOST_DIFFERENT_TILES = 200_000  # counted in each layer
_COMPRESSIONS = "", "zlib", "gzip", "zstd"


@dataclass(eq=False)
class Sheet:
    """One layer, with what it inherits from the groups that it is in."""

    name: str
    data: dict[str, Any]
    offset: complex = 0  # in pixels
    tint: tuple[float, ...] = (1, 1, 1, 1)  # what red, green, blue and opacity are multiplied by
    is_visible: bool = True
    has_parallax: bool = False
    is_solid: bool | None = None  # as its properties say
    label: str = ""  # its name, numbered if another layer has the same
    chunks: list[tuple[int, int, Gids]] = field(default_factory=list)  # each at its x, y
    gids: list[int] = field(default_factory=list)  # the different tiles in the chunks

    @property
    def is_image(self) -> bool:
        return self.data.get("type") == "imagelayer"

    def cells(self) -> tuple[Numbers, Numbers, Gids]:
        """The x, the y and the tile of every cell that has a tile."""
        xs, ys, tiles = [np.empty(0, np.int64)], [np.empty(0, np.int64)], [np.empty(0, np.uint32)]
        for left, top, gids in self.chunks:
            rows, columns = np.nonzero(gids)
            xs.append(columns + left)
            ys.append(rows + top)
            tiles.append(gids[rows, columns])
        return np.concatenate(xs), np.concatenate(ys), np.concatenate(tiles)

    def by_tile(self) -> Iterator[tuple[int, Numbers, Numbers]]:
        """Each different tile, with the xs and ys of the cells that have it."""
        if self.gids:
            xs, ys, gids = self.cells()
            order = np.argsort(gids)
            for gid, run in zip(self.gids, np.split(order, np.searchsorted(gids[order], self.gids[1:])), strict=True):
                yield gid, xs[run], ys[run]


def read_layers(data: dict[str, Any]) -> list[Sheet]:
    sheets, cells, different = list(_flattened(data, Sheet("", {}))), 0, 0
    if len(sheets) > MOST_LAYERS:
        raise ValueError(f"there are more than the limit of {MOST_LAYERS} layers")
    _label(sheets)
    for sheet in (sheet for sheet in sheets if sheet.data.get("type") not in ("objectgroup", "imagelayer")):
        layer, name = sheet.data, quoted(sheet.label)
        if (kind := layer.get("type", "")) != "tilelayer":
            raise ValueError(f"the layer {name} has the type {quoted(kind)}, which is not one of Tiled's")
        if (compression := layer.get("compression", "")) not in _COMPRESSIONS:
            raise ValueError(f"the layer {name} is compressed as {quoted(compression)}, and not as zlib, gzip or zstd")
        # An empty layer of an infinite map has no chunks.
        for chunk in layer.get("chunks") or ([] if data.get("infinite") and not layer.get("data") else [layer]):
            if missing := [key for key in ("width", "height", "data") if key not in chunk]:
                raise ValueError(f'the layer {name} has no "{missing[0]}"')
            width, height = chunk["width"], chunk["height"]
            check_size(width, height)
            if (cells := cells + width * height) > MOST_CELLS:
                raise ValueError(f"the layers hold more than the limit of {MOST_CELLS:,} tiles")
            try:
                gids = _decoded(chunk["data"], compression, width * height).reshape(height, width)
            except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
                raise ValueError(f"the tiles of the layer {name} are damaged or cut short") from error
            sheet.chunks.append((chunk.get("x", 0), chunk.get("y", 0), gids))
        sheet.gids = np.unique(sheet.cells()[2]).tolist()
        if (different := different + len(sheet.gids)) > MOST_DIFFERENT_TILES:
            raise ValueError(f"the layers use more than the limit of {MOST_DIFFERENT_TILES:,} different tiles")
    return sheets


def _flattened(group: dict[str, Any], above: Sheet) -> Iterator[Sheet]:
    for place, layer in enumerate(group.get("layers", ()), 1):
        offset = complex(layer.get("offsetx", 0), layer.get("offsety", 0))
        if layer.get("type") == "imagelayer" and not offset:  # as Tiled placed it before 0.15
            offset = complex(layer.get("x", 0), layer.get("y", 0))
        *colour, alpha = (part / 255 for part in layer.get("tintcolor") or (255,) * 4)
        tint = *colour, alpha * min(1, max(0, layer.get("opacity", 1)))
        sheet = Sheet(
            "/".join(filter(None, (above.name, layer.get("name") or f"layer {place}"))),
            layer,
            above.offset + offset,
            tuple(own * inherited for own, inherited in zip(tint, above.tint, strict=True)),
            above.is_visible and layer.get("visible", True),
            above.has_parallax or (layer.get("parallaxx", 1), layer.get("parallaxy", 1)) != (1, 1),
            solidity(layer, otherwise=above.is_solid),
        )
        if layer.get("type") == "group":
            yield from _flattened(layer, sheet)
        else:
            yield sheet


def _label(sheets: list[Sheet]) -> None:
    uses, seen = Counter(plain(sheet.name) for sheet in sheets), Counter[str]()
    for sheet in sheets:
        seen[name := plain(sheet.name)] += 1
        sheet.label = f"{sheet.name} ({seen[name]})" if uses[name] > 1 else sheet.name


def _decoded(data: Any, compression: str, count: int) -> Gids:
    if not isinstance(data, str):
        return np.fromiter(map(bits, data if len(data) == count else ()), np.uint32)
    packed, most = base64.b64decode(data), 4 * count + 1  # one byte too many shows that there is more
    if compression == "zstd":
        packed = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    elif compression:
        packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # zlib or gzip
    return np.frombuffer(packed, "<u4").astype(np.uint32)
