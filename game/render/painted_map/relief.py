"""Paints heights: high ground, cliffs, and the bulk and shadow of solid walls."""

import numpy as np

from game.render.painted_map.region import PerPixel, PerSquare, Region, mix, ramp, rgb
from game.render.painted_map.terrain import STONE, TerrainArrays

SHADE = rgb(1.0, 0.96, 0.8)  # how much of each colour a shadow takes: it leaves some blue
LIFT = 0.42  # how much lighter the highest ground can be than the lowest


def paint_heights(picture: PerPixel, terrain: TerrainArrays, region: Region) -> PerPixel:
    """Lighten the ground by its height, and paint a cliff wherever the level changes."""
    lowest, highest = terrain.level_range
    if lowest == highest:
        return picture
    levels, stairs = region.crop(terrain.levels), region.crop(terrain.stairs)
    floor = ~region.crop(terrain.solid)
    if not floor.any():
        return picture
    gain = min(0.15, LIFT / (highest - lowest))
    tone = region.blurred_among(levels, floor, 0.3)
    if stairs.any():
        tone = mix(tone, region.blurred_among(levels, floor), ramp(region.blurred(stairs), 0.1, 0.5))
    lift = (tone - lowest - 0.3 * (highest - lowest)) * gain
    # Partly haze, since merely brighter grass turns lurid.
    picture += (picture * 0.45 + rgb(76, 68, 56)) * lift
    drops = range(levels[floor].min() + 1, levels[floor].max() + 1)
    if not drops:
        return picture
    cliffs = _CliffPainter(terrain, region)
    for level in drops:
        picture = cliffs.paint(picture, floor & (levels >= level), stairs & ((levels == level) | (levels == level - 1)))
    return picture


class _CliffPainter:
    def __init__(self, terrain: TerrainArrays, region: Region) -> None:
        self._region = region
        self._floor = ~region.crop(terrain.solid)  # walls have no level, or a cliff would show along their feet
        self._climbs_across = region.crop(terrain.uphill) % 2 == 1
        self._paved = region.blurred((region.crop(terrain.bed) == STONE) | region.crop(terrain.planks), 0.5)
        self._ragged = (region.noise(1.2, 20) * 0.06 + region.noise(0.35, 21) * 0.03) * (1 - self._paved)
        # Furrows run down the face, so which way they lie depends on the way it looks.
        self._furrows = region.noise(1.3, 22, 0.25), region.noise(0.33, 23, 4)

    def paint(self, picture: PerPixel, high: PerSquare, stairs: PerSquare) -> PerPixel:
        """Paint the cliff round the `high` squares, with its shadow, leaving gaps at the `stairs`."""
        region = self._region
        inside = region.blurred_among(high, self._floor, 0.8)
        if self._paved.any():
            inside = mix(inside, region.blurred_among(high, self._floor, 0.4), self._paved)
        inside += self._ragged * np.minimum(inside * (1 - inside) * 8, 1)
        sheer = 1 - self._stair_gaps(stairs)
        east = region.blurred(high, 0.8, dx=0.1) - region.blurred(high, 0.8, dx=-0.1)
        south = region.blurred(high, 0.8, dy=0.1) - region.blurred(high, 0.8, dy=-0.1)
        steep = np.abs(east) + np.abs(south) + 1e-4
        furrows = mix(*self._furrows, np.abs(east) / steep)

        cast = np.maximum(region.blurred(high, 0.5, 0.24, 0.32), ramp(inside, 0.0, 0.3) * 0.7)
        picture *= 1 - SHADE * (cast * ramp(inside, 0.6, 0.4) * sheer * 0.42)
        face = 0.92 - (east * 0.6 + south * 0.8) / steep * 0.22
        face *= (0.52 + 0.62 * ramp(inside, 0.16, 0.66)) * (0.78 + 0.3 * ramp(furrows, -0.7, -0.3) + furrows * 0.06)
        foot = inside + furrows * 0.03 * (1 - self._paved)
        picture = mix(picture, rgb(142, 128, 110) * face, ramp(foot, 0.17, 0.21) * ramp(inside, 0.68, 0.65) * sheer)
        lip = ramp(inside, 0.66, 0.69) * ramp(inside, 0.86, 0.7) * 0.26 - ramp(np.abs(inside - 0.65), 0.04, 0.01) * 0.35
        picture *= 1 + lip * sheer
        return picture

    def _stair_gaps(self, stairs: PerSquare) -> PerPixel:
        """Return 1 where stairs cut through the cliff: on their squares, and a little way past each end."""
        if not stairs.any():
            return np.zeros((1, 1), np.float32)
        across, down = stairs & self._climbs_across, stairs & ~self._climbs_across
        blurred = self._region.blurred
        return ramp(
            sum(
                (blurred(across, 0.3, dx=by) + blurred(down, 0.3, dy=by) for by in (-0.42, 0.42)), blurred(stairs, 0.3)
            ),
            0.2,
            0.8,
        )


def paint_solid_walls(picture: PerPixel, terrain: TerrainArrays, region: Region) -> PerPixel:
    """Paint the shadows and dark cores of solid squares. Their facing stones are drawn afterwards."""
    solid = region.crop(terrain.solid)
    if not solid.any():
        return picture
    cast = np.maximum(region.blurred(solid, 0.2, 0.1, 0.13), region.blurred(solid, 0.24, 0.21, 0.28))
    picture *= 1 - SHADE * (cast * 0.36 + region.blurred(solid, 0.7) * 0.4)
    # Noise cut into ledges, and lit by comparing it with itself a little further from the sun.
    crags, beyond = region.noise(3.5, 30), region.noise(3.5, 30, dx=0.04, dy=0.055)
    lit = _ledges(crags) - _ledges(beyond)
    core = rgb(54, 50, 48) * (1 + crags * 0.07 + np.clip(lit, -1, 1) * 0.2)
    return mix(picture, core, region.unblurred(solid))


def _ledges(heights: PerPixel) -> PerPixel:
    """Flatten smooth heights into steps."""
    whole = np.floor(heights)
    return whole + ramp(heights - whole, 0.4, 0.6)
