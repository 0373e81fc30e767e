"""Works out the squares and edges that a stroke of a tool covers."""

from collections.abc import Sequence

from game.board.base import Base, Square
from game.board.map import Map, Wall


def box_between(one: Square, other: Square) -> Base:
    """Return the area that has these two squares as opposite corners."""
    return Base(min(one[0], other[0]), min(one[1], other[1]), abs(one[0] - other[0]) + 1, abs(one[1] - other[1]) + 1)


def squares_on_line(start: Square, end: Square) -> list[Square]:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(x + round(dx * step / steps), y + round(dy * step / steps)) for step in range(steps + 1)]


def brush_areas(squares: Sequence[Square], width: int) -> list[Base]:
    """Return the area that a square brush of this width covers on each of the squares."""
    return [Base(x - (width - 1) // 2, y - (width - 1) // 2, width, width) for x, y in squares]


def border_strips(area: Base) -> list[Base]:
    """Return the four strips, one square wide, along the inside of the area's edge."""
    x, y, width, height = area
    return [Base(x, y, width), Base(x, y + height - 1, width), Base(x, y, 1, height), Base(x + width - 1, y, 1, height)]


def walls_round_box(x1: int, y1: int, x2: int, y2: int) -> list[Wall]:
    """Return the walls round the box between two corners."""
    (x1, x2), (y1, y2) = sorted((x1, x2)), sorted((y1, y2))
    sides = Wall(x1, y1, x2, y1), Wall(x2, y1, x2, y2), Wall(x1, y2, x2, y2), Wall(x1, y1, x1, y2)
    return [wall for wall in dict.fromkeys(sides) if wall[:2] != wall[2:]]


def flood_fill(battlefield: Map, start: Square, *, by_height: bool = False) -> list[Base]:
    """Return row runs of the squares joined to `start` by one terrain or height, up to any wall, window or door."""
    width, height = battlefield.width, battlefield.height
    rows = battlefield.rows
    if by_height:
        rows = battlefield.heights or ("0" * width,) * height
    kind = rows[start[1]][start[0]]
    unseen = [bytearray(row.encode().translate(bytes(code == ord(kind) for code in range(256)))) for row in rows]
    down, across = [bytearray(width + 1) for _ in range(height + 1)], [bytearray(width) for _ in range(height + 1)]
    for wall in (*battlefield.walls, *battlefield.windows, *(door.wall for door in battlefield.doors)):
        for x, y, other_x, _ in wall.edges():
            (down if x == other_x else across)[y][x] = 1
    runs, waiting = [], [start]
    while waiting:
        x, y = waiting.pop()
        row = unseen[y]
        if not row[x]:
            continue
        left = max(row.rfind(0, 0, x) + 1, down[y].rfind(1, 0, x + 1))
        right = min(end if end >= 0 else width for end in (row.find(0, x), down[y].find(1, x + 1)))
        row[left:right] = bytes(right - left)
        runs.append(Base(left, y, right - left))
        for other, gate in (y - 1, across[y]), (y + 1, across[y + 1]):
            if 0 <= other < height and unseen[other].find(1, left, right) >= 0:
                waiting += [(at, other) for at in range(left, right) if unseen[other][at] and not gate[at]]
    return runs
