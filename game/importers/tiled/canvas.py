"""Draws a Tiled map's layers into one picture."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageChops

from game.board.map import Picture
from game.importers.tiled.layers import Sheet
from game.importers.tiled.links import Document
from game.importers.tiled.objects import Thing
from game.importers.tiled.placement import Placement, bounds
from game.importers.tiled.source import Source
from game.importers.tiled.tilesets import Tile

MOST_COMPOSED = 36_000_000  # pixels
_CRISP, _CRISP_UP_TO = 48, 8_000_000  # small tiles are enlarged to this many pixels, or the mat would blur them
_MOST_OVERDRAW = 100  # times the largest picture's area
_SLACK = 0.01  # pixels by which a picture may lean and still be drawn upright
BLENDS: dict[str, Callable[[Image.Image, Image.Image], Image.Image]] = {
    "add": ImageChops.add,
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
    "hard-light": ImageChops.hard_light,
    "soft-light": ImageChops.soft_light,
    "difference": ImageChops.difference,
}


class Canvas:
    def __init__(self, source: Source) -> None:
        self._source, frame = source, source.frame
        own, squares = int(max(frame.cell.real, frame.cell.imag)), frame.width * frame.height
        times = max(1, min(math.ceil(_CRISP / own), math.isqrt(_CRISP_UP_TO // squares) // own))
        self.scale = min(own * times, math.isqrt(MOST_COMPOSED // squares))  # pixels a square
        self._image = Image.new("RGBA", (frame.width * self.scale, frame.height * self.scale))
        self._is_drawn_on = False

    def compose(self, sheets: list[Sheet]) -> None:
        """All the work is measured before any is done, so that a refusal is quick."""
        total = 0.0
        for times, pixels in (work for sheet in sheets for work in self._work(sheet)):
            if pixels > 2 * MOST_COMPOSED or (total := total + times * pixels) > _MOST_OVERDRAW * MOST_COMPOSED:
                raise ValueError("the art is past the limit of what can be composed into a picture")
        for sheet in sheets:
            self._draw_tiles(sheet)
            self._draw_image(sheet)
            for thing, tile, placed in shown_objects(self._source, sheet):
                opacity = sheet.tint[3] * min(1, max(0, thing.data.get("opacity", 1)))
                if stamp := self._stamp(tile, placed, (*sheet.tint[:3], opacity)):
                    self._put(*stamp, sheet)

    def picture(self, background: tuple[int, ...] | None) -> Picture | None:
        if not self._is_drawn_on:
            return None
        image = self._image
        if background:
            image = Image.alpha_composite(Image.new("RGBA", image.size, background), image)
        is_opaque = image.getchannel("A").getextrema()[0] == 255
        file = io.BytesIO()
        (image.convert("RGB") if is_opaque else image).save(file, "PNG", compress_level=4)
        return Picture(file.getvalue(), image.size, 0, 0, self._source.frame.width, "map.png")

    def _work(self, sheet: Sheet) -> Iterator[tuple[int, float]]:
        """How many times each picture is drawn, and its area."""

        def area(placed: Placement) -> float:
            first, last = bounds(placed.corners())
            size = (last - first) * self.scale
            return max(1, size.real) * max(1, size.imag)

        def cut(tile: Tile) -> float:
            left, top, right, bottom = tile.piece[1] if tile.piece else (0, 0, 0, 0)
            return (right - left) * (bottom - top)

        for gid, xs, _ in sheet.by_tile():
            if (tile := self._source.tilesets.tile(gid)).piece:
                yield len(xs), area(self._source.frame.first_cell(sheet, tile))
                yield 1, cut(tile)
        if found := self._layer_image(sheet):
            width, height = (abs(side) * self.scale for side in found[1][1:])
            width = max(width, self._image.width if sheet.data.get("repeatx") else 1)
            yield 1, width * max(height, self._image.height if sheet.data.get("repeaty") else 1)
        for _, tile, placed in shown_objects(self._source, sheet):
            if tile.piece:
                yield 1, max(cut(tile), area(placed))

    def _draw_tiles(self, sheet: Sheet) -> None:
        @cache
        def stamp(gid: int) -> tuple[Image.Image, complex] | None:
            tile = self._source.tilesets.tile(gid)
            return self._stamp(tile, self._source.frame.first_cell(sheet, tile), sheet.tint)

        xs, ys, gids = sheet.cells()
        across, _, down = self._source.data.get("renderorder", "").partition("-")
        order = np.lexsort((-xs if across == "left" else xs, -ys if down == "up" else ys))
        for x, y, gid in zip(xs[order].tolist(), ys[order].tolist(), gids[order].tolist(), strict=True):
            if found := stamp(gid):
                self._put(found[0], found[1] + complex(x, y) * self.scale, sheet)

    def _layer_image(self, sheet: Sheet) -> tuple[Image.Image, Placement] | None:
        if not (image := self._source.links.picture(sheet.data, Document({}, self._source.links.folder))):
            return None
        placed = Placement(0, image.width, image.height * 1j)
        return image, placed.mapped(lambda pixel: self._source.frame.place(sheet, pixel))

    def _draw_image(self, sheet: Sheet) -> None:
        if not (found := self._layer_image(sheet)):
            return
        (image, placed), scale = found, self.scale
        image, at = self._transformed(_tinted(image, sheet.tint), placed)
        if sheet.data.get("repeatx"):
            image = _repeated(image, placed.corner.real * scale, abs(placed.across) * scale, self._image.width, axis=1)
            at = complex(0, at.imag)
        if sheet.data.get("repeaty"):
            image = _repeated(image, placed.corner.imag * scale, abs(placed.down) * scale, self._image.height, axis=0)
            at = complex(at.real, 0)
        self._put(image, at, sheet)

    def _stamp(self, tile: Tile, placed: Placement, tint: Sequence[float]) -> tuple[Image.Image, complex] | None:
        return self._transformed(_tinted(tile.piece[0].crop(tile.piece[1]), tint), placed) if tile.piece else None

    def _transformed(self, image: Image.Image, placed: Placement) -> tuple[Image.Image, complex]:
        """The picture as it is drawn, and the canvas's pixel at its top left corner."""
        placed = placed.mapped(lambda at: at * self.scale)
        # Rounding both corners leaves no seam between pictures that meet.
        first, last = (complex(round(at.real), round(at.imag)) for at in bounds(placed.corners()))
        size = max(1, int((last - first).real)), max(1, int((last - first).imag))
        corner, across, down = placed
        if max(abs(across.real), abs(down.imag)) < _SLACK:
            image, across, down = image.transpose(Image.Transpose.TRANSPOSE), down, across
        if max(abs(across.imag), abs(down.real)) < _SLACK:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if across.real < 0 else image
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if down.imag < 0 else image
            return _resized(image, size), first
        image = _resized(image, (max(1, round(abs(across))), max(1, round(abs(down)))))
        across, down, corner = across / image.width, down / image.height, corner - first
        forward = [[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag], [0, 0, 1]]
        backward = np.linalg.inv(np.array(forward, float))[:2].ravel().tolist()
        return image.transform(size, Image.Transform.AFFINE, backward, Image.Resampling.BILINEAR), first

    def _put(self, image: Image.Image, at: complex, sheet: Sheet) -> None:
        x, y = int(at.real), int(at.imag)
        if not (-image.width < x < self._image.width and -image.height < y < self._image.height):
            return
        if blend := BLENDS.get(sheet.data.get("mode", "")):
            under, own = self._image.crop((x, y, x + image.width, y + image.height)), image.convert("RGB")
            blended = Image.composite(blend(under.convert("RGB"), own), own, under.getchannel("A"))
            blended.putalpha(image.getchannel("A"))
            image = blended
        self._is_drawn_on = True
        self._image.alpha_composite(image, (x, y))


def _tinted(image: Image.Image, tint: Sequence[float]) -> Image.Image:
    if min(tint) == 1:
        return image
    return image.point(np.outer(tint, np.arange(256)).round().astype(int).ravel().tolist())


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    is_whole_times = size[0] % image.width == 0 and size[1] % image.height == 0
    return image.resize(size, Image.Resampling.NEAREST if is_whole_times else Image.Resampling.BILINEAR)


def _repeated(image: Image.Image, start: float, period: float, length: int, axis: int) -> Image.Image:
    """Over `length` pixels along one axis, with a copy beginning at `start` and after each `period`."""
    pixels = np.asarray(image)
    shares = (np.arange(length) + 0.5 - start) / period % 1
    return Image.fromarray(pixels.take((shares * pixels.shape[axis]).astype(int), axis, mode="clip"))


def shown_objects(source: Source, sheet: Sheet) -> Iterator[tuple[Thing, Tile, Placement]]:
    things = source.things[sheet]
    for thing in things if sheet.data.get("draworder") == "index" else sorted(things, key=lambda one: one.data["y"]):
        if thing.art and thing.data.get("visible", True):
            yield thing, *thing.art
