"""Holds what a host sends to the limits of a scenario file, since a guest trusts it no further than that."""

from math import prod

from game.board.base import LARGEST_BASE
from game.board.map import TERRAIN
from game.disk.pictures import MOST_PIXELS, picture_size
from game.scenario.maps import LARGEST_MAP
from game.view.position import Position

_MOST_MINIATURES = 10_000


def check_picture(data: bytes) -> None:
    """Raise ValueError if the file is not a picture, or is too large a one."""
    if prod(picture_size(data)) > MOST_PIXELS:
        raise ValueError("a picture is too large")


def check_position(position: Position) -> None:
    """Raise ValueError if the map is too large or malformed, or a figure is not on it."""
    ground, map = position.ground, position.ground.map
    if not (map.rows and 0 < min(map.width, map.height) <= max(map.width, map.height) <= LARGEST_MAP):
        raise ValueError("the map is too large, or empty")
    if any(len(row) != map.width for row in (*map.rows, *map.heights)) or len(map.heights) not in (0, map.height):
        raise ValueError("the map's rows differ in length")
    if not TERRAIN.keys() >= set("".join(map.rows)) or len(ground.doors) != len(map.doors):
        raise ValueError("the map is malformed")
    if len(ground.sight) not in (0, map.width * map.height) or len(ground.picture_pieces) > map.width * map.height:
        raise ValueError("the fog does not fit the map")
    for x1, y1, x2, y2 in (*map.walls, *map.windows, *(door.wall for door in map.doors)):
        if min(x1, y1, x2, y2) < 0 or max(x1, x2) > map.width or max(y1, y2) > map.height:
            raise ValueError("a wall is off the map")
    if len(position.miniatures) > _MOST_MINIATURES:
        raise ValueError("there are too many figures")
    for mini in position.miniatures:
        is_sized = 0 < min(mini.base[2:]) <= max(mini.base[2:]) <= LARGEST_BASE
        if not is_sized or mini.base.corner not in map or mini.side not in position.sides:
            raise ValueError("a figure is off the map, or on no side")
