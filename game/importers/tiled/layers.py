"""Reads a Tiled map's layers: takes them out of their groups and decodes their tiles."""

import base64
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.importers.draft import check_map_size
from game.importers.tiled.hints import is_marked_solid
from game.importers.validation import as_uint32
from game.schema.reading import plain, quoted

Gids = NDArray[np.uint32]  # a gid is Tiled's global tile ID, with flags for flipping in its top bits
Numbers = NDArray[np.int64]
MOST_CELLS, MOST_LAYERS = 10_000_000, 500
MOST_DIFFERENT_TILES = 200_000  # counted in each layer
_COMPRESSIONS = "", "zlib", "gzip", "zstd"


@dataclass(eq=False)
class Layer:
    """One layer, with what it inherits from the groups that it is in."""

    name: str
    data: dict[str, Any]
    offset: complex = 0  # in pixels
    tint: tuple[float, ...] = (1, 1, 1, 1)  # what red, green, blue and opacity are multiplied by
    is_visible: bool = True
    has_parallax: bool = False
    is_solid: bool | None = None  # as its properties say
    label: str = ""  # its name, numbered if another layer has the same
    chunks: list[tuple[int, int, Gids]] = field(default_factory=list)  # blocks of tiles, as (left, top, tile IDs)
    gids: list[int] = field(default_factory=list)  # the different tiles in the chunks

    @property
    def is_image(self) -> bool:
        return self.data.get("type") == "imagelayer"

    def cells(self) -> tuple[Numbers, Numbers, Gids]:
        """Return arrays of the x, the y and the tile ID of every cell that has a tile."""
        xs, ys, tiles = [np.empty(0, np.int64)], [np.empty(0, np.int64)], [np.empty(0, np.uint32)]
        for left, top, gids in self.chunks:
            rows, columns = np.nonzero(gids)
            xs.append(columns + left)
            ys.append(rows + top)
            tiles.append(gids[rows, columns])
        return np.concatenate(xs), np.concatenate(ys), np.concatenate(tiles)

    def cells_by_tile(self) -> Iterator[tuple[int, Numbers, Numbers]]:
        """Yield each different tile ID in the layer, with the xs and ys of the cells that have it."""
        if self.gids:
            xs, ys, gids = self.cells()
            order = np.argsort(gids)
            for gid, run in zip(self.gids, np.split(order, np.searchsorted(gids[order], self.gids[1:])), strict=True):
                yield gid, xs[run], ys[run]


def read_layers(data: dict[str, Any]) -> list[Layer]:
    """Return the map's layers from the bottom up, with their tiles decoded. Raise ValueError for a faulty one."""
    layers, cells, different = list(_flatten_groups(data, Layer("", {}))), 0, 0
    if len(layers) > MOST_LAYERS:
        raise ValueError(f"there are more than the limit of {MOST_LAYERS} layers")
    _assign_unique_labels(layers)
    for layer in (layer for layer in layers if layer.data.get("type") not in ("objectgroup", "imagelayer")):
        raw, name = layer.data, quoted(layer.label)
        if (kind := raw.get("type", "")) != "tilelayer":
            raise ValueError(f"the layer {name} has the type {quoted(kind)}, which is not one of Tiled's")
        if (compression := raw.get("compression", "")) not in _COMPRESSIONS:
            raise ValueError(f"the layer {name} is compressed as {quoted(compression)}, and not as zlib, gzip or zstd")
        # An empty layer of an infinite map has no chunks.
        for chunk in raw.get("chunks") or ([] if data.get("infinite") and not raw.get("data") else [raw]):
            if missing := [key for key in ("width", "height", "data") if key not in chunk]:
                raise ValueError(f'the layer {name} has no "{missing[0]}"')
            width, height = chunk["width"], chunk["height"]
            check_map_size(width, height)
            if (cells := cells + width * height) > MOST_CELLS:
                raise ValueError(f"the layers hold more than the limit of {MOST_CELLS:,} tiles")
            try:
                gids = _decode_tile_ids(chunk["data"], compression, width * height).reshape(height, width)
            except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
                raise ValueError(f"the tiles of the layer {name} are damaged or cut short") from error
            layer.chunks.append((chunk.get("x", 0), chunk.get("y", 0), gids))
        layer.gids = np.unique(layer.cells()[2]).tolist()
        if (different := different + len(layer.gids)) > MOST_DIFFERENT_TILES:
            raise ValueError(f"the layers use more than the limit of {MOST_DIFFERENT_TILES:,} different tiles")
    return layers


def _flatten_groups(group: dict[str, Any], above: Layer) -> Iterator[Layer]:
    """Yield the layers in a group and its subgroups, with the offset, tint and visibility that they inherit."""
    for place, raw in enumerate(group.get("layers", ()), 1):
        offset = complex(raw.get("offsetx", 0), raw.get("offsety", 0))
        if raw.get("type") == "imagelayer" and not offset:  # as Tiled placed it before 0.15
            offset = complex(raw.get("x", 0), raw.get("y", 0))
        *colour, alpha = (part / 255 for part in raw.get("tintcolor") or (255,) * 4)
        tint = *colour, alpha * min(1, max(0, raw.get("opacity", 1)))
        layer = Layer(
            "/".join(filter(None, (above.name, raw.get("name") or f"layer {place}"))),
            raw,
            above.offset + offset,
            tuple(own * inherited for own, inherited in zip(tint, above.tint, strict=True)),
            above.is_visible and raw.get("visible", True),
            above.has_parallax or (raw.get("parallaxx", 1), raw.get("parallaxy", 1)) != (1, 1),
            is_marked_solid(raw, otherwise=above.is_solid),
        )
        if raw.get("type") == "group":
            yield from _flatten_groups(raw, layer)
        else:
            yield layer


def _assign_unique_labels(layers: list[Layer]) -> None:
    """Set each layer's `label` to its name, with a number added where several layers share that name."""
    uses, seen = Counter(plain(layer.name) for layer in layers), Counter[str]()
    for layer in layers:
        seen[name := plain(layer.name)] += 1
        layer.label = f"{layer.name} ({seen[name]})" if uses[name] > 1 else layer.name


def _decode_tile_ids(data: Any, compression: str, count: int) -> Gids:
    """Decode a layer's list or base64 of tile IDs. No more is decompressed than `count` tiles need."""
    if not isinstance(data, str):
        return np.fromiter(map(as_uint32, data if len(data) == count else ()), np.uint32)
    packed, most = base64.b64decode(data), 4 * count + 1  # one byte too many shows that there is more
    if compression == "zstd":
        packed = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    elif compression:
        packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # zlib or gzip
    return np.frombuffer(packed, "<u4").astype(np.uint32)
