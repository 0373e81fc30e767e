"""Draws one frame of the window. Whatever is drawn also registers how it responds to the pointer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from game.render import shapes
from game.render.scripts import is_right_to_left
from game.render.sides import Colour
from game.render.text import TextStyle, shortened, text_image, width_of, wrapped
from game.ui import theme

Pixel = tuple[int, int]
Action = Callable[[], object]
Content = Callable[["Column"], object]
Align = Literal["midleft", "center", "midright"]


class Spot(NamedTuple):
    """A rectangle of the window that responds to the pointer."""

    rect: pygame.Rect
    label: str = ""
    click: Action | None = None
    tip: Content | None = None
    hover: Action | None = None
    wheel: Callable[[float], object] | None = None
    drag: Callable[[Pixel], object] | None = None
    covers: bool = False  # it hides whatever was drawn before it


class Canvas:
    """The window's surface for one frame, with its scale and the spots that have been added to it."""

    def __init__(
        self, surface: pygame.Surface, pointer: Pixel | None = None, zoom: float = 1, density: float = 1
    ) -> None:
        self.surface, self.pointer, self.zoom = surface, pointer, zoom
        self.density = density  # pixels to a point: 2 on a Retina screen
        self.rect = surface.get_rect()
        self.scale = density * theme.scale_for((surface.width / density, surface.height / density), zoom)
        self.gap, self.pad = self.px(theme.GAP), self.px(theme.PAD)
        self.spots: list[Spot] = []

    def px(self, size: float) -> int:
        """Convert a size that is designed for a 1280x720 window to pixels."""
        return round(size * self.scale)

    def type(self, style: TextStyle) -> TextStyle:
        """Return the text style at this window's scale."""
        return _scaled_style(style, self.scale)

    def width_of(self, text: str, style: TextStyle = theme.BODY) -> int:
        """Return the width of the text, in pixels."""
        return width_of(text, self.type(style))

    def wrapped(self, text: str, style: TextStyle, width: int) -> tuple[str, ...]:
        """Return the text broken into lines that fit the width."""
        return wrapped(text, self.type(style), width)

    def text(
        self,
        text: str,
        rect: pygame.Rect,
        style: TextStyle = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "midleft",
    ) -> None:
        """Draw one line of text. If it has to be shortened, a tooltip gives the whole."""
        if not self.shows(rect):
            return
        fitted = shortened(text, self.type(style), rect.width)
        image = text_image(fitted, self.type(style), colour)
        self.surface.blit(image, image.get_rect(**{align: getattr(rect, align)}))
        if fitted != text:
            self.add(Spot(rect, tip=lambda column: column.paragraph(text)))

    def plate(self, rect: pygame.Rect, fill: Colour, edge: Colour | None = None) -> None:
        """Draw a filled rectangle with rounded corners, and a border if `edge` is given."""
        if self.shows(rect):
            shapes.plate(self.surface, rect, fill, edge, self.px(theme.RADIUS), self.px(1))

    def fill(self, rect: pygame.Rect, colour: Colour) -> None:
        pygame.draw.rect(self.surface, colour, rect)

    def dim(self) -> None:
        """Darken all that has been drawn, so that a dialog stands out over it."""
        self.surface.fill((110, 104, 100), special_flags=pygame.BLEND_RGB_MULT)

    def stamp(self, image: pygame.Surface, centre: shapes.Point) -> None:
        """Draw an image centred on a point."""
        shapes.draw_centred(self.surface, image, centre)

    def inside(self, rect: pygame.Rect) -> pygame.Rect:
        """Return the rectangle less `self.pad` pixels of padding on each side."""
        return rect.inflate(-2 * self.pad, -2 * self.pad)

    def shows(self, rect: pygame.Rect) -> bool:
        """Say whether any of the rectangle is inside the area that is being drawn."""
        return self.surface.get_clip().colliderect(rect)

    def is_pointed_at(self, rect: pygame.Rect) -> bool:
        return self.pointer is not None and rect.clip(self.surface.get_clip()).collidepoint(self.pointer)

    def add(self, spot: Spot) -> None:
        """Make the visible part of a spot respond to the pointer."""
        if self.shows(spot.rect):
            self.spots.append(spot._replace(rect=spot.rect.clip(self.surface.get_clip())))

    def spots_at(self, pixel: Pixel | None) -> Iterator[Spot]:
        """Yield the spots under a pixel, topmost first, stopping after one that `covers` (blocks) those beneath it."""
        for spot in reversed(self.spots):
            if pixel and spot.rect.collidepoint(pixel):
                yield spot
                if spot.covers:
                    return

    @contextmanager
    def clipped(self, rect: pygame.Rect) -> Iterator[None]:
        """Limit drawing to the rectangle for the length of a `with` block."""
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(rect))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def height_of(self, content: Content, width: int) -> int:
        """Return the height that the content would take at this width, without drawing it."""
        column = Column(self, pygame.Rect(0, 0, width, 0))
        with self.clipped(pygame.Rect(0, 0, 0, 0)):
            content(column)
        return column.y


@lru_cache(256)
def _scaled_style(style: TextStyle, scale: float) -> TextStyle:
    return TextStyle(round(style.size * scale), style.bold)


class Column:
    """Lays things out one beneath another."""

    def __init__(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.canvas = canvas
        self.left, self.y, self.width = rect.left, rect.top, rect.width

    def take(self, height: int) -> pygame.Rect:
        """Return the next row of this height in pixels, and move below it."""
        self.y += height
        return pygame.Rect(self.left, self.y - height, self.width, height)

    def skip(self, size: float = theme.GAP) -> None:
        """Leave a gap below the last row."""
        self.y += self.canvas.px(size)

    def line(self, style: TextStyle = theme.BODY) -> pygame.Rect:
        """Return the next row, as high as one line of text, and move below it."""
        return self.take(self.canvas.type(style).line)

    def paragraph(self, text: str, style: TextStyle = theme.BODY, colour: Colour = theme.TEXT) -> pygame.Rect:
        """Draw text wrapped to the column's width, and return the rectangle that it takes."""
        top = self.y
        for line in self.canvas.wrapped(text, style, self.width) if text else ():
            # A name alone on a line stays with the English around it, but Arabic or Hebrew prose starts at the right.
            is_prose = line != text and is_right_to_left(line)
            self.canvas.text(line, self.line(style), style, colour, "midright" if is_prose else "midleft")
        return pygame.Rect(self.left, top, self.width, self.y - top)

    def marked_paragraph(self, text: str, colour: Colour) -> pygame.Rect:
        """Draw a paragraph with a bar of this colour down its left side, and return the text's rectangle."""
        with self.indented(self.canvas.pad):
            rect = self.paragraph(text)
        self.canvas.fill(pygame.Rect(self.left, rect.top, self.canvas.px(3), rect.height), colour)
        return rect

    def pair(self, label: str, value: str, style: TextStyle = theme.BODY, colour: Colour = theme.TEXT) -> pygame.Rect:
        """Draw a label with its value to the right, or beneath it if the two do not fit on one line."""
        canvas, top = self.canvas, self.y
        if not value:
            self.paragraph(label, style, colour)
        elif canvas.width_of(label, style) + canvas.width_of(value, style) + canvas.gap <= self.width:
            row = self.line(style)
            canvas.text(label, row, style, theme.QUIET)
            canvas.text(value, row, style, colour, "midright")
        else:
            self.paragraph(label, style, theme.QUIET)
            with self.indented(canvas.pad):
                self.paragraph(value, style, colour)
        return pygame.Rect(self.left, top, self.width, self.y - top)

    def caption(self, text: str) -> None:
        """Draw a small heading, with a line from it to the column's edge."""
        canvas = self.canvas
        for line in canvas.wrapped(text.upper(), theme.LABEL, self.width):
            row = self.line(theme.LABEL)
            canvas.text(line, row, theme.LABEL, theme.GOLD)
        cut_left(row, canvas.width_of(line, theme.LABEL) + canvas.gap)
        canvas.fill(pygame.Rect(row.left, row.centery, row.width, canvas.px(1)), theme.LIT)
        self.skip(2)

    @contextmanager
    def indented(self, left: int, right: int = 0) -> Iterator[None]:
        """Narrow the column by these margins for the length of a `with` block."""
        self.left, self.width = self.left + left, self.width - left - right
        yield
        self.left, self.width = self.left - left, self.width + left + right


def cut_left(rect: pygame.Rect, width: int) -> pygame.Rect:
    """Remove a strip from the left of `rect`, and return the strip."""
    strip = pygame.Rect(rect.topleft, (min(width, rect.width), rect.height))
    rect.left, rect.width = strip.right, rect.width - strip.width
    return strip


def cut_right(rect: pygame.Rect, width: int) -> pygame.Rect:
    """Remove a strip from the right of `rect`, and return the strip."""
    width = min(width, rect.width)
    rect.width -= width
    return pygame.Rect(rect.topright, (width, rect.height))


def cut_top(rect: pygame.Rect, height: int) -> pygame.Rect:
    """Remove a strip from the top of `rect`, and return the strip."""
    strip = pygame.Rect(rect.topleft, (rect.width, min(height, rect.height)))
    rect.top, rect.height = strip.bottom, rect.height - strip.height
    return strip


def cut_bottom(rect: pygame.Rect, height: int) -> pygame.Rect:
    """Remove a strip from the bottom of `rect`, and return the strip."""
    height = min(height, rect.height)
    rect.height -= height
    return pygame.Rect(rect.bottomleft, (rect.width, height))
