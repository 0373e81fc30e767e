"""Generates a seeded map to start from, as a scenario's [map] table."""

import math
import random
from collections.abc import Callable, Iterator
from typing import Any

from game.board.base import Base, Square
from game.board.plot import MapCanvas

KINDS = ("wood", "ruins", "cave", "village")


def generate(kind: str, width: int, height: int, seed: int) -> dict[str, Any]:
    """Return a new map. Every square that can be stood on can be walked to, and a lane runs from end to end."""
    if kind not in KINDS or min(width, height) < 1:
        raise ValueError(f"cannot make a {width} x {height} {kind}; the kinds are {', '.join(KINDS)}")
    plot = MapCanvas(max(width, height), min(width, height), random.Random(f"{kind} {seed}"))
    _MAKERS[kind](plot)
    plot.join_up()
    return plot.table(turned=height > width)


def _draw_wood(plot: MapCanvas) -> None:
    """Fill the map with trees, scrub, clearings and a trail, and sometimes a stream."""
    dice, thicket, scrub = plot.dice, plot.noise(6), plot.noise(3)
    for at in plot.squares:
        x, y = at
        is_rim = min(y, plot.height - 1 - y) < 1
        if dice.random() < 0.03 + 0.42 * thicket[at] ** 3 + 0.25 * is_rim:
            plot[at] = "t"
        elif scrub[at] + 0.35 * thicket[at] > 0.98:
            plot[at] = "%" if scrub[at] > 0.97 else ":"
        elif dice.random() < 0.018:
            plot[at] = "r"
    trail = plot.meander()
    for x in range(plot.width // 6, plot.width, 18):
        plot.paint(plot.disc((x, trail[x]), dice.uniform(2.5, 3.6)), ".")
    for x, y in enumerate(trail):
        plot.paint([(x, y), (x, y + 1)], ",")
    if plot.width >= 16 and dice.random() < 0.7:
        _draw_stream(plot)


def _draw_stream(plot: MapCanvas) -> None:
    middle, phase = plot.width * plot.dice.uniform(0.42, 0.6), plot.dice.uniform(0, math.tau)
    for y in range(plot.height):
        x = round(middle + 1.8 * math.sin(y / 3.1 + phase))
        plot.paint([(x, y), (x + 1, y)], "~")


def _draw_cave(plot: MapCanvas) -> None:
    """Fill the map with rock, and hollow out chambers, tunnels and a lane from end to end."""
    dice = plot.dice
    plot.ground = "earth"
    plot.paint(plot.squares, "r")
    rough, trail = plot.noise(2), plot.meander()
    chambers: list[Square] = []
    for cell in _divide_evenly(plot, 9, 8):
        centre = (cell.x + cell.width // 2 + dice.randint(-1, 1), cell.y + cell.height // 2 + dice.randint(-1, 1))
        radius = min(cell[2:]) * dice.uniform(0.3, 0.5)
        near = plot.disc(centre, radius + 1.2)
        plot.paint([at for at in near if math.dist(at, centre) < radius + 2 * rough[at] - 1], ".")
        for other in sorted(chambers[-80:], key=lambda other: math.dist(other, centre))[: dice.randint(1, 2)]:
            plot.paint(_tunnel_squares(centre, other), ".")
        chambers.append(centre)
    damp, rubble = plot.noise(5), plot.noise(3)
    for at in [at for at in plot.squares if plot[at] == "."]:
        if damp[at] > 0.9:
            plot[at] = "~"
        elif rubble[at] > 0.88:
            plot[at] = ":"
        elif dice.random() < 0.07 and all(plot[near] != "r" for near in plot.disc(at, 1.5)):
            plot[at] = "r"
    if plot.height > 5:
        plot.paint([(x, y) for x, y in plot.squares if x in (0, plot.width - 1) or y in (0, plot.height - 1)], "r")
    for x, y in enumerate(trail):
        plot.paint([at for at in plot.disc((x, y), 1.2) if plot[at] == "r"], ".")


def _tunnel_squares(start: Square, end: Square) -> Iterator[Square]:
    """Yield the squares of a straight tunnel, two squares wide, from `start` to `end`."""
    steps = max(1, round(2 * math.dist(start, end)))
    for step in range(steps + 1):
        x, y = (round(one + (other - one) * step / steps) for one, other in zip(start, end, strict=True))
        yield from Base(x, y, 2, 2).squares()


def _draw_ruins(plot: MapCanvas) -> None:
    """Fill the map with crumbling halls and colonnades, and a trail from end to end."""
    dice, decay = plot.dice, plot.noise(3)
    _scatter_terrain(plot, "ttr::", 0.07)
    for cell in _divide_evenly(plot, 10, 9):
        if min(cell[2:]) < 6:
            continue
        hall = _random_rectangle_inside(
            plot, cell, dice.randint(cell.width - 4, cell.width - 2), cell.height - dice.randint(2, 3)
        )
        inner, is_colonnade = hall.grown(-1), dice.random() < 0.3
        for at in hall.squares():
            x, y = at[0] - hall.x, at[1] - hall.y
            if inner.covers(at):
                plot[at] = ":" if decay[at] > 0.88 else ";" if decay[at] < 0.1 else "_"
            elif is_colonnade:
                is_pillar = x % 2 == 0 and y in (0, hall.height - 1)
                plot[at] = "_" if not is_pillar else "o" if decay[at] > 0.75 else "#"
            else:
                plot[at] = ":" if decay[at] > 0.82 else "o" if decay[at] > 0.68 else "#"
        x, y = hall.x + hall.width // 2, hall.y + hall.height // 2
        if not is_colonnade:
            ways = [Base(hall.x, y - 1, 1, 2), Base(hall.x + hall.width - 1, y - 1, 1, 2)]
            ways += [Base(x - 1, hall.y, 2, 1), Base(x - 1, hall.y + hall.height - 1, 2, 1)]
            for way in dice.sample(ways, 2):
                plot.paint(way.squares(), "_")
        if min(hall[2:]) > 5 and dice.random() < 0.5:
            plot[x, y] = "o"
    for x, y in enumerate(plot.meander()):
        for at in (x, y), (x, y + 1):
            if at in plot and plot[at] != "_":
                plot[at] = "_" if plot[at] in "#o" else ","


def _draw_village(plot: MapCanvas) -> None:
    """Fill the map with streets of houses and pens, a cross street and a paved square."""
    dice, road = plot.dice, plot.height // 2 - 1
    _scatter_terrain(plot, "ttt:", 0.06)
    green = plot.width // 2 + dice.randint(-2, 2)
    streets = range(road % 18 if plot.height > 30 else road, plot.height, 18 if plot.height > 30 else plot.height)
    for street in streets:
        plot.paint(Base(0, street, plot.width, 2).squares(), ",")
        for is_north in True, False:
            room = min(6, street - 2 if is_north else plot.height - street - 4)
            x = dice.randint(1, 2)
            while room >= 2 and x + 4 < plot.width:
                width, depth = min(dice.randint(3, 6), plot.width - 1 - x), min(room, dice.randint(3, 4))
                if x - 3 < green < x + width + 3:
                    x = green + 4
                    continue
                back = 1 + (room > depth and dice.random() < 0.5)
                lot = Base(x, street - back - depth if is_north else street + 2 + back, width, depth)
                plot.paint([at for at in lot.grown(1).squares() if at in plot and plot[at] != ","], ".")
                (_draw_animal_pen if dice.random() < 0.18 and depth > 2 else _draw_house)(plot, lot, is_north, back)
                x += width + dice.randint(2, 3)
    plot.paint(Base(green - 1, 0, 2, plot.height).squares(), ",")
    if plot.height > 7:
        plot.paint(plot.disc((green - 0.5, road + 0.5), 3.1), "_")
        plot.paint([(green + 1, road - 1), (green - 2, road + 2)], "o")


def _draw_house(plot: MapCanvas, lot: Base, is_north: bool, back: int) -> None:
    """Draw a house that is north or south of a street, with a path `back` squares long to its door."""
    left, top, right, bottom = lot.x, lot.y, lot.x + lot.width, lot.y + lot.height
    front, rear = (bottom, top) if is_north else (top, bottom)
    door, window = plot.dice.sample(range(left, right), 2)
    plot.paint(lot.squares(), "=")
    plot.paint(Base(door, bottom if is_north else top - back, 1, back).squares(), ",")
    plot.walls += [[left, y, right, y] for y in (top, bottom)] + [[x, top, x, bottom] for x in (left, right)]
    plot.doors.append(([door, front, door + 1, front], plot.dice.choice(("open", "shut"))))
    side = plot.dice.choice((left, right))
    plot.windows += [[window, front, window + 1, front], [side, top + 1, side, top + 2]]
    if lot.width > 4:
        plot.doors.append(([left + 1, rear, left + 2, rear], "shut"))
        plot[right - 1, top if is_north else bottom - 1] = "o"


def _draw_animal_pen(plot: MapCanvas, lot: Base, is_north: bool, back: int) -> None:
    """Draw a fenced pen that is north or south of a street, with a path `back` squares long to its gate."""
    plot.paint(lot.squares(), "o")
    plot.paint(lot.grown(-1).squares(), ",")
    plot.paint(Base(lot.x + 1, lot.y + lot.height - 1 if is_north else lot.y - back, 1, back + 1).squares(), ",")


def _scatter_terrain(plot: MapCanvas, symbols: str, share: float) -> None:
    """Paint about this share of the squares with random ones of the symbols, in clumps."""
    clumps = plot.noise(4)
    for at in plot.squares:
        if plot.dice.random() < 3 * share * clumps[at] ** 2:
            plot[at] = plot.dice.choice(symbols)


def _divide_evenly(plot: MapCanvas, width: int, height: int) -> Iterator[Base]:
    """Cut the map evenly into rectangles of about this size."""
    across, down = max(1, round(plot.width / width)), max(1, round(plot.height / height))
    for column in range(across):
        left, right = (plot.width * edge // across for edge in (column, column + 1))
        for row in range(down):
            top, bottom = (plot.height * edge // down for edge in (row, row + 1))
            yield Base(left, top, right - left, bottom - top)


def _random_rectangle_inside(plot: MapCanvas, cell: Base, width: int, height: int) -> Base:
    width, height = max(width, 4), max(height, 4)
    x, y = (plot.dice.randint(1, spare - 1) for spare in (cell.width - width, cell.height - height))
    return Base(cell.x + x, cell.y + y, width, height)


_MAKERS: dict[str, Callable[[MapCanvas], None]] = {
    "wood": _draw_wood,
    "ruins": _draw_ruins,
    "cave": _draw_cave,
    "village": _draw_village,
}
