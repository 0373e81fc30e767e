"""Maps to test on: random ones, drawn ones, and the same map turned or mirrored."""

import random
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from game.board.base import Base
from game.board.map import Door, Map, Wall
from game.board.paths import Crowd
from game.board.steps import Going
from tests.board.reference import corner_squares

SIZES = [(1, 1), (2, 2), (3, 3), (4, 4), (2, 1), (1, 2), (3, 2), (2, 3), (4, 3), (3, 4), (5, 4), (4, 5)]
GOINGS = [Going(), Going(climbs=True), Going(swims=True), Going(climbs=True, swims=True), Going(flies=True)]
DOOR_STATES = ["open", "shut", "locked", "secret", "broken"]


def for_all(examples):
    """Gives the test a seeded `rng`. Maps drawn square by square from strategies are slower, and mostly bare."""
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.too_slow],
    )
    return lambda test: seeded(given(rng=st.integers(0, 2**32).map(Dice))(test))


class Dice(random.Random):
    """Shows its seed when a test fails."""

    def __init__(self, seed):
        super().__init__(seed)
        self.shown = f"Dice({seed})"

    def __repr__(self):
        return self.shown


def random_map(rng, size=(1, 1), span=(7, 10), clutter=1.0):
    """Roomier, and with fewer obstacles, the bigger the base that has to get about on it."""
    width, height = (rng.randint(*span) + max(size) for _ in range(2))
    count = width * height * clutter / (size[0] * size[1] + max(size))

    def some(share):
        return range(int(count * share * rng.uniform(0.5, 1.5) + rng.random()))

    def wall():
        x, y, length = rng.randrange(width + 1), rng.randrange(height + 1), rng.randint(1, 3)
        if rng.random() < 0.5:
            x = min(x, width - length)
            ends = [(x, y), (x + length, y)]
        else:
            y = min(y, height - length)
            ends = [(x, y), (x, y + length)]
        rng.shuffle(ends)
        return Wall(*ends[0], *ends[1])

    rows = [rng.choices("....;,_=", k=width) for _ in range(height)]
    for symbols, share in ((":~o%%", 0.5), ("/", 0.25), ("w", 0.12), ("#tr", 0.1)):
        for _ in some(share):
            rows[rng.randrange(height)][rng.randrange(width)] = rng.choice(symbols)
    heights = [["0"] * width for _ in range(height)] if rng.random() < 0.6 else []
    for _ in range(rng.randint(1, 3) if heights else 0):
        level = rng.choice("11123")
        for x, y in Base(rng.randrange(width), rng.randrange(height), rng.randint(1, 5), rng.randint(1, 5)).squares():
            heights[y % height][x % width] = level
    return Map(
        rows=tuple(map("".join, rows)),
        walls=tuple(wall() for _ in some(0.09)),
        doors=tuple(Door(wall(), rng.choice(DOOR_STATES)) for _ in some(0.06)),
        windows=tuple(wall() for _ in some(0.04)),
        heights=tuple(map("".join, heights)),
    )


def random_place(rng, ground, size=(1, 1)):
    """Somewhere that the base fits, or None."""
    corners = sorted(ground.free)
    rng.shuffle(corners)
    return next(filter(ground.fits, (Base(*corner, *size) for corner in corners)), None)


def random_base(rng, spread=8):
    return Base(rng.randint(-spread, spread), rng.randint(-spread, spread), *rng.choice(SIZES))


def random_crowd(rng, map, mover):
    """Figures anywhere, even partly off the map; those that block keep clear of the mover."""

    def figures(most):
        sizes = rng.choices([(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (2, 3)], k=rng.randint(0, most))
        return [Base(rng.randrange(map.width), rng.randrange(map.height), *size) for size in sizes]

    return Crowd([other for other in figures(3) if mover.distance(other)], figures(3), figures(4), figures(4))


class Symmetry(NamedTuple):
    """A way to turn or mirror a map of this width and height."""

    width: int
    height: int
    flip_x: bool
    flip_y: bool
    swap: bool

    def corner(self, x, y):
        x, y = self.width - x if self.flip_x else x, self.height - y if self.flip_y else y
        return (y, x) if self.swap else (x, y)

    def square(self, square):
        x, y = square
        return tuple(map(min, self.corner(x, y), self.corner(x + 1, y + 1)))

    def base(self, base):
        return Base(*min(map(self.square, corner_squares(base))), *(base[:1:-1] if self.swap else base[2:]))

    def crowd(self, crowd):
        return Crowd(*([self.base(base) for base in bases] for bases in crowd))

    def wall(self, wall):
        return Wall(*self.corner(*wall[:2]), *self.corner(*wall[2:]))

    def rows(self, rows):
        rows = [row[::-1] if self.flip_x else row for row in (rows[::-1] if self.flip_y else rows)]
        return tuple(map("".join, zip(*rows, strict=True))) if self.swap else tuple(rows)

    def map(self, old):
        return replace(
            old,
            rows=self.rows(old.rows),
            heights=self.rows(old.heights),
            walls=tuple(map(self.wall, old.walls)),
            windows=tuple(map(self.wall, old.windows)),
            doors=tuple(door._replace(wall=self.wall(door.wall)) for door in old.doors),
        )


def symmetries(width=0, height=0):
    """All seven that change something."""
    return [Symmetry(width, height, *flags) for flags in product((False, True), repeat=3) if any(flags)]


def plain(*rows, heights=()):
    return Map(rows, heights=tuple(heights))


def drawn(picture):
    """Squares with their edges between them: `|` and `-` are walls, `D` a shut door, `W` a window, `+` a corner."""
    lines = [line.strip() for line in picture.strip().splitlines()]
    found = {"|": [], "-": [], "D": [], "W": []}
    for row, line in enumerate(lines):
        for column, mark in enumerate(line):
            if (row + column) % 2 and mark in found:
                found[mark].append(Wall(column // 2, row // 2, (column + 1) // 2, (row + 1) // 2))
    rows = tuple(line[1::2] for line in lines[1::2])
    return Map(rows, tuple(found["|"] + found["-"]), tuple(map(Door, found["D"])), tuple(found["W"]))
