"""Draws a ping: rings that spread from a square at which someone has pointed, with their name."""

import pygame

from game.board.base import Base, Square
from game.render.camera import Camera
from game.render.overlays import GOLD, IVORY
from game.render.shapes import INK
from game.render.text import TextStyle, outlined_text_image, shortened

_PULSES = 3  # in the life of a ping
_SMALLEST = 22  # points: on a map that is zoomed far out, the rings are larger than a square


def draw_ping(surface: pygame.Surface, camera: Camera, at: Square, name: str, done: float) -> None:
    """Draw a ping whose time is the share `done` through. One that is out of view shows at the nearest edge."""
    size = round(max(camera.scale, _SMALLEST * camera.density))
    place = pygame.Rect(0, 0, size, size).move_to(center=camera.rect(Base(*at)).center).clamp(camera.viewport)
    width = 2 + size // 24
    for radius in size * 0.3, size * (0.3 + done * _PULSES % 1):
        pygame.draw.aacircle(surface, INK, place.center, radius + 1, width + 2)
        pygame.draw.aacircle(surface, GOLD, place.center, radius, width)
    style = TextStyle(camera.type_size(1 / 3, 14, 32), bold=True)
    label = outlined_text_image(shortened(name, style, 12 * style.size), style, IVORY)
    surface.blit(label, label.get_rect(midtop=place.midbottom).clamp(camera.viewport))
