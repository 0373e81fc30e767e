"""Paints grass, earth, sand and water, with ragged edges between them."""

from collections.abc import Generator
from functools import cache, lru_cache

import numpy as np
import pygame

from game.render.painted_map import plants
from game.render.painted_map.region import PerPixel, PerSquare, Region, mix, ramp, read_pixels, rgb
from game.render.painted_map.terrain import EARTH, GRASS, SAND, STONE, WATER, TerrainArrays

PaintingSteps = Generator[None, None, PerPixel]  # pauses now and then, and returns a picture

FINE_DETAIL = 14  # pixels a square, below which blades of grass would only be speckle


_blades = cache(plants.blades)


@lru_cache(maxsize=4)
def _grass_texture(scale: int) -> PerPixel:
    """Return a tile of grass blades, as factors to multiply the grass's colour by."""
    size = plants.BLADE_TILE * scale
    return np.asarray(read_pixels(_blades().render(scale, pygame.Rect(0, 0, size, size)))[0] / 128)


class SurfacePainter:
    """Paints the surfaces in one region."""

    def __init__(self, terrain: TerrainArrays, region: Region) -> None:
        self._terrain, self._region = terrain, region
        self._open = ~region.crop(terrain.solid)
        self._bed = region.crop(terrain.bed)
        self._broad, self._middling, self._fine = region.noise(7, 1), region.noise(1.3, 2), region.noise(0.3, 3)
        built = region.crop(terrain.built)
        self._straight = ramp(region.blurred(built), 0.2, 0.45) if built.any() else None

    def paint(self, picture: PerPixel) -> PaintingSteps:
        """Return `picture`, which has the flagstones, with earth, sand, grass and water added. Yield often."""
        region, is_bare = self._region, True
        lower = np.zeros_like(self._open)
        for surface, colours in (
            (STONE, None),
            (EARTH, self._earth_colours),
            (SAND, self._sand_colours),
            (GRASS, self._grass_colours),
        ):
            here = (self._bed == surface) & self._open
            if not here.any():
                continue
            if colours is None:
                picture = self._weather_paving(picture)
            elif is_bare:
                picture = colours()
            else:
                over = colours()
                yield
                picture = self._overlay(picture, over, here, lower, surface)
            yield
            is_bare = False
            lower |= here
        gloom = region.crop(self._terrain.darkening)
        if gloom.any():
            picture *= 1 - 0.19 * region.blurred(gloom, 0.6)
        planks = region.crop(self._terrain.planks)
        if planks.any():
            picture *= 1 - ramp(region.blurred(planks, 0.2, 0.02, 0.03), 0, 0.6) * 0.5
        water = (self._bed == WATER) & self._open
        return (yield from self._paint_water(picture, water)) if water.any() else picture

    def _insideness(self, here: PerSquare, others: PerSquare, ragged: PerPixel) -> PerPixel:
        """Return how far inside `here` each pixel is, from 0 to 1, where it borders `others`. The edge is at 0.5."""
        region = self._region
        share = region.blurred_among(here, here | others)
        # The edge wanders, but the middle of a square is always its own.
        share += ragged * np.minimum(share * (1 - share) * 5, 1)
        if self._straight is None:
            return share
        return mix(share, region.blurred_among(here, here | others, 0.12), self._straight)

    def _overlay(self, under: PerPixel, over: PerPixel, here: PerSquare, lower: PerSquare, seed: int) -> PerPixel:
        """Paint the surface `over` on the squares `here`, with a ragged edge where it meets the `lower` squares."""
        share = self._insideness(here, lower, self._region.noise(1.1, 10 + seed) * 0.085 + self._fine * 0.055)
        # The upper surface has a little thickness, so it shades the one below.
        under *= 1 - 0.24 * ramp(share, 0.2, 0.5)
        return mix(under, over, ramp(share, 0.43, 0.57))

    def _weather_paving(self, paving: PerPixel) -> PerPixel:
        """Add stains and moss to flagstones."""
        paving *= 1 + self._broad * 0.035 + self._middling * 0.025 + self._fine * 0.014
        return mix(paving, rgb(98, 108, 76), ramp(self._broad + self._middling * 0.6 + self._fine * 0.3, 1.1, 3) * 0.36)

    def _grass_colours(self) -> PerPixel:
        """Return the region's pixels as they would be if it were all grass."""
        colour = mix(rgb(90, 122, 64), rgb(126, 142, 74), ramp(self._broad + self._middling * 0.35, -2.3, 2.3))
        tone = 1 + self._middling * 0.018 + self._fine * 0.02
        if self._region.scale >= FINE_DETAIL:
            tone *= self._region.tiled(_grass_texture(self._region.scale))
        colour *= tone
        return colour

    def _earth_colours(self) -> PerPixel:
        """Return the region's pixels as they would be if it were all earth."""
        colour = mix(rgb(158, 132, 95), rgb(180, 156, 114), ramp(self._broad * 0.7 - self._middling * 0.6, -2, 2))
        clods = self._region.noise(0.6, 4) - self._region.noise(0.6, 4, dx=-0.015, dy=-0.02)
        colour *= 1 + self._fine * 0.015 - clods * 0.06
        return colour

    def _sand_colours(self) -> PerPixel:
        """Return the region's pixels as they would be if it were all sand."""
        colour = mix(rgb(200, 176, 124), rgb(224, 204, 154), ramp(self._broad, -2, 2))
        along = self._region.ys.astype(np.float32)[:, None] * 30 + self._region.xs.astype(np.float32) * 11
        colour *= (
            1 + np.sin(along + self._region.noise(3, 5) * 3) * 0.035 * ramp(self._middling, -2, 1) + self._fine * 0.01
        )
        return colour

    def _paint_water(self, land: PerPixel, water: PerSquare) -> PaintingSteps:
        """Paint shallow and deep water over the land, with banks and foam."""
        region = self._region
        swell = region.noise(1.5, 6, 1.7)
        share = self._insideness(water, self._open, region.noise(1.7, 7) * 0.075 + self._fine * 0.014)
        yield
        colour = mix(rgb(150, 172, 144), rgb(102, 158, 158), ramp(share, 0.5, 0.95))
        # The zero lines of noise make a net, like sunlight on a river bed.
        net = ramp(np.abs(swell), 0.26, 0.0) * ramp(self._middling, -1.2, 1.2)
        colour *= 1 + self._broad * 0.025 + self._middling * 0.02 + net * 0.2
        yield
        deep = region.crop(self._terrain.deep) & water
        if deep.any():
            depth = self._insideness(deep, water, self._middling * 0.07)
            yield
            dark = mix(rgb(44, 102, 128), rgb(26, 68, 102), ramp(depth + self._broad * 0.1, 0.55, 1.15))
            colour = mix(colour, dark * (1 + swell * 0.04 + net * 0.1), ramp(depth, 0.3, 0.62))
        yield
        overhead = region.crop(self._terrain.bridge) | (region.crop(self._terrain.kerbs) > 0)
        if overhead.any():
            colour *= 1 - 0.3 * region.blurred(overhead, 0.25, 0.18, 0.3) - 0.3 * region.blurred(overhead, 0.6)
        if (self._open & ~water).any():
            land = mix(land, rgb(150, 130, 92), ramp(share, 0.2, 0.34) * 0.8)
            land *= 1 - 0.42 * ramp(share, 0.34, 0.5)
            yield
            foam = ramp(np.abs(share - 0.545), 0.04, 0.01) * ramp(self._fine, -2.2, 0.6) * 0.7
            foam += ramp(np.abs(share - 0.7), 0.025, 0.0) * ramp(self._middling, -0.4, 1) * 0.4
            return mix(land, mix(colour, rgb(226, 238, 226), foam), ramp(share, 0.48, 0.52))
        return colour
