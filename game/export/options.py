"""The options of an export, and the limits on them."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from game.board.map import Map

T = TypeVar("T")
Work = Generator[float, None, T]  # pauses often, yielding the share that is done
Kind = Literal["png", "pdf", "uvtt"]

ENDINGS: dict[str, Kind] = {".png": "png", ".pdf": "pdf", ".dd2vtt": "uvtt", ".uvtt": "uvtt", ".df2vtt": "uvtt"}
PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}  # millimetres
PARTS = ("map", "roster", "figures", "templates")
INCH = 25.4
MOST_PIXELS = 300_000_000
SQUARES, OVERLAPS = (5, 150), (0, 25)  # millimetres

_USUAL_PIXELS, _USUAL_DPI = 100, 150
_COMFORTABLE_PIXELS = 40_000_000  # a large map is painted more coarsely, unless the user asks otherwise


class ExportError(Exception):
    """Raised when the chosen options cannot be carried out."""


@dataclass(frozen=True)
class Options:
    for_gm: bool = False
    figures: bool | None = None  # whether to paint them on the map; None does so only in a PNG
    pixels: int | None = None  # to a square
    paper: str = "A4"
    square: float = INCH
    overlap: float = 10
    parts: tuple[str, ...] = PARTS
    side: str = ""  # the players' side. Without one, their view has only what every side knows
    fog: bool = True  # False: the players' view is as it would be if the scenario had no fog of war

    def shows_figures(self, kind: Kind) -> bool:
        """Say whether the figures are painted on the map in this format."""
        return kind == "png" if self.figures is None else self.figures

    def scale(self, kind: Kind, map: Map) -> int:
        """Return the pixels to a square: those chosen, or else the format's default, lowered for a large map."""
        if self.pixels is not None:
            return self.pixels
        usual = round(self.square / INCH * _USUAL_DPI) if kind == "pdf" else _USUAL_PIXELS
        return min(usual, math.isqrt(_COMFORTABLE_PIXELS // (map.width * map.height)))

    def check(self, kind: Kind, map: Map) -> None:
        """Raise ExportError if a size is out of range."""
        for what, value, (least, most) in ("a square", self.square, SQUARES), ("the overlap", self.overlap, OVERLAPS):
            if not least <= value <= most:
                raise ExportError(f"{what} must be from {least} to {most} mm, not {value:g}")
        scale = self.scale(kind, map)
        if scale < 1:
            raise ExportError("a square needs at least 1 pixel")
        if (most := math.isqrt(MOST_PIXELS // (map.width * map.height))) < scale:
            raise ExportError(
                f"{map.width * scale:,} x {map.height * scale:,} pixels is past the limit of "
                f"{MOST_PIXELS // 10**6} million pixels; this map allows up to {most:,} to a square"
            )


def kind_of(path: Path) -> Kind:
    """Return the export format for a file name's ending, or raise ExportError for an unknown ending."""
    if path.suffix.lower() not in ENDINGS:
        raise ExportError(f"{path}: the name must end in .png, .pdf, .dd2vtt or .uvtt")
    return ENDINGS[path.suffix.lower()]


def part_of(work: Work[T], start: float, share: float) -> Work[T]:
    """Run `work`, reporting its progress as the `share` of a longer job that begins at `start`."""
    while True:
        try:
            yield start + share * next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def finish(work: Work[T]) -> T:
    """Run the work to its end, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
