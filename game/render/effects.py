"""Draws animated missiles, spells and floating words. `done` runs from 0 to 1 during an effect."""

import math
from collections.abc import Sequence

import pygame
from pygame import Vector2

from game.board.base import Base, Square
from game.render.camera import Camera
from game.render.shapes import INK, Point, draw_centred, draw_thick_line, icon, svg_colour
from game.render.sides import Colour
from game.render.text import TextStyle, outlined_text_image

_ARROW = (
    f'<path d="M-9 0H6" stroke="{svg_colour(INK)}" stroke-width="2.4"/><path d="M-9 0H6" stroke="#e8d2a0"/>'
    f'<path d="M9.6 0 5-2V2ZM-5 0-8-2H-10L-8 0-10 2H-8Z" fill="#f4f0e6" stroke="{svg_colour(INK)}" stroke-width=".6"/>'
)
_GLOW = (
    '<radialGradient id="glow"><stop stop-color="#fff"/><stop offset=".35" stop-color="#e2b0ff"/>'
    '<stop offset="1" stop-color="#a050ff" stop-opacity="0"/></radialGradient><circle r="10" fill="url(#glow)"/>'
)
_FLASH = '<path d="M0-10 2-3 8-6 4 0 9 5 2 3 0 10-2 3-8 6-4 0-9-5-2-3Z" fill="#ffb840"/><circle r="3" fill="#fff"/>'


def draw_gunfire(surface: pygame.Surface, camera: Camera, start: Point, end: Point, done: float) -> None:
    """Draw a flash at the muzzle, and a streak towards the target."""
    muzzle = Vector2(start).move_towards(end, 0.55)
    streak = [camera.to_screen(*muzzle.lerp(end, min(1, max(0, share)))) for share in (1.3 * done - 0.3, 1.3 * done)]
    draw_thick_line(surface, streak, (255, 236, 170), 1.5 + camera.scale / 48)
    if done < 0.5:
        draw_centred(surface, icon(_FLASH, max(12, camera.scale // 2)), camera.to_screen(*muzzle))


def draw_missile(surface: pygame.Surface, camera: Camera, start: Point, end: Point, done: float) -> None:
    """Draw an arrow that has flown the share `done` of its way."""
    turn = -Vector2(end[0] - start[0], end[1] - start[1]).as_polar()[1]
    arrow = pygame.transform.rotozoom(icon(_ARROW, max(20, camera.scale * 9 // 10)), turn, 1)
    draw_centred(surface, arrow, camera.to_screen(*Vector2(start).lerp(end, done)))


def draw_spell(surface: pygame.Surface, camera: Camera, start: Point, end: Point, done: float) -> None:
    """Draw a flying ball of light with a tail, or a swelling glow if the spell is cast on the caster."""
    for behind in range(5, -1, -1):
        size = (0.9 - 0.12 * behind) * (1 if start != end else 2.2 * math.sin(math.pi * done))
        place = Vector2(start).lerp(end, max(0, done - 0.04 * behind))
        draw_centred(surface, icon(_GLOW, 4 + 4 * round(size * camera.scale / 4)), camera.to_screen(*place))


def draw_burst(surface: pygame.Surface, camera: Camera, squares: Sequence[Square], done: float) -> None:
    """Draw a glow that swells and fades on each square of an area."""
    glow = icon(_GLOW, 4 + 4 * round(0.55 * camera.scale * math.sin(math.pi * done**0.6)))
    for square in squares:
        draw_centred(surface, glow, camera.rect(Base(*square)).center)


def draw_words(surface: pygame.Surface, camera: Camera, over: Point, text: str, colour: Colour, done: float) -> None:
    """Draw text that floats up from a map position and fades out."""
    type = TextStyle(camera.type_size(2 / 5, 16, 40), bold=True)
    image = outlined_text_image(text, type, colour).copy()
    image.set_alpha(round(255 * min(1, 4 * (1 - done))))
    x, y = camera.to_screen(*over)
    rect = image.get_rect(center=(x, y - 0.3 * camera.scale - 4.2 * type.size * done))
    surface.blit(image, rect.clamp(camera.viewport) if camera.viewport.collidepoint(x, y) else rect)
