"""Works out the colour of the light: dusk, night and lamplight."""

import numpy as np

from game.board.map import Light
from game.render.painted_map.region import PerPixel, PerSquare, Region, mix, ramp, rgb
from game.render.painted_map.terrain import TerrainArrays

# Even "dark" is only a blue tint, so that it is bright enough to play in.
AMBIENT: dict[Light, PerPixel] = {"lit": rgb(1, 1, 1), "dim": rgb(0.75, 0.75, 0.84), "dark": rgb(0.53, 0.58, 0.76)}
LAMPLIGHT = rgb(1.1, 0.95, 0.74)
FIRE = rgb(0.36, 0.17, 0.0)


def lighting(terrain: TerrainArrays, region: Region, lamplit: PerSquare) -> PerPixel:
    """Return the factors to multiply the region's colours by. `lamplit` adds squares that an unseen lamp may light."""
    map, xs, ys = terrain.map, region.xs, region.ys
    reached: PerPixel = np.zeros((len(ys), len(xs)), np.float32)
    heat = reached
    is_reached = False
    for (column, row), metres in map.lamps:
        x, y, radius = column + 0.5, row + 0.5, metres / map.square + 0.7
        if not (xs[0] - radius < x < xs[-1] + radius and ys[0] - radius < y < ys[-1] + radius):
            continue
        is_reached = True
        distance = np.sqrt(((xs - x) ** 2).astype(np.float32) + ((ys - y) ** 2).astype(np.float32)[:, None])
        closeness = ramp(distance, radius, 0)
        # Most of the light stops over the last square, so that a player can see where it ends.
        pool = ramp(distance, radius, radius - 1) * 0.5 + closeness * (2 - closeness) * 0.5
        reached = reached + pool * (1 - reached)
        heat = np.maximum(heat, closeness * closeness * closeness)
    if (lit := region.crop(lamplit)).any():
        is_reached, reached = True, np.maximum(reached, region.blurred(lit) * 0.45)
    if not is_reached:
        return AMBIENT[map.light]
    # The face of a wall catches the light, but not the rock behind it.
    strength = ramp(region.blurred(region.crop(terrain.thick_wall)), 1.0, 0.6) * (0.4 if map.light == "lit" else 1.0)
    return mix(AMBIENT[map.light], LAMPLIGHT, reached * strength) + FIRE * (heat * strength)
