"""The ground as a seat knows it."""

from typing import NamedTuple

from msgspec import Struct

from game.board.base import Square
from game.board.map import DoorState, Map

SEEN, REMEMBERED, UNKNOWN = range(3)


class PicturePiece(NamedTuple):
    """The part of a map's picture that lies on one square."""

    at: Square
    data: bytes  # a PNG or JPEG file, to be stretched over the square
    colour: tuple[int, int, int]  # its average, to show until the file has been decoded
    is_opaque: bool


class Ground(Struct, frozen=True):
    """Under fog, a square that has never been seen is open ground in `map`."""

    map: Map  # a seat numbers the doors by their place in this map's list
    doors: tuple[DoorState, ...]
    sight: bytes = b""  # under fog, SEEN, REMEMBERED or UNKNOWN for each square, row by row
    picture_pieces: tuple[PicturePiece, ...] = ()  # under fog, these take the place of `map.picture`
    lamplit: tuple[Square, ...] = ()  # under fog, the squares that were seen to be lit, perhaps by an unseen lamp

    def sees(self, square: Square) -> bool:
        """Say whether the square is in sight now."""
        return self._sight_of(square) == SEEN

    def knows(self, square: Square) -> bool:
        """Say whether the square has ever been seen. Fog hides nothing that is off the map."""
        return self._sight_of(square) != UNKNOWN

    def _sight_of(self, square: Square) -> int:
        """Return SEEN, REMEMBERED or UNKNOWN."""
        return self.sight[square[1] * self.map.width + square[0]] if self.sight and square in self.map else SEEN
