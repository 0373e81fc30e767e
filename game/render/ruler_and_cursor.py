"""Draws the player's own tools on the map: the ruler and the keyboard cursor."""

import pygame
from pygame import Vector2

from game.board.base import Base, Square
from game.board.scale import Metres, metres_text
from game.render.camera import Camera
from game.render.overlays import GOLD, IVORY
from game.render.shapes import INK, draw_centred, draw_thick_line, plate, svg_colour, svg_picture
from game.render.text import TextStyle, text_image


def distance_text(start: Square, end: Square, square_size: Metres) -> str:
    """Return the distance between two squares in words. As in the rules, a diagonal step counts as one square."""
    squares = Base(*start).distance(Base(*end))
    return f"{squares} square{'' if squares == 1 else 's'}, {metres_text(squares * square_size)}"


def draw_ruler(surface: pygame.Surface, camera: Camera, start: Square, end: Square, square_size: Metres) -> None:
    """Draw a tape between two squares, with a tick at each square. Its label is the distance."""
    first, last = (Vector2(camera.rect(Base(*square)).center) for square in (start, end))
    squares, width = Base(*start).distance(Base(*end)), 4 + camera.scale / 10
    along = (last - first).normalize() if squares else Vector2(0, -1)
    for colour, across in (INK, width + 3), (GOLD, width):
        draw_thick_line(surface, [(first.x, first.y), (last.x, last.y)], colour, across)
    for step in range(1, squares):
        place, aside = first.lerp(last, step / squares), along.rotate(90) * width / 2
        if surface.get_clip().collidepoint(place):
            ends = place + aside, place - aside * (1 if step % 5 == 0 else 0.2)
            draw_thick_line(surface, [(x, y) for x, y in ends], INK, 2 if step % 5 == 0 else 1)
    for place in first, last:
        for colour, radius in (INK, width + 1.5), (IVORY, width), (INK, width / 3):
            pygame.draw.aacircle(surface, colour, place, radius)

    words = text_image(
        distance_text(start, end, square_size), TextStyle(max(14, camera.viewport.height // 52), bold=True), IVORY
    )
    label = words.get_rect().inflate(words.height, words.height // 3)
    # On the side of the end that the tape does not come from.
    rise = (label.height / 2 + 2 * width + 4) * (1 if along.y > 0 else -1)
    label = label.move_to(center=(last.x, last.y + rise)).clamp(camera.viewport)
    plate(surface, label, INK, GOLD, label.height // 3)
    draw_centred(surface, words, label.center)


def draw_cursor(surface: pygame.Surface, camera: Camera, base: Base) -> None:
    """Draw the keyboard cursor: four heavy brackets just outside a base or a square."""
    rect = camera.rect(base)
    line, arm = 2 + camera.scale / 22, 2 + camera.scale * 0.26
    room = round(2 * line)
    near = room - line / 2
    brackets = "".join(
        f"M{x} {y + dy}V{y}H{x + dx}"
        for x, dx in ((near, arm), (rect.width + room + line / 2, -arm))
        for y, dy in ((near, arm), (rect.height + room + line / 2, -arm))
    )
    markup = "".join(
        f'<path d="{brackets}" fill="none" stroke="{svg_colour(colour)}" stroke-width="{width}" '
        'stroke-linecap="round"/>'
        for colour, width in ((INK, line + 3.5), ((255, 255, 255), line))
    )
    draw_centred(surface, svg_picture(markup, rect.inflate(2 * room, 2 * room).size), rect.center)
