"""A Tiled map's layers, taken out of their groups and decoded."""

import base64
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.reading import quoted
from game.files.importers.draft import check_size
from game.files.importers.values import bits

Gids = NDArray[np.uint32]
TILE_BITS = 0x0FFFFFFF  # the rest say how it is flipped
MOST_CELLS, MOST_LAYERS = 10_000_000, 500
_MOST_ZSTD_BLOCKS = 256  # of 128 KB at most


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
            except (ValueError, OverflowError, zlib.error) as error:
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
    packed = base64.b64decode(data)
    if compression == "zstd":
        packed = _from_zstd(packed)
    elif compression:
        packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * count + 1)  # zlib or gzip
    return np.frombuffer(packed, "<u4").astype(np.uint32)


def _from_zstd(packed: bytes) -> bytes:
    """The library takes no limit, so the blocks of the first frame are counted and only they are given to it."""
    import zstd  # type: ignore[import-untyped]

    flags = int.from_bytes(packed[4:5])
    is_one_segment = flags >> 5 & 1
    end = 6 - is_one_segment + (0, 1, 2, 4)[flags & 3] + (is_one_segment, 2, 4, 8)[flags >> 6]
    for _ in range(_MOST_ZSTD_BLOCKS):
        header = int.from_bytes(packed[end : end + 3], "little")
        end += 3 + (1 if header >> 1 & 3 == 1 else header >> 3)
        if header & 1:
            try:
                return bytes(zstd.decompress(packed[: end + (flags & 4)]))
            except (zstd.Error, MemoryError) as error:
                raise ValueError(error) from error
    raise ValueError("too many blocks")
