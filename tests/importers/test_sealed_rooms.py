"""Rooms that are sealed in the source stay sealed, and those joined by a door stay joined.

What is right comes from how each source was built, or from measuring it here, and never from the importers' geometry.
"""

import cmath
import math
import random
from itertools import combinations, pairwise, product

import numpy as np
import pytest
import tcod

from tests.importers.sources import convert, listed, points, reached, uvtt

DOORS = ("door", "double door", "boxed door", "door over the wall", "door in a thick wall")
WAYS = ("archway", "passage")
BARRIERS = ("wall", "crack", "window")


def groups(rooms, links):
    """For each room, the rooms that the links join it to."""
    found = {room: {room} for room in rooms}
    for one, other in links:
        both = found[one] | found[other]
        found |= dict.fromkeys(both, both)
    return found


def check_joins(board, squares, ways, doors):
    """`squares` has a square of each room. `ways` and `doors` are pairs of rooms."""
    for state, links in ("shut", ways), ("open", ways + doors):
        wanted = groups(squares, links)
        for room in {min(group) for group in wanted.values()}:
            walked = reached(board, squares[room], state)
            assert {other for other, square in squares.items() if square in walked} == wanted[room], (state, room)


class House:
    """Six rooms of uneven shape, turned to any angle. Each wall is straight or curved, and has one thing in it."""

    SIZE, ROOM = 28, 6.5

    def __init__(self, dice):
        self.dice, self.walls, self.doors, self.windows, self.pillars = dice, [], [], [], []
        self.links = {kind: [] for kind in (*DOORS, *WAYS, *BARRIERS)}
        is_square = dice.random() < 0.4
        turn = 1 if is_square else cmath.rect(1, dice.uniform(0, math.tau))
        middle = complex(self.SIZE, self.SIZE) / 2 + dice.choice([0.25 + 0.5j, 0.75, self.nudge(0.5)])

        def place(x, y):
            return middle + complex(x - 1.5, y - 1) * self.ROOM * turn

        corners = {(x, y): place(x, y) + self.nudge(0 if is_square else 0.4) for x in range(4) for y in range(3)}
        self.middles = {f"{x}{y}": place(x + 0.5, y + 0.5) for x in range(3) for y in range(2)}
        for (x, y), (dx, dy) in product(corners, ((1, 0), (0, 1))):
            if (x + dx, y + dy) in corners:
                rooms = [name if name in self.middles else "outside" for name in (f"{x}{y}", f"{x - dy}{y - dx}")]
                kind = dice.choice([dice.choice(DOORS), dice.choice(WAYS), *BARRIERS])
                self.links[kind].append(rooms)
                self.build(corners[x, y], corners[x + dx, y + dy], kind)
        self.middles["outside"] = 0.5 + 0.5j
        for at in 2.5 + 2.5j, 25.5 + 25.5j:
            at, radius, sides = at + self.nudge(0.5), dice.uniform(0.3, 0.7), dice.choice([4, 12])
            ring = [at + cmath.rect(radius, math.tau * (n + 0.5) / sides) for n in range(sides)]
            self.pillars.append((at, [*ring, ring[0]]))

    def nudge(self, most):
        return complex(self.dice.uniform(-most, most), self.dice.uniform(-most, most))

    def curve(self, start, end):
        bulge = self.dice.choice([0, self.dice.uniform(-0.12, 0.12)])
        return [
            start,
            *(start + (end - start) * (n / 9 + 1j * bulge * math.sin(math.pi * n / 9)) for n in range(1, 9)),
            end,
        ]

    def build(self, start, end, kind):
        dice, along = self.dice, (end - start) / abs(end - start)
        narrowest, widest = {"crack": (0.02, 0.39), "archway": (0.41, 1.2), "passage": (0.45, 0.9)}.get(kind, (0.5, 2))
        left = start + along * dice.uniform(2, 2.8)
        right = left + along * dice.uniform(narrowest, widest)
        if kind in ("wall", "door over the wall"):
            self.walls.append([left, right])
        slip = along * dice.choice([0, 0.06]) * (kind in ("door", "window"))  # the walls do not quite meet it
        self.walls += [self.curve(start, left - slip), self.curve(right + slip, end)]
        if kind in ("passage", "door in a thick wall"):
            depth = along * 1j * dice.uniform(0.3, 1.2)
            self.walls += [[jamb - depth, jamb + depth] for jamb in (left, right)]
        if kind == "double door":
            self.doors += [[left, (left + right) / 2], [right, (left + right) / 2]]
        elif kind == "boxed door":
            half = along * 0.08j
            self.doors += map(list, pairwise([left - half, right - half, right + half, left + half, left - half]))
        elif kind in DOORS:
            self.doors.append([left, right])
        elif kind == "window":
            self.windows.append([left, right])

    def as_uvtt(self):
        origin = self.dice.choice([0j, complex(self.dice.randint(-30, 30), self.dice.randint(-30, 30)), self.nudge(9)])

        def lines(found):
            return [[((at + origin).real, (at + origin).imag) for at in line] for line in found]

        walls = self.dice.choice([self.walls, [pair for wall in self.walls for pair in pairwise(wall)]])
        objects = list(map(points, lines(ring for _, ring in self.pillars)))
        size, corner = (self.SIZE, self.SIZE), (origin.real, origin.imag)
        return uvtt(lines(walls), lines(self.doors), lines(self.windows), size, corner, objects_line_of_sight=objects)


@pytest.mark.parametrize("seed", range(25))
def test_universal_vtt_rooms_are_joined_just_as_they_were_built(tmp_path, seed):
    house = House(random.Random(seed))
    scenario, imported = convert(tmp_path, house.as_uvtt())
    board = scenario.start.board
    squares = {room: (int(at.real), int(at.imag)) for room, at in house.middles.items()}
    ways, doors = ([link for kind in kinds for link in house.links[kind]] for kinds in (WAYS, DOORS))
    check_joins(board, squares, ways, doors)
    assert len(board.doors) >= len(doors) and len(board.map.windows) >= len(house.links["window"])
    assert not listed(imported, "no room for")
    for at, _ in house.pillars:
        x, y = round(2 * at.real), round(2 * at.imag)
        assert board.stops_eyes[y - 1 : y + 2, x - 1 : x + 2].any()


FINE = 30  # points to a square


def rooms_by_measuring(lines, side, radius, doorways=()):
    """A number for each square, shared by those between whose centres a disc can roll. 0 if it does not fit there."""
    steps = np.arange(side * FINE + 1) / FINE
    xs, ys = np.meshgrid(steps, steps)
    is_free = np.minimum(np.minimum(xs, side - xs), np.minimum(ys, side - ys)) >= radius

    def distance_to(start, end):
        (x1, y1), (x2, y2) = start, end
        dx, dy = x2 - x1, y2 - y1
        along = (((xs - x1) * dx + (ys - y1) * dy) / (dx * dx + dy * dy)).clip(0, 1)
        return np.hypot(xs - x1 - along * dx, ys - y1 - along * dy)

    for pair in (pair for line in lines for pair in pairwise(line)):
        is_free &= distance_to(*pair) >= radius
    for door in doorways:  # a door is also a way through any wall that it is drawn on
        is_free |= distance_to(*door) < 0.1 + radius + 1 / FINE
    centres = slice(FINE // 2, None, FINE), slice(FINE // 2, None, FINE)
    rooms = np.zeros((side, side), int)
    while len(unseen := np.argwhere(is_free[centres] & (rooms == 0))):
        distance = tcod.path.maxarray(is_free.shape)
        distance[tuple(unseen[0] * FINE + FINE // 2)] = 0
        tcod.path.dijkstra2d(distance, is_free.astype(np.int8), 1, 0, out=distance)
        rooms[distance[centres] < np.iinfo(distance.dtype).max] = rooms.max() + 1
    return {(x, y): rooms[y, x] for x in range(side) for y in range(side) if rooms[y, x]}


def scribble(dice, side):
    def line(pieces, longest):
        found = [complex(dice.uniform(0, side), dice.uniform(0, side))]
        for _ in range(pieces):
            angle = dice.choice([dice.uniform(0, math.tau), dice.randrange(4) * math.tau / 4])
            found.append(found[-1] + cmath.rect(dice.uniform(0.3, longest), angle))
        return [(at.real, at.imag) for at in found]

    walls, doors = [], []
    for _ in range(dice.randint(4, 9)):
        found = line(dice.randint(1, 4), 6)
        (x1, y1), (x2, y2) = found[:2]
        share = min(0.9, dice.uniform(0.6, 1.5) / math.dist(*found[:2]))
        if dice.random() < 0.5:
            found[0] = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
            doors.append([(x1, y1), found[0]])
        walls.append(found)
    return walls, doors


@pytest.mark.parametrize("seed", [*range(15), 229, 243, 509])  # the last have a door that crosses or nears a wall
def test_among_walls_drawn_at_random_every_way_that_changes_is_listed(tmp_path, seed):
    side = 8
    walls, doors = scribble(random.Random(seed), side)
    scenario, imported = convert(tmp_path, uvtt(walls, doors, size=(side, side)))
    board = scenario.start.board
    # These squares may stand for a way or a doorway that passes through them, and not for what is at their centres.
    changed = {
        tuple(at) for at in listed(imported, "widened") + listed(imported, "made solid") + listed(imported, "given to")
    }
    for state, lines, doorways in ("shut", walls + doors, []), ("open", walls, doors):
        for_a_cat, for_a_person = rooms_by_measuring(lines, side, 0.12, doorways), rooms_by_measuring(lines, side, 0.22)
        squares, walked = sorted(for_a_person.keys() - changed), {}
        for square in squares:
            if square not in walked:
                walked |= dict.fromkeys(area := reached(board, square, state), area)
        for one, other in combinations(squares, 2):
            if other in walked[one]:
                assert for_a_cat[one] == for_a_cat[other], (state, one, other)
            elif for_a_person[one] == for_a_person[other]:
                places = listed(imported, "no room for")
                assert any(math.dist(place, at) < 3 for place in places for at in walked[one]), (state, one, other)


def dungeon(dice):
    """Nine rooms of 5 x 5, one square apart. Gives their middles, and the squares between with the rooms each parts."""
    middles = {(x, y): (6 * x + 3, 6 * y + 3) for x in range(3) for y in range(3)}
    between = {
        (middles[x, y][0] + 3 * dx, middles[x, y][1] + 3 * dy): ((x, y), (x + dx, y + dy), (dx, dy))
        for (x, y), (dx, dy) in product(middles, ((1, 0), (0, 1)))
        if (x + dx, y + dy) in middles and dice.random() < 0.7
    }
    return middles, between


@pytest.mark.parametrize("seed", range(8))
def test_watabou_rooms_are_joined_just_as_they_were_built(tmp_path, seed):
    dice = random.Random(seed)
    middles, between = dungeon(dice)
    left, top = dice.randint(-30, 5), dice.randint(-30, 5)
    rects = [
        {"x": left + x - 2, "y": top + y - 2, "w": 5, "h": 5, "rotunda": dice.random() < 0.4}
        for x, y in middles.values()
    ]
    ways, doors, written = [], [], []
    for (x, y), (one, other, (dx, dy)) in between.items():
        kind, sign = dice.choice([0, 1, 2, 4, 5, 6, 7, 9]), dice.choice([1, -1])
        rects.append({"x": left + x, "y": top + y, "w": 1, "h": 1})
        written.append({"x": left + x, "y": top + y, "dir": {"x": dx * sign, "y": dy * sign}, "type": kind})
        (ways if kind in (0, 2, 9) else doors).append((one, other))
    check_joins(convert(tmp_path, {"rects": rects, "doors": written})[0].start.board, middles, ways, doors)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("form", ["JSON", "TSV"])
def test_donjon_rooms_are_joined_just_as_they_were_built(tmp_path, form, seed):
    dice = random.Random(seed)
    middles, between = dungeon(dice)
    cells, codes = np.zeros((19, 19), int), np.full((19, 19), "", object)
    for number, (x, y) in enumerate(middles.values(), 1):
        room = slice(y - 2, y + 3), slice(x - 2, x + 3)
        cells[room], codes[room] = 2 | number << 6, "F"
    ways, doors = [], []
    for (x, y), (one, other, (dx, dy)) in between.items():
        along = dice.randint(-2, 2)
        bit, code = dice.choice([(16, "F"), (17, "D"), (18, "D"), (19, "D"), (20, "DS"), (21, "DP")])
        cells[y + along * dx, x + along * dy] = 4 | 1 << bit
        codes[y + along * dx, x + along * dy] = code if code == "F" else code + dice.choice("LR" if dx else "TB")
        (ways if code == "F" else doors).append((one, other))
    content = {"cells": cells.tolist()} if form == "JSON" else "\n".join("\t".join(row) for row in codes)
    check_joins(convert(tmp_path, content)[0].start.board, middles, ways, doors)
