"""Paints any part of the table at any scale, a piece at a time."""

import math
from dataclasses import replace

import pygame
from PIL import Image

from game.board.base import Base
from game.export.options import Work, part_of
from game.export.subject import Subject
from game.render import overlays
from game.render.camera import Camera
from game.render.lettering import Type, lettered, outlined
from game.render.mat.painter import Painter
from game.render.miniature import draw_item, draw_miniature
from game.render.patches import draw_patch
from game.render.scene import Scene
from game.render.shapes import INK, Point, icon, paint, stamp
from game.table.position import still_position_of
from game.view.ground import Ground

_PIECE = 320  # pixels
_COARSEST, _FINEST = 8, 300  # pixels a square; beyond these the painting is resized
_SMALLEST_LETTERED = 20
_SECRET = overlays.ARCANE


class _Frame(Camera):
    """Unlike the window's camera, it takes any scale."""

    def __init__(self, area: pygame.Rect, scale: int, columns: int, rows: int) -> None:
        super().__init__(area.move_to(topleft=(0, 0)), columns, rows)
        self._scale, self._origin = scale, (-area.left, -area.top)


class Tabletop:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._painter = Painter(Ground(subject.map, subject.view.board.doors))
        self.scene = Scene(still_position_of(subject.rules, subject.view))
        self._headings: dict[str, float] = {}

    def picture(self, area: pygame.Rect, scale: int, with_figures: bool) -> Work[Image.Image]:
        """`area` is in pixels from the map's top left corner."""
        painted = min(max(scale, _COARSEST), _FINEST)
        if painted != scale:
            left, top, right, bottom = (edge * painted / scale for edge in (*area.topleft, *area.bottomright))
            x, y = math.floor(left), math.floor(top)
            source = pygame.Rect(x, y, math.ceil(right) - x, math.ceil(bottom) - y).inflate(6, 6)
            source = source.clip(self._painter.field(painted))
            image = yield from self.picture(source, painted, with_figures)
            box = left - source.x, top - source.y, right - source.x, bottom - source.y
            return image.resize(area.size, Image.Resampling.BICUBIC, box)
        image = Image.new("RGB", area.size)
        corners = [(x, y) for y in range(0, area.height, _PIECE) for x in range(0, area.width, _PIECE)]
        for number, (x, y) in enumerate(corners):
            piece = area.clip(area.left + x, area.top + y, _PIECE, _PIECE)
            surface = yield from part_of(self._piece(piece, scale, with_figures), number / len(corners), 0)
            image.paste(Image.frombytes("RGB", piece.size, pygame.image.tobytes(surface, "RGB")), (x, y))
        return image

    def _piece(self, area: pygame.Rect, scale: int, with_figures: bool) -> Work[pygame.Surface]:
        surface, scene, map = pygame.Surface(area.size, 0, 32), self.scene, self.subject.map
        for _ in self._painter.stages(surface, area, scale):
            yield 0
        camera = _Frame(area, scale, map.width, map.height)
        for patch in scene.position.patches:
            draw_patch(surface, camera, patch)
        for zone in scene.position.zones:
            overlays.draw_zone(surface, camera, zone, scene.styles[zone.side].colour if zone.side else overlays.IVORY)
        if with_figures:
            yield from self._draw_figures(surface, camera)
        if self.subject.for_gm:
            self._mark_secrets(surface, camera)
        return surface

    def _draw_figures(self, surface: pygame.Surface, camera: Camera) -> Work[None]:
        scene, near = self.scene, []
        for thing in scene.position.dropped_items:
            draw_item(surface, camera.rect(Base(*thing.at)), thing.art)
        for name, mini in scene.miniatures.items():
            rect, carrier = scene.rect(camera, name), mini.mount if mini.mount in scene.places else name
            if rect.inflate([2 * max(rect.size) + 2 * camera.scale] * 2).colliderect(surface.get_rect()):
                if carrier not in self._headings:
                    self._headings[carrier] = scene.facing_the_enemy(carrier)
                # Action tokens change every turn, so they have no place on a picture that is kept.
                draw_miniature(
                    surface, rect, replace(mini, tokens=()), scene.styles[mini.side], self._headings[carrier]
                )
                near.append((name, rect))
                yield 0
        for name, rect in near:
            if (remark := self.subject.remarks.get(name)) and not scene.miniatures[name].mount:
                overlays.draw_ring(surface, camera, rect, _SECRET, dashed=True)
                if camera.scale >= _SMALLEST_LETTERED:
                    label = outlined(remark, Type(max(9, camera.scale // 4), bold=True), overlays.IVORY)
                    whole = camera.rect(Base(0, 0, camera.columns, camera.rows))
                    surface.blit(label, label.get_rect(center=rect.midbottom).clamp(whole))

    def _mark_secrets(self, surface: pygame.Surface, camera: Camera) -> None:
        for number in self.subject.secret_doors:
            x1, y1, x2, y2 = self.subject.map.doors[number].wall
            _badge(surface, camera, ((x1 + x2) / 2, (y1 + y2) / 2), "S", paint(_SECRET))
        for number, ((x, y), _) in enumerate(self.subject.notes, 1):
            _badge(surface, camera, (x + 0.5, y + 0.5), str(number), paint(overlays.GOLD))


def _badge(surface: pygame.Surface, camera: Camera, at: Point, text: str, fill: str) -> None:
    size, centre = max(6, round(camera.scale * 0.56)), camera.to_screen(*at)
    if surface.get_rect().inflate(2 * size, 2 * size).collidepoint(centre):
        stamp(surface, icon(f'<circle r="9" fill="{fill}" stroke="{paint(INK)}" stroke-width="1.6"/>', size), centre)
        stamp(surface, lettered(text, Type(max(4, round(size * 1.9 / (len(text) + 2))), bold=True), INK), centre)
