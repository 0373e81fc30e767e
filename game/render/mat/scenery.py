"""Chooses the piece of scenery for every square."""

from collections.abc import Sequence

import numpy as np

from game.board.map import LOW_OBSTACLE, DoorState
from game.render.mat import doors, floors, masonry, plants, props, stones
from game.render.mat.patch import Grid
from game.render.mat.stamps import Layer
from game.render.mat.survey import CORNERS, EARTH, GRASS, SAND, SIDES, STONE, WATER, Survey, beside, bits, edges


def paving(survey: Survey) -> Layer:
    """Flagstones run on a square further than they show, under the ragged edge of whatever meets them."""
    stone = (survey.bed == STONE) & ~survey.solid
    layer = Layer(stone.shape)
    layer.put(
        np.any([beside(stone, *step) for step in ((0, 0), *SIDES, *CORNERS)], axis=0),
        floors.flagstones,
        survey.variants(20),
    )
    return layer


def details(survey: Survey) -> Layer:
    layer = Layer(survey.solid.shape)
    bare, chance = survey.where(".;,~w"), survey.dice[:-1, :-1] / 5040
    layer.put(bare & (survey.surface == GRASS) & (chance < 0.24), plants.meadow, survey.variants(10))
    layer.put(bare & (survey.surface == EARTH) & (chance < 0.55), stones.pebbles, survey.variants(7))
    layer.put(bare & (survey.surface == SAND) & (chance < 0.12), stones.pebbles, survey.variants(7))
    layer.put(bare & (survey.surface == WATER), floors.ripples, survey.variants(6), survey.deep)
    return layer


def decks(survey: Survey) -> Layer:
    layer = Layer(survey.solid.shape)
    layer.put(survey.kerbs > 0, masonry.kerb, survey.kerbs)
    layer.put(survey.planks, floors.boards, survey.boards_run_south, survey.variants(4))
    return layer


def steps(survey: Survey) -> Layer:
    layer = Layer(survey.solid.shape)
    if survey.stairs.any():
        uphill, made = survey.uphill, (survey.surface == STONE) | survey.planks
        layer.put(survey.stairs & made, floors.stairs, uphill, survey.planks)
        layer.put(survey.stairs & ~made, floors.slope, uphill, survey.variants(2))
    return layer


def low_things(survey: Survey) -> list[Layer]:
    rails, layer = Layer(survey.solid.shape), Layer(survey.solid.shape)
    banks = bits(beside(survey.surface == WATER, *side) for side in SIDES)
    rails.put(survey.bridge & (banks > 0), floors.rails, banks)

    rough, worse, variant = survey.where(":"), survey.where("%"), survey.variants(5)
    green, wet = survey.surface == GRASS, survey.surface == WATER
    wild = (survey.surface == EARTH) | (survey.surface == SAND)
    dry = wild & (survey.variants(2) == 0) & (survey.map.ground != "stone")
    layer.put(rough & (green | dry), plants.scrub, variant, dry)
    layer.put(rough & ~(green | dry | wet), stones.rubble, variant)
    overgrown = green | (wild & (survey.map.ground == "grass"))
    layer.put(worse & overgrown, plants.thicket, variant)
    layer.put(worse & ~(overgrown | wet), stones.debris, variant)
    layer.put((rough | worse) & wet, plants.reeds, variant, worse)

    low = survey.where(LOW_OBSTACLE)
    walled = _in_rows(low) & ~survey.planks
    joins = bits(beside(walled, *side, outside=False) for side in SIDES)
    layer.put(low, props.stores, survey.variants(6))
    layer.put(walled & (joins > 0), stones.dry_wall, joins, survey.variants(2))
    return [rails, layer]


def _in_rows(low: Grid) -> Grid:
    """Obstacles in a line of three or more make a wall. Pairs and blocks of them are stores."""
    sides = [beside(low, *side, outside=False) for side in SIDES]
    in_block = np.any(
        [sides[n] & sides[(n + 1) % 4] & beside(low, *CORNERS[n], outside=False) for n in range(4)], axis=0
    )
    thin = low & ~in_block
    middle = thin & (np.sum([beside(thin, *side, outside=False) for side in SIDES], axis=0) >= 2)
    return np.asarray(thin & np.any([beside(middle, *step) for step in ((0, 0), *SIDES)], axis=0))


def facings(survey: Survey, pictured: Grid) -> Layer:
    sides = [~beside(survey.solid, *side) for side in SIDES]
    corners = [~beside(survey.solid, *CORNERS[n]) & ~sides[n] & ~sides[(n + 1) % 4] for n in range(4)]
    exposed = bits([*sides, *corners])
    layer = Layer(survey.solid.shape)
    # Only straight runs are long enough for a repeat to show.
    variant = survey.variants(4) * np.isin(exposed, (1, 2, 4, 8, 5, 10))
    narrow = np.all([sides[n] | sides[(n + 1) % 4] | corners[n] for n in range(4)], axis=0)
    layer.put(survey.solid & ~pictured & (exposed > 0), masonry.facing, exposed, narrow, variant)
    layer.put(survey.solid & ~pictured & np.all(sides, axis=0), masonry.pillar, survey.variants(2))
    return layer


def tall_things(survey: Survey) -> Layer:
    layer = Layer(survey.solid.shape)
    layer.put(survey.where("r"), stones.rock, survey.variants(5), survey.surface == GRASS)
    layer.put(survey.where("t"), plants.tree, survey.variants(6))
    return layer


def braziers(survey: Survey, pictured: Grid) -> Layer:
    """A picture shows its own lamps."""
    lit = np.zeros_like(survey.solid)
    for lamp in survey.map.lamps:
        if lamp.at in survey.map:
            lit[lamp.at[1], lamp.at[0]] = True
    layer = Layer(lit.shape)
    layer.put(lit & ~pictured, props.brazier)
    return layer


def partitions(survey: Survey, states: Sequence[DoorState]) -> list[Layer]:
    """Thin walls, windows and doors. A secret door is made a wall here, so nothing later can give it away."""
    map = survey.map
    hung = list(zip(map.doors, states, strict=True))
    seen = [(door, state) for door, state in hung if state != "secret"]
    doorways = edges(map, (door.wall for door, _ in seen))
    hidden = edges(map, (door.wall for door, state in hung if state == "secret"))
    windows = edges(map, map.windows) & ~doorways & ~hidden
    walls = (edges(map, map.walls) | hidden) & ~doorways & ~windows

    looks = np.zeros((3, *walls.shape), np.uint8)  # kind, state and hinge
    for door, state in seen:
        x1, y1, x2, y2 = door.wall
        south, length = int(x1 == x2), abs(x2 - x1) + abs(y2 - y1)
        kind = doors.KINDS.index(door.kind) if door.kind in doors.KINDS else 0
        for n in range(length):
            x, y = min(x1, x2) + n * (1 - south), min(y1, y2) + n * south
            hinge = doors.HINGE_FIRST if n == 0 else doors.HINGE_LAST if n == length - 1 else doors.NO_HINGE
            looks[:, south, y : y + 1, x : x + 1] = np.reshape((kind, doors.STATES.index(state), hinge), (3, 1, 1))

    layers = [Layer(survey.dice.shape) for _ in range(3)]
    for south in (0, 1):
        layers[south].put(walls[south], masonry.thin_wall, south, survey.dice % 4)
        layers[south].put(windows[south], masonry.bars, south)
        layers[south].put(doorways[south], doors.door, south, *looks[:, south])
    # A pier stands wherever one kind of line stops: at ends, corners and jambs.
    piers = np.zeros(survey.dice.shape, bool)
    for across, down in (walls, windows, doorways):
        piers |= (across != beside(across, -1, 0, outside=False)) | (down != beside(down, 0, -1, outside=False))
    layers[2].put(piers, masonry.pier)
    return layers
