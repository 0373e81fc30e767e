"""Composes a Tiled map's layers into one picture."""

import io
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from game.board.map import Picture
from game.files.importers.tiled.frame import Frame
from game.files.importers.tiled.layers import Sheet
from game.files.importers.tiled.tilesets import Tilesets

MOST_COMPOSED = 36_000_000  # pixels
_CRISP, _CRISP_UP_TO = 48, 8_000_000  # small tiles are enlarged to this many pixels, or the mat would blur them
_MOST_OVERDRAW = 100  # times the largest picture's area


class Canvas:
    def __init__(self, frame: Frame, tilesets: Tilesets, folder: Path) -> None:
        self._frame, self._tilesets, self._folder = frame, tilesets, folder
        own, squares = max(frame.tile), frame.width * frame.height
        times = max(1, min(math.ceil(_CRISP / own), math.isqrt(_CRISP_UP_TO // squares) // own))
        self.scale = min(own * times, math.isqrt(MOST_COMPOSED // squares))  # pixels a square
        self._image = Image.new("RGBA", (frame.width * self.scale, frame.height * self.scale))
        self._is_drawn_on = False
        self.missed = 0  # tiles that have no picture

    def compose(self, sheets: list[Sheet]) -> None:
        """All the work is measured before any is done, so that a refusal is quick."""
        total = 0.0
        for times, pixels in (work for sheet in sheets for work in self._work(sheet)):
            if pixels > 2 * MOST_COMPOSED or (total := total + times * pixels) > _MOST_OVERDRAW * MOST_COMPOSED:
                raise ValueError("the art is past the limit of what can be composed into a picture")
        for sheet in sheets:
            self._draw(sheet)

    def _work(self, sheet: Sheet) -> Iterator[tuple[int, float]]:
        """How many times each picture is drawn, and its area."""

        def area(width: float, height: float, is_turned: bool = False) -> float:
            size = self._frame.squares(complex(width, height)) * self.scale
            across, down = max(1, size.real), max(1, size.imag)
            return (across + down) ** 2 / 2 if is_turned else across * down

        if sheet.chunks:
            gids, counts = np.unique(np.concatenate([gids.ravel() for _, _, gids in sheet.chunks]), return_counts=True)
            for gid, times in zip(gids.tolist(), counts.tolist(), strict=True):
                if size := self._tilesets.size(gid):
                    yield times, area(*size)
        if image := self._tilesets.image(sheet.data, self._folder):
            yield 1, area(*image.size)
        for thing in sheet.objects:
            if size := self._tilesets.size(thing.get("gid", 0)):
                width, height = thing.get("width") or size[0], thing.get("height") or size[1]
                yield 1, max(size[0] * size[1], area(width, height, bool(thing.get("rotation"))))

    def _draw(self, sheet: Sheet) -> None:
        frame = self._frame

        @cache
        def stamp(gid: int) -> tuple[Image.Image, complex] | None:
            if not (tile := self._tilesets.tile(gid)):
                return None
            size = frame.squares(complex(*tile[0].size))
            # A tall tile stands on the bottom of its square.
            return self._fitted(tile[0], size, sheet), frame.place(sheet, tile[1]) + (1 - size.imag) * 1j

        for x, y, gid in sheet.tiles():
            if found := stamp(gid):
                self._put(found[0], found[1] + complex(x, y))
            else:
                self.missed += 1
        if image := self._tilesets.image(sheet.data, self._folder):
            self._put(self._fitted(image, frame.squares(complex(*image.size)), sheet), frame.place(sheet))
        things = [thing for thing in sheet.objects if "gid" in thing and thing.get("visible", True)]
        if sheet.data.get("draworder") != "index":
            things.sort(key=lambda thing: thing.get("y", 0))
        for thing in things:
            self._draw_object(thing, sheet)

    def picture(self) -> Picture | None:
        if not self._is_drawn_on:
            return None
        is_opaque = self._image.getchannel("A").getextrema()[0] == 255
        file = io.BytesIO()
        (self._image.convert("RGB") if is_opaque else self._image).save(file, "PNG", compress_level=4)
        return Picture(file.getvalue(), self._image.size, 0, 0, self._frame.width, "map.png")

    def _draw_object(self, thing: dict[str, Any], sheet: Sheet) -> None:
        if not (tile := self._tilesets.tile(thing["gid"])):
            self.missed += 1
            return
        image, offset = tile
        width, height = thing.get("width") or image.width, thing.get("height") or image.height
        corners = self._frame.outline(sheet, thing | {"width": width, "height": height})
        image = self._fitted(image, self._frame.squares(complex(width, height)), sheet)
        if angle := thing.get("rotation", 0):
            image = image.rotate(-angle, Image.Resampling.BILINEAR, expand=True)
        middle = (corners[0] + corners[2]) / 2 + self._frame.squares(offset)
        self._put(image, middle - complex(*image.size) / 2 / self.scale)

    def _fitted(self, image: Image.Image, squares: complex, sheet: Sheet) -> Image.Image:
        width, height = (max(1, round(side * self.scale)) for side in (squares.real, squares.imag))
        is_whole_times = width % image.width == 0 and height % image.height == 0
        image = image.resize((width, height), Image.Resampling.NEAREST if is_whole_times else Image.Resampling.BILINEAR)
        if sheet.opacity < 1:
            image.putalpha(image.getchannel("A").point(lambda value: round(value * sheet.opacity)))
        return image

    def _put(self, image: Image.Image, at: complex) -> None:
        x, y = round(at.real * self.scale), round(at.imag * self.scale)
        if -image.width < x < self._image.width and -image.height < y < self._image.height:
            self._is_drawn_on = True
            self._image.alpha_composite(image, (x, y))
