"""Paints any part of a map at any scale, one layer after another."""

import math
from collections.abc import Iterator

import numpy as np
import pygame

from game.board.map import Map
from game.render.painted_map import scenery
from game.render.painted_map.layers import draw_with_shadows
from game.render.painted_map.light import AMBIENT, lighting
from game.render.painted_map.map_picture import picture_on, tint_terrain
from game.render.painted_map.region import PerPixel, PerSquare, Region, read_pixels, write_pixels
from game.render.painted_map.relief import paint_heights, paint_solid_walls
from game.render.painted_map.surfaces import FINE_DETAIL, SurfacePainter
from game.render.painted_map.terrain import CORNERS, SIDES, TerrainArrays, shifted
from game.view.ground import Ground

BORDER = (58, 42, 30)
BORDER_WIDTH = 0.15  # squares: enough to carry a thin wall on the map's very edge
GRID_FROM = 10  # pixels a square
# By surface, for the rough picture that stands in until the paint is on.
ROUGH_COLOURS = ((108, 132, 69), (169, 144, 105), (164, 158, 145), (212, 190, 139), (152, 115, 73), (98, 156, 154))
ROUGH_TERRAIN = {"w": (32, 80, 112), "#": (62, 58, 57), "t": (54, 94, 44), "%": (58, 66, 46), "r": (128, 124, 118)}


class Painter:
    """Paints the ground that a seat knows, or a whole map with its doors as they start."""

    def __init__(self, source: Ground | Map) -> None:
        self.ground = ground = (
            Ground(source, tuple(door.starts for door in source.doors)) if isinstance(source, Map) else source
        )
        self.map = ground.map
        self._terrain = terrain = TerrainArrays(self.map)
        self._picture = picture_on(ground)
        self._pictured = pictured = self._picture.squares if self._picture else np.zeros_like(terrain.solid)
        self._lamplit = terrain.mask_of(ground.lamplit)
        self._paving = scenery.paving(terrain)
        self._details = scenery.ground_details(terrain)
        self._planks_and_kerbs = scenery.plank_floors_and_kerbs(terrain)
        self._stairs = scenery.stairs_and_slopes(terrain)
        self._low_things = scenery.low_things(terrain)
        walls_and_doors = scenery.walls_and_doors(terrain, ground.doors)
        self._tall_things = [scenery.wall_facings(terrain, pictured), *walls_and_doors, scenery.tall_things(terrain)]
        self._braziers = scenery.braziers(terrain, pictured)

    def differences(self, other: "Painter") -> PerSquare:
        """Return a mask of the squares that another painter, of a map as large, may paint differently.

        The mask has a margin of one square on every side, for the map's border.
        """
        height, width = self._pictured.shape
        changed = np.full((height + 2, width + 2), self._whole_map_inputs() != other._whole_map_inputs())
        for mine, theirs in zip(self._per_square_inputs(), other._per_square_inputs(), strict=True):
            changed[1 : 1 + mine.shape[0], 1 : 1 + mine.shape[1]] |= mine != theirs
        for (x, y), metres in set(self.map.lamps) ^ set(other.map.lamps):
            reach = math.ceil(metres / self.map.square)
            changed[max(y + 1 - reach, 0) : y + 2 + reach, max(x + 1 - reach, 0) : x + 2 + reach] = True
        # Shadows, blurs and overhanging scenery reach at most one square further.
        changed |= np.logical_or.reduce([shifted(changed, *way) for way in SIDES + CORNERS])
        if self._picture and other._picture:
            changed[1:-1, 1:-1] |= self._picture.fingerprints != other._picture.fingerprints
        return changed

    def _whole_map_inputs(self) -> object:
        """Return the values that affect how every square is painted."""
        return self.map.light, self.map.square, self._terrain.level_range, self._picture is None

    def _per_square_inputs(self) -> list[PerSquare]:
        """Return the arrays that the ground and the scenery are painted from."""
        layers = (
            self._paving,
            self._details,
            self._planks_and_kerbs,
            self._stairs,
            *self._low_things,
            *self._tall_things,
        )
        return [*self._terrain.arrays(), self._pictured, self._lamplit, *(layer.codes for layer in layers)]

    def map_rect(self, scale: int) -> pygame.Rect:
        """Return the map's rectangle in pixels, without its border."""
        return pygame.Rect(0, 0, self.map.width * scale, self.map.height * scale)

    def extent(self, scale: int) -> pygame.Rect:
        """Return the map's rectangle in pixels, with its border."""
        width = math.ceil(BORDER_WIDTH * scale)
        return self.map_rect(scale).inflate(2 * width, 2 * width)

    def paint(self, area: pygame.Rect, scale: int) -> pygame.Surface:
        """Return a picture of an area, which is in pixels from the map's top left corner."""
        surface = pygame.Surface(area.size, 0, 32)
        for _ in self.paint_in_stages(surface, area, scale):
            pass
        return surface

    def paint_in_stages(self, surface: pygame.Surface, area: pygame.Rect, scale: int) -> Iterator[None]:
        """Paint an area onto `surface`, pausing every millisecond or so, so that the work can be spread over frames."""
        region, terrain = Region(area, scale), self._terrain
        if not (self._picture and self._picture.hides(area.clip(self.map_rect(scale)), scale)):
            yield from self._paint_ground_in_stages(surface, region)
        if self._picture:
            yield from self._picture.paint_in_stages(surface, area, scale)
            yield from self._stairs.paint_in_stages(surface, region)
            picture = tint_terrain(
                paint_heights(read_pixels(surface), terrain, region), terrain, self._pictured, region
            )
            _draw_grid_lines(picture, region)
            write_pixels(surface, picture)
        self._draw_border(surface, region)
        yield
        yield from draw_with_shadows(self._low_things, surface, region)
        yield from draw_with_shadows(self._tall_things, surface, region)

        # One grain over everything makes the drawn pieces and the ground look painted by the same hand.
        picture = read_pixels(surface)
        picture *= 1 + region.noise(max(0.11, 5 / scale), 40) * 0.022
        yield
        if not self._picture or self.map.light != "lit":  # a picture has its own daylight
            picture *= lighting(terrain, region, self._lamplit)
        write_pixels(surface, picture)
        yield from self._braziers.paint_in_stages(surface, region)

    def _paint_ground_in_stages(self, surface: pygame.Surface, region: Region) -> Iterator[None]:
        """Paint the surfaces, floors and solid walls, and if there is no picture, the stairs, heights and grid."""
        terrain, scale = self._terrain, region.scale
        yield from self._paving.paint_in_stages(surface, region)
        surfaces = SurfacePainter(terrain, region)
        yield
        write_pixels(surface, (yield from surfaces.paint(read_pixels(surface))))
        yield
        if scale >= FINE_DETAIL:
            yield from self._details.paint_in_stages(surface, region)
        yield from self._planks_and_kerbs.paint_in_stages(surface, region)
        if self._picture:  # steps, slopes and the grid then go on over the picture
            write_pixels(surface, paint_solid_walls(read_pixels(surface), terrain, region))
            return
        yield from self._stairs.paint_in_stages(surface, region)
        yield

        picture = paint_heights(read_pixels(surface), terrain, region)
        _draw_grid_lines(picture, region)
        yield
        write_pixels(surface, paint_solid_walls(picture, terrain, region))

    def rough(self) -> pygame.Surface:
        """Return a picture of the whole map at one pixel a square."""
        colours = np.array(ROUGH_COLOURS, np.float32)[self._terrain.surface]
        for symbol, colour in ROUGH_TERRAIN.items():
            colours[self._terrain.where(symbol)] = colour
        surface = pygame.Surface((self.map.width, self.map.height), 0, 32)
        write_pixels(surface, colours.transpose(2, 0, 1))
        if self._picture:
            self._picture.draw_rough(surface)
        write_pixels(surface, read_pixels(surface) * AMBIENT[self.map.light])
        return surface

    def _draw_border(self, surface: pygame.Surface, region: Region) -> None:
        """Fill whatever part of the region lies off the map with the border's colour."""
        field = self.map_rect(region.scale).move(-region.area.left, -region.area.top)
        for strip in rects_around(field, surface.get_rect()):
            surface.fill(BORDER, strip)


def rects_around(hole: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    """Return the rectangles of `whole` that are outside `hole`."""
    hole = hole.clip(whole)
    if not hole:
        return [whole]
    strips = (
        pygame.Rect(whole.left, whole.top, whole.width, hole.top - whole.top),
        pygame.Rect(whole.left, hole.bottom, whole.width, whole.bottom - hole.bottom),
        pygame.Rect(whole.left, hole.top, hole.left - whole.left, hole.height),
        pygame.Rect(hole.right, hole.top, whole.right - hole.right, hole.height),
    )
    return [strip for strip in strips if strip]


def _draw_grid_lines(picture: PerPixel, region: Region) -> None:
    """Draw the lines between squares, unless the squares are too small."""
    scale = region.scale
    if scale < GRID_FROM:
        return
    strength = min(0.24, scale / 150)
    # A dark line with a pale one beside it shows on deep water as well as on sand.
    for offset in range(-(scale // 96), 1):
        picture[:, (offset - region.area.top) % scale :: scale] *= 1 - strength
        picture[:, :, (offset - region.area.left) % scale :: scale] *= 1 - strength
    picture[:, (1 - region.area.top) % scale :: scale] += strength * 30
    picture[:, :, (1 - region.area.left) % scale :: scale] += strength * 30
