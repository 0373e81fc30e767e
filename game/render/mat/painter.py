"""Paints any part of a map at any scale, from the ground up."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pygame

from game.board.map import DoorState, Map
from game.render.mat import scenery
from game.render.mat.backdrop import Backdrop, Washes
from game.render.mat.ground import FINE_DETAIL, Ground
from game.render.mat.light import AMBIENT, lighting
from game.render.mat.patch import Field, Patch, read, write
from game.render.mat.relief import raise_ground, raise_walls
from game.render.mat.stamps import stamp_all
from game.render.mat.survey import Survey

BINDING = (58, 42, 30)
BINDING_WIDTH = 0.15  # squares: enough to carry a thin wall on the map's very edge
GRID_FROM = 10  # pixels a square
# By surface, for the rough picture that stands in until the paint is on.
ROUGH_COLOURS = ((108, 132, 69), (169, 144, 105), (164, 158, 145), (212, 190, 139), (152, 115, 73), (98, 156, 154))
ROUGH_TERRAIN = {"w": (32, 80, 112), "#": (62, 58, 57), "t": (54, 94, 44), "%": (58, 66, 46), "r": (128, 124, 118)}


class Painter:
    def __init__(self, map: Map) -> None:
        self.map = map
        self._survey = survey = Survey(map)
        self._backdrop = Backdrop.of(map)
        pictured = self._backdrop.squares(map) if self._backdrop else np.zeros_like(survey.solid)
        self._washes = Washes(survey, pictured) if self._backdrop else None
        self._paving = scenery.paving(survey)
        self._details = scenery.details(survey)
        self._decks = scenery.decks(survey)
        self._steps = scenery.steps(survey)
        self._low_things = scenery.low_things(survey)
        self._facings = scenery.facings(survey, pictured)
        self._tall_things = scenery.tall_things(survey)
        self._braziers = scenery.braziers(survey, pictured)
        self.hang_doors([door.starts for door in map.doors])

    def hang_doors(self, states: Sequence[DoorState]) -> None:
        self._partitions = scenery.partitions(self._survey, states)
        self.doors = tuple(states)

    def field(self, scale: int) -> pygame.Rect:
        """The map's own pixels."""
        return pygame.Rect(0, 0, self.map.width * scale, self.map.height * scale)

    def extent(self, scale: int) -> pygame.Rect:
        """The mat's pixels: the map and the binding round it."""
        width = math.ceil(BINDING_WIDTH * scale)
        return self.field(scale).inflate(2 * width, 2 * width)

    def paint(self, area: pygame.Rect, scale: int) -> pygame.Surface:
        surface = pygame.Surface(area.size, 0, 32)
        for _ in self.stages(surface, area, scale):
            pass
        return surface

    def stages(self, surface: pygame.Surface, area: pygame.Rect, scale: int) -> Iterator[None]:
        """Paints `surface`, pausing every millisecond or so, so that the work can be spread over frames."""
        patch, survey = Patch(area, scale), self._survey
        if not (self._backdrop and self._backdrop.hides(area.clip(self.field(scale)), scale)):
            yield from self._ground_stages(surface, patch)
        if self._backdrop and self._washes:
            self._backdrop.draw(surface, area, scale)
            yield
            yield from self._steps.stages(surface, patch)
            picture = self._washes.over(raise_ground(read(surface), survey, patch), patch)
            _rule_grid(picture, patch)
            write(surface, picture)
        self._bind(surface, patch)
        yield
        yield from stamp_all(self._low_things, surface, patch)
        yield from stamp_all([self._facings, *self._partitions, self._tall_things], surface, patch)

        # One grain over everything makes the drawn pieces and the ground look painted by the same hand.
        picture = read(surface)
        picture *= 1 + patch.noise(max(0.11, 5 / scale), 40) * 0.022
        yield
        if not self._backdrop or self.map.light != "lit":  # a picture has its own daylight
            picture *= lighting(survey, patch)
        write(surface, picture)
        yield from self._braziers.stages(surface, patch)

    def _ground_stages(self, surface: pygame.Surface, patch: Patch) -> Iterator[None]:
        survey, scale = self._survey, patch.scale
        yield from self._paving.stages(surface, patch)
        ground = Ground(survey, patch)
        yield
        write(surface, (yield from ground.paint(read(surface))))
        yield
        if scale >= FINE_DETAIL:
            yield from self._details.stages(surface, patch)
        yield from self._decks.stages(surface, patch)
        if self._backdrop:  # steps, slopes and the grid then go on over the picture
            write(surface, raise_walls(read(surface), survey, patch))
            return
        yield from self._steps.stages(surface, patch)
        yield

        picture = raise_ground(read(surface), survey, patch)
        _rule_grid(picture, patch)
        yield
        write(surface, raise_walls(picture, survey, patch))

    def rough(self) -> pygame.Surface:
        """The whole map at a pixel a square."""
        colours = np.array(ROUGH_COLOURS, np.float32)[self._survey.surface]
        for symbol, colour in ROUGH_TERRAIN.items():
            colours[self._survey.where(symbol)] = colour
        surface = pygame.Surface((self.map.width, self.map.height), 0, 32)
        write(surface, colours.transpose(2, 0, 1))
        if self._backdrop:
            self._backdrop.draw(surface, surface.get_rect(), 1)
        write(surface, read(surface) * AMBIENT[self.map.light])
        return surface

    def _bind(self, surface: pygame.Surface, patch: Patch) -> None:
        field = self.field(patch.scale).move(-patch.area.left, -patch.area.top)
        for strip in around(field, surface.get_rect()):
            surface.fill(BINDING, strip)


def around(hole: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    """The parts of `whole` that are outside `hole`."""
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


def _rule_grid(picture: Field, patch: Patch) -> None:
    scale = patch.scale
    if scale < GRID_FROM:
        return
    strength = min(0.24, scale / 150)
    # A dark line with a pale one beside it shows on deep water as well as on sand.
    for offset in range(-(scale // 96), 1):
        picture[:, (offset - patch.area.top) % scale :: scale] *= 1 - strength
        picture[:, :, (offset - patch.area.left) % scale :: scale] *= 1 - strength
    picture[:, (1 - patch.area.top) % scale :: scale] += strength * 30
    picture[:, :, (1 - patch.area.left) % scale :: scale] += strength * 30
