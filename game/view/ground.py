"""The ground as a seat knows it."""

from msgspec import Struct

from game.board.base import Square
from game.board.map import DoorState, Map

SEEN, REMEMBERED, UNKNOWN = range(3)


class Ground(Struct, frozen=True):
    map: Map  # a seat numbers the doors by their place in this map's list
    doors: tuple[DoorState, ...]
    sight: bytes = b""  # under fog, SEEN, REMEMBERED or UNKNOWN for each square, row by row

    def sees(self, square: Square) -> bool:
        """Say whether the square is in sight now."""
        return self._sight_of(square) == SEEN

    def knows(self, square: Square) -> bool:
        """Say whether the square has ever been seen. Fog hides nothing that is off the map."""
        return self._sight_of(square) != UNKNOWN

    def _sight_of(self, square: Square) -> int:
        return self.sight[square[1] * self.map.width + square[0]] if self.sight and square in self.map else SEEN
