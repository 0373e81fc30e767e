"""Rooms that are sealed in a Tiled map stay sealed, and those that are joined stay joined.

Each map is six rooms in two rows. What joins them is known from how the map was made, without measuring it.
"""

import cmath
import math
import random
from itertools import product

import pytest

from tests.importers.sources import convert, reached
from tests.importers.tiled_maps import ACROSS, DIAGONAL, DOWN, box, layer, objects, tileset, tmx

ROOM, SIZE = 4, 19  # squares
ROOMS = list(product(range(3), range(2)))
OUTSIDE = "outside"


def sides(dice):
    """Each side of a room: where it starts, which way it runs, the rooms that it parts, and what it is."""
    for x, y in product(range(4), range(3)):
        for way, behind in ((1, (x, y - 1)), (1j, (x - 1, y))):
            if parted := [room for room in ((x, y), behind) if room in ROOMS]:
                kind = dice.choice(["wall", "crack", "gap", "door"] if len(parted) == 2 else ["wall", "crack"])
                yield complex(x, y) * ROOM, way, parted, kind


def by_tiles(dice, plan):
    rows = [[0] * SIZE for _ in range(SIZE)]
    for start, way, _, kind in plan:
        opening = dice.randint(1, ROOM - 1)
        for step in range(ROOM + 1):
            at = start + way * step + 2 + 2j
            rows[int(at.imag)][int(at.real)] = {"gap": 0, "door": 3}.get(kind, 1) if step == opening else 1
    return [tileset('<tile id="2" type="door"/>'), layer("Walls", rows)], lambda at: at + 2.5 + 2.5j


def by_collision_shapes(dice, plan):
    """Every tile has a strip from side to side, which flips put at any edge. Gaps and cracks are within a tile."""
    top, thickness, left = dice.uniform(0, 3), dice.uniform(0.5, 5), dice.uniform(0.1, 3)

    def strip(number, gap):
        shapes = box(0, top, left, thickness) + box(left + gap, top, 8 - left - gap, thickness)
        return f'<tile id="{number}"><objectgroup>{shapes}</objectgroup></tile>'

    tiles = tileset(strip(0, 0) + strip(1, 4.8) + strip(3, 1.6))
    layers, mirrors = [], {1: dice.choice([0, DOWN]), 1j: DIAGONAL | dice.choice([0, ACROSS])}
    for direction, mirror in mirrors.items():
        rows = [[0] * SIZE for _ in range(SIZE)]
        for start, way, _, kind in (side for side in plan if side[1] == direction):
            for step in range(ROOM + 1):
                at = start + way * step + 2 + 2j
                gid = {"gap": 2, "door": 2, "crack": 4}.get(kind, 1) if step == ROOM // 2 else 1
                rows[int(at.imag)][int(at.real)] = gid | mirror | dice.choice([0, ACROSS if way == 1 else DOWN])
        layers.append(layer("Art", rows))
    return [tiles, *layers], lambda at: at + 2.5 + 2.5j


def by_objects(dice, plan, drawn):
    """The whole plan is moved off the grid, and may be turned to any angle."""
    turn = cmath.rect(1, dice.choice([0, dice.uniform(0, math.tau)]))
    centre, thickness = complex(dice.uniform(9, 10), dice.uniform(9, 10)), dice.uniform(0.1, 1.2)

    def place(at):
        return centre + (at - complex(1.5, 1) * ROOM) * turn

    things = []
    for start, way, _, kind in plan:
        width = {"wall": 0, "crack": dice.uniform(0.05, 0.25)}.get(kind, dice.uniform(0.6, 1.2))
        first = dice.uniform(1.3, ROOM - 1.3 - width)
        stretches = [(0, first, ""), (first + width, ROOM, "")]
        for begin, end, name in stretches + [(first, first + width, "door")] * (kind == "door"):
            ends = (place(start + way * along) * 8 for along in (begin, end))
            things.append(dice.choice(drawn)(*ends, thickness * 8, f'name="{name}"'))
    return [objects("Walls", *things)], place


def rectangle(start, end, thickness, name):
    corner = start - (end - start) / abs(end - start) * 1j * thickness / 2
    angle = math.degrees(cmath.phase(end - start))
    return box(corner.real, corner.imag, abs(end - start), thickness, f'rotation="{angle}" {name}')


def polygon(start, end, thickness, name):
    aside = (end - start) / abs(end - start) * 1j * thickness / 2
    points = " ".join(f"{at.real},{at.imag}" for at in (start - aside, end - aside, end + aside, start + aside))
    return f'<object x="0" y="0" {name}><polygon points="{points}"/></object>'


def polyline(start, end, _, name):
    points = f"0,0 {(end - start).real},{(end - start).imag}"
    return f'<object x="{start.real}" y="{start.imag}" {name}><polyline points="{points}"/></object>'


STYLES = {
    "tiles": by_tiles,
    "collision shapes": by_collision_shapes,
    "shapes": lambda dice, plan: by_objects(dice, plan, [rectangle, polygon]),
    "polylines": lambda dice, plan: by_objects(dice, plan, [polyline]),
    "shapes and polylines": lambda dice, plan: by_objects(dice, plan, [rectangle, polyline]),
}


def joined_to(room, plan, ways):
    found = {room}
    for _ in ROOMS:
        found |= {one for _, _, parted, kind in plan if kind in ways and found & set(parted) for one in parted}
    return found


def check_rooms(folder, style, seed):
    dice = random.Random(seed)
    plan = list(sides(dice))
    parts, place = STYLES[style](dice, plan)
    board = convert(folder, tmx(*parts, size=(SIZE, SIZE)))[0].start.board
    middles = {room: place((complex(*room) + 0.5 + 0.5j) * ROOM) for room in ROOMS}
    squares = {room: (int(at.real), int(at.imag)) for room, at in middles.items()} | {OUTSIDE: (0, 0)}
    # A tile's collision shapes cannot be a door, so there a door is a gap.
    always_open = ["gap", "door"] if style == "collision shapes" else ["gap"]
    for doors, ways in (("shut", always_open), ("open", ["gap", "door"])):
        waiting = set(ROOMS)
        while waiting:
            expected = joined_to(room := min(waiting), plan, ways)
            walked = reached(board, squares[room], doors)
            assert {one for one, square in squares.items() if square in walked} == expected, (seed, doors)
            waiting -= expected


@pytest.mark.parametrize("style", STYLES)
def test_sealed_rooms_stay_sealed_and_joined_rooms_stay_joined(tmp_path, style):
    for seed in range(8):
        check_rooms(tmp_path, style, seed)
