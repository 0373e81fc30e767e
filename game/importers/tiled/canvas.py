"""Draws a Tiled map's layers into one picture."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageChops

from game.board.map import Picture
from game.importers.segments import bounds
from game.importers.tiled.layers import Layer
from game.importers.tiled.linked_files import Document
from game.importers.tiled.objects import TiledObject
from game.importers.tiled.placement import Placement
from game.importers.tiled.tiled_map import TiledMap
from game.importers.tiled.tilesets import Tile

MOST_COMPOSED = 36_000_000  # pixels
_CRISP, _CRISP_UP_TO = 48, 8_000_000  # small tiles are enlarged to 48 pixels, or the map would blur them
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
    def __init__(self, tiled: TiledMap) -> None:
        self._tiled, grid = tiled, tiled.grid
        own, squares = int(max(grid.cell.real, grid.cell.imag)), grid.width * grid.height
        times = max(1, min(math.ceil(_CRISP / own), math.isqrt(_CRISP_UP_TO // squares) // own))
        self.scale = min(own * times, math.isqrt(MOST_COMPOSED // squares))  # pixels a square
        self._image = Image.new("RGBA", (grid.width * self.scale, grid.height * self.scale))
        self._is_drawn_on = False

    def draw_layers(self, layers: list[Layer]) -> None:
        """Draw the layers in order. Raise ValueError, before drawing anything, if that would be too much work."""
        total = 0.0
        for times, pixels in (work for layer in layers for work in self._drawing_costs(layer)):
            if pixels > 2 * MOST_COMPOSED or (total := total + times * pixels) > _MOST_OVERDRAW * MOST_COMPOSED:
                raise ValueError("the art is past the limit of what can be composed into a picture")
        for layer in layers:
            self._draw_tiles(layer)
            self._draw_image_layer(layer)
            for obj, tile, placed in visible_tile_objects(self._tiled, layer):
                opacity = layer.tint[3] * min(1, max(0, obj.data.get("opacity", 1)))
                if stamp := self._render_tile(tile, placed, (*layer.tint[:3], opacity)):
                    self._paste(*stamp, layer)

    def to_picture(self, background: tuple[int, ...] | None) -> Picture | None:
        """Return what has been drawn as a PNG over the background colour, or None if nothing has been drawn."""
        if not self._is_drawn_on:
            return None
        image = self._image
        if background:
            image = Image.alpha_composite(Image.new("RGBA", image.size, background), image)
        is_opaque = image.getchannel("A").getextrema()[0] == 255
        file = io.BytesIO()
        (image.convert("RGB") if is_opaque else image).save(file, "PNG", compress_level=4)
        return Picture(file.getvalue(), image.size, 0, 0, self._tiled.grid.width, "map.png")

    def _drawing_costs(self, layer: Layer) -> Iterator[tuple[int, float]]:
        """Yield, for each picture in the layer, how many times it is drawn and its area in pixels."""

        def drawn_area(placed: Placement) -> float:
            first, last = bounds(placed.corners())
            size = (last - first) * self.scale
            return max(1, size.real) * max(1, size.imag)

        def source_area(tile: Tile) -> float:
            left, top, right, bottom = tile.image_region[1] if tile.image_region else (0, 0, 0, 0)
            return (right - left) * (bottom - top)

        for gid, xs, _ in layer.cells_by_tile():
            if (tile := self._tiled.tilesets.tile(gid)).image_region:
                yield len(xs), drawn_area(self._tiled.grid.place_in_first_cell(layer, tile))
                yield 1, source_area(tile)
        if found := self._layer_image(layer):
            width, height = (abs(side) * self.scale for side in found[1][1:])
            width = max(width, self._image.width if layer.data.get("repeatx") else 1)
            yield 1, width * max(height, self._image.height if layer.data.get("repeaty") else 1)
        for _, tile, placed in visible_tile_objects(self._tiled, layer):
            if tile.image_region:
                yield 1, max(source_area(tile), drawn_area(placed))

    def _draw_tiles(self, layer: Layer) -> None:
        @cache
        def rendered_tile(gid: int) -> tuple[Image.Image, complex] | None:
            tile = self._tiled.tilesets.tile(gid)
            return self._render_tile(tile, self._tiled.grid.place_in_first_cell(layer, tile), layer.tint)

        xs, ys, gids = layer.cells()
        across, _, down = self._tiled.data.get("renderorder", "").partition("-")
        order = np.lexsort((-xs if across == "left" else xs, -ys if down == "up" else ys))
        for x, y, gid in zip(xs[order].tolist(), ys[order].tolist(), gids[order].tolist(), strict=True):
            if found := rendered_tile(gid):
                self._paste(found[0], found[1] + complex(x, y) * self.scale, layer)

    def _layer_image(self, layer: Layer) -> tuple[Image.Image, Placement] | None:
        """Return an image layer's picture and where it lies, in squares, or None if the layer has no picture."""
        if not (image := self._tiled.links.load_picture(layer.data, Document({}, self._tiled.links.folder))):
            return None
        placed = Placement(0, image.width, image.height * 1j)
        return image, placed.transformed(lambda pixel: self._tiled.grid.pixel_to_squares(layer, pixel))

    def _draw_image_layer(self, layer: Layer) -> None:
        if not (found := self._layer_image(layer)):
            return
        (image, placed), scale = found, self.scale
        image, at = self._fit_to_placement(_tinted(image, layer.tint), placed)
        if layer.data.get("repeatx"):
            image = _repeated(image, placed.corner.real * scale, abs(placed.across) * scale, self._image.width, axis=1)
            at = complex(0, at.imag)
        if layer.data.get("repeaty"):
            image = _repeated(image, placed.corner.imag * scale, abs(placed.down) * scale, self._image.height, axis=0)
            at = complex(at.real, 0)
        self._paste(image, at, layer)

    def _render_tile(self, tile: Tile, placed: Placement, tint: Sequence[float]) -> tuple[Image.Image, complex] | None:
        """Return the tile's picture, tinted and transformed, and its top left pixel, or None if it has none."""
        region = tile.image_region
        return self._fit_to_placement(_tinted(region[0].crop(region[1]), tint), placed) if region else None

    def _fit_to_placement(self, image: Image.Image, placed: Placement) -> tuple[Image.Image, complex]:
        """Scale, flip and turn a picture to its placement. Return it and the canvas's pixel at its top left corner."""
        placed = placed.transformed(lambda at: at * self.scale)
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

    def _paste(self, image: Image.Image, at: complex, layer: Layer) -> None:
        """Draw a picture on the canvas, with its top left corner at the pixel `at`, in the layer's blend mode."""
        x, y = int(at.real), int(at.imag)
        if not (-image.width < x < self._image.width and -image.height < y < self._image.height):
            return
        if blend := BLENDS.get(layer.data.get("mode", "")):
            under, own = self._image.crop((x, y, x + image.width, y + image.height)), image.convert("RGB")
            blended = Image.composite(blend(under.convert("RGB"), own), own, under.getchannel("A"))
            blended.putalpha(image.getchannel("A"))
            image = blended
        self._is_drawn_on = True
        self._image.alpha_composite(image, (x, y))


def _tinted(image: Image.Image, tint: Sequence[float]) -> Image.Image:
    """Return the picture with its red, green, blue and alpha multiplied by the tint's."""
    if min(tint) == 1:
        return image
    return image.point(np.outer(tint, np.arange(256)).round().astype(int).ravel().tolist())


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Return the picture at this size: sharp if it is enlarged a whole number of times, or else smoothed."""
    is_whole_times = size[0] % image.width == 0 and size[1] % image.height == 0
    return image.resize(size, Image.Resampling.NEAREST if is_whole_times else Image.Resampling.BILINEAR)


def _repeated(image: Image.Image, start: float, period: float, length: int, axis: int) -> Image.Image:
    """Repeat a picture along one axis to fill `length` pixels, with a copy at `start` and after each `period`."""
    pixels = np.asarray(image)
    shares = (np.arange(length) + 0.5 - start) / period % 1
    return Image.fromarray(pixels.take((shares * pixels.shape[axis]).astype(int), axis, mode="clip"))


def visible_tile_objects(tiled: TiledMap, layer: Layer) -> Iterator[tuple[TiledObject, Tile, Placement]]:
    """Yield the layer's visible objects that show a tile, in drawing order, each with its tile and placement."""
    objects = tiled.objects[layer]
    for obj in objects if layer.data.get("draworder") == "index" else sorted(objects, key=lambda one: one.data["y"]):
        if obj.art and obj.data.get("visible", True):
            yield obj, *obj.art
