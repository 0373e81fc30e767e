"""A Tiled map's layers, taken out of their groups and decoded."""

import base64
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.engine.reading import quoted
from game.files.importers.draft import check_size
from game.files.importers.values import bits

Gids = NDArray[np.uint32]
TILE_BITS = 0x0FFFFFFF  # the rest say how it is flipped
MOST_CELLS, MOST_LAYERS = 10_000_000, 500


@dataclass
class Sheet:
    """One layer."""

    name: str
    data: dict[str, Any]
    offset: complex  # in pixels
    opacity: float
    is_visible: bool
    chunks: list[tuple[int, int, Gids]] = field(default_factory=list)  # each at its x, y

    @property
    def objects(self) -> list[dict[str, Any]]:
        return list(self.data.get("objects") or ())

    def tiles(self) -> Iterator[tuple[int, int, int]]:
        """Each x, y and tile, from the top down."""
        for left, top, gids in self.chunks:
            ys, xs = np.nonzero(gids)
            yield from zip((xs + left).tolist(), (ys + top).tolist(), gids[ys, xs].tolist(), strict=True)


def read_layers(data: dict[str, Any]) -> list[Sheet]:
    sheets, cells = list(_flattened(data, Sheet("", {}, 0, 1, True))), 0
    if len(sheets) > MOST_LAYERS:
        raise ValueError(f"there are more than the limit of {MOST_LAYERS} layers")
    for sheet in (sheet for sheet in sheets if sheet.data.get("type") == "tilelayer"):
        layer = sheet.data
        for chunk in layer.get("chunks") or ([] if data.get("infinite") else [layer]):
            if missing := [key for key in ("width", "height", "data") if key not in chunk]:
                raise ValueError(f'the layer {quoted(sheet.name)} has no "{missing[0]}"')
            width, height = chunk["width"], chunk["height"]
            check_size(width, height)
            if (cells := cells + width * height) > MOST_CELLS:
                raise ValueError(f"the layers hold more than the limit of {MOST_CELLS:,} tiles")
            try:
                gids = _decoded(chunk["data"], layer.get("compression"), width * height).reshape(height, width)
            except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
                raise ValueError(f"the tiles of the layer {quoted(sheet.name)} are damaged or cut short") from error
            sheet.chunks.append((chunk.get("x", 0), chunk.get("y", 0), gids))
    return sheets


def _flattened(group: dict[str, Any], above: Sheet) -> Iterator[Sheet]:
    for place, layer in enumerate(group.get("layers", ()), 1):
        sheet = Sheet(
            "/".join(filter(None, (above.name, layer.get("name") or f"layer {place}"))),
            layer,
            above.offset + complex(layer.get("offsetx", 0), layer.get("offsety", 0)),
            above.opacity * min(1, max(0, layer.get("opacity", 1))),
            above.is_visible and layer.get("visible", True),
        )
        if layer.get("type") == "group":
            yield from _flattened(layer, sheet)
        else:
            yield sheet


def _decoded(data: Any, compression: Any, count: int) -> Gids:
    if not isinstance(data, str):
        return np.fromiter(map(bits, data if len(data) == count else ()), np.uint32)
    packed, most = base64.b64decode(data), 4 * count + 1  # one byte too many shows that there is more
    if compression == "zstd":
        packed = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    elif compression:
        packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # zlib or gzip
    return np.frombuffer(packed, "<u4").astype(np.uint32)
