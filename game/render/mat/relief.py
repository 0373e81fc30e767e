"""The third dimension: high ground, cliffs, and the bulk and shadow of solid walls."""

import numpy as np

from game.render.mat.patch import Field, Grid, Patch, mix, ramp, rgb
from game.render.mat.survey import STONE, Survey

SHADE = rgb(1.0, 0.96, 0.8)  # how much of each colour a shadow takes: it leaves some blue
LIFT = 0.42  # how much lighter the highest ground can be than the lowest


def raise_ground(picture: Field, survey: Survey, patch: Patch) -> Field:
    lowest, highest = survey.level_range
    if lowest == highest:
        return picture
    levels, stairs = patch.near(survey.levels), patch.near(survey.stairs)
    floor = ~patch.near(survey.solid)
    if not floor.any():
        return picture
    gain = min(0.15, LIFT / (highest - lowest))
    tone = patch.among(levels, floor, 0.3)
    if stairs.any():
        tone = mix(tone, patch.among(levels, floor), ramp(patch.spread(stairs), 0.1, 0.5))
    lift = (tone - lowest - 0.3 * (highest - lowest)) * gain
    # Partly haze, since merely brighter grass turns lurid.
    picture += (picture * 0.45 + rgb(76, 68, 56)) * lift
    drops = range(levels[floor].min() + 1, levels[floor].max() + 1)
    if not drops:
        return picture
    cliffs = _Cliffs(survey, patch)
    for level in drops:
        picture = cliffs.paint(picture, floor & (levels >= level), stairs & ((levels == level) | (levels == level - 1)))
    return picture


class _Cliffs:
    def __init__(self, survey: Survey, patch: Patch) -> None:
        self._patch = patch
        self._floor = ~patch.near(survey.solid)  # walls have no level, or a cliff would show along their feet
        self._climbs_across = patch.near(survey.uphill) % 2 == 1
        self._made = patch.spread((patch.near(survey.bed) == STONE) | patch.near(survey.planks), 0.5)
        self._ragged = (patch.noise(1.2, 20) * 0.06 + patch.noise(0.35, 21) * 0.03) * (1 - self._made)
        # Furrows run down the face, so which way they lie depends on the way it looks.
        self._furrows = patch.noise(1.3, 22, 0.25), patch.noise(0.33, 23, 4)

    def paint(self, picture: Field, high: Grid, ways_up: Grid) -> Field:
        patch = self._patch
        inside = patch.among(high, self._floor, 0.8)
        if self._made.any():
            inside = mix(inside, patch.among(high, self._floor, 0.4), self._made)
        inside += self._ragged * np.minimum(inside * (1 - inside) * 8, 1)
        sheer = 1 - self._gap(ways_up)
        east = patch.spread(high, 0.8, dx=0.1) - patch.spread(high, 0.8, dx=-0.1)
        south = patch.spread(high, 0.8, dy=0.1) - patch.spread(high, 0.8, dy=-0.1)
        steep = np.abs(east) + np.abs(south) + 1e-4
        furrows = mix(*self._furrows, np.abs(east) / steep)

        cast = np.maximum(patch.spread(high, 0.5, 0.24, 0.32), ramp(inside, 0.0, 0.3) * 0.7)
        picture *= 1 - SHADE * (cast * ramp(inside, 0.6, 0.4) * sheer * 0.42)
        face = 0.92 - (east * 0.6 + south * 0.8) / steep * 0.22
        face *= (0.52 + 0.62 * ramp(inside, 0.16, 0.66)) * (0.78 + 0.3 * ramp(furrows, -0.7, -0.3) + furrows * 0.06)
        foot = inside + furrows * 0.03 * (1 - self._made)
        picture = mix(picture, rgb(142, 128, 110) * face, ramp(foot, 0.17, 0.21) * ramp(inside, 0.68, 0.65) * sheer)
        lip = ramp(inside, 0.66, 0.69) * ramp(inside, 0.86, 0.7) * 0.26 - ramp(np.abs(inside - 0.65), 0.04, 0.01) * 0.35
        picture *= 1 + lip * sheer
        return picture

    def _gap(self, ways_up: Grid) -> Field:
        """Where stairs cut through the cliff: their squares, and a little way on from each end."""
        if not ways_up.any():
            return np.zeros((1, 1), np.float32)
        across, down = ways_up & self._climbs_across, ways_up & ~self._climbs_across
        spread = self._patch.spread
        return ramp(
            sum((spread(across, 0.3, dx=by) + spread(down, 0.3, dy=by) for by in (-0.42, 0.42)), spread(ways_up, 0.3)),
            0.2,
            0.8,
        )


def raise_walls(picture: Field, survey: Survey, patch: Patch) -> Field:
    """The walls' shadows and their dark cores. The facing stones are stamped on afterwards."""
    solid = patch.near(survey.solid)
    if not solid.any():
        return picture
    cast = np.maximum(patch.spread(solid, 0.2, 0.1, 0.13), patch.spread(solid, 0.24, 0.21, 0.28))
    picture *= 1 - SHADE * (cast * 0.36 + patch.spread(solid, 0.7) * 0.4)
    # Noise cut into ledges, and lit by comparing it with itself a little further from the sun.
    crags, beyond = patch.noise(3.5, 30), patch.noise(3.5, 30, dx=0.04, dy=0.055)
    lit = _ledges(crags) - _ledges(beyond)
    core = rgb(54, 50, 48) * (1 + crags * 0.07 + np.clip(lit, -1, 1) * 0.2)
    return mix(picture, core, patch.squares(solid))


def _ledges(heights: Field) -> Field:
    whole = np.floor(heights)
    return whole + ramp(heights - whole, 0.4, 0.6)
