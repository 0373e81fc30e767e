"""Draws on a PDF's pages, in millimetres from the top left. Text is always plain: nothing in a name is markup."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple

import pygame
from PIL import Image
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.export.tiling import MARGIN
from game.render.fonts import MAIN, font_file
from game.render.scripts import Run, runs
from game.render.shapes import Point
from game.render.sides import Colour
from game.render.text import TextStyle, lettered_run, printable, run_width, shortened, width_of, wrapped

INK: Colour = (34, 28, 25)
QUIET: Colour = (112, 102, 92)
RULE: Colour = (196, 188, 174)
TINT: Colour = (245, 241, 232)
ACCENT: Colour = (142, 46, 34)
WHITE: Colour = (255, 255, 255)

_FINE = 12  # text is measured by the screen's lettering, at this many pixels to the point


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Style(NamedTuple):
    points: float
    bold: bool = False
    colour: Colour = INK

    @property
    def line(self) -> float:
        """Return the distance from one line of text to the next, in millimetres."""
        return 1.42 * self.points / mm

    @property
    def type(self) -> TextStyle:
        """Return the screen font by which this style's text is measured."""
        return TextStyle(round(self.points * _FINE), self.bold)

    def width_of(self, text: str) -> float:
        """Return the width of a line of text in millimetres."""
        return width_of(text, self.type) / _FINE / mm

    def wrapped(self, text: str, width: float) -> tuple[str, ...]:
        """Break text into lines that fit a width in millimetres."""
        return wrapped(text, self.type, round(width * mm * _FINE))


BODY, SMALL, CAPTION, TITLE = Style(9.5), Style(7.5, colour=QUIET), Style(8, True, ACCENT), Style(20, True)


class Paper:
    def __init__(self, title: str, size: tuple[float, float]) -> None:
        rl_config.useA85 = 0  # it makes pictures a quarter larger, and slowly
        self.title, self.upright, self.size = title, size, size
        self.pages = 0
        self._file = BytesIO()
        self._canvas = Canvas(self._file, invariant=True)  # no date, so the same export is the same file
        self._canvas.setTitle(printable(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Spearpoint")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def new_page(self, size: tuple[float, float] | None = None, bookmark: str = "") -> None:
        """Start a page, upright unless a size is given, with an entry in the PDF's outline if it has a bookmark."""
        if self.pages:
            self._canvas.showPage()
        self.size, self.pages = size or self.upright, self.pages + 1
        self._canvas.setPageSize((self.size[0] * mm, self.size[1] * mm))
        self._canvas.translate(0, self.size[1] * mm)
        if bookmark:
            self._canvas.bookmarkPage(str(self.pages))
            self._canvas.addOutlineEntry(printable(bookmark), str(self.pages))

    def headed_page(self, heading: str, note: str = "", is_first: bool = True) -> Box:
        """Start a page with a heading and a footer, and return the room between them."""
        self.new_page(bookmark=heading * is_first)
        width, height = self.size[0] - 2 * MARGIN, self.size[1]
        self.text(heading, (MARGIN, 15), Style(14, True))
        self.text(note, (MARGIN + width, 15), SMALL, "right")
        self.line([(MARGIN, 17.5), (MARGIN + width, 17.5)], ACCENT, 0.4)
        self.footer()
        return Box(MARGIN, 21, width, height - 21 - 14)

    def footer(self) -> None:
        """Print the title and the page number at the foot of the page."""
        width, height = self.size
        self.text(self.title, (MARGIN, height - 8), SMALL, width=width - 50)
        self.text(f"Page {self.pages}", (width - MARGIN, height - 8), SMALL, "right")

    def finished(self) -> bytes:
        """End the last page, and return the PDF file."""
        self._canvas.showPage()
        self._canvas.save()
        return self._file.getvalue()

    def text(
        self, text: str, at: Point, style: Style, align: Literal["left", "centre", "right"] = "left", width: float = 0
    ) -> None:
        """Print one line of text with its baseline at `at`, shortened to `width` if that is given."""
        text = unicodedata.normalize("NFC", printable(text))
        if width:
            text = shortened(text, style.type, round(width * mm * _FINE))
        font, pieces = _pdf_font(style.bold), runs(text)
        lengths = [
            (
                font.stringWidth(run.text, style.points)
                if _can_be_real_text(run, font)
                else run_width(run, style.type) / _FINE
            )
            / mm
            for run in pieces
        ]
        x = at[0] - sum(lengths) * {"left": 0, "centre": 0.5, "right": 1}[align]
        for run, length in zip(pieces, lengths, strict=True):
            if _can_be_real_text(run, font):
                self._canvas.setFont(font.fontName, style.points)
                self._canvas.setFillColorRGB(*_pdf_colour(style.colour))
                self._canvas.drawString(x * mm, -at[1] * mm, run.text)
            elif length:
                image, baseline = lettered_run(run, style.type, style.colour)
                self.sprite(image, Box(x, at[1] - baseline / _FINE / mm, length, image.height / _FINE / mm))
            x += length

    def line(self, points: Sequence[Point], colour: Colour = INK, width: float = 0.2) -> None:
        """Draw a line through the points."""
        self._set_pen(colour, width)
        path = self._canvas.beginPath()
        for number, (x, y) in enumerate(points):
            (path.lineTo if number else path.moveTo)(x * mm, -y * mm)
        self._canvas.drawPath(path)

    def box(
        self, box: Box, fill: Colour | None = None, edge: Colour | None = None, width: float = 0.2, radius: float = 0
    ) -> None:
        """Draw a rectangle, with a fill, an edge or both."""
        self._set_pen(edge or INK, width)
        self._canvas.setFillColorRGB(*_pdf_colour(fill or WHITE))
        if radius:
            self._canvas.roundRect(*_pdf_rect(box), radius * mm, stroke=bool(edge), fill=bool(fill))
        else:
            self._canvas.rect(*_pdf_rect(box), stroke=bool(edge), fill=bool(fill))

    def photo(self, image: Image.Image, box: Box) -> None:
        """Print a picture in a box, stored as a JPEG."""
        file = BytesIO()
        image.save(file, "JPEG", quality=88)
        file.seek(0)
        self._canvas.drawImage(ImageReader(file), *_pdf_rect(box))

    def sprite(self, surface: pygame.Surface, box: Box) -> None:
        """Print a picture in a box, keeping its transparency."""
        image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
        self._canvas.drawImage(ImageReader(image), *_pdf_rect(box), mask="auto")

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Keep what the `with` block draws inside a box."""
        self._canvas.saveState()
        path = self._canvas.beginPath()
        path.rect(*_pdf_rect(box))
        self._canvas.clipPath(path, stroke=0)
        yield
        self._canvas.restoreState()

    @contextmanager
    def moved(self, corner: Point, scale: float = 1) -> Iterator[None]:
        """Move the origin to `corner`, and scale what the `with` block draws."""
        self._canvas.saveState()
        self._canvas.translate(corner[0] * mm, -corner[1] * mm)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    def _set_pen(self, colour: Colour, width: float) -> None:
        """Set the colour and the width in millimetres of the lines that follow."""
        self._canvas.setStrokeColorRGB(*_pdf_colour(colour))
        self._canvas.setLineWidth(width * mm)


@cache
def _pdf_font(bold: bool) -> TTFont:
    """Return the main font, registered with ReportLab."""
    font = TTFont("NotoSans-Bold" if bold else "NotoSans", str(font_file(MAIN, bold)))
    pdfmetrics.registerFont(font)
    return font


def _can_be_real_text(run: Run, font: TTFont) -> bool:
    """Say whether a run can be printed as text. ReportLab cannot join letters, so other runs go in as pictures."""
    is_plain = run.family == MAIN and not run.script and not run.is_right_to_left
    return is_plain and all(ord(letter) in font.face.charToGlyph for letter in run.text)


def _pdf_rect(box: Box) -> tuple[float, float, float, float]:
    """Convert a box to PDF points, measured upwards from its bottom left corner."""
    return box.x * mm, -(box.y + box.height) * mm, box.width * mm, box.height * mm


def _pdf_colour(colour: Colour) -> tuple[float, float, float]:
    """Convert a colour's parts from 0-255 to 0-1."""
    return colour[0] / 255, colour[1] / 255, colour[2] / 255
