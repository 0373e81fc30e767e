"""A plain picture, with no walls."""

import math
import re

from game.board.map import Picture
from game.files.importers.draft import Draft, check_size
from game.files.maps import LARGEST_MAP
from game.files.pictures import ending, sound_size

_USUAL_PIXELS = (70, 140, 100, 200, 72, 150, 300, 256, 128, 64, 50)  # to a square
_USUAL_SQUARES = range(8, 81)
_GUESS = 30  # squares along the longer side


def read_plain(data: bytes, name: str) -> Draft:
    size = sound_size(data)
    across, why = _squares_across(size, name)
    picture = Picture(data, size, 0, 0, across, f"map{ending(data)}")
    width, height = max(1, round(across)), max(1, round(picture.squares_tall))
    check_size(width, height)
    notes = [
        f"The picture is taken to be {width} x {height} squares, {why}. Line it up with the grid in the editor.",
        "A picture has no walls or terrain: every square is open ground.",
    ]
    return Draft("picture", ["." * width] * height, picture=picture, notes=notes)


def _squares_across(size: tuple[int, int], name: str) -> tuple[float, str]:
    for found in re.finditer(r"(?<!\d)([1-9]\d{0,2}) ?[xX\u00d7] ?([1-9]\d{0,2})(?!\d)", name):
        for across, down in ((int(found[1]), int(found[2])), (int(found[2]), int(found[1]))):
            fits = math.isclose(across / down, size[0] / size[1], rel_tol=0.02)
            if fits and max(across, down) <= LARGEST_MAP and size[0] >= 8 * across:
                return across, "as its name says"
    for pixels in _USUAL_PIXELS:
        if not (size[0] % pixels or size[1] % pixels) and max(size) // pixels in _USUAL_SQUARES:
            return size[0] // pixels, f"since it divides evenly at {pixels} pixels a square"
    return max(0.1, round(_GUESS * size[0] / max(size))), "which is a guess"
