"""Grass, earth, sand and water, with ragged edges between them."""

from collections.abc import Generator
from functools import cache, lru_cache

import numpy as np
import pygame

from game.render.mat import plants
from game.render.mat.patch import Field, Grid, Patch, mix, ramp, read, rgb
from game.render.mat.survey import EARTH, GRASS, SAND, STONE, WATER, Survey

Stages = Generator[None, None, Field]  # pauses now and then, and at last gives a picture

FINE_DETAIL = 14  # pixels a square, below which blades of grass would only be speckle


_blades = cache(plants.blades)


@lru_cache(maxsize=4)
def _lawn(scale: int) -> Field:
    size = plants.BLADE_TILE * scale
    return np.asarray(read(_blades().render(scale, pygame.Rect(0, 0, size, size)))[0] / 128)


class Ground:
    """The ground of one patch."""

    def __init__(self, survey: Survey, patch: Patch) -> None:
        self._survey, self._patch = survey, patch
        self._open = ~patch.near(survey.solid)
        self._bed = patch.near(survey.bed)
        self._broad, self._middling, self._fine = patch.noise(7, 1), patch.noise(1.3, 2), patch.noise(0.3, 3)
        built = patch.near(survey.built)
        self._straight = ramp(patch.spread(built), 0.2, 0.45) if built.any() else None

    def paint(self, picture: Field) -> Stages:
        """Paint over `picture`, which has the flagstones on it already."""
        patch, is_bare = self._patch, True
        lower = np.zeros_like(self._open)
        for surface, colours in ((STONE, None), (EARTH, self._earth), (SAND, self._sand), (GRASS, self._grass)):
            here = (self._bed == surface) & self._open
            if not here.any():
                continue
            if colours is None:
                picture = self._weathered(picture)
            elif is_bare:
                picture = colours()
            else:
                over = colours()
                yield
                picture = self._laid(picture, over, here, lower, surface)
            yield
            is_bare = False
            lower |= here
        gloom = patch.near(self._survey.gloom)
        if gloom.any():
            picture *= 1 - 0.19 * patch.spread(gloom, 0.6)
        planks = patch.near(self._survey.planks)
        if planks.any():
            picture *= 1 - ramp(patch.spread(planks, 0.2, 0.02, 0.03), 0, 0.6) * 0.5
        water = (self._bed == WATER) & self._open
        return (yield from self._flooded(picture, water)) if water.any() else picture

    def _share(self, here: Grid, others: Grid, ragged: Field) -> Field:
        """How far inside `here` each pixel is, with the edge at a half. Squares in neither grid have no say."""
        patch = self._patch
        share = patch.among(here, here | others)
        # The edge wanders, but the middle of a square is always its own.
        share += ragged * np.minimum(share * (1 - share) * 5, 1)
        if self._straight is None:
            return share
        return mix(share, patch.among(here, here | others, 0.12), self._straight)

    def _laid(self, under: Field, over: Field, here: Grid, lower: Grid, seed: int) -> Field:
        share = self._share(here, lower, self._patch.noise(1.1, 10 + seed) * 0.085 + self._fine * 0.055)
        # The upper surface has a little thickness, so it shades the one below.
        under *= 1 - 0.24 * ramp(share, 0.2, 0.5)
        return mix(under, over, ramp(share, 0.43, 0.57))

    def _weathered(self, paving: Field) -> Field:
        paving *= 1 + self._broad * 0.035 + self._middling * 0.025 + self._fine * 0.014
        return mix(paving, rgb(98, 108, 76), ramp(self._broad + self._middling * 0.6 + self._fine * 0.3, 1.1, 3) * 0.36)

    def _grass(self) -> Field:
        colour = mix(rgb(90, 122, 64), rgb(126, 142, 74), ramp(self._broad + self._middling * 0.35, -2.3, 2.3))
        tone = 1 + self._middling * 0.018 + self._fine * 0.02
        if self._patch.scale >= FINE_DETAIL:
            tone *= self._patch.tiled(_lawn(self._patch.scale))
        colour *= tone
        return colour

    def _earth(self) -> Field:
        colour = mix(rgb(158, 132, 95), rgb(180, 156, 114), ramp(self._broad * 0.7 - self._middling * 0.6, -2, 2))
        clods = self._patch.noise(0.6, 4) - self._patch.noise(0.6, 4, dx=-0.015, dy=-0.02)
        colour *= 1 + self._fine * 0.015 - clods * 0.06
        return colour

    def _sand(self) -> Field:
        colour = mix(rgb(200, 176, 124), rgb(224, 204, 154), ramp(self._broad, -2, 2))
        along = self._patch.ys.astype(np.float32)[:, None] * 30 + self._patch.xs.astype(np.float32) * 11
        colour *= (
            1 + np.sin(along + self._patch.noise(3, 5) * 3) * 0.035 * ramp(self._middling, -2, 1) + self._fine * 0.01
        )
        return colour

    def _flooded(self, land: Field, water: Grid) -> Stages:
        patch = self._patch
        swell = patch.noise(1.5, 6, 1.7)
        share = self._share(water, self._open, patch.noise(1.7, 7) * 0.075 + self._fine * 0.014)
        yield
        colour = mix(rgb(150, 172, 144), rgb(102, 158, 158), ramp(share, 0.5, 0.95))
        # The zero lines of noise make a net, like sunlight on a river bed.
        net = ramp(np.abs(swell), 0.26, 0.0) * ramp(self._middling, -1.2, 1.2)
        colour *= 1 + self._broad * 0.025 + self._middling * 0.02 + net * 0.2
        yield
        deep = patch.near(self._survey.deep) & water
        if deep.any():
            depth = self._share(deep, water, self._middling * 0.07)
            yield
            dark = mix(rgb(44, 102, 128), rgb(26, 68, 102), ramp(depth + self._broad * 0.1, 0.55, 1.15))
            colour = mix(colour, dark * (1 + swell * 0.04 + net * 0.1), ramp(depth, 0.3, 0.62))
        yield
        overhead = patch.near(self._survey.bridge) | (patch.near(self._survey.kerbs) > 0)
        if overhead.any():
            colour *= 1 - 0.3 * patch.spread(overhead, 0.25, 0.18, 0.3) - 0.3 * patch.spread(overhead, 0.6)
        if (self._open & ~water).any():
            land = mix(land, rgb(150, 130, 92), ramp(share, 0.2, 0.34) * 0.8)
            land *= 1 - 0.42 * ramp(share, 0.34, 0.5)
            yield
            foam = ramp(np.abs(share - 0.545), 0.04, 0.01) * ramp(self._fine, -2.2, 0.6) * 0.7
            foam += ramp(np.abs(share - 0.7), 0.025, 0.0) * ramp(self._middling, -0.4, 1) * 0.4
            return mix(land, mix(colour, rgb(226, 238, 226), foam), ramp(share, 0.48, 0.52))
        return colour
