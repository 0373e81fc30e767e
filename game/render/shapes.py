"""Draws smooth shapes. pygame's own have jagged edges and cannot be see-through, so these are painted from SVG."""

import io
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from game.render.sides import Colour

Point = tuple[float, float]

INK: Colour = (22, 16, 14)


def svg_colour(colour: Colour | None) -> str:
    """Return a colour as SVG writes it, such as "#ff8000", or "none"."""
    return "#{:02x}{:02x}{:02x}".format(*colour) if colour else "none"


@lru_cache(384)
def svg_picture(markup: str, size: tuple[int, int]) -> pygame.Surface:
    """Return a picture of SVG elements whose coordinates are in pixels."""
    size = max(1, size[0]), max(1, size[1])
    svg = f'<svg width="{size[0]}" height="{size[1]}"><g stroke-linejoin="round">{markup}</g></svg>'
    return with_fast_channel_order(pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size))


def with_fast_channel_order(image: pygame.Surface) -> pygame.Surface:
    """Return a copy with the channels in the order that SDL blends fastest. Unlike `convert`, it needs no display."""
    ordered = pygame.Surface(image.size, pygame.SRCALPHA, 32)
    ordered.blit(image, (0, 0))
    return ordered


def icon(markup: str, size: int) -> pygame.Surface:
    """Return a picture, `size` pixels square, of SVG elements that lie between -10 and 10."""
    return svg_picture(f'<g transform="scale({size / 20}) translate(10 10)">{markup}</g>', (size, size))


def draw_centred(surface: pygame.Surface, image: pygame.Surface, centre: Point) -> None:
    """Draw a picture centred on a point."""
    surface.blit(image, image.get_rect(center=(round(centre[0]), round(centre[1]))))


def plate(
    surface: pygame.Surface, rect: pygame.Rect, fill: Colour, edge: Colour | None, radius: int, line: int = 1
) -> None:
    """Draw a rectangle with rounded corners, and an edge `line` pixels wide."""
    radius = max(line, min(radius, rect.width // 2, rect.height // 2))
    corners, across = _corner_disc(radius, line, fill, edge), 2 * radius
    x, y, width, height = rect
    pieces = [
        (fill, (x, y + radius, width, height - across)),
        (fill, (x + radius, y, width - across, radius)),
        (fill, (x + radius, y + height - radius, width - across, radius)),
    ]
    if edge:
        pieces += [(edge, (x + radius, top, width - across, line)) for top in (y, y + height - line)]
        pieces += [(edge, (left, y + radius, line, height - across)) for left in (x, x + width - line)]
    for colour, piece in pieces:
        pygame.draw.rect(surface, colour, piece)
    for left, from_x in (x, 0), (x + width - radius, radius):
        for top, from_y in (y, 0), (y + height - radius, radius):
            surface.blit(corners, (left, top), (from_x, from_y, radius, radius))


@lru_cache(128)
def _corner_disc(radius: int, line: int, fill: Colour, edge: Colour | None) -> pygame.Surface:
    """Return a picture of a disc, whose quarters are the corners of a rounded rectangle."""
    disc = f'<circle cx="{radius}" cy="{radius}" r="{{}}" fill="{{}}"/>'
    markup = disc.format(radius, svg_colour(edge or fill)) + disc.format(radius - line, svg_colour(fill))
    return svg_picture(markup, (2 * radius, 2 * radius))


def ring(surface: pygame.Surface, rect: pygame.Rect, colour: Colour, width: float, dashed: bool = False) -> None:
    """Draw a glowing line just outside a figure's base."""
    if not surface.get_clip().colliderect(rect):
        return
    room = round(3 * width)
    shape = (
        f'<rect x="{room - width / 2}" y="{room - width / 2}" width="{rect.width + width}" '
        f'height="{rect.height + width}" rx="{(min(rect.size) + width) / 2}" fill="none" '
    )
    dashes = f'stroke-dasharray="{2.6 * width} {1.8 * width}"' if dashed else ""
    markup = (
        f'{shape} stroke="{svg_colour(colour)}" stroke-width="{4.5 * width}" opacity=".25"/>'
        f'{shape} stroke="{svg_colour(INK)}" stroke-width="{1.9 * width}" opacity=".8"/>'
        f'{shape} stroke="{svg_colour(colour)}" stroke-width="{width}" {dashes}/>'
    )
    draw_centred(surface, svg_picture(markup, (rect.width + 2 * room, rect.height + 2 * room)), rect.center)


def draw_thick_line(surface: pygame.Surface, points: Sequence[Point], colour: Colour, width: float) -> None:
    """Draw a thick line through the points, with round joints."""
    corners = [pygame.Vector2(point) for point in points]
    for start, end in pairwise(corners):
        if start != end:
            aside = (end - start).normalize().rotate(90) * max(0.1, (width - 1) / 2)
            polygon(surface, [start + aside, end + aside, end - aside, start - aside], colour)
    for corner in corners:
        pygame.draw.aacircle(surface, colour, corner, width / 2)


def polygon(surface: pygame.Surface, corners: Sequence[pygame.Vector2], colour: Colour) -> None:
    """Draw a filled polygon with smooth edges."""
    whole = [(round(x), round(y)) for x, y in corners]
    pygame.draw.polygon(surface, colour, whole)
    pygame.draw.aalines(surface, colour, True, whole)
