"""Chooses the scenery for every square, layer by layer."""

from collections.abc import Sequence

import numpy as np

from game.board.map import LOW_OBSTACLE, DoorState
from game.render.painted_map import doors, floors, masonry, plants, props, stones
from game.render.painted_map.layers import Layer
from game.render.painted_map.region import PerSquare
from game.render.painted_map.terrain import (
    CORNERS,
    EARTH,
    GRASS,
    SAND,
    SIDES,
    STONE,
    WATER,
    TerrainArrays,
    edge_masks,
    pack_bits,
    shifted,
)


def paving(terrain: TerrainArrays) -> Layer:
    """Return the layer of flagstones, which runs one square on under the ragged edge of the next surface."""
    stone = (terrain.bed == STONE) & ~terrain.solid
    layer = Layer(stone.shape)
    layer.put(
        np.any([shifted(stone, *step) for step in ((0, 0), *SIDES, *CORNERS)], axis=0),
        floors.flagstones,
        terrain.variants(20),
    )
    return layer


def ground_details(terrain: TerrainArrays) -> Layer:
    """Return the flowers, pebbles and ripples that are scattered over open ground."""
    layer = Layer(terrain.solid.shape)
    bare, chance = terrain.where(".;,~w"), terrain.random_numbers[:-1, :-1] / 5040
    layer.put(bare & (terrain.surface == GRASS) & (chance < 0.24), plants.meadow, terrain.variants(10))
    layer.put(bare & (terrain.surface == EARTH) & (chance < 0.55), stones.pebbles, terrain.variants(7))
    layer.put(bare & (terrain.surface == SAND) & (chance < 0.12), stones.pebbles, terrain.variants(7))
    layer.put(bare & (terrain.surface == WATER), floors.ripples, terrain.variants(6), terrain.deep)
    return layer


def plank_floors_and_kerbs(terrain: TerrainArrays) -> Layer:
    """Return the plank floors, and the kerbs where paving meets water."""
    layer = Layer(terrain.solid.shape)
    layer.put(terrain.kerbs > 0, masonry.kerb, terrain.kerbs)
    layer.put(terrain.planks, floors.boards, terrain.boards_run_south, terrain.variants(4))
    return layer


def stairs_and_slopes(terrain: TerrainArrays) -> Layer:
    """Return the stairs and slopes."""
    layer = Layer(terrain.solid.shape)
    if terrain.stairs.any():  # or `uphill` would be worked out for nothing
        uphill, made = terrain.uphill, (terrain.surface == STONE) | terrain.planks
        layer.put(terrain.stairs & made, floors.stairs, uphill, terrain.planks)
        layer.put(terrain.stairs & ~made, floors.slope, uphill, terrain.variants(2))
    return layer


def low_things(terrain: TerrainArrays) -> list[Layer]:
    """Return the bridge rails, and then the scrub, rubble, reeds, crates and low walls."""
    rails, layer = Layer(terrain.solid.shape), Layer(terrain.solid.shape)
    banks = pack_bits(shifted(terrain.surface == WATER, *side) for side in SIDES)
    rails.put(terrain.bridge & (banks > 0), floors.rails, banks)

    rough, worse, variant = terrain.where(":"), terrain.where("%"), terrain.variants(5)
    green, wet = terrain.surface == GRASS, terrain.surface == WATER
    wild = (terrain.surface == EARTH) | (terrain.surface == SAND)
    dry = wild & (terrain.variants(2) == 0) & (terrain.map.ground != "stone")
    layer.put(rough & (green | dry), plants.scrub, variant, dry)
    layer.put(rough & ~(green | dry | wet), stones.rubble, variant)
    overgrown = green | (wild & (terrain.map.ground == "grass"))
    layer.put(worse & overgrown, plants.thicket, variant)
    layer.put(worse & ~(overgrown | wet), stones.debris, variant)
    layer.put((rough | worse) & wet, plants.reeds, variant, worse)

    low = terrain.where(LOW_OBSTACLE)
    walled = _low_obstacles_in_lines(low) & ~terrain.planks
    joins = pack_bits(shifted(walled, *side, outside=False) for side in SIDES)
    layer.put(low, props.stores, terrain.variants(6))
    layer.put(walled & (joins > 0), stones.dry_wall, joins, terrain.variants(2))
    return [rails, layer]


def _low_obstacles_in_lines(low: PerSquare) -> PerSquare:
    """Return the low obstacles that stand in a line of three or more, and so are drawn as a wall and not as crates."""
    sides = [shifted(low, *side, outside=False) for side in SIDES]
    in_block = np.any(
        [sides[n] & sides[(n + 1) % 4] & shifted(low, *CORNERS[n], outside=False) for n in range(4)], axis=0
    )
    thin = low & ~in_block
    middle = thin & (np.sum([shifted(thin, *side, outside=False) for side in SIDES], axis=0) >= 2)
    return np.asarray(thin & np.any([shifted(middle, *step) for step in ((0, 0), *SIDES)], axis=0))


def wall_facings(terrain: TerrainArrays, pictured: PerSquare) -> Layer:
    """Return the stones round solid squares, and the pillars. There are none where the map's picture shows."""
    sides = [~shifted(terrain.solid, *side) for side in SIDES]
    corners = [~shifted(terrain.solid, *CORNERS[n]) & ~sides[n] & ~sides[(n + 1) % 4] for n in range(4)]
    exposed = pack_bits([*sides, *corners])
    layer = Layer(terrain.solid.shape)
    # Only straight runs are long enough for a repeat to show.
    variant = terrain.variants(4) * np.isin(exposed, (1, 2, 4, 8, 5, 10))
    narrow = np.all([sides[n] | sides[(n + 1) % 4] | corners[n] for n in range(4)], axis=0)
    layer.put(terrain.solid & ~pictured & (exposed > 0), masonry.facing, exposed, narrow, variant)
    layer.put(terrain.solid & ~pictured & np.all(sides, axis=0), masonry.pillar, terrain.variants(2))
    return layer


def tall_things(terrain: TerrainArrays) -> Layer:
    """Return the rocks and trees."""
    layer = Layer(terrain.solid.shape)
    layer.put(terrain.where("r"), stones.rock, terrain.variants(5), terrain.surface == GRASS)
    layer.put(terrain.where("t"), plants.tree, terrain.variants(6))
    return layer


def braziers(terrain: TerrainArrays, pictured: PerSquare) -> Layer:
    """Return a brazier for each lamp, except where the map's picture shows its own."""
    lit = terrain.mask_of(lamp.at for lamp in terrain.map.lamps)
    layer = Layer(lit.shape)
    layer.put(lit & ~pictured, props.brazier)
    return layer


def walls_and_doors(terrain: TerrainArrays, states: Sequence[DoorState]) -> list[Layer]:
    """Return the thin walls, windows and doors. A secret door is drawn as a wall."""
    map = terrain.map
    hung = list(zip(map.doors, states, strict=True))
    seen = [(door, state) for door, state in hung if state != "secret"]
    doorways = edge_masks(map, (door.wall for door, _ in seen))
    hidden = edge_masks(map, (door.wall for door, state in hung if state == "secret"))
    windows = edge_masks(map, map.windows) & ~doorways & ~hidden
    walls = (edge_masks(map, map.walls) | hidden) & ~doorways & ~windows

    looks = np.zeros((3, *walls.shape), np.uint8)  # kind, state and hinge
    for door, state in seen:
        x1, y1, x2, y2 = door.wall
        south, length = int(x1 == x2), abs(x2 - x1) + abs(y2 - y1)
        kind = doors.KINDS.index(door.kind) if door.kind in doors.KINDS else 0
        for n in range(length):
            x, y = min(x1, x2) + n * (1 - south), min(y1, y2) + n * south
            hinge = doors.HINGE_FIRST if n == 0 else doors.HINGE_LAST if n == length - 1 else doors.NO_HINGE
            looks[:, south, y : y + 1, x : x + 1] = np.reshape((kind, doors.STATES.index(state), hinge), (3, 1, 1))

    layers = [Layer(terrain.random_numbers.shape) for _ in range(3)]
    for south in (0, 1):
        layers[south].put(walls[south], masonry.thin_wall, south, terrain.random_numbers % 4)
        layers[south].put(windows[south], masonry.bars, south)
        layers[south].put(doorways[south], doors.door, south, *looks[:, south])
    # A pier stands wherever one kind of line stops: at ends, corners and jambs.
    piers = np.zeros(terrain.random_numbers.shape, bool)
    for across, down in (walls, windows, doorways):
        piers |= (across != shifted(across, -1, 0, outside=False)) | (down != shifted(down, 0, -1, outside=False))
    layers[2].put(piers, masonry.pier)
    return layers
