"""Writes a PNG in bands, since the largest picture allowed would take a gigabyte to hold whole."""

import struct
import zlib

import numpy as np
import pygame

from game.export.options import Work, part_of
from game.export.painter import ExportPainter

_BAND = 4_000_000  # pixels
_TALLEST_BAND = 320
_SUB_FILTER = 1  # each byte less the one to its left


def make_png(painter: ExportPainter, scale: int, with_figures: bool) -> Work[bytes]:
    """Return a PNG file of the whole map, at `scale` pixels to a square."""
    width, height = painter.contents.map.width * scale, painter.contents.map.height * scale
    per_metre = round(scale / 0.0254)  # so that it prints an inch to a square
    chunks = [
        b"\x89PNG\r\n\x1a\n",
        _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
        _chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)),
    ]
    packer, rows = zlib.compressobj(3), min(max(_BAND // width, 1), _TALLEST_BAND)
    for top in range(0, height, rows):
        band = pygame.Rect(0, top, width, min(rows, height - top))
        image = yield from part_of(painter.paint(band, scale, with_figures), top / height, band.height / height)
        packed = []
        for row in np.asarray(image).reshape(band.height, -1):
            packed.append(packer.compress(bytes([_SUB_FILTER, *row[:3]]) + (row[3:] - row[:-3]).tobytes()))
            yield band.bottom / height
        chunks.append(_chunk(b"IDAT", b"".join(packed)))
    return b"".join([*chunks, _chunk(b"IDAT", packer.flush()), _chunk(b"IEND", b"")])


def _chunk(kind: bytes, data: bytes) -> bytes:
    """Return one chunk of a PNG file, with its length and checksum."""
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
